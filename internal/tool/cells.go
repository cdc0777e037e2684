package tool

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// previewLimit is the most cells that a ghost shows; more would make the pointer lag.
const previewLimit = 16384

// maxFigure is the most cells that one rectangle, ellipse or selection may cover.
const maxFigure = 1 << 25

var errEdgeOn = errors.New("this view does not show the layer there")

func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

// cellLayer returns the active layer if it has cells, or why not.
func (s *Session) cellLayer() (*document.Layer, error) {
	if l := s.Layer(); l != nil && l.Kind.HasCells() {
		return l, nil
	}
	if s.firstLayer(document.LayerKind.HasCells) == nil {
		return nil, errors.New("add a tile layer to paint on, with + in the outliner")
	}
	return nil, errors.New("choose a tile layer in the outliner")
}

// paintable returns the active layer if its cells can be changed, or why not.
func (s *Session) paintable() (*document.Layer, error) {
	l, err := s.cellLayer()
	if err != nil {
		return nil, err
	}
	return l, s.editable(l)
}

func (s *Session) editable(l *document.Layer) error {
	switch {
	case s.Level().Locked(l.ID):
		return fmt.Errorf("the layer %q is locked", l.Name)
	case s.Level().Hidden(l.ID):
		return fmt.Errorf("the layer %q is hidden", l.Name)
	case l.MapImage != "":
		return fmt.Errorf("the layer %q is linked to %s; unlink it in the Level menu to paint it", l.Name, l.MapImage.Base())
	}
	return nil
}

// spot is the cell of the active layer that a pointer is on.
type spot struct {
	s       *Session
	layer   *document.Layer
	cell    image.Point
	picture document.Vec2
	// origin is the world position of the layer's picture in the pointer's view.
	origin document.Vec3
}

// spotOn finds the cell under p, on a layer that may be locked or hidden.
func (s *Session) spotOn(p Pointer) (spot, error) {
	l, err := s.cellLayer()
	if err != nil {
		return spot{}, err
	}
	hit, ok := p.View.Cell(l.ID, p.Pos)
	if !ok {
		return spot{}, errEdgeOn
	}
	return spot{s, l, hit.Cell, hit.Picture, s.Level().Placement(l).Origin.Add(p.View.Shift(l.ID))}, nil
}

// paintSpot finds the cell under p, if it can be changed.
func (s *Session) paintSpot(p Pointer) (spot, error) {
	if _, err := s.paintable(); err != nil {
		return spot{}, err
	}
	return s.spotOn(p)
}

// CellUnderPointer returns the cell of the active layer that the pointer is on.
func (s *Session) CellUnderPointer() (image.Point, bool) {
	if s.pointer == nil {
		return image.Point{}, false
	}
	at, err := s.spotOn(*s.pointer)
	return at.cell, err == nil
}

func (at spot) content() document.Cell { return at.s.Level().Cell(at.layer.ID, at.cell) }

// follow returns the spot under p, or at itself if there is none.
func (at spot) follow(p Pointer) spot {
	if next, err := at.s.spotOn(p); err == nil && within(next.cell, at.cell, 4096) {
		return next
	}
	return at
}

// followLevel is follow for strokes that change heights or remove columns. It
// keeps to the plane at one height, so that the edit cannot move the pointer.
func (at spot) followLevel(p Pointer, height int) spot {
	plane, base := at.layer.Plane, at.origin.Add(at.layer.Lift(height))
	if hit, ok := p.View.Camera.Ray(p.Pos).HitPlane(base, plane.Normal()); ok {
		picture := plane.ToPicture(hit.Sub(base))
		if cell := at.layer.Grid.CellAt(picture); within(cell, at.cell, 4096) {
			at.cell, at.picture = cell, picture
		}
	}
	return at
}

// within guards against the leap of a pointer that nears the horizon.
func within(a, b image.Point, reach int) bool {
	d := a.Sub(b)
	return max(d.X, -d.X, d.Y, -d.Y) <= reach
}

// corners returns the outline of a cell in the world, at the cell's height.
func (at spot) corners(cell image.Point) []document.Vec3 {
	base := at.origin.Add(at.layer.Lift(at.s.Level().Cell(at.layer.ID, cell).Height()))
	var out []document.Vec3
	for _, p := range at.layer.Grid.AppendOutline(make([]document.Vec2, 0, 6), cell) {
		out = append(out, base.Add(at.layer.Plane.ToWorld(p)))
	}
	return out
}

// markCells outlines a set of cells, and tints it if fill is set.
func (at spot) markCells(marks *overlay.List, role overlay.Role, cells *edit.Region, fill bool) {
	g := at.layer.Grid
	var outline []document.Vec2
	for cell := range cells.All() {
		corners := at.corners(cell)
		if fill {
			marks.Fill(role, corners...)
		}
		outline = g.AppendOutline(outline[:0], cell)
		height := at.s.Level().Cell(at.layer.ID, cell).Height()
		for i := range outline {
			next := (i + 1) % len(outline)
			beyond := g.CellAt(outline[i].Add(outline[next]).Sub(g.Center(cell)))
			if !cells.Has(beyond) || at.s.Level().Cell(at.layer.ID, beyond).Height() != height {
				marks.Line(role, corners[i], corners[next])
			}
		}
	}
}

// markRange outlines a range of cells, and labels it with its size.
func (at spot) markRange(marks *overlay.List, role overlay.Role, r image.Rectangle, fill bool) {
	if r.Dx()*r.Dy() <= 1024 {
		at.markCells(marks, role, edit.RegionIn(r), fill)
	} else {
		corners := at.rangeCorners(r)
		if marks.Outline(role, corners[:]...); fill {
			marks.Fill(role, corners[:]...)
		}
	}
	if r.Dx()*r.Dy() > 1 {
		center := at.layer.Grid.Center(r.Min).Add(at.layer.Grid.Center(r.Max.Sub(image.Pt(1, 1)))).Mul(0.5)
		marks.Labels = append(marks.Labels, overlay.Label{
			At: at.origin.Add(at.layer.Plane.ToWorld(center)), Text: fmt.Sprintf("%d × %d", r.Dx(), r.Dy()),
		})
	}
}

func (at spot) rangeCorners(r image.Rectangle) (corners [4]document.Vec3) {
	g := at.layer.Grid
	lo, hi := g.Extent(r)
	picture := [4]document.Vec2{lo, {hi[0], lo[1]}, hi, {lo[0], hi[1]}}
	if g.Kind == document.Isometric {
		for i, c := range [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} {
			picture[i] = g.Corner(c).Add(document.Vec2{g.Size()[0] / 2, 0})
		}
	}
	for i, p := range picture {
		corners[i] = at.origin.Add(at.layer.Plane.ToWorld(p))
	}
	return corners
}

// markPointer outlines the cell under the pointer.
func (at spot) markPointer(marks *overlay.List) {
	role := overlay.Hover
	if !at.allows(at.cell) {
		role = overlay.Danger
	}
	marks.Outline(role, at.corners(at.cell)...)
}

func (at spot) allows(cell image.Point) bool { return at.layer.Holds(cell) && at.s.region.Allows(cell) }

// ghost previews cells.
func (at spot) ghost(marks *overlay.List, cells []document.PlacedCell) {
	marks.Ghost.Layer = at.layer.ID
	for _, c := range cells[:min(len(cells), previewLimit)] {
		if at.allows(c.At) && !c.Cell.Empty() {
			marks.Ghost.Cells = append(marks.Ghost.Cells, c)
		}
	}
}

// paint sets cells, within the selection.
func (at spot) paint(tx *undo.Tx, cells []document.PlacedCell) {
	for _, c := range cells {
		if at.s.region.Allows(c.At) {
			tx.SetCell(at.layer.ID, c.At, c.Cell)
		}
	}
}

// grounded returns cells at the height of what they land on.
func (at spot) grounded(cells []document.PlacedCell) []document.PlacedCell {
	ground := edit.Ground(at.s.Level(), at.layer)
	for i, c := range cells {
		if !c.Cell.Empty() {
			cells[i].Cell = c.Cell.WithHeight(ground(c.At))
		}
	}
	return cells
}

// limit returns the range to which a flood from the spot keeps: the layer's
// bounds, or on an infinite layer what is painted on the level. Outside that, it
// is what the view shows.
func (at spot) limit(p Pointer) image.Rectangle {
	if !at.layer.Bounds.Empty() {
		return at.layer.Bounds
	}
	if !at.s.region.Empty() {
		return at.s.region.Bounds()
	}
	var used image.Rectangle
	for _, l := range at.s.Level().Layers() {
		if l.Grid == at.layer.Grid {
			used = used.Union(at.s.Level().UsedBounds(l.ID))
		}
	}
	if at.cell.In(used) {
		return used
	}
	most, seen := document.CellRect(at.cell).Inset(-128), document.CellRect(at.cell)
	size := p.View.Camera.Size
	for _, corner := range [4]image.Point{{}, {size.X, 0}, {0, size.Y}, size} {
		hit, ok := p.View.Cell(at.layer.ID, document.Vec2{float64(corner.X), float64(corner.Y)})
		if !ok {
			return most
		}
		seen = seen.Union(document.CellRect(hit.Cell))
	}
	return seen.Intersect(most)
}
