package batch

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/projection"
)

var neighbors = [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// raisedTile enqueues a tile of a layer that has heights, with its cliffs.
func (b *tileBuilder) raisedTile(c *canvas, t *tile) {
	top := b.top(c, t.Cell, t.at, document.Vec2{})
	switch {
	case c.Grid.Kind != document.Orthogonal:
		b.stack(c, t, top)
		b.enqueue(t.key, top)
	case !b.view.FaceOn(c.Plane):
		if !b.view.EdgeOn(c.Plane) {
			b.enqueue(t.key, top)
		}
		b.walls(c, t, top)
	case b.options.Bare:
		b.enqueue(t.key, top)
	default:
		h := float32(t.Height())
		top.Shade = 1 + 0.4*h/(max(h, -h)+6)
		b.enqueue(t.key, top)
		b.heightCues(c, t, top)
	}
}

// beside returns the cell of the layer at p, which is near t.
func (b *tileBuilder) beside(c *canvas, t *tile, p image.Point) document.Cell {
	if at, i := document.Locate(p); at == t.chunk.At {
		return t.chunk.Cells[i]
	}
	return b.view.Tiles.Cell(c.Layer, p)
}

// side returns the region for the sides of a column.
func (b *tileBuilder) side(top Quad) int32 {
	return b.view.Art.ColumnSide(projection.Look(top.Word).Region())
}

// walls enqueues the sides of a column that show above its neighbours.
func (b *tileBuilder) walls(c *canvas, t *tile, top Quad) {
	for _, toward := range neighbors {
		if w, ok := b.wall(c, t, top, toward); ok && b.view.Faces(w.at, w.normal) {
			b.enqueue(t.key, w.Quad)
		}
	}
}

// wall is a side of a column, with a point of its plane in the world.
type wall struct {
	Quad
	at, normal document.Vec3
}

// wall returns the side of a column towards a neighbour, if it has one that rises above that.
func (b *tileBuilder) wall(c *canvas, t *tile, top Quad, toward image.Point) (wall, bool) {
	drop := t.Height() - b.beside(c, t, t.from.Add(toward)).Height()
	if drop <= 0 || b.side(top) == projection.NoRegion {
		return wall{}, false
	}
	start, along := projection.Edge(c.Grid, t.at, toward)
	normal := c.Plane.ToWorld(document.Vec2{float64(toward.X), float64(toward.Y)})
	q := c.quad(start, along, document.Vec2{}, c.Lift(t.Height()))
	q.V = narrow(c.Lift(-drop))
	q.Word = uint32(projection.NewLook(b.side(top), t.Palette()))
	q.Color = top.Color
	q.Part[3], q.Shade = float32(math.Abs(float64(drop)*c.HeightStep)/c.Grid.Size()[1]), shade(normal)
	return wall{q, c.origin.Add(c.Plane.ToWorld(start)), normal}, true
}

// shade is how bright the side of a column is. The brush shader does the same.
func shade(n document.Vec3) float32 {
	vertical := 1.0
	if n[2] < 0 {
		vertical = 0.5
	}
	return float32(0.66*n[0]*n[0] + 0.82*n[1]*n[1] + vertical*n[2]*n[2])
}

// heightCues enqueues the marks of height in a face-on view: a light rim where a cell
// stands above its neighbour, and a shadow where it lies below.
func (b *tileBuilder) heightCues(c *canvas, t *tile, top Quad) {
	zoom, cell := b.view.Camera.Zoom, float64(min(c.Grid.Cell.X, c.Grid.Cell.Y))
	if zoom*cell < 6*b.view.Camera.Scale || b.side(top) == projection.NoRegion {
		return
	}
	line := float64(b.hairline) / zoom
	for _, toward := range neighbors {
		other := b.beside(c, t, t.from.Add(toward))
		strip := func(width float64, color document.Color) {
			start, along := projection.Edge(c.Grid, t.at, toward)
			q := c.quad(start, along, document.Vec2{float64(toward.X), float64(toward.Y)}.Mul(-width), document.Vec3{})
			q.Word, q.Color = uint32(projection.SolidRegion), tinted(color, c.tint)
			b.enqueue(t.key, q)
		}
		switch rise := other.Height() - t.Height(); {
		case rise < 0:
			strip(line, faded(opaqueWhite, 0.35))
		case rise > 0:
			strip(cell*min(float64(rise)+1, 5)/16, faded(opaqueBlack, 0.16))
			strip(line, faded(opaqueBlack, 0.4))
		}
	}
}

// stack enqueues a tile's side at each step beneath it, from where the cells in
// front stop hiding the cliff.
func (b *tileBuilder) stack(c *canvas, t *tile, top Quad) {
	art := &b.view.Art
	side := art.Regions[projection.Look(top.Word).Region()].Side
	if side == projection.NoRegion {
		return
	}
	foot := art.CliffFoot(c.Grid, t.from, t.Height(), func(p image.Point) document.Cell { return b.beside(c, t, p) })
	for h := foot; h < t.Height(); h++ {
		q := b.place(c, side, t.WithHeight(h).WithOrient(0), c.Grid.Corner(t.at))
		q.Color = top.Color
		b.enqueue(t.key, q)
	}
}
