package pick

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/projection"
)

// CellHit is a cell of a layer, and the point of the layer's picture within it.
// For a raised cell that point is where it would be if the cell were flat.
type CellHit struct {
	Cell    image.Point
	Picture document.Vec2
}

// Cell returns the cell of a layer that shows at a pixel, painted or not. It
// fails when the layer is seen edge-on or the line of sight misses it.
func (v View) Cell(layer document.ID, pixel document.Vec2) (CellHit, bool) {
	l, p := v.Tables.Layer(layer), v.probe(pixel)
	if l == nil || p.EdgeOn(l.Plane) {
		return CellHit{}, false
	}
	origin := l.Origin.Add(p.Shift(l))
	if c, ok := p.column(l); ok {
		return CellHit{c.cell, l.Plane.ToPicture(c.Point.Sub(origin))}, true
	}
	point, ok := p.ray.HitPlane(origin, l.Plane.Normal())
	if !ok {
		return CellHit{}, false
	}
	picture := l.Plane.ToPicture(point.Sub(origin))
	cell, height := p.Tiles.Under(l, picture, true)
	return CellHit{cell, picture.Add(document.Vec2{0, float64(height) * l.HeightStep})}, true
}

type columnHit struct {
	Hit
	cell   image.Point
	height int
}

// maxCrossings bounds the walk of a line of sight that skims a vast layer.
const maxCrossings = 1 << 14

// column walks the line of sight over an orthogonal layer that has heights,
// cell by cell, to the first top or side that it meets.
func (p *probe) column(l *projection.Layer) (columnHit, bool) {
	root := &p.Tiles.Nodes[l.Root]
	if l.Grid.Kind != document.Orthogonal || !root.Raised() {
		return columnHit{}, false
	}
	right, down, normal := l.Plane.Axes()
	axes, size := [2]document.Vec3{right, down}, l.Grid.Size()
	from := p.ray.Origin.Sub(l.Origin).Sub(p.Shift(l))
	start, dir := l.Plane.ToPicture(from), l.Plane.ToPicture(p.ray.Dir)
	rise, climb := from.Dot(normal), p.ray.Dir.Dot(normal)

	t, end := math.Inf(-1), math.Inf(1)
	if !p.ray.Endless {
		t = 0
	}
	low, high := float64(root.Low)*l.HeightStep, float64(root.High)*l.HeightStep
	t, end = within(t, end, rise, climb, min(low, high)-1e-6, max(low, high)+1e-6)
	lo, hi := l.Grid.Extent(p.Tiles.Used(l))
	for i := range 2 {
		t, end = within(t, end, start[i], dir[i], lo[i]-size[i], hi[i]+size[i])
	}

	cell, entered := l.Grid.CellAt(start.Add(dir.Mul(t))), document.Vec3{}
	for n := 0; t <= end && n < maxCrossings; n++ {
		leave, axis := math.Inf(1), 0
		for i, index := range [2]int{cell.X, cell.Y} {
			if dir[i] > 0 {
				index++
			}
			if at := (float64(index)*size[i] - start[i]) / dir[i]; dir[i] != 0 && at < leave {
				leave, axis = at, i
			}
		}
		c := p.Tiles.Cell(l, cell)
		top, altitude := float64(c.Height())*l.HeightStep, rise+climb*t
		hit := columnHit{Hit{ID: l.ID, Face: -1}, cell, c.Height()}
		if n > 0 && !c.Empty() && altitude < top &&
			altitude >= float64(p.Tiles.Cell(l, cell.Add(stepOf(entered, axes))).Height())*l.HeightStep {
			hit.Point, hit.Normal = p.ray.At(t), entered
			return hit, true
		}
		if at := (top - rise) / climb; climb != 0 && at >= t && at <= leave {
			hit.Point, hit.Normal = p.ray.At(at), p.towardEye(p.ray.At(at), normal)
			return hit, true
		}
		entered = axes[axis].Mul(-math.Copysign(1, dir[axis]))
		t, cell = leave, cell.Sub(stepOf(entered, axes))
	}
	return columnHit{}, false
}

// stepOf returns the move from a cell to the neighbour in a world direction.
func stepOf(direction document.Vec3, axes [2]document.Vec3) image.Point {
	return image.Pt(int(direction.Dot(axes[0])), int(direction.Dot(axes[1])))
}

// within narrows the range from t to end to where start + slope·t lies between lo and hi.
func within(t, end, start, slope, lo, hi float64) (float64, float64) {
	if slope == 0 {
		if start < lo || start > hi {
			return 1, 0
		}
		return t, end
	}
	a, b := (lo-start)/slope, (hi-start)/slope
	return max(t, min(a, b)), min(end, max(a, b))
}
