package scattertool

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/groundtool"
)

var (
	// mix starts as a mixed wood.
	mix = tool.NewSetting([]document.Path{
		document.BuiltinPrefix + "models/pine.glb", document.BuiltinPrefix + "models/fir.glb", document.BuiltinPrefix + "models/birch.glb",
	})
	// Erasing makes a plain drag erase.
	Erasing = tool.NewSetting(false)
	// Size is the width of the brush. It is not that of the other tools for the ground, as a wood is far wider than a path.
	Size = groundtool.NewSize(1024)
	// SizeOption is its control.
	SizeOption = groundtool.NewSizeOption(Size)
	// Brush has the rest of the options. Its kinds, seed and prefabs are not used.
	Brush = tool.NewSetting(scatter.NewBrush())
)

// Chosen returns the files of the models, pictures and prefabs that are scattered.
func Chosen(ctl *tool.Controller) (files []document.Path) {
	for _, file := range mix.Get(ctl) {
		files = append(files, scatter.OwnCopy(ctl.Level(), file))
	}
	return files
}

// Choose makes a file the only thing that is scattered. With add, it joins the others or leaves them.
func Choose(ctl *tool.Controller, file document.Path, add bool) {
	chosen := Chosen(ctl)
	switch i := slices.Index(chosen, file); {
	case !add:
		chosen = []document.Path{file}
	case i >= 0:
		chosen = slices.Delete(chosen, i, i+1)
	default:
		chosen = append(chosen, file)
	}
	mix.Set(ctl, chosen)
	Erasing.Set(ctl, false)
}

// brushOf returns the brush for the next stroke.
func brushOf(ctl *tool.Controller) (scatter.Brush, error) {
	b := Brush.Get(ctl)
	b.Seed, b.Prefabs = ctl.Seed(), ctl.Rules.Prefabs
	for _, file := range Chosen(ctl) {
		kind, err := scatter.NewKind(file, ctl.Assets.Model)
		if err != nil {
			return b, err
		}
		b.Kinds = append(b.Kinds, kind)
	}
	if len(b.Kinds) == 0 {
		return b, errors.New("choose what to scatter in the Models panel")
	}
	return b, nil
}

// Number is one of the numbers of the [Brush], with its limits.
type Number struct {
	Min, Max float64
	at       func(*scatter.Brush) *float64
	// other, if set, is the other end of its range, which gives way to it.
	other func(*scatter.Brush) *float64
	upper bool
}

func minSlope(b *scatter.Brush) *float64 { return &b.MinSlope }
func maxSlope(b *scatter.Brush) *float64 { return &b.MaxSlope }
func minScale(b *scatter.Brush) *float64 { return &b.MinScale }
func maxScale(b *scatter.Brush) *float64 { return &b.MaxScale }

// The numbers.
var (
	Density  = Number{Min: 0.01, Max: 1000, at: func(b *scatter.Brush) *float64 { return &b.Density }}
	Spacing  = Number{Max: 100, at: func(b *scatter.Brush) *float64 { return &b.Spacing }}
	Turn     = Number{Max: 360, at: func(b *scatter.Brush) *float64 { return &b.Turn }}
	MinSlope = Number{Max: 90, at: minSlope, other: maxSlope}
	MaxSlope = Number{Max: 90, at: maxSlope, other: minSlope, upper: true}
	MinScale = Number{Min: 0.07, Max: 15, at: minScale, other: maxScale}
	MaxScale = Number{Min: 0.07, Max: 15, at: maxScale, other: minScale, upper: true}
)

// Get returns the number in one level.
func (n Number) Get(ctl *tool.Controller) float64 { return *n.at(new(Brush.Get(ctl))) }

// Set changes the number in one level.
func (n Number) Set(ctl *tool.Controller, v float64) {
	b := Brush.Get(ctl)
	v = min(max(v, n.Min), n.Max)
	*n.at(&b) = v
	if n.other != nil && (*n.other(&b) > v) == n.upper {
		*n.other(&b) = v
	}
	Brush.Set(ctl, b)
}

func (n Number) option(label string) *tool.Option {
	return &tool.Option{
		Label: label, Control: tool.Number{Value: tool.Bind(n.Get, n.Set), Min: n.Min, Max: n.Max},
		Shown: func(ctl *tool.Controller) bool { return !Erasing.Get(ctl) },
	}
}

// options leaves the slope, the scale and the turn to the Models panel, so that the bar fits a small window.
func options() []*tool.Option {
	return []*tool.Option{
		{Control: tool.Choice{Value: tool.Index(Erasing.Bind(), false, true), Titles: []string{"Plant", "Erase"}, AsButtons: true}},
		SizeOption, Density.option("Per 100 m²"), Spacing.option("Spacing, m"),
	}
}
