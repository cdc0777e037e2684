package tool

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// home returns the open group, or else the layer, that new objects go into. It
// adds a layer if the level has none.
func (s *Session) home(tx *undo.Tx) document.ID {
	if e := s.Level().Entity(s.open); e != nil {
		return e.Parent
	} else if s.Opened() != nil {
		return s.open
	}
	for _, l := range [3]*document.Layer{s.Layer(), s.Level().Layer(s.lastObjectLayer), s.firstLayer(isObjectLayer)} {
		if l != nil && l.Kind == document.ObjectLayer {
			tx.Fail(s.editable(l))
			return l.ID
		}
	}
	return edit.AddLayer(tx, document.ObjectLayer, document.ID{})
}

type entityTool struct{}

func (s *Session) placesSolid() bool {
	class := s.Level().Class(s.options.Class)
	return class != nil && class.Solid
}

// placesArea reports whether the class in hand is drawn as a rectangle: a trigger
// in a 2D level, which has no use for a brush and its material.
func (s *Session) placesArea() bool {
	return s.placesSolid() && classes.Behavior(s.Level(), &document.Entity{Class: s.options.Class}) == "trigger" && s.Flat()
}

func (entityTool) press(s *Session, p Pointer) (gesture, error) {
	if s.placesArea() {
		return shaper{s, document.RectShape, s.options.Class}.press(p)
	}
	if s.placesSolid() {
		return beginBox(s, p, s.options.Class)
	}
	e, ok := s.entityUnder(p)
	if !ok {
		return nil, errNoGround
	}
	g := &placing{editing{s.History.Begin("Place " + Title(e))}, s, e.ID}
	e.Parent = s.home(g.tx)
	if g.tx.Add(e); g.tx.Err() != nil {
		return nil, g.tx.Commit()
	}
	g.tx.Update()
	s.Select(e.ID)
	return g, nil
}

// entityUnder returns the entity that a click would place.
func (s *Session) entityUnder(p Pointer) (*document.Entity, bool) {
	e := &document.Entity{Node: document.Node{ID: document.NewID()}, Class: s.options.Class}
	if s.options.TileSprite && len(s.tiles.Cells) > 0 {
		e.Sprite = document.Sprite{Tile: s.tiles.Cells[0].Cell.WithHeight(0), Anchor: document.Vec2{0.5, 1}}
	}
	var ok bool
	e.Pos, ok = s.standingPlace(p, e)
	return e, ok
}

// standingPlace returns where an entity stands: in the tile under the pointer,
// or else on the surface there.
func (s *Session) standingPlace(p Pointer, e *document.Entity) (document.Vec3, bool) {
	anchor := s.Level().SpriteOf(e).Anchor
	at, ok := s.siteUnder(p)
	tiles := s.Level().Layer(s.lastCellLayer)
	if tiles != nil && s.options.Snap && (!at.onSurface || s.onColumn(p)) {
		if hit, onTiles := p.View.Cell(tiles.ID, p.Pos); onTiles {
			g := tiles.Grid
			picture := g.Center(hit.Cell)
			if g.Kind == document.Orthogonal {
				picture = g.Corner(hit.Cell).Add(document.Vec2{anchor[0] * g.Size()[0], anchor[1] * g.Size()[1]})
			}
			return s.Level().Placement(tiles).ToWorld(picture).Add(tiles.Lift(s.topHeight(tiles, hit.Cell))), true
		}
	}
	if !ok {
		return document.Vec3{}, false
	}
	point := s.snapAcross(at.point, at.normal)
	if at.onSurface {
		point = point.Add(snap(at.normal.Mul(s.clearance(e, at.normal)), 1))
	}
	return point, true
}

// clearance returns how far from a surface an entity's position must be for it to rest against it.
func (s *Session) clearance(e *document.Entity, normal document.Vec3) (far float64) {
	if class := s.Level().Class(e.Class); class != nil && class.Box != (document.Box{}) {
		for i := range 8 {
			far = max(far, -class.Box.Corner(i).Dot(normal))
		}
		return far
	}
	switch reader, floor := classes.Read(s.Level(), e), normal[2] > 0.7; {
	case floor && reader.Behavior() == "portal":
		return reader.Float("height") / 2
	case floor && (reader.Behavior() == "prop" || reader.Behavior() == "monster"):
		return 0 // models stand on their position
	}
	return 16 * (1 - s.Level().SpriteOf(e).Anchor[1]) // the part of an icon that hangs below its anchor
}

func (s *Session) onColumn(p Pointer) bool {
	hit, _ := p.View.Surface(p.Pos)
	l := s.Level().Layer(hit.ID)
	return s.Level().Brush(hit.ID) == nil && (l == nil || l.Kind != document.TerrainLayer)
}

func (s *Session) topHeight(tiles *document.Layer, cell image.Point) int {
	stack := edit.Stack(s.Level(), tiles)
	return edit.Ground(s.Level(), stack[len(stack)-1])(cell)
}

func (entityTool) hover(s *Session, p Pointer, marks *overlay.List) {
	if s.placesArea() {
		shapeTool{}.hover(s, p, marks)
		return
	}
	if s.placesSolid() {
		boxTool{}.hover(s, p, marks)
		return
	}
	if e, ok := s.entityUnder(p); ok {
		half := 8 * p.View.Camera.Scale / p.View.Camera.PixelsPerUnit(e.Pos)
		markCross(marks, e.Pos, half)
		_, up, _ := p.View.Camera.Basis()
		marks.Labels = append(marks.Labels, overlay.Label{At: e.Pos.Add(up.Mul(2.5 * half)), Text: Title(e)})
	}
}

func markCross(marks *overlay.List, at document.Vec3, half float64) {
	for axis := range 3 {
		var arm document.Vec3
		arm[axis] = half
		marks.Lines = append(marks.Lines, overlay.Line{From: at.Sub(arm), To: at.Add(arm), Role: overlay.Hover, Width: 2})
	}
}

func (entityTool) hint(s *Session) string {
	if s.placesArea() {
		return fmt.Sprintf("Drag: draw the area of a %s   Ctrl: no snapping   Esc: back to Select", s.options.Class)
	}
	if s.placesSolid() {
		return fmt.Sprintf("Drag: draw the box of a %s   Alt: its height in 3D   Esc: back to Select", s.options.Class)
	}
	return fmt.Sprintf("Click: place a %s   Choose another class in the Entities panel   Esc: back to Select", s.options.Class)
}

// placing lets a new entity follow the pointer until the button is released.
type placing struct {
	editing
	s  *Session
	id document.ID
}

func (g *placing) update(p Pointer) {
	if e := g.s.Level().Entity(g.id); e != nil {
		if at, ok := g.s.standingPlace(p, e); ok && at != e.Pos {
			edit.Change(g.tx, g.id, func(e *document.Entity) { e.Pos = at })
			g.tx.Update()
		}
	}
}

func (g *placing) mark(*overlay.List, bool) {}
