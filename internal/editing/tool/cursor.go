package tool

import (
	"errors"
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

var errEdgeOn = errors.New("this view does not show the layer there")

// Cursor is the cell of the active layer that a pointer is on.
type Cursor struct {
	Controller *Controller
	Layer      *document.Layer
	Cell       image.Point
	// Picture is the pointer's place in the layer's picture.
	Picture document.Vec2
	// Origin is the world position of the layer's picture in the pointer's view.
	Origin document.Vec3
}

// CursorAt finds the cell under p, on a layer that may be locked or hidden.
func CursorAt(ctl *Controller, p Pointer) (Cursor, error) {
	l, err := ctl.CellLayer(ctl.LayerID())
	if err != nil {
		return Cursor{}, err
	}
	hit, ok := p.View.Cell(l.ID, p.Pos)
	if !ok {
		return Cursor{}, errEdgeOn
	}
	return Cursor{ctl, l, hit.Cell, hit.Picture, ctl.Level().Placement(l).Origin.Add(p.View.Shift(l.ID))}, nil
}

// PaintCursorAt finds the cell under p, if it can be changed.
func PaintCursorAt(ctl *Controller, p Pointer) (Cursor, error) {
	if _, err := ctl.PaintableLayer(ctl.LayerID()); err != nil {
		return Cursor{}, err
	}
	return CursorAt(ctl, p)
}

// CellUnderPointer returns the cell of the active layer that the pointer is on.
func CellUnderPointer(ctl *Controller) (image.Point, bool) {
	p, over := ctl.Pointer()
	if !over {
		return image.Point{}, false
	}
	at, err := CursorAt(ctl, p)
	return at.Cell, err == nil
}

// Content returns what the cell holds.
func (at Cursor) Content() document.Cell { return at.Controller.Level().Cell(at.Layer.ID, at.Cell) }

// Follow returns the cursor under p, or at itself if there is none.
func (at Cursor) Follow(p Pointer) Cursor {
	if next, err := CursorAt(at.Controller, p); err == nil && Within(next.Cell, at.Cell, 4096) {
		return next
	}
	return at
}

// FollowAtHeight is Follow for strokes that change heights or remove columns. It
// keeps to the plane at one height, so that the edit cannot move the pointer.
func (at Cursor) FollowAtHeight(p Pointer, height int) Cursor {
	plane, base := at.Layer.Plane, at.Origin.Add(at.Layer.Lift(height))
	if hit, ok := p.View.Camera.Ray(p.Pos).HitPlane(base, plane.Normal()); ok {
		picture := plane.ToPicture(hit.Sub(base))
		if cell := at.Layer.Grid.CellAt(picture); Within(cell, at.Cell, 4096) {
			at.Cell, at.Picture = cell, picture
		}
	}
	return at
}

// Within reports whether two cells are at most a distance apart on each axis. It
// guards against the leap of a pointer that nears the horizon.
func Within(a, b image.Point, distance int) bool {
	d := a.Sub(b)
	return max(d.X, -d.X, d.Y, -d.Y) <= distance
}

// Corners returns the outline of a cell in the world, at the cell's height.
func (at Cursor) Corners(cell image.Point) []document.Vec3 {
	base := at.Origin.Add(at.Layer.Lift(at.Controller.Level().Cell(at.Layer.ID, cell).Height()))
	var out []document.Vec3
	for _, p := range at.Layer.Grid.AppendOutline(make([]document.Vec2, 0, 6), cell) {
		out = append(out, base.Add(at.Layer.Plane.ToWorld(p)))
	}
	return out
}

// MarkCells outlines a set of cells, and tints it if fill is set.
func (at Cursor) MarkCells(marks *overlay.List, role overlay.Role, cells *edit.Region, fill bool) {
	g := at.Layer.Grid
	var outline []document.Vec2
	for cell := range cells.All() {
		corners := at.Corners(cell)
		if fill {
			marks.Fill(role, corners...)
		}
		outline = g.AppendOutline(outline[:0], cell)
		height := at.Controller.Level().Cell(at.Layer.ID, cell).Height()
		for i := range outline {
			next := (i + 1) % len(outline)
			beyond := g.CellAt(outline[i].Add(outline[next]).Sub(g.Center(cell)))
			if !cells.Has(beyond) || at.Controller.Level().Cell(at.Layer.ID, beyond).Height() != height {
				marks.Line(role, corners[i], corners[next])
			}
		}
	}
}

// MarkRange outlines a range of cells, and labels it with its size.
func (at Cursor) MarkRange(marks *overlay.List, role overlay.Role, r image.Rectangle, fill bool) {
	if r.Dx()*r.Dy() <= 1024 {
		at.MarkCells(marks, role, edit.RegionIn(r), fill)
	} else {
		corners := at.rangeCorners(r)
		marks.Outline(role, corners[:]...)
		if fill {
			marks.Fill(role, corners[:]...)
		}
	}
	if r.Dx()*r.Dy() > 1 {
		center := at.Layer.Grid.Center(r.Min).Add(at.Layer.Grid.Center(r.Max.Sub(image.Pt(1, 1)))).Mul(0.5)
		marks.Labels = append(marks.Labels, overlay.Label{
			At: at.Origin.Add(at.Layer.Plane.ToWorld(center)), Text: fmt.Sprintf("%d × %d", r.Dx(), r.Dy()),
		})
	}
}

func (at Cursor) rangeCorners(r image.Rectangle) (corners [4]document.Vec3) {
	g := at.Layer.Grid
	lo, hi := g.Extent(r)
	picture := [4]document.Vec2{lo, {hi[0], lo[1]}, hi, {lo[0], hi[1]}}
	if g.Kind == document.Isometric || g.Oblique() {
		for i, c := range [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} {
			picture[i] = g.AppendOutline(nil, c)[0]
		}
	}
	for i, p := range picture {
		corners[i] = at.Origin.Add(at.Layer.Plane.ToWorld(p))
	}
	return corners
}

// Mark outlines the cell under the pointer.
func (at Cursor) Mark(marks *overlay.List) {
	role := overlay.Hover
	if !at.Allows(at.Cell) {
		role = overlay.Danger
	}
	marks.Outline(role, at.Corners(at.Cell)...)
}

// Allows reports whether a cell is on the layer, and within the selection if there is one.
func (at Cursor) Allows(cell image.Point) bool {
	return at.Layer.Holds(cell) && at.Controller.Selection.Region().Allows(cell)
}

// Ghost previews cells.
func (at Cursor) Ghost(marks *overlay.List, cells []document.PlacedCell) {
	marks.Ghost.Layer = at.Layer.ID
	for _, c := range cells[:min(len(cells), session.PreviewLimit)] {
		if at.Allows(c.At) && !c.Cell.Empty() {
			marks.Ghost.Cells = append(marks.Ghost.Cells, c)
		}
	}
}

// Paint sets cells, within the selection.
func (at Cursor) Paint(tx *undo.Tx, cells []document.PlacedCell) {
	for _, c := range cells {
		if at.Controller.Selection.Region().Allows(c.At) {
			tx.SetCell(at.Layer.ID, c.At, c.Cell)
		}
	}
}

// Grounded returns cells at the height of what they land on.
func (at Cursor) Grounded(cells []document.PlacedCell) []document.PlacedCell {
	ground := edit.Ground(at.Controller.Level(), at.Layer)
	for i, c := range cells {
		if !c.Cell.Empty() {
			cells[i].Cell = c.Cell.WithHeight(ground(c.At))
		}
	}
	return cells
}

// FloodLimit returns the range to which a flood from the cursor keeps: the layer's
// bounds, or on an infinite layer what is painted on the level. Outside that, it
// is what the view shows.
func (at Cursor) FloodLimit(p Pointer) image.Rectangle {
	if !at.Layer.Bounds.Empty() {
		return at.Layer.Bounds
	}
	if !at.Controller.Selection.Region().Empty() {
		return at.Controller.Selection.Region().Bounds()
	}
	var used image.Rectangle
	for _, l := range at.Controller.Level().Layers() {
		if l.Grid == at.Layer.Grid {
			used = used.Union(at.Controller.Level().UsedBounds(l.ID))
		}
	}
	if at.Cell.In(used) {
		return used
	}
	most, seen := document.CellRect(at.Cell).Inset(-128), document.CellRect(at.Cell)
	size := p.View.Camera.Size
	for _, corner := range [4]image.Point{{}, {size.X, 0}, {0, size.Y}, size} {
		hit, ok := p.View.Cell(at.Layer.ID, document.Vec2{float64(corner.X), float64(corner.Y)})
		if !ok {
			return most
		}
		seen = seen.Union(document.CellRect(hit.Cell))
	}
	return seen.Intersect(most)
}
