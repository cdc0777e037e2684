package generate

import (
	"cmp"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
)

// levelGap is what the table of contents counts between the levels of a linear layout.
const levelGap = 48

// Layouts has LDtk's word for each [world.Layout].
var Layouts = []string{"Free", "GridVania", "LinearHorizontal", "LinearVertical"}

var directions = [...]string{
	world.North: "n", world.East: "e", world.South: "s", world.West: "w",
	world.NorthEast: "ne", world.SouthEast: "se", world.SouthWest: "sw", world.NorthWest: "nw",
	world.Overlapping: "o", world.Above: ">", world.Below: "<",
}

// room is a level of the project. Its Rect is in the coordinates of its own world.
type room struct {
	world.Room
	level  *document.Level // nil if it cannot be read
	source SourceLevel
	known  bool

	uid, world      int
	identifier, iid string
	linear          bool
	file            document.Path // empty unless it has its own
	slots           map[*layerDef]slot
}

func (g *generator) placeRooms() {
	taken := names{}
	for _, from := range g.World.Rooms {
		r := &room{Room: from, level: g.Levels[from.ID], file: g.LevelFiles[from.ID]}
		r.source, r.known = g.Source.Levels[r.ID]
		r.iid = cmp.Or(r.source.IID, r.ID.String())
		r.uid, r.world = r.source.UID, r.source.World
		if !r.known {
			r.uid, r.world = g.numbers.fresh(), g.nearestWorld(from)
		}
		if r.known && r.Name == r.source.Identifier {
			r.identifier = r.Name
			taken[r.Name] = true
		}
		r.Rect = image.Rectangle{Min: r.Rect.Min, Max: r.Rect.Min.Add(g.sizeOf(r))}
		r.linear = g.layoutOf(r.world).Linear()
		if len(g.Source.Worlds) > 1 {
			r.Rect = r.Rect.Sub(g.Source.Worlds[r.world].Shift)
		}
		g.rooms = append(g.rooms, r)
	}
	for _, r := range g.rooms {
		if r.identifier == "" {
			r.identifier = g.name(taken, r.Name, "Level", &document.Settings{Node: document.Node{Name: r.Name}})
		}
	}
	g.lineUp()
}

// sizeOf keeps a level's size in pixels as long as the room has the whole cells that cover it.
func (g *generator) sizeOf(r *room) image.Point {
	stored := image.Pt(int(r.source.PxWid), int(r.source.PxHei))
	if r.known {
		cell := g.Source.Definitions.Settings().Grid.Cell
		if r.Rect.Size() == image.Pt(ceilDiv(stored.X, cell.X)*cell.X, ceilDiv(stored.Y, cell.Y)*cell.Y) {
			return stored
		}
	}
	return r.Rect.Size()
}

// nearestWorld returns the world of the stored room whose edge is nearest to a new one.
func (g *generator) nearestWorld(to world.Room) (index int) {
	least := math.MaxInt
	for _, r := range g.World.Rooms {
		span := r.Rect.Union(to.Rect).Size().Sub(r.Rect.Size()).Sub(to.Rect.Size())
		if source, known := g.Source.Levels[r.ID]; known && max(span.X, span.Y) < least {
			least, index = max(span.X, span.Y), source.World
		}
	}
	return index
}

func (g *generator) layoutOf(index int) world.Layout {
	if len(g.Source.Worlds) > 1 {
		return g.Source.Worlds[index].Layout
	}
	return g.World.Layout
}

func (g *generator) worldIID(index int) string {
	if g.isNew {
		return g.source.DummyWorldIID
	}
	return g.Source.Worlds[index].IID
}

func (g *generator) layout() worldLayoutJSON {
	const usual = 256
	return worldLayoutJSON{Layouts[g.World.Layout], cmp.Or(g.World.Cell.X, usual), cmp.Or(g.World.Cell.Y, usual)}
}

// lineUp puts the levels of linear worlds where LDtk has them. Where several worlds
// lie side by side, the rooms' places give their order.
func (g *generator) lineUp() {
	slices.SortStableFunc(g.rooms, func(a, b *room) int {
		switch {
		case a.world != b.world || !a.linear || len(g.Source.Worlds) < 2:
			return cmp.Compare(a.world, b.world)
		case g.layoutOf(a.world) == world.Row:
			return cmp.Compare(a.Rect.Min.X, b.Rect.Min.X)
		}
		return cmp.Compare(a.Rect.Min.Y, b.Rect.Min.Y)
	})
	next := map[int]image.Point{}
	for _, r := range g.rooms {
		if !r.linear {
			continue
		}
		r.Rect = r.Rect.Sub(r.Rect.Min).Add(next[r.world])
		if g.layoutOf(r.world) == world.Row {
			next[r.world] = image.Pt(r.Rect.Max.X+levelGap, 0)
		} else {
			next[r.world] = image.Pt(0, r.Rect.Max.Y+levelGap)
		}
	}
}

type neighborJSON struct {
	LevelIID string `json:"levelIid"`
	Dir      string `json:"dir"`
}

// neighbors lists the levels that overlap a room, and then those that touch it.
func (g *generator) neighbors(of *room) list[neighborJSON] {
	var overlapping, touching list[neighborJSON]
	for _, r := range g.rooms {
		side, touches := of.SideOf(r.Room)
		switch {
		case !touches || r == of || r.world != of.world || of.linear:
		case side >= world.Overlapping:
			overlapping = append(overlapping, neighborJSON{r.iid, directions[side]})
		default:
			touching = append(touching, neighborJSON{r.iid, directions[side]})
		}
	}
	return append(overlapping, touching...)
}

// picture returns where a point of the room's level lies in LDtk's level.
func (r *room) picture(p document.Vec3) document.Vec2 {
	return r.level.Settings().Plane.ToPicture(p).Sub(vec(r.Corner))
}

func vec(p image.Point) document.Vec2 { return document.Vec2{float64(p.X), float64(p.Y)} }

func rounded(v document.Vec2) image.Point {
	return image.Pt(int(math.Round(v[0])), int(math.Round(v[1])))
}

func floorDiv(a, b int) int { return int(math.Floor(float64(a) / float64(b))) }

func ceilDiv(a, b int) int { return -floorDiv(-a, b) }
