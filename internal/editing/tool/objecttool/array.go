package objecttool

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/array"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
)

// Array is the tool that previews copies of the selection along a line, round a pivot or along a path, and then makes them.
var Array = &tool.Descriptor{
	ID: "array", Name: "Array", Icon: "array", Section: "transform", Keys: []string{"Ctrl+Alt+A"},
	Tip:    "Copies of the selection round a pivot, along a line or along a path",
	Layers: tool.ObjectLayers(), Requires: tool.SomeObject,
	Options: arrayOptions(),
	Actions: []tool.Action{{
		ID: "array.apply", Title: "Make the Array", Icon: "check", Keys: []string{"Enter"}, Run: ApplyArray,
		Enabled: func(ctl *tool.Controller) bool { return len(ctl.Selection.Extent().IDs) > 0 },
		Needs:   "Select what you want copies of, with the Array tool",
	}},
	New: func() tool.Tool { return &arrayTool{} },
}

// ArrayKind says what the items of an array follow.
type ArrayKind uint8

// The kinds of array.
const (
	RoundAPivot ArrayKind = iota
	AlongALine
	AlongAPath
)

// ArraySettings are the options of [Array] that do not depend on the selection.
type ArraySettings struct {
	Kind  ArrayKind
	Count int
	// Degrees and Rise are those of [array.Ring], and Axis the index of its axis.
	Degrees, Rise float64
	Axis          int
	Turns, Smooth bool
}

// ArrayOptions is what [Array] makes.
var ArrayOptions = tool.NewSetting(ArraySettings{Count: 8, Degrees: 360, Axis: 2, Turns: true})

// ChooseArray makes [Array] the active tool, with a kind of array.
func ChooseArray(ctl *tool.Controller, kind ArrayKind) {
	settings := ArrayOptions.Get(ctl)
	settings.Kind = kind
	ArrayOptions.Set(ctl, settings)
	if ctl.Active() != Array {
		ctl.Use(Array)
	}
}

// ApplyArray makes the copies that the Array tool previews, and returns to the Select tool.
func ApplyArray(ctl *tool.Controller) error {
	ctl.Cancel()
	t, ok := ctl.Tool().(*arrayTool)
	if !ok {
		return errors.New("choose the Array tool first")
	}
	placements, err := t.placements(ctl)
	if err != nil {
		return err
	}
	if err := array.Make(ctl.Session, ctl.Selection.IDs(), placements); err != nil {
		return err
	}
	ctl.Use(Select)
	return nil
}

// arrayPoints is what the user has placed in the views. The step and the pivot are nil until then.
type arrayPoints struct {
	step, pivot *document.Vec3
	// path is empty, or starts with the first item's place.
	path   []document.Vec3
	closed bool
}

type arrayTool struct {
	arrayPoints
	preview arrayPreview
}

func (t *arrayTool) SelectionChanged(bool) { t.arrayPoints = arrayPoints{} }

// arrayAnchor returns the point of the selection that follows a line or a path: the middle of what it stands on.
func arrayAnchor(ctl *tool.Controller) document.Vec3 {
	box := ctl.Selection.Extent().Box
	if box.Empty() {
		return document.Vec3{}
	}
	return OnBox(box, arrayUp(ctl).Mul(-1))
}

func arrayUp(ctl *tool.Controller) document.Vec3 {
	if ctl.Flat() {
		return ctl.Level().Settings().Plane.Normal()
	}
	return snap.Axis(2)
}

// spacing returns a distance on the grid at which copies of the selection stand clear of each other.
func spacing(ctl *tool.Controller) float64 {
	grid, box := ctl.Options().Grid, ctl.Tables.BoundsOf(ctl.Level(), ctl.Selection.IDs())
	if box.Empty() {
		return grid
	}
	return (math.Ceil(box.Size()[0]/grid) + 1) * grid
}

func (t *arrayTool) lineStep(ctl *tool.Controller) document.Vec3 {
	if t.step != nil {
		return *t.step
	}
	return document.Vec3{spacing(ctl), 0, 0}
}

func (t *arrayTool) ring(ctl *tool.Controller) array.Ring {
	s := ArrayOptions.Get(ctl)
	r := array.Ring{Axis: snap.Axis(s.Axis), Degrees: s.Degrees, Rise: s.Rise, Turns: s.Turns, Anchor: arrayAnchor(ctl)}
	if ctl.Flat() { // where angles run clockwise
		r.Axis, r.Rise = arrayUp(ctl).Mul(-1), 0
	}
	aside := snap.Axis(0)
	if r.Axis[0] != 0 {
		aside = snap.Axis(1)
	}
	r.Pivot = r.Anchor.Sub(aside.Mul(2 * spacing(ctl)))
	if t.pivot != nil {
		r.Pivot = *t.pivot
	}
	return r
}

func (t *arrayTool) course(ctl *tool.Controller) array.Path {
	s := ArrayOptions.Get(ctl)
	return array.Path{Points: t.path, Closed: t.closed, Smooth: s.Smooth, Turns: s.Turns, Up: arrayUp(ctl), Anchor: arrayAnchor(ctl)}
}

func (t *arrayTool) placements(ctl *tool.Controller) ([]mgl64.Mat4, error) {
	var layout array.Layout
	settings := ArrayOptions.Get(ctl)
	switch settings.Kind {
	case RoundAPivot:
		layout = t.ring(ctl)
	case AlongALine:
		layout = array.Line{Step: t.lineStep(ctl)}
	case AlongAPath:
		if len(t.path) < 2 {
			return nil, errors.New("click the points that the copies should follow, or a path or polygon of the level")
		}
		layout = t.course(ctl)
	}
	placements := layout.Placements(settings.Count)
	return placements, array.Check(ctl.Selection.Extent().Count, placements)
}

// bindArray binds a control to one of the [ArrayOptions].
func bindArray[T any](field func(*ArraySettings) *T) tool.Binding[T] {
	get := func(ctl *tool.Controller) T { return *field(new(ArrayOptions.Get(ctl))) }
	return tool.Bind(get, func(ctl *tool.Controller, v T) {
		settings := ArrayOptions.Get(ctl)
		*field(&settings) = v
		ArrayOptions.Set(ctl, settings)
	})
}

// stepField returns the control for one axis of a line's step, as the user reads it.
func stepField(axis int) tool.Control {
	get := func(ctl *tool.Controller) float64 {
		if t, ok := ctl.Tool().(*arrayTool); ok {
			return ctl.Frame(ctl.LayerID()).Offset(t.lineStep(ctl))[axis]
		}
		return 0
	}
	set := func(ctl *tool.Controller, v float64) {
		if t, ok := ctl.Tool().(*arrayTool); ok {
			frame := ctl.Frame(ctl.LayerID())
			step := frame.Offset(t.lineStep(ctl))
			step[axis] = v
			t.step = new(frame.WorldOffset(step))
			ctl.Invalidate()
		}
	}
	return tool.Number{Value: tool.Bind(get, set), Min: -document.WorldLimit, Max: document.WorldLimit, Live: true}
}

func arrayOptions() []*tool.Option {
	option := func(label string, control tool.Control, kinds ...ArrayKind) *tool.Option {
		shown := func(ctl *tool.Controller) bool { return slices.Contains(kinds, ArrayOptions.Get(ctl).Kind) }
		return &tool.Option{Label: label, Control: control, Shown: shown}
	}
	in3D := func(o *tool.Option) *tool.Option {
		applies := o.Shown
		o.Shown = func(ctl *tool.Controller) bool { return !ctl.Flat() && applies(ctl) }
		return o
	}
	kind := tool.Index(bindArray(func(s *ArraySettings) *ArrayKind { return &s.Kind }), RoundAPivot, AlongALine, AlongAPath)
	count := tool.Float(bindArray(func(s *ArraySettings) *int { return &s.Count }))
	degrees := bindArray(func(s *ArraySettings) *float64 { return &s.Degrees })
	rise := bindArray(func(s *ArraySettings) *float64 { return &s.Rise })
	axis := tool.Index(bindArray(func(s *ArraySettings) *int { return &s.Axis }), 2, 0, 1)
	return []*tool.Option{
		{Control: tool.Choice{Value: kind, Titles: []string{"Round", "Line", "Path"}, Width: 72}},
		{Label: "Make", Control: tool.TextButton{Action: "array.apply"}},
		{Label: "Count", Control: tool.Number{Value: count, Min: 2, Max: array.MaxCount, Whole: true, Live: true}},
		option("Angle", tool.Number{Value: degrees, Min: -36000, Max: 36000, Live: true}, RoundAPivot),
		in3D(option("Rise", tool.Number{Value: rise, Min: -65536, Max: 65536, Live: true}, RoundAPivot)),
		option("Step X", stepField(0), AlongALine),
		option("Y", stepField(1), AlongALine),
		in3D(option("Z", stepField(2), AlongALine)),
		option("Turn", tool.Check{Value: bindArray(func(s *ArraySettings) *bool { return &s.Turns })}, RoundAPivot, AlongAPath),
		option("Curve", tool.Check{Value: bindArray(func(s *ArraySettings) *bool { return &s.Smooth })}, AlongAPath),
		in3D(option("", tool.Choice{Value: axis, Titles: []string{"About Z", "About X", "About Y"}, Width: 80}, RoundAPivot)),
	}
}
