package objecttool

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/mirror"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Mirror is the tool that places the plane across which edits are mirrored.
var Mirror = &tool.Descriptor{
	ID: "mirror", Name: "Mirror", Icon: "mirror", Section: "transform", Keys: []string{"Ctrl+Alt+M"},
	Tip:    "What you build on one side of a plane is built on the other too",
	Layers: tool.ObjectLayers(),
	Options: []*tool.Option{
		{Shown: (*tool.Controller).Flat, Control: tool.Choice{Value: mirrorAxis, Titles: []string{"No mirror", "X", "Y"}, AsButtons: true}},
		{
			Shown:   func(ctl *tool.Controller) bool { return !ctl.Flat() },
			Control: tool.Choice{Value: mirrorAxis, Titles: []string{"No mirror", "X", "Y", "Z"}, AsButtons: true},
		},
		{Label: "At", Shown: hasMirror, Control: tool.Number{Value: mirrorPlace, Min: -document.WorldLimit, Max: document.WorldLimit}},
		{Label: "Paused", Shown: hasMirror, Control: tool.Check{Value: mirrorPaused}},
		{Label: "Mirror Selection", Shown: hasMirror, Control: tool.TextButton{Action: "mirror.selection"}},
	},
	New: func() tool.Tool { return mirrorTool{} },
}

func hasMirror(ctl *tool.Controller) bool {
	_, ok := mirror.Of(ctl.Level())
	return ok
}

// The bindings read the plane in the axes of the level's own frame.
var (
	mirrorAxis = tool.Binding[int]{
		Get: func(ctl *tool.Controller) int {
			if plane, ok := mirror.Of(ctl.Level()); ok {
				return 1 + mark.AxisAsRead(ctl.Frame(document.ID{}), plane.Axis)
			}
			return 0
		},
		Set: func(ctl *tool.Controller, choice int) error {
			if choice == 0 {
				return command.RemoveMirror(ctl.Session)
			}
			plane, _ := mirror.Of(ctl.Level())
			axis := snap.MainAxis(ctl.Frame(document.ID{}).Upright().WorldOffset(snap.Axis(choice - 1)))
			if !hasMirror(ctl) || axis != plane.Axis {
				plane.Axis, plane.At = axis, snap.To(levelMiddle(ctl), ctl.Options().Step())[axis]
			}
			return command.SetMirror(ctl.Session, plane)
		},
	}
	mirrorPlace = tool.Binding[float64]{
		Get: func(ctl *tool.Controller) float64 {
			plane, _ := mirror.Of(ctl.Level())
			return plane.At*readSign(ctl, plane) + 0
		},
		Set: func(ctl *tool.Controller, at float64) error {
			plane, _ := mirror.Of(ctl.Level())
			plane.At = at * readSign(ctl, plane)
			return command.SetMirror(ctl.Session, plane)
		},
	}
	mirrorPaused = tool.Binding[bool]{
		Get: func(ctl *tool.Controller) bool {
			plane, _ := mirror.Of(ctl.Level())
			return plane.Paused
		},
		Set: func(ctl *tool.Controller, paused bool) error { return command.PauseMirror(ctl.Session, paused) },
	}
)

// readSign is -1 where the user reads the plane's axis the other way round, as Y in a 2D level.
func readSign(ctl *tool.Controller, plane mirror.Plane) float64 {
	read := ctl.Frame(document.ID{}).Upright().Offset(plane.Normal())
	return read[snap.MainAxis(read)]
}

// levelMiddle returns the middle of the level's bounds, or else of its objects, or else the origin.
func levelMiddle(ctl *tool.Controller) document.Vec3 {
	if s := ctl.Level().Settings(); ctl.Flat() && !s.Bounds.Empty() {
		low, high := s.Grid.Extent(s.Bounds)
		return s.Plane.ToWorld(low.Add(high).Mul(0.5))
	}
	if box := objectBounds.In(ctl).of(ctl); !box.Empty() {
		return box.Center()
	}
	return document.Vec3{}
}

type mirrorTool struct{}

// mirrorUnder returns the plane that a click would place: through the pointer, and across the view unless there is one already.
func mirrorUnder(ctl *tool.Controller, p tool.Pointer) (mirror.Plane, bool) {
	plane, exists := mirror.Of(ctl.Level())
	if !exists {
		plane.Axis = snap.MainAxis(tool.FlipAxis(p.View.Camera, p.Has(tool.Shift)))
	}
	at, ok := tool.InsertionPointUnder(ctl.Session, p)
	plane.At = snap.To(at.Point, mirrorStep(ctl))[plane.Axis]
	return plane, ok
}

// mirrorStep is half of the grid's, which is all that it takes for the images of what is on the grid to be on it too.
func mirrorStep(ctl *tool.Controller) float64 { return ctl.Options().Step() / 2 }

func (mirrorTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	plane, ok := mirror.Of(ctl.Level())
	outline := mirrorOutline(ctl, plane, view.Camera)
	if !ok || outline == nil {
		return nil
	}
	return []tool.Handle{{
		Look: tool.Curve, Role: mirrorRole(ctl, plane), Path: append(outline, outline[0]), Hint: "Drag: move the mirror",
		Begin: func(p tool.Pointer) tool.Gesture {
			drag := tool.NewDrag(p, nearestOn(outline, p), plane.Normal(), tool.OnNormal)
			return &mirrorDrag{ctl: ctl, cam: p.View.Camera, plane: plane, drag: drag}
		},
	}}
}

// nearestOn returns about the point of an outline that the pointer is on.
func nearestOn(outline []document.Vec3, p tool.Pointer) (at document.Vec3) {
	const samples = 32
	least := math.Inf(1)
	for i, from := range outline {
		for step := range samples {
			point := from.Add(outline[(i+1)%len(outline)].Sub(from).Mul(float64(step) / samples))
			if d := p.DistanceTo(point, point); d <= least {
				least, at = d, point
			}
		}
	}
	return at
}

func (mirrorTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if hasMirror(ctl) {
		return PressToSelect(ctl, p), nil
	}
	plane, ok := mirrorUnder(ctl, p)
	if !ok {
		return nil, tool.ErrNoGround
	}
	return nil, command.SetMirror(ctl.Session, plane)
}

func (mirrorTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if hasMirror(ctl) {
		HoverToSelect(ctl, p, marks)
	} else if plane, ok := mirrorUnder(ctl, p); ok {
		mark.Face(marks, overlay.Hover, mirrorOutline(ctl, plane, p.View.Camera))
	}
}

func (mirrorTool) Hint(ctl *tool.Controller) string {
	if hasMirror(ctl) {
		return "Drag the mirror's edge: move it   Build on either side with any tool, and the other follows   Esc: back to Select"
	}
	return "Click: place the mirror   Shift-click: lying the other way   Or choose an axis above, for the middle of the level"
}

// mirrorDrag moves the plane, and edits the level once, on release.
type mirrorDrag struct {
	ctl   *tool.Controller
	cam   camera.Camera
	plane mirror.Plane
	drag  tool.Drag
}

func (g *mirrorDrag) Update(p tool.Pointer) {
	g.plane.At = snap.To(g.drag.Start.Add(g.drag.Update(p)), mirrorStep(g.ctl))[g.plane.Axis]
}

func (g *mirrorDrag) End() error { return command.SetMirror(g.ctl.Session, g.plane) }

func (g *mirrorDrag) Cancel() {}

func (g *mirrorDrag) Mark(marks *overlay.List, own bool) {
	if own {
		mark.Face(marks, overlay.Hover, mirrorOutline(g.ctl, g.plane, g.cam))
		at := g.drag.Start
		at[g.plane.Axis] = g.plane.At
		mark.Note(marks, g.cam, at, mark.Number(g.plane.At*readSign(g.ctl, g.plane)))
	}
}
