// Package groundtool has the tools that shape terrain, and the brush that every tool for the
// ground shares: its size, strength and falloff, its ring, and the even dabs of its stroke.
package groundtool

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
)

// The limits of the brush's [Size].
const (
	leastSize = 8
	mostSize  = 16384
)

// The settings of the brush. Size is its width in units, and the others are per cent.
var (
	Size     = NewSize(512)
	Strength = tool.NewBoundedSetting(50, 1, 100)
	Falloff  = tool.NewBoundedSetting(70, 0, 100)
)

// The controls of those settings. A tool that offers SizeOption also gets the keys for a smaller and a larger brush.
var (
	SizeOption     = NewSizeOption(Size)
	StrengthOption = &tool.Option{Label: "Strength", Control: tool.Slider{Value: tool.Float(Strength.Bind()), Min: 1, Max: 100}}
	FalloffOption  = &tool.Option{Label: "Falloff", Control: tool.Slider{Value: tool.Float(Falloff.Bind()), Max: 100}}
)

// NewSize returns a setting for the width of a brush.
func NewSize(initial float64) *tool.Setting[float64] {
	return tool.NewBoundedSetting(initial, leastSize, mostSize)
}

// NewSizeOption returns the control of such a setting.
func NewSizeOption(size *tool.Setting[float64]) *tool.Option {
	return &tool.Option{Label: "Size", Control: tool.Number{Value: size.Bind(), Min: leastSize, Max: mostSize, Whole: true}}
}

// Grow makes a brush larger by some steps, or smaller if they are below 0. Three steps double it.
func Grow(ctl *tool.Controller, size *tool.Setting[float64], steps int) {
	size.Set(ctl, math.Round(math.Exp2((math.Round(3*math.Log2(size.Get(ctl)))+float64(steps))/3)))
}

// Brush returns the brush as the user has set it.
func Brush(ctl *tool.Controller) sculpt.Brush {
	return sculpt.Brush{Radius: Size.Get(ctl) / 2, Strength: float64(Strength.Get(ctl)) / 100, Falloff: float64(Falloff.Get(ctl)) / 100}
}

// Cursor is the brush at a place in the world.
type Cursor struct {
	Point document.Vec3
	Brush sculpt.Brush
	// Drape, if set, returns the ground under or over a point. Where there is none, the ring is level.
	Drape func(document.Vec3) (document.Vec3, bool)
}

// Mark draws the brush's ring on the ground, with a fainter one where its falloff begins.
func (c Cursor) Mark(marks *overlay.List, role overlay.Role) {
	c.ring(marks, role, c.Brush.Radius, 2)
	if falloff := c.Brush.Falloff; falloff > 0 && falloff < 1 {
		c.ring(marks, role, c.Brush.Radius*(1-falloff), 1)
	}
	middle := c.onGround(c.Point)
	marks.Line(role, middle, middle.Add(document.Vec3{0, 0, c.Brush.Radius / 8}))
}

func (c Cursor) ring(marks *overlay.List, role overlay.Role, radius float64, width float32) {
	const sides = 64
	var last document.Vec3
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		p := c.onGround(c.Point.Add(document.Vec3{radius * cos, radius * sin, 0}))
		if i > 0 {
			marks.Lines = append(marks.Lines, overlay.Line{From: last, To: p, Role: role, Width: width})
		}
		last = p
	}
}

func (c Cursor) onGround(p document.Vec3) document.Vec3 {
	if c.Drape == nil {
		return p
	}
	if ground, ok := c.Drape(p); ok {
		return ground
	}
	return p
}
