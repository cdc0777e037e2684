package views

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/keymap"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport/camera"
)

// look is a drag of the right button that turns a view.
type look struct {
	pane    *pane
	orbit   bool
	pivot   document.Vec3
	release func()
	// turned is set once it is more than a click.
	turned bool
	// locked is set while the cursor is hidden and unbounded. The window then
	// loses sight of it, so it is polled; x and y are where it last was.
	locked bool
	x, y   float64
}

func (p *pane) turn(e *desktop.MouseEvent, orbit bool) {
	a, from := p.area, e.AbsolutePosition
	l := &look{pane: p, orbit: orbit, pivot: p.camera().Target}
	if point, ok := p.pivot(p.pointer().Pos); ok {
		l.pivot = point
	}
	last := from
	a.look, a.moved = l, true
	l.release = p.capture(e, kit.Drag{
		Moved: func(at fyne.Position) {
			if l.locked || !l.turned && !strayed(from, at) {
				return
			}
			l.by(float64(at.X-last.X), float64(at.Y-last.Y))
			last = at
			if a.prefs.CapturePointer && a.host != nil && !orbit {
				a.host.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
				l.x, l.y = a.host.GetCursorPos()
				l.locked = true
			}
		},
		Scrolled: func(d fyne.Delta) {
			steps := kit.WheelSteps(&p.wheel, d.DY)
			a.prefs.FlySpeed = min(max(a.prefs.FlySpeed*p.camera().StepZoom(steps), 10), 100000)
		},
		Released: func(fyne.Position) {
			a.endLook()
			if !l.turned {
				p.rightClick()
			}
		},
	})
}

func (l *look) by(dx, dy float64) {
	prefs := l.pane.area.prefs
	speed := 0.25 * prefs.LookSpeed
	l.turned = true
	switch {
	case l.orbit:
		l.pane.camera().Orbit(l.pivot, -dx*speed*1.5, -dy*speed*1.5)
	case prefs.InvertLook:
		l.pane.camera().Look(-dx*speed, dy*speed)
	default:
		l.pane.camera().Look(-dx*speed, -dy*speed)
	}
	l.pane.changed()
}

func (a *Area) endLook() {
	if a.look != nil && a.look.locked {
		a.host.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
	}
	a.look, a.moved = nil, true
}

func (a *Area) pollLook() {
	l := a.look
	if l != nil && !a.dragging { // another level came to the front meanwhile
		a.endLook()
	}
	if a.look == nil || !l.locked {
		return
	}
	if x, y := a.host.GetCursorPos(); x != l.x || y != l.y {
		scale := float64(a.kit.Canvas.Scale())
		l.by((x-l.x)/scale, (y-l.y)/scale)
		l.x, l.y = x, y
	}
	if a.host.GetMouseButton(glfw.MouseButtonRight) == glfw.Release && a.host.GetMouseButton(glfw.MouseButtonLeft) == glfw.Release {
		l.release()
	}
}

// flying returns the view that the keys of flight move now, or nil. Tile tools
// have those keys too, and give them up only while the right button is down.
func (a *Area) flying() *pane {
	p := a.hovered
	if p == nil || !a.work.HasDoc() || p.isScreen() || p.camera().Kind != camera.Perspective || a.kit.HasPopUp() ||
		a.look == nil && a.work.Doc().OnCells() || kit.Modifiers()&^fyne.KeyModifierShift != 0 {
		return nil
	}
	return p
}

// Takes reports whether the views use a key now, so that it is no shortcut.
func (a *Area) Takes(key fyne.KeyName) bool {
	return Flies(a.prefs.Keys, key) && a.flying() != nil
}

// SetKey notes that a key has gone down or up.
func (a *Area) SetKey(key fyne.KeyName, down bool) {
	if a.Driving() {
		run := a.playing.run
		paused := run.Paused()
		run.SetKey(keymap.Key(key), down)
		if run.Paused() != paused { // the panels must not wait to say that a rewound run goes on
			a.work.Touch(session.Tooling | workspace.Running)
		}
		return
	}
	a.keys[key] = down && (key == fyne.KeySpace || key == altStandIn || a.Takes(key))
	a.moved = true
}

// ReleaseKeys forgets the held keys, when their release will go elsewhere.
func (a *Area) ReleaseKeys() { clear(a.keys) }

func (a *Area) push() (sum document.Vec3) {
	for key, down := range a.keys {
		if down {
			sum = sum.Add(pushOf(a.prefs.Keys, key))
		}
	}
	return sum
}

func (a *Area) pushing() bool { return a.push().Len() > 0 }

func (a *Area) fly(seconds float64) {
	push, p := a.push(), a.flying()
	if p == nil || push.Len() == 0 {
		return
	}
	push = push.Mul(a.flySpeed(p.camera().Eye()) * seconds)
	if kit.Modifiers()&fyne.KeyModifierShift != 0 {
		push = push.Mul(3)
	}
	from := p.camera().Eye()
	p.camera().Fly(push[0], push[1], push[2])
	if push[2] >= 0 {
		skim(p.camera(), from, a.work.Doc().Tables.TerrainUnder)
	}
	if a.look != nil {
		a.look.turned = true
	}
	p.changed()
}

// pollHover notices that the pointer has left a view. Fyne does not say so when
// it leaves the window, or goes straight from the end of a drag to a panel.
// Asking wakes the window system, so a pointer at rest is asked about seldom.
func (a *Area) pollHover(now time.Time) {
	const atRest = 150 * time.Millisecond
	if p := a.hovered; p != nil && a.host != nil && !a.dragging && (p.pointerMoved || now.Sub(a.lastPoll) >= atRest) {
		a.lastPoll = now
		x, y := a.host.GetCursorPos()
		if scale := a.kit.Canvas.Scale(); !p.holds(fyne.NewPos(float32(x)/scale, float32(y)/scale)) {
			p.MouseOut()
		}
	}
}

// holds reports whether a point of the window is on the view.
func (p *pane) holds(at fyne.Position) bool {
	return kit.Rect{X: p.origin.X, Y: p.origin.Y, W: p.Size().Width, H: p.Size().Height}.Has(at)
}
