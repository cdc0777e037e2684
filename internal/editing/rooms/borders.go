package rooms

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/undo"
)

// borderCells is how far from an edge, in cells, a rule can depend on what lies beyond it.
const borderCells = 8

// borders has, by room, the parts of the world in which its rule layers may be out of date.
type borders map[document.ID][]image.Rectangle

// crossingSource reads a value layer, and beyond its bounds the same layer of the rooms around.
type crossingSource struct {
	own    rules.Source
	others []placedLayer
}

// placedLayer is a layer of another room. Its cell 0,0 lies on the cell at of the layer that is read.
type placedLayer struct {
	level *document.Level
	layer *document.Layer
	at    image.Point
}

// Row implements [rules.Source].
func (s crossingSource) Row(p image.Point, cells []document.Cell) {
	s.own.Row(p, cells)
	for i, c := range cells {
		if c != rules.Beyond {
			continue
		}
		for _, other := range s.others {
			if at := p.Add(image.Pt(i, 0)).Sub(other.at); at.In(other.layer.Bounds) {
				cells[i] = other.level.Cell(other.layer.ID, at)
			}
		}
	}
}

// acrossBorders extends a source of a room into those of its loaded neighbours whose cells line up with it.
func (e *Editor) acrossBorders(id document.ID, source *document.Layer, own rules.Source) rules.Source {
	room, present := e.world.Room(id)
	if !present || !e.Traits().RulesCross || source.Grid.Kind != document.Orthogonal {
		return own
	}
	crossing := crossingSource{own: own}
	origin, cell := layerOrigin(room, e.loaded[id].Level(), source), source.Grid.Cell
	for _, n := range e.world.Neighbors(room) {
		other := e.loaded[n.ID]
		if other == nil || n.Depth != room.Depth {
			continue
		}
		if like := edit.FindLayerLike(other.Level(), source); like != nil {
			if d := layerOrigin(n.Room, other.Level(), like).Sub(origin); d.X%cell.X == 0 && d.Y%cell.Y == 0 {
				crossing.others = append(crossing.others, placedLayer{other.Level(), like, image.Pt(d.X/cell.X, d.Y/cell.Y)})
			}
		}
	}
	if crossing.others == nil {
		return own
	}
	return crossing
}

// layerOrigin returns where in the world a layer of a room has its origin.
func layerOrigin(room world.Room, level *document.Level, l *document.Layer) image.Point {
	at := l.Plane.ToPicture(level.Placement(l).Origin)
	return room.Offset().Add(image.Pt(int(math.Round(at[0])), int(math.Round(at[1]))))
}

// borderWidth returns borderCells in units, or zero if no loaded room has a rule layer that looks across.
func (e *Editor) borderWidth() (width int) {
	if !e.Traits().RulesCross {
		return 0
	}
	for _, r := range e.loaded {
		for _, l := range rules.Layers(r.Level()) {
			width = max(width, borderCells*max(l.Grid.Cell.X, l.Grid.Cell.Y))
		}
	}
	return width
}

// noteCells notes where edits of a room's cells may matter along its border.
func (e *Editor) noteCells(id document.ID, c document.ChangeSet) {
	room, present := e.world.Room(id)
	level := e.loaded[id].Level()
	var area image.Rectangle
	for _, chunk := range c.Chunks {
		if l := level.Layer(chunk.Layer); l != nil && (l.Kind == document.ValueLayer || rules.Follows(l)) {
			area = area.Union(world.FrameOf(l.Grid, chunk.At.Rect()).Add(layerOrigin(room, level, l)))
		}
	}
	if width := e.borderWidth(); present && !area.Empty() && width > 0 {
		e.noteBorder(room, area, width)
	}
}

// noteMoves notes the borders of the rooms that have come, gone or moved since an earlier world.
func (e *Editor) noteMoves(before *world.World) {
	if before == e.world {
		return
	}
	type place struct {
		id     document.ID
		rect   image.Rectangle
		corner image.Point
		depth  int
	}
	moved := map[place]bool{}
	for _, r := range slices.Concat(before.Rooms, e.world.Rooms) {
		p := place{r.ID, r.Rect, r.Corner, r.Depth}
		moved[p] = !moved[p] // one that is in both has not moved
	}
	width := e.borderWidth()
	for p, has := range moved {
		if has && width > 0 {
			e.noteBorder(world.Room{Rect: p.rect, Depth: p.depth}, p.rect, width)
		}
	}
}

// noteBorder marks what an area has of the strips inside a room's edges, in that room and in those that it touches.
func (e *Editor) noteBorder(room world.Room, area image.Rectangle, width int) {
	if e.borders == nil {
		e.borders = borders{}
	}
	r := room.Rect
	for _, edge := range [4]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+width), image.Rect(r.Min.X, r.Max.Y-width, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+width, r.Max.Y), image.Rect(r.Max.X-width, r.Min.Y, r.Max.X, r.Max.Y),
	} {
		strip := edge.Intersect(area).Intersect(r)
		for _, other := range e.world.Rooms {
			if !strip.Empty() && other.Depth == room.Depth && other.Rect.Overlaps(strip.Inset(-1)) {
				e.borders[other.ID] = append(e.borders[other.ID], strip)
			}
		}
	}
}

// refreshBorders derives the marked strips anew, in each room once it and the rooms that lie along them are loaded.
func (e *Editor) refreshBorders() {
	for id, strips := range e.borders {
		room, present := e.world.Room(id)
		if present && e.awaits(room, strips) {
			continue
		}
		delete(e.borders, id)
		r := e.loaded[id]
		if r == nil || !present {
			continue
		}
		r.derive(func(tx *undo.Tx) {
			for _, l := range rules.Layers(r.Level()) {
				for _, strip := range strips {
					if rules.Check(r.Level(), l) == nil && l.Grid.Kind == document.Orthogonal {
						tx.Fail(r.Rules.RefreshAround(tx, l.ID, cellsUnder(l.Grid, strip.Sub(layerOrigin(room, r.Level(), l)))))
					}
				}
			}
		})
	}
}

// awaits has a room and those near some strips loaded, and reports whether any is still being read.
func (e *Editor) awaits(room world.Room, strips []image.Rectangle) (waiting bool) {
	waiting = e.host.Load(room.ID)
	width := e.borderWidth()
	for _, n := range e.world.Neighbors(room) {
		near := slices.ContainsFunc(strips, func(strip image.Rectangle) bool { return strip.Inset(-width).Overlaps(n.Rect) })
		if near && n.Depth == room.Depth && e.host.Load(n.ID) {
			waiting = true
		}
	}
	return waiting
}

func cellsUnder(grid document.Grid, part image.Rectangle) image.Rectangle {
	cell := func(p image.Point) image.Point { return grid.CellAt(document.Vec2{float64(p.X), float64(p.Y)}) }
	return image.Rectangle{Min: cell(part.Min), Max: cell(part.Max.Sub(image.Pt(1, 1))).Add(image.Pt(1, 1))}
}
