package pack

import (
	"fmt"
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/io/bundle"
	"fio-editor/projection"
)

var (
	gridKinds  = [...]string{"orthogonal", "isometric", "staggered", "hexagonal"}
	drawOrders = [...]string{"rightDown", "rightUp", "leftDown", "leftUp"}
)

func grid(g document.Grid) bundle.Grid {
	first := g.Corner(image.Point{})
	// step returns the mean way to the next line, and how far the odd lines are off it.
	step := func(next image.Point) (mean, odd bundle.Vec2) {
		half := g.Corner(next.Mul(2)).Sub(first).Mul(0.5)
		return round2(half), round2(g.Corner(next).Sub(first).Sub(half))
	}
	out := bundle.Grid{Kind: gridKinds[g.Kind], Order: drawOrders[g.Order], Cell: g.Size(), First: round2(first)}
	out.ColumnStep, out.OddColumn = step(image.Pt(1, 0))
	out.RowStep, out.OddRow = step(image.Pt(0, 1))
	for _, p := range g.AppendOutline(nil, image.Point{}) {
		out.Outline = append(out.Outline, round2(p.Sub(first)))
	}
	return out
}

func (r *jsonBuilder) cells(l *document.Layer, out *bundle.Layer) {
	out.Grid, out.Bounds = grid(l.Grid), rect(l.Bounds)
	numbers := map[document.Cell]uint32{0: 0}
	number := func(c document.Cell) uint32 {
		n, known := numbers[c]
		if !known {
			out.Tiles = append(out.Tiles, r.tile(l, c))
			n = uint32(len(out.Tiles))
			numbers[c] = n
		}
		return n
	}
	for _, at := range r.level.ChunkPositions(l.ID) {
		from, first := r.level.Chunk(l.ID, at), at.Cell(0)
		chunk := bundle.Chunk{Column: first.X, Row: first.Y, Cells: make([]uint32, len(from.Cells))}
		for i, c := range &from.Cells {
			chunk.Cells[i] = number(c)
		}
		for _, t := range from.Loose {
			if p := at.Cell(t.Index); !t.Cell.Empty() {
				stacked := bundle.Stacked{Column: p.X, Row: p.Y, Tile: number(t.Cell), Offset: t.Offset, Fade: t.Fade}
				out.Stacked = append(out.Stacked, stacked)
			}
		}
		out.Chunks = append(out.Chunks, chunk)
	}
}

func (r *jsonBuilder) tile(l *document.Layer, c document.Cell) bundle.Tile {
	out := bundle.Tile{Value: c.Value(), Height: c.Height(), Lift: round3(l.Lift(c.Height()))}
	for _, a := range collide.AreasOf(r.level, l, c, r.tuning.Controller) {
		out.Collision = append(out.Collision, area(a))
	}
	set := r.level.Tileset(c.Sheet())
	if set == nil {
		for _, v := range l.Values {
			if v.Value == c.Value() {
				out.Class = v.Name
			}
		}
		return out
	}
	t := set.Tile(c.Tile())
	out.Tileset, out.Class = r.level.Sheet(c.Sheet()).Name, t.Class
	out.Fields = r.fields(t.Fields, set.Fields, r.recordDefaults(t.Class))
	place := func(region int32) projection.Card { return r.tables.Art.Place(&l.Grid, region, c.Orient()) }
	out.Sprite = r.sprite(c, place)
	if out.Sprite == nil {
		r.noteMissingTile(c)
	}
	if t.HasSide {
		out.Side = r.sprite(c.WithTile(c.Sheet(), t.Side), place)
	}
	return out
}

func (r *jsonBuilder) noteMissingTile(c document.Cell) {
	sheet := r.level.Sheet(c.Sheet())
	r.user = sheet
	r.noteMissing(fmt.Errorf("its tile %d is in use, and has no picture", c.Tile()))
}

// sprite returns a tile with its frames, or nil if its tileset has no such tile.
func (r *jsonBuilder) sprite(c document.Cell, place func(region int32) projection.Card) *bundle.Sprite {
	set := r.level.Tileset(c.Sheet())
	picture := func(id document.TileID) (bundle.Picture, bool) {
		region := r.tables.Art.RegionOf(document.TileCell(c.Sheet(), id))
		if projection.StandsIn(region) {
			return bundle.Picture{}, false
		}
		p := r.picture(region, place(region))
		p.Palette = r.palettes[c.Palette()]
		return p, true
	}
	still, ok := picture(c.Tile())
	if !ok {
		return nil
	}
	out, animation := &bundle.Sprite{Picture: still}, set.Tile(c.Tile()).Animation
	for _, f := range animation.Frames {
		frame := bundle.Frame{Seconds: float64(max(f.Millis, 0)) / 1000}
		if animation.FrameTicks > 0 {
			frame.Seconds = float64(animation.FrameTicks) / document.TicksPerSecond
		}
		frame.Picture, ok = picture(f.Tile)
		if !ok {
			return nil
		}
		out.Frames = append(out.Frames, frame)
	}
	return out
}

func (r *jsonBuilder) picture(region int32, card projection.Card) bundle.Picture {
	art := &r.tables.Art
	part := art.Regions[region]
	from := art.Pictures[part.Picture]
	return bundle.Picture{Image: r.file(from.Path), Rect: rect(part.Rect), Corners: corners(card), ColorKey: color(from.Key)}
}

func corners(card projection.Card) (out [4]bundle.Vec2) {
	for i, p := range card.Corners() {
		out[i] = round2(p)
	}
	return out
}

func area(a collide.Area) bundle.Area {
	out := bundle.Area{Contents: contents(a.Contents), Points: []bundle.Vec2{}, Open: !a.Closed}
	for _, p := range a.Outline {
		out.Points = append(out.Points, round2(p))
	}
	return out
}

func contents(c collide.Contents) bundle.Contents {
	return bundle.Contents{
		Solid: c&collide.Solid != 0, OneWay: c&collide.OneWay != 0, Water: c&collide.Water != 0,
		Ladder: c&collide.Ladder != 0, Hazard: c&collide.Hazard != 0,
	}
}

// round rounds away what sines leave in the last digits, and the sign of a zero.
func round(v float64) float64 {
	if math.Abs(v) > 1e9 {
		return v
	}
	return math.Round(v*1e6)/1e6 + 0
}

func round2(v document.Vec2) bundle.Vec2 { return bundle.Vec2{round(v[0]), round(v[1])} }

func round3(v document.Vec3) bundle.Vec3 { return bundle.Vec3{round(v[0]), round(v[1]), round(v[2])} }
