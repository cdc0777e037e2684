package views

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/ui/internal/kit"
	"fio-editor/viewport/camera"
)

// altStandIn does with the mouse all that Alt does, since many window managers take Alt with a click for themselves.
const altStandIn = fyne.KeyG

// modifiers returns those that are held, as the mouse's actions see them.
func (a *Area) modifiers() fyne.KeyModifier {
	if a.keys[altStandIn] {
		return kit.Modifiers() | fyne.KeyModifierAlt
	}
	return kit.Modifiers()
}

// MouseIn implements [desktop.Hoverable].
func (p *pane) MouseIn(e *desktop.MouseEvent) { p.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable]. The tool hears of it once a frame.
func (p *pane) MouseMoved(e *desktop.MouseEvent) {
	p.at, p.origin = e.AbsolutePosition, e.AbsolutePosition.Subtract(e.Position)
	p.area.hovered, p.pointerMoved = p, true
}

// MouseOut implements [desktop.Hoverable].
func (p *pane) MouseOut() {
	if a := p.area; a.hovered == p && !a.dragging {
		a.hovered, a.moved = nil, true
		if a.work.HasDoc() {
			a.work.Doc().Leave()
		}
	}
}

// MouseUp implements [desktop.Mouseable]; the capture gets the release.
func (p *pane) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (p *pane) MouseDown(e *desktop.MouseEvent) {
	a, d := p.area, p.area.work.Doc()
	if d == nil || a.glErr != nil {
		return
	}
	defer a.work.Guard.RecoverPanic()
	a.kit.Commit()
	p.MouseMoved(e)
	if p.pressInPlay(e.Button == desktop.MouseButtonPrimary) {
		return
	}
	a.held, a.layout().current = a.modifiers(), p.index
	kind, left := p.camera().Kind, e.Button == desktop.MouseButtonPrimary
	switch {
	case e.Button == desktop.MouseButtonTertiary || left && a.keys[fyne.KeySpace]:
		p.pan(e, false)
	case left:
		p.useTool(e, tool.Left)
	case a.held&fyne.KeyModifierAlt != 0 && !kind.Flat():
		p.turn(e, true)
	case kind == camera.Perspective:
		p.turn(e, false)
	case d.TakesRightButton() && !p.inWorld():
		p.useTool(e, tool.Right)
	case kind == camera.Isometric:
		p.turn(e, true)
	default:
		p.pan(e, true)
	}
}

// capture follows the pointer until the button of e is released.
func (p *pane) capture(e *desktop.MouseEvent, drag kit.Drag) (release func()) {
	a, d := p.area, p.area.work.Doc()
	moved, released := drag.Moved, drag.Released
	drag.Moved = func(at fyne.Position) {
		defer a.work.Guard.RecoverPanic()
		if a.work.Doc() == d {
			moved(at)
		}
	}
	drag.Released = func(at fyne.Position) {
		defer a.work.Guard.RecoverPanic()
		a.dragging = false
		if a.work.Doc() == d {
			released(at)
		}
	}
	if drag.Scrolled == nil {
		drag.Scrolled = p.scroll
	}
	a.dragging = true
	return a.kit.Capture(e.Button, e.AbsolutePosition, drag)
}

func (p *pane) useTool(e *desktop.MouseEvent, button tool.Button) {
	a, d := p.area, p.area.work.Doc()
	at := p.pointer()
	at.Clicks = p.area.clicks.count(e)
	a.work.Log.Report(d.Press(at, button))
	p.capture(e, kit.Drag{
		Moved: func(at fyne.Position) {
			// A stroke needs every point of its path; other drags only the last of a frame.
			p.at, p.pointerMoved = at, true
			if d.OnCells() {
				d.Move(p.pointer())
			}
		},
		Pressed: func(other desktop.MouseButton) {
			if other != desktop.MouseButtonTertiary {
				d.Cancel()
			}
		},
		Released: func(fyne.Position) { a.work.Log.Report(d.Release(p.pointer())) },
	})
}

// clicks tells a double click from two single ones.
type clicks struct {
	at   fyne.Position
	when time.Time
}

// count returns 2 for the second press of a double click, and otherwise 1.
func (c *clicks) count(e *desktop.MouseEvent) int {
	if time.Since(c.when) < 400*time.Millisecond && !strayed(c.at, e.AbsolutePosition) {
		*c = clicks{}
		return 2
	}
	*c = clicks{e.AbsolutePosition, time.Now()}
	return 1
}

func (p *pane) pan(e *desktop.MouseEvent, clicks bool) {
	if p.camera().Kind == camera.Perspective {
		p.focusOn(p.pointer().Pos)
	}
	from := e.AbsolutePosition
	p.capture(e, kit.Drag{
		Moved: func(at fyne.Position) {
			clicks = clicks && !strayed(from, at)
			before := p.pointer().Pos
			p.at = at
			p.camera().Pan(p.pointer().Pos.Sub(before))
			p.changed()
		},
		Released: func(fyne.Position) {
			if clicks {
				p.rightClick()
			}
		},
	})
}

func strayed(from, to fyne.Position) bool {
	return math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)) > 3
}

// rightClick takes the tile under the pointer, or offers a menu for the object there.
func (p *pane) rightClick() {
	a, d := p.area, p.area.work.Doc()
	if p.rightClickInWorld() {
		return
	}
	if d.TakesRightButton() {
		a.work.Log.Report(d.Press(p.pointer(), tool.Right))
		a.work.Log.Report(d.Release(p.pointer()))
		return
	}
	objecttool.SelectUnder(d.Controller, p.pointer())
	if a.OnMenu != nil {
		at := p.at
		a.kit.Later(func() { a.OnMenu(at) })
	}
}

// Scrolled implements [fyne.Scrollable].
func (p *pane) Scrolled(e *fyne.ScrollEvent) {
	if p.area.work.HasDoc() && !p.isScreen() {
		p.MouseMoved(&desktop.MouseEvent{PointEvent: e.PointEvent})
		p.scroll(e.Scrolled)
	}
}

func (p *pane) scroll(d fyne.Delta) {
	c, held := p.camera(), kit.Modifiers()
	if p.area.prefs.Trackpad && held&fyne.KeyModifierShortcutDefault == 0 || d.DY == 0 {
		c.Pan(document.Vec2{float64(d.DX), float64(d.DY)}.Mul(2 * c.Scale))
		p.changed()
		return
	}
	steps, doc := kit.WheelSteps(&p.wheel, d.DY), p.area.work.Doc()
	switch {
	case steps == 0:
	case held&fyne.KeyModifierShortcutDefault != 0 && !p.area.prefs.Trackpad && !doc.OnCells():
		objecttool.SelectBehind(doc.Controller, p.pointer(), steps)
	default:
		p.zoom(c.StepZoom(steps))
	}
}
