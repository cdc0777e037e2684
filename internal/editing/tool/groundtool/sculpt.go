package groundtool

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/terrain"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// Mode is what the Sculpt tool does.
type Mode int

// The modes, in the order of the options bar.
const (
	Raise Mode = iota
	Lower
	Smooth
	Flatten
	Ramp
	Road
	Noise
	Holes
	Restore
	// fillHoles is what Ctrl makes of Holes.
	fillHoles
)

var modes = [...]struct {
	title, step, hint string
	withCtrl          Mode
}{
	Raise:     {"Raise", "Raise the ground", "Drag: raise the ground   Ctrl: lower", Lower},
	Lower:     {"Lower", "Lower the ground", "Drag: lower the ground   Ctrl: raise", Raise},
	Smooth:    {"Smooth", "Smooth the ground", "Drag: even out the ground", Smooth},
	Flatten:   {"Flatten", "Flatten the ground", "Drag: bring the ground to the height at which you began", Flatten},
	Ramp:      {"Ramp", "Make a ramp", "Drag from one end of a ramp to the other", Ramp},
	Road:      {"Road", "Carve a road", "Drag along the way that a road is to take", Road},
	Noise:     {"Noise", "Roughen the ground", "Drag: add bumps and dips", Noise},
	Holes:     {"Holes", "Cut holes", "Drag: cut holes   Ctrl: fill them", fillHoles},
	Restore:   {"Restore", "Restore the ground", "Drag: bring back the heights that the ground had", Restore},
	fillHoles: {step: "Fill holes"},
}

// SculptMode is the mode that the user has chosen.
var SculptMode = tool.NewSetting(Raise)

// PaintRoad makes a road or a ramp take the [Material] of the Paint tool.
var PaintRoad = tool.NewSetting(false)

// Sculpt is the tool that shapes the ground of a terrain layer.
var Sculpt = &tool.Descriptor{
	ID: "sculpt", Name: "Sculpt", Tip: "Raise, lower, smooth and flatten the terrain, and cut holes in it",
	Icon: "smooth", Section: "ground", Keys: []string{"U"},
	Layers: TerrainLayers(), Levels: tool.Levels3D,
	Options: []*tool.Option{
		modeOption(), SizeOption, shownUnless(StrengthOption, Ramp, Road, Holes), shownUnless(FalloffOption, Holes),
		{Label: "Paint it", Control: tool.Check{Value: PaintRoad.Bind()}, Shown: makesRoad},
	},
	New: func() tool.Tool { return sculptTool{} },
}

func modeOption() *tool.Option {
	var titles []string
	var values []Mode
	for mode := range fillHoles {
		titles, values = append(titles, modes[mode].title), append(values, mode)
	}
	return &tool.Option{Control: tool.Choice{Value: tool.Index(SculptMode.Bind(), values...), Titles: titles, AsButtons: true}}
}

func shownUnless(o *tool.Option, without ...Mode) *tool.Option {
	shown := func(ctl *tool.Controller) bool { return !slices.Contains(without, SculptMode.Get(ctl)) }
	return &tool.Option{Label: o.Label, Control: o.Control, Shown: shown}
}

func makesRoad(ctl *tool.Controller) bool {
	return SculptMode.Get(ctl) == Road || SculptMode.Get(ctl) == Ramp
}

type sculptTool struct{}

func modeOf(ctl *tool.Controller, p tool.Pointer) Mode {
	switch mode := SculptMode.Get(ctl); {
	case p.Has(tool.Shift):
		return Smooth
	case p.Has(tool.Ctrl):
		return modes[mode].withCtrl
	default:
		return mode
	}
}

func (m Mode) role() overlay.Role {
	if m == Holes {
		return overlay.Danger
	}
	return overlay.Hover
}

// aim is [CursorOnTerrain] that also starts to read the heights under the brush. It waits for a file, but not for a server.
func (m Mode) aim(ctl *tool.Controller, p tool.Pointer) (Cursor, error) {
	cursor, err := CursorOnTerrain(ctl, p)
	if err != nil {
		return cursor, err
	}
	if m == Holes || m == fillHoles {
		cursor.Brush.Falloff = 0
	}
	if m != Smooth && m != Flatten && m != Ramp && m != Road {
		return cursor, nil
	}
	land := &ctl.Tables.Layer(ctl.LayerID()).Land
	reach := 1.5 * cursor.Brush.Radius / land.UnitsPerMeter
	ready := land.Streamer.Heightfield().Ready(terrain.Around(land.Place(cursor.Point), document.Vec2{reach, reach}))
	if !ready && ctl.Layer().Land.Heights.IsURL() {
		return cursor, errors.New("the ground there is still loading")
	}
	return cursor, nil
}

func (sculptTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	mode := modeOf(ctl, p)
	start, err := mode.aim(ctl, p)
	if err != nil {
		return nil, err
	}
	layer, seed := ctl.LayerID(), ctl.Seed()
	heights := ctl.Tables.Layer(layer).Land.Streamer.Heightfield()
	heights.Trim()
	shaper := func(tx *undo.Tx) *sculpt.Shaper { return sculpt.NewShaper(tx, layer, heights) }
	if mode == Ramp || mode == Road {
		return &lineGesture{ctl: ctl, mode: mode, shaper: shaper, passed: []document.Vec3{start.Point}, cursor: start}, nil
	}
	return Stroke{Name: modes[mode].step, Aim: mode.aim, Role: mode.role(), Dab: func(tx *undo.Tx, at Cursor) {
		mode.dab(shaper(tx), at, start.Point[2], seed)
	}}.Begin(ctl, p)
}

// dab takes the height at which the stroke began, and the stroke's seed.
func (m Mode) dab(s *sculpt.Shaper, at Cursor, height float64, seed uint64) {
	switch m {
	case Raise:
		s.Raise(at.Point, at.Brush)
	case Lower:
		s.Lower(at.Point, at.Brush)
	case Smooth:
		s.Smooth(at.Point, at.Brush)
	case Flatten:
		s.Flatten(at.Point, at.Brush, height)
	case Noise:
		s.Roughen(at.Point, at.Brush, seed)
	case Holes, fillHoles:
		s.SetHoles(at.Point, at.Brush, m == Holes)
	case Restore:
		s.Restore(at.Point, at.Brush)
	case Ramp, Road:
		// These have a gesture of their own.
	}
}

func (sculptTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	mode := modeOf(ctl, p)
	if cursor, err := mode.aim(ctl, p); err == nil {
		cursor.Mark(marks, mode.role())
	}
}

func (sculptTool) Hint(ctl *tool.Controller) string {
	hint := modes[SculptMode.Get(ctl)].hint
	if makesRoad(ctl) && PaintRoad.Get(ctl) {
		hint += fmt.Sprintf(", and paint it with %q from the Ground panel", Material.Get(ctl).Name)
	}
	if SculptMode.Get(ctl) != Smooth {
		hint += "   Shift: smooth"
	}
	return hint + "   {tool.smaller} and {tool.larger}: size"
}
