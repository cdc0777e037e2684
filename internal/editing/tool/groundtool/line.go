package groundtool

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// lineGesture drags out a ramp or a road. It edits on release, so that all its points are taken from the ground as it was.
type lineGesture struct {
	ctl    *tool.Controller
	mode   Mode
	shaper func(*undo.Tx) *sculpt.Shaper
	// passed is the start, and for a road the places that the brush has gone through since.
	passed []document.Vec3
	cursor Cursor
}

func (g *lineGesture) Update(p tool.Pointer) {
	cursor, err := g.mode.aim(g.ctl, p)
	if err != nil {
		return
	}
	g.cursor = cursor
	if g.mode == Road && g.fromLast() >= 2*cursor.Brush.Spacing() {
		g.passed = append(g.passed, cursor.Point)
	}
}

func (g *lineGesture) fromLast() float64 {
	return g.cursor.Point.Sub(g.passed[len(g.passed)-1]).Vec2().Len()
}

func (g *lineGesture) line() []document.Vec3 {
	if g.fromLast() < g.cursor.Brush.Spacing() {
		return g.passed
	}
	return append(slices.Clip(g.passed), g.cursor.Point)
}

func (g *lineGesture) End() error {
	line, road := g.line(), g.cursor.Brush.Road()
	if len(line) < 2 {
		return errors.New("drag from one end to the other")
	}
	if PaintRoad.Get(g.ctl) {
		road.Surface = new(Material.Get(g.ctl))
	}
	return g.ctl.Do(modes[g.mode].step, func(tx *undo.Tx) {
		if g.mode == Road {
			g.shaper(tx).CarveRoad(line, road)
		} else {
			g.shaper(tx).Ramp(line[0], line[1], road)
		}
	})
}

func (g *lineGesture) Cancel() {}

func (g *lineGesture) Mark(marks *overlay.List, _ bool) {
	g.cursor.Mark(marks, overlay.Hover)
	line := g.line()
	if len(line) < 2 {
		return
	}
	// side reaches from a point of the line to the left edge of the bed.
	side := func(i int) document.Vec3 {
		way := line[min(i+1, len(line)-1)].Sub(line[max(i-1, 0)]).Vec2()
		return document.Vec3{-way[1], way[0], 0}.Mul(g.cursor.Brush.Road().Width / 2 / max(way.Len(), 1e-9))
	}
	for i := 1; i < len(line); i++ {
		bed := []document.Vec3{line[i-1].Sub(side(i - 1)), line[i].Sub(side(i)), line[i].Add(side(i)), line[i-1].Add(side(i - 1))}
		marks.Fill(overlay.Hover, bed...)
		marks.Line(overlay.Hover, bed[0], bed[1])
		marks.Line(overlay.Hover, bed[2], bed[3])
	}
	if way := line[1].Sub(line[0]); g.mode == Ramp {
		slope := mgl64.RadToDeg(math.Atan2(math.Abs(way[2]), way.Vec2().Len()))
		marks.Labels = append(marks.Labels, overlay.Label{At: line[0].Add(way.Mul(0.5)), Text: fmt.Sprintf("%.0f°", slope)})
	}
}
