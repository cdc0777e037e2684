package tiletool

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// MirrorAxes has FlipX while painting is mirrored left and right, and FlipY while it is mirrored top and bottom.
var MirrorAxes = tool.NewSetting(document.Orient(0))

// mirrorHalves is [edit.Mirror.Halves], or nil for the middle of the level.
var mirrorHalves = tool.NewSetting[*image.Point](nil)

var mirrorOption = &tool.Option{Control: tool.Choice{
	Value:  tool.Index(MirrorAxes.Bind(), 0, document.FlipX, document.FlipY, document.FlipX|document.FlipY),
	Titles: []string{"No mirror", "Mirror X", "Mirror Y", "Mirror both"}, Width: 104,
}}

var mirrorPlaceOptions = []*tool.Option{
	mirrorPlace("X", document.FlipX, func(p *image.Point) *int { return &p.X }),
	mirrorPlace("Y", document.FlipY, func(p *image.Point) *int { return &p.Y }),
}

// withMirror returns the options of a tool that paints in the mirror too.
func withMirror(options ...*tool.Option) []*tool.Option {
	return append(append([]*tool.Option{mirrorOption}, mirrorPlaceOptions...), options...)
}

// mirrorPlace returns the option that says, in cells, where one axis lies.
func mirrorPlace(label string, axis document.Orient, part func(*image.Point) *int) *tool.Option {
	get := func(ctl *tool.Controller) float64 { return float64(*part(new(halves(ctl)))) / 2 }
	set := func(ctl *tool.Controller, cells float64) {
		at := halves(ctl)
		*part(&at) = int(math.Round(2 * cells))
		mirrorHalves.Set(ctl, &at)
	}
	return &tool.Option{
		Label: label, Shown: func(ctl *tool.Controller) bool { return MirrorAxes.Get(ctl)&axis != 0 },
		Control: tool.Number{Value: tool.Bind(get, set), Min: -document.MaxCoordinate, Max: document.MaxCoordinate},
	}
}

// halves returns where the axes cross. An infinite level has them at its origin until they are moved.
func halves(ctl *tool.Controller) image.Point {
	if at := mirrorHalves.Get(ctl); at != nil {
		return *at
	}
	bounds := ctl.Level().Settings().Bounds
	if l := ctl.Layer(); l != nil && !l.Bounds.Empty() {
		bounds = l.Bounds
	}
	return bounds.Min.Add(bounds.Max)
}

// mirrorOf returns the mirror that the active tool paints in.
func mirrorOf(ctl *tool.Controller) edit.Mirror {
	l := ctl.Layer()
	if l == nil || MirrorAxes.Get(ctl) == 0 || !ctl.Active().Offers(mirrorOption) {
		return edit.Mirror{}
	}
	return edit.Mirror{Grid: l.Grid, Axes: MirrorAxes.Get(ctl), Halves: halves(ctl)}
}

// MirrorMarks draws the axes of the mirror.
type MirrorMarks struct{}

// Mark implements [tool.Marker].
func (MirrorMarks) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	m := mirrorOf(ctl)
	if m.Axes == 0 {
		return
	}
	l := ctl.Layer()
	center := ctl.Level().Placement(l).ToWorld(m.Center()).Add(view.Shift(l.ID))
	camera := view.Camera
	reach := camera.Target.Sub(center).Len() + float64(camera.Size.X+camera.Size.Y)/camera.PixelsPerUnit(camera.Target)
	for i, axis := range [2]document.Orient{document.FlipY, document.FlipX} {
		if m.Axes&axis != 0 {
			along := l.Plane.ToWorld(m.Grid.Shear().Col(i)).Mul(reach)
			marks.Lines = append(marks.Lines, overlay.Line{From: center.Sub(along), To: center.Add(along), Role: overlay.Hover, Width: 2})
		}
	}
}
