package tileset

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/tileedit/internal/parts"
)

// shapeEditor shows the first selected tile enlarged, to draw its shapes on.
type shapeEditor struct {
	e       *editor
	surface *parts.Surface
	mapping parts.TexelMapping
	tile    document.Tile
	// tool is the kind of shape that a press draws; NoShape moves and reshapes.
	tool   document.ShapeKind
	snap   bool
	chosen int
	// draft is the polygon being drawn, and pointer where its next point would go.
	draft   []document.Vec2
	pointer document.Vec2
}

func newShapeEditor(e *editor) *shapeEditor {
	s := &shapeEditor{e: e, snap: true, chosen: -1, mapping: parts.TexelMapping{Scale: 1}}
	s.surface = parts.NewSurface(e.Kit, s.draw)
	s.surface.OnPress = s.press
	s.surface.OnHover = func(at document.Vec2) {
		if p := s.point(at); p != s.pointer && len(s.draft) > 0 {
			s.pointer = p
			s.surface.Refresh()
		}
	}
	return s
}

func (s *shapeEditor) follow() {
	tile := s.e.first()
	if tile.ID != s.tile.ID || s.tool != document.PolygonShape {
		s.draft = nil
	}
	if tile.ID != s.tile.ID || s.chosen >= len(tile.Shapes) {
		s.chosen = -1
	}
	s.tile = tile
}

func (s *shapeEditor) hint() string {
	switch {
	case !s.e.anyPicked():
		return "Select a tile on the sheet."
	case s.tool == document.PolygonShape:
		return "Click each corner. The first one again, Enter or a right click ends the polygon."
	case s.tool != document.NoShape:
		return "Drag from corner to corner."
	}
	return "Drag a shape or its handles. Drag a polygon's edge to add a point; right-click a point to remove it."
}

func (s *shapeEditor) snapped(p document.Vec2) document.Vec2 {
	steps := 16.0
	if s.snap {
		steps = 1
	}
	return document.Vec2{math.Round(p[0]*steps) / steps, math.Round(p[1]*steps) / steps}
}

// point returns the point of the tile under a pixel, held within the tile.
func (s *shapeEditor) point(at document.Vec2) document.Vec2 {
	p, size := s.snapped(s.mapping.Texel(at)), parts.Vec(s.e.pictures.Of(s.e.cell(s.tile.ID)).Bounds().Size())
	return document.Vec2{min(max(p[0], 0), size[0]), min(max(p[1], 0), size[1])}
}

func (s *shapeEditor) store(step string, shapes []document.TileShape) {
	s.e.changeTiles(step, []document.TileID{s.tile.ID}, func(t *document.Tile) { edit.SetShapes(t, shapes) })
}

// put makes shape the tile's shape i, which may be a new last one, and chooses it.
func (s *shapeEditor) put(step string, i int, shape document.TileShape) {
	n := len(s.tile.Shapes)
	s.chosen = min(i, n)
	s.store(step, slices.Replace(slices.Clone(s.tile.Shapes), s.chosen, min(i+1, n), shape))
}

func (s *shapeEditor) remove() {
	if i := s.chosen; i >= 0 {
		s.chosen = -1
		s.store("Delete shape", slices.Delete(slices.Clone(s.tile.Shapes), i, i+1))
	}
}

func (s *shapeEditor) endPolygon() {
	points := s.draft
	s.draft = nil
	if len(points) >= 3 {
		s.tool = document.NoShape
		s.put("Draw polygon", len(s.tile.Shapes), edit.PolygonShape(points...))
	}
}

func (s *shapeEditor) key(name fyne.KeyName) bool {
	switch drafting := len(s.draft) > 0; {
	case drafting && name == fyne.KeyEscape:
		s.draft = nil
	case drafting && (name == fyne.KeyReturn || name == fyne.KeyEnter):
		s.endPolygon()
	case drafting && (name == fyne.KeyDelete || name == fyne.KeyBackspace):
		s.draft = s.draft[:len(s.draft)-1]
	case name == fyne.KeyDelete || name == fyne.KeyBackspace:
		s.remove()
	default:
		return false
	}
	return true
}

func (s *shapeEditor) press(at document.Vec2, secondary bool) (moved func(document.Vec2), released func()) {
	p, reach := s.point(at), 6*s.surface.Pixels/s.mapping.Scale
	switch {
	case !s.e.anyPicked():
	case s.tool == document.NoShape:
		return s.grab(s.mapping.Texel(at), reach, secondary), s.e.refresh
	case s.tool != document.PolygonShape:
		i, kind := len(s.tile.Shapes), s.tool
		return func(to document.Vec2) {
				if box := edit.BoxShape(kind, p, s.point(to)); min(box.Shape.Size[0], box.Shape.Size[1]) > 0 {
					s.put("Draw shape", i, box)
				}
			}, func() {
				if len(s.tile.Shapes) > i {
					s.tool = document.NoShape
					s.e.refresh()
				}
			}
	case secondary || len(s.draft) >= 3 && p.Sub(s.draft[0]).Len() <= reach:
		s.endPolygon()
	case !slices.Contains(s.draft, p):
		s.draft, s.pointer = append(s.draft, p), p
	}
	return nil, nil
}

// grab takes hold of the handle, edge or shape at a point of the tile.
func (s *shapeEditor) grab(p document.Vec2, reach float64, secondary bool) func(document.Vec2) {
	if i := s.chosen; i >= 0 {
		shape := s.tile.Shapes[i]
		handle := slices.IndexFunc(edit.ShapeHandles(shape), func(h document.Vec2) bool { return h.Sub(p).Len() <= 1.5*reach })
		if handle >= 0 && secondary {
			s.put("Remove point", i, edit.WithoutPoint(shape, handle))
			return nil
		}
		if handle < 0 && !secondary {
			shape, handle = edit.WithPointOnEdge(shape, p, reach)
		}
		if handle >= 0 {
			return func(to document.Vec2) { s.put("Reshape", i, edit.Reshaped(shape, handle, s.point(to))) }
		}
	}
	i := edit.ShapeAt(s.tile.Shapes, p, reach)
	s.chosen = i
	if i < 0 || secondary {
		return nil
	}
	shape := s.tile.Shapes[i]
	return func(to document.Vec2) {
		moved := shape
		moved.Pos = shape.Pos.Add(s.snapped(s.mapping.Texel(to).Sub(p)))
		s.put("Move shape", i, moved)
	}
}

func (s *shapeEditor) draw(to *image.RGBA) {
	if !s.e.anyPicked() {
		return
	}
	picture, pixels := s.e.pictures.Of(s.e.cell(s.tile.ID)), s.surface.Pixels
	s.mapping = parts.Show(to, to.Rect.Inset(int(12*pixels)), picture)
	size := picture.Bounds().Size()
	if s.mapping.Scale >= 6 {
		for texel := range edit.Rectangle(image.Rectangle{Max: size}) {
			frame := s.mapping.Frame(edit.Span(texel, texel))
			parts.Border(to, image.Rectangle{Min: frame.Min, Max: frame.Max.Add(image.Pt(1, 1))}, 1, color.NRGBA{A: 12})
		}
	}
	drawKind(to, s.mapping.Frame(image.Rectangle{Max: size}), s.tile.Collision)
	for _, shape := range s.tile.Shapes {
		drawShape(to, to.Rect, s.mapping, shape, shapeColor(s.tile), 2*pixels)
	}
	handles := s.draft
	if len(s.draft) > 0 {
		path := edit.PolygonShape(append(slices.Clone(s.draft), s.pointer)...)
		path.Shape.Kind = document.PathShape
		drawShape(to, to.Rect, s.mapping, path, collisionColor(document.ShapedSolid), 2*pixels)
	} else if s.chosen >= 0 && s.tool == document.NoShape {
		handles = edit.ShapeHandles(s.tile.Shapes[s.chosen])
	}
	for _, h := range handles {
		at := parts.Floor(s.mapping.Pixel(h))
		box := image.Rectangle{Min: at, Max: at}.Inset(-int(4 * pixels))
		sheet.Tint(to, box, color.White)
		parts.Border(to, box, 1, color.Black)
	}
}
