package groundtool

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/terrain/edits"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// TerrainLayers returns the [tool.Descriptor.Layers] of a tool that is offered only in levels with terrain.
func TerrainLayers() []document.LayerKind { return []document.LayerKind{document.TerrainLayer} }

// CursorOnTerrain returns the brush where a pointer is on the active terrain layer, or why it cannot work
// there. It looks through brushes and entities, and takes holes for ground, so that they can be filled.
func CursorOnTerrain(ctl *tool.Controller, p tool.Pointer) (Cursor, error) {
	l := ctl.Layer()
	if l == nil || l.Kind != document.TerrainLayer {
		return Cursor{}, errors.New("choose a terrain layer in the outliner")
	}
	if err := ctl.CheckEditable(l); err != nil {
		return Cursor{}, err
	}
	if kind := p.View.Camera.Kind; kind == camera.Front || kind == camera.Side {
		return Cursor{}, errors.New("the ground is edited in the 3D, Isometric and Top views")
	}
	row := ctl.Tables.Layer(l.ID)
	if row == nil || row.Land.Streamer == nil {
		return Cursor{}, errNoGround
	}
	low, high, loaded := row.Land.Streamer.HeightRange()
	if !loaded {
		return Cursor{}, errNoGround
	}
	lowered, raised := row.Land.Edits.Range()
	surface := row.Land.Surface()
	point, ok := surface.Cast(edits.Ray(p.View.Camera.Ray(p.Pos)), low+lowered, high+raised, false)
	if !ok {
		return Cursor{}, errNoGround
	}
	return Cursor{Point: point, Brush: Brush(ctl).Fit(l.Land), Drape: surface.Drape}, nil
}

var errNoGround = errors.New("there is no ground under the pointer")

// Stroke describes a drag of the brush, which is one undo step. Each dab adds to
// those before it, so a long stroke costs no more at its end than at its start.
type Stroke struct {
	// Name is that of the step.
	Name string
	// Aim finds the brush under the pointer, as [CursorOnTerrain] does. The stroke pauses while it fails.
	Aim func(*tool.Controller, tool.Pointer) (Cursor, error)
	// Dab edits the level at one place.
	Dab func(tx *undo.Tx, at Cursor)
	// Role colours the ring.
	Role overlay.Role
	// Outcome, if set, is asked when the stroke has ended. Its error tells the user why nothing has changed.
	Outcome func() error
}

// Begin starts the stroke at a press, or says why it cannot start there.
func (s Stroke) Begin(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if _, err := s.Aim(ctl, p); err != nil {
		return nil, err
	}
	return &strokeGesture{Transaction: tool.Transaction{Tx: ctl.History.Begin(s.Name)}, stroke: s, ctl: ctl}, nil
}

type strokeGesture struct {
	tool.Transaction
	stroke Stroke
	ctl    *tool.Controller
	spacer sculpt.Spacer
	// pixel is where the pointer last was, and cursor is nil while that is not on the ground.
	pixel  *document.Vec2
	cursor *Cursor
}

func (g *strokeGesture) Update(p tool.Pointer) {
	if g.pixel != nil && *g.pixel == p.Pos { // ground that rises under a resting pointer must not move the brush
		return
	}
	g.pixel = &p.Pos
	cursor, err := g.stroke.Aim(g.ctl, p)
	if err != nil {
		g.cursor, g.spacer = nil, sculpt.Spacer{}
		return
	}
	g.cursor = &cursor
	for point := range g.spacer.To(cursor.Point, cursor.Brush.Spacing()) {
		dab := cursor
		dab.Point = point
		g.stroke.Dab(g.Tx, dab)
	}
	g.Tx.Update()
}

func (g *strokeGesture) End() error {
	if err := g.Transaction.End(); err != nil || g.stroke.Outcome == nil {
		return err
	}
	return g.stroke.Outcome()
}

func (g *strokeGesture) Mark(marks *overlay.List, _ bool) {
	if g.cursor != nil {
		g.cursor.Mark(marks, g.stroke.Role)
	}
}
