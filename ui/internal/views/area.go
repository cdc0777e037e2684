// Package views is the middle of the window: up to four GL views of the level
// in front, and the minimap. It turns the mouse into camera moves and into the
// plain events that tools take.
package views

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/projection"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// Area holds the views.
type Area struct {
	// Object is what to put in a layout.
	Object *fyne.Container
	// DimOthers fades all layers but the active one.
	DimOthers bool
	// TerrainDetail colours terrain by the zoom of its tiles.
	TerrainDetail bool
	Flicker       FlickerPreview
	// OnMenu is called for a right click that no tool takes, with its place in the window.
	OnMenu func(fyne.Position)
	// OnWorldMenu is OnMenu for a click in a world, outside the room being edited.
	OnWorldMenu func(fyne.Position)
	// OnMoved is called in a frame in which the pointer or a camera has moved.
	OnMoved func()
	// RunMarkers mark every view while a game runs, the game's own screen too.
	RunMarkers []RunMarker

	kit   *kit.Kit
	work  *workspace.Workspace
	prefs *prefs.Prefs

	panes   [MaxViews]*pane
	hovered *pane
	layouts map[*workspace.Doc]*layout
	worlds  map[*workspace.World]*worldViews

	outputs outputs
	// The renderer is made when it is first needed.
	renderer *viewport.Renderer
	// nextPane is where the turn of the views goes on.
	nextPane int
	glErr    error
	host     *glfw.Window
	views    map[fyne.Widget]*viewport.View
	spare    []*viewport.View

	caption   caption
	placeNote placeNote
	playing   *playing
	uncover   func() // ends the shield over the window, in first-person play
	focused   bool

	keys     map[fyne.KeyName]bool // held
	look     *look
	clicks   clicks
	held     fyne.KeyModifier
	moved    bool      // since the views were last presented
	reported bool      // OnMoved knows of all that has been presented
	lastMove time.Time // of the pointer over a view
	dragging bool
	lastTick time.Time
	lastPoll time.Time     // of the hovering pointer
	clock    time.Duration // of animations
}

// New returns the views of a workspace.
func New(k *kit.Kit, w *workspace.Workspace, p *prefs.Prefs) *Area {
	a := &Area{kit: k, work: w, prefs: p, layouts: map[*workspace.Doc]*layout{}, keys: map[fyne.KeyName]bool{}}
	a.Flicker.area = a
	a.views = map[fyne.Widget]*viewport.View{}
	a.worlds = map[*workspace.World]*worldViews{}
	a.outputs.area = a
	upright := k.Grip(true, func(by float32) {
		a.arrange(func(l *layout) { l.splitX = clampSplit(l.splitX + by/a.Object.Size().Width) })
	})
	level := k.Grip(false, func(by float32) {
		a.arrange(func(l *layout) { l.splitY = clampSplit(l.splitY + by/a.Object.Size().Height) })
	})
	objects := []fyne.CanvasObject{upright, level}
	for i := range a.panes {
		a.panes[i] = newPane(a, i)
		objects = append(objects, a.panes[i])
	}
	a.Object = kit.Free(func(r kit.Rect) {
		var frames [2 + MaxViews]kit.Rect
		if l := a.layout(); l != nil {
			views, upright, level := l.frames(r)
			frames[0], frames[1] = upright, level
			copy(frames[2:], views[:])
		}
		for i, o := range objects {
			kit.Show(o, frames[i].W > 0)
			if frames[i].W > 0 {
				frames[i].Place(o)
			}
		}
	}, objects...)
	w.Listen(session.Picture|session.Selected, func(session.Aspect) { a.Redraw() })
	w.Listen(session.Resources, func(session.Aspect) { a.refreshChips() })
	w.Listen(workspace.Art, a.outdateWorlds)
	w.Listen(workspace.Tabs, func(changed session.Aspect) {
		a.forgetClosed()
		a.forgetClosedWorlds()
		if w.World() != nil {
			a.refreshChips()
		}
		if changed&workspace.Switched != 0 {
			a.arrange(func(*layout) {})
		}
	})
	return a
}

// forgetClosed frees what was kept for drawing levels that have been closed.
func (a *Area) forgetClosed() {
	for d := range a.layouts {
		if slices.Contains(a.work.Docs(), d) {
			continue
		}
		delete(a.layouts, d)
		a.release(d.Tables)
		for _, view := range a.views { // each refers to the tables that it drew last
			view.Close()
		}
		clear(a.views)
		for _, view := range a.spare {
			view.Close()
		}
		a.spare = nil
		a.Redraw()
	}
}

// release frees the GL objects of tables that will not be drawn again.
func (a *Area) release(tables *projection.Tables) {
	if a.renderer != nil {
		a.renderer.Release(tables)
	}
}

// view returns what draws a pane or the minimap. It may be called only while a raster is generated.
func (a *Area) view(of fyne.Widget) *viewport.View {
	if a.views[of] == nil {
		a.views[of] = a.gl().NewView()
	}
	return a.views[of]
}

// layout returns that of the level in front, or nil.
func (a *Area) layout() *layout {
	d := a.work.Doc()
	if v := a.worldViews(); v != nil {
		a.layouts[d] = v.layout
	}
	if d != nil && a.layouts[d] == nil {
		a.layouts[d] = newLayout(d.Level())
		a.layouts[d].restore(a.prefs.Recall(d.Source))
	}
	if l := a.layouts[d]; l != nil && l.plane != d.Level().Settings().Plane {
		l.turnTo(d.Level().Settings().Plane)
		if d.World != nil {
			d.World.Tool.Plane = l.plane
		}
	}
	return a.layouts[d]
}

// Remember notes a level and its views among the recent files, as the first if toFront is set.
func (a *Area) Remember(d *workspace.Doc, toFront bool) {
	switch l := a.layouts[d]; {
	case d.World != nil:
		recent := a.prefs.Recall(d.TabFile())
		if a.worlds[d.World] != nil {
			recent.Room = d.World.InHand.String()
		}
		a.prefs.Remember(recent, toFront)
	case d.Source == "":
	case l != nil && l.aimed[0] && a.playing == nil:
		a.prefs.Remember(l.remembered(d.Source), toFront)
	default:
		a.prefs.Remember(a.prefs.Recall(d.Source), toFront)
	}
}

func (a *Area) arrange(change func(*layout)) {
	if l := a.layout(); l != nil {
		change(l)
	}
	kit.Relayout(a.Object)
	for _, p := range a.panes {
		p.Refresh()
	}
	a.Redraw()
	a.work.Touch(session.Tooling)
}

// Redraw draws every view again in the next frame.
func (a *Area) Redraw() {
	for _, p := range a.panes {
		p.stale = true
	}
	a.moved = true
}

// Attach gives the views the window that they are in, once it is on the screen.
func (a *Area) Attach(host *glfw.Window) { a.host = host }

// Detach destroys the views' own windows. Call it before the window that they are in is destroyed,
// which would take them along: GLFW's own attempt to destroy them would then end the program.
func (a *Area) Detach() {
	a.outputs.close()
	a.host = nil
}

// Direct reports whether the views now show their pictures without Fyne.
func (a *Area) Direct() bool { return a.outputs.direct }

// Arrange has the views follow the window's layout and its pop-ups. It reports
// whether Fyne must now paint something that a view covered.
func (a *Area) Arrange() bool { return a.outputs.arrange() }

// scale returns the pixels of a point.
func (a *Area) scale() float64 {
	hundred, _ := a.kit.Canvas.PixelCoordinateForPosition(fyne.NewPos(100, 0))
	return float64(hundred) / 100
}

// gl returns the renderer, or nil if there can be none.
func (a *Area) gl() *viewport.Renderer {
	if a.renderer == nil && a.glErr == nil {
		a.renderer, a.glErr = viewport.Hosted()
		if a.glErr != nil {
			a.work.Log.Failf("%v", a.glErr)
			a.kit.Later(func() { a.arrange(func(*layout) {}) })
		}
	}
	if a.glErr != nil {
		return nil
	}
	a.work.Reloader.CompileShaders(a.renderer.UseShaders)
	return a.renderer
}

func (a *Area) colors() overlay.Colors {
	if a.prefs.Theme == "light" {
		return overlay.Light()
	}
	return overlay.Dark()
}

// Follow does a frame's share of input: flying, looking, and the pointer's last move.
func (a *Area) Follow(now time.Time) {
	elapsed := min(now.Sub(a.lastTick), 250*time.Millisecond)
	a.lastTick = now
	d := a.work.Doc()
	if d == nil {
		return
	}
	a.followTerrain(d)
	a.followWorld(now)
	if a.playing != nil {
		a.followPlay(now, elapsed)
		if a.playing.driving {
			return
		}
	}
	a.pollLook()
	a.pollHover(now)
	a.fly(elapsed.Seconds())
	if held := a.modifiers(); held != a.held && a.hovered != nil {
		a.held, a.hovered.pointerMoved = held, true
	}
	if p := a.hovered; p != nil && p.pointerMoved {
		p.pointerMoved, a.moved = false, true
		a.lastMove = now
		d.Move(p.pointer())
	} else if a.placeNote.update(d, now) {
		a.moved = true
	}
	a.Flicker.advance(elapsed)
	if a.playing == nil && a.prefs.Animate && d.Tables.Animated() {
		a.clock += elapsed
		if d.Tables.SetTicks(int64(a.clock.Seconds() * document.TicksPerSecond)) {
			a.Redraw()
		}
	}
}

// Present shows a new picture in those views that need one, or asks Fyne to.
func (a *Area) Present() {
	if !a.moved || !a.work.HasDoc() {
		return
	}
	a.moved, a.reported = false, false
	// The view under the pointer does not wait for the others. They take turns
	// if they are slow, with input read in between.
	first, began := a.current(), time.Now()
	if first.Visible() {
		first.present()
	}
	for i := range a.panes {
		p := a.panes[a.nextPane]
		if i > 0 && time.Since(began) > presentBudget {
			a.moved = true
			return
		}
		a.nextPane = (a.nextPane + 1) % len(a.panes)
		if p != first && p.Visible() {
			p.present()
		}
	}
}

// presentBudget is the time after which the views that are still to be drawn wait for the next frame.
const presentBudget = 60 * time.Millisecond

// ReportMoves calls OnMoved if anything has been presented since it last did.
func (a *Area) ReportMoves() {
	if !a.reported && a.OnMoved != nil && a.work.HasDoc() {
		a.reported = true
		a.OnMoved()
	}
}

// current returns the view under the pointer, or else the one last used.
func (a *Area) current() *pane {
	l := a.layout()
	switch {
	case l.maximized >= 0:
		return a.panes[l.maximized]
	case a.hovered != nil && a.hovered.index < l.count:
		return a.hovered
	}
	return a.panes[min(l.current, l.count-1)]
}

// Camera returns the camera of the view under the pointer, or else of the one last used.
func (a *Area) Camera() camera.Camera { return *a.current().camera() }

// Count returns the number of views.
func (a *Area) Count() int { return a.layout().count }

// SetCount shows from 1 to [MaxViews] views.
func (a *Area) SetCount(n int) {
	a.arrange(func(l *layout) { l.count, l.maximized = n, -1 })
}

// Maximized reports whether one of several views fills the area.
func (a *Area) Maximized() bool { return a.layout().maximized >= 0 }

// ToggleMaximized fills the area with the current view, or shows all again.
func (a *Area) ToggleMaximized() { a.current().toggleMaximized() }

// SetKind changes what the current view looks along.
func (a *Area) SetKind(kind camera.Kind) { a.current().setKind(kind) }

// Frame aims every view at a box; an empty one stands for the whole level.
func (a *Area) Frame(b document.Box) {
	if wd := a.work.World(); wd != nil && wd.Overview() {
		if b.Empty() {
			wd.ShowWorld()
			return
		}
		wd.SetOverview(false)
	}
	for _, p := range a.panes {
		if p.Visible() {
			p.frame(b)
		}
	}
}

// Zoom magnifies the current view by steps, about the pointer if it is there.
func (a *Area) Zoom(steps int) {
	p := a.current()
	p.zoom(p.camera().StepZoom(steps))
}

// ActualSize makes one unit one point in the current view.
func (a *Area) ActualSize() {
	p := a.current()
	c := p.camera()
	p.zoom(c.Scale / c.PixelsPerUnit(c.Target))
}

// Dragging reports whether a button is held on a view.
func (a *Area) Dragging() bool { return a.dragging }

// Mode returns how the current view shows surfaces.
func (a *Area) Mode() viewport.Mode { return a.layout().modes[a.current().index] }

// SetMode changes how the current view shows surfaces.
func (a *Area) SetMode(mode viewport.Mode) { a.current().setMode(mode) }

// Rewind takes tile animations and scrolling images back to their start.
func (a *Area) Rewind() {
	a.clock = 0
	a.work.Doc().Tables.SetTicks(0)
	a.Redraw()
}
