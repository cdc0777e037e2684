package views

import (
	"fmt"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/game/device"
	"fio-editor/ui/internal/workspace"
)

// Activity is what the user is doing in the views.
type Activity struct {
	// Dragging is set while a button is held on a view, or keys fly one.
	Dragging, Hovering, Playing bool
	// LastMove is when the pointer or its view last moved.
	LastMove time.Time
	// PanelsBehind is set when more has changed than the views and the values of a running game.
	PanelsBehind bool
}

// Activity returns what the user is doing in the views.
func (a *Area) Activity() Activity {
	return Activity{
		Dragging: a.dragging || a.pushing(), Hovering: a.hovered != nil, Playing: a.running(), LastMove: a.lastMove,
		PanelsBehind: a.work.Pending()&^(session.Picture|workspace.Running) != 0,
	}
}

// running reports whether a game is being driven, and is not paused or over.
func (a *Area) running() bool {
	if !a.Driving() {
		return false
	}
	_, finished := a.playing.run.Game.Finished()
	return !finished && !a.playing.run.Paused()
}

// NextGameFrame returns when the next picture of a running game is due, or false
// if there is none that can be shown between Fyne's frames.
func (a *Area) NextGameFrame() (time.Time, bool) {
	if !a.running() || !a.outputs.direct {
		return time.Time{}, false
	}
	return a.lastTick.Add(a.playing.frameTime), true
}

// gameFrameTime returns the least time between a game's pictures: that of the fastest
// screen, or the player's own limit if no screen states its rate or nothing waits for one.
func (a *Area) gameFrameTime() time.Duration {
	rate := 0
	if a.host != nil && a.renderer != nil && !a.renderer.Software() {
		for _, monitor := range glfw.GetMonitors() {
			if mode := monitor.GetVideoMode(); mode != nil {
				rate = max(rate, mode.RefreshRate)
			}
		}
	}
	if rate == 0 {
		return device.ShortestFrame
	}
	return time.Second / time.Duration(rate)
}

// PointerPlace says where the pointer is: on which cell, or at which point.
func PointerPlace(d *workspace.Doc) string {
	if p, over := d.Pointer(); over && d.Outside() {
		at := d.World.Tool.PointAt(p.View.Camera, p.Pos)
		return fmt.Sprintf("world %d, %d", at.X, at.Y)
	}
	if cell, ok := tool.CellUnderPointer(d.Controller); ok {
		text, c := fmt.Sprintf("cell %d, %d", cell.X, cell.Y), d.Level().Cell(d.Layer().ID, cell)
		if p, ok := tool.PointUnderPointer(d.Controller); ok && d.Flat() {
			frame := d.Frame(d.LayerID())
			text = fmt.Sprintf("%s (%s)", frame.Format(frame.Position(p)), text)
		}
		if c.IsValue() {
			text += fmt.Sprintf("   value %d", c.Value())
		} else if c.Height() != 0 {
			text += fmt.Sprintf("   height %d", c.Height())
		}
		return text
	}
	if p, ok := tool.PointUnderPointer(d.Controller); ok {
		return d.Frame(d.LayerID()).Describe(p)
	}
	return ""
}

// placeNote says in the view where the pointer is during a gesture, while the status bar waits.
type placeNote struct {
	text    string
	written time.Time
}

// update reports whether the text has changed. New text costs as much as painting a cell,
// so it is called only between the pointer's moves, and changes ten times a second at most.
func (n *placeNote) update(d *workspace.Doc, now time.Time) bool {
	if !d.Busy() {
		n.text = ""
		return false
	}
	text := PointerPlace(d)
	if text == n.text || now.Sub(n.written) < 100*time.Millisecond {
		return false
	}
	n.text, n.written = text, now
	return true
}
