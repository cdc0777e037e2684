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
	if cell, ok := tool.CellUnderPointer(d.Controller); ok {
		text, c := fmt.Sprintf("cell %d, %d", cell.X, cell.Y), d.Level().Cell(d.Layer().ID, cell)
		if c.IsValue() {
			text += fmt.Sprintf("   value %d", c.Value())
		} else if c.Height() != 0 {
			text += fmt.Sprintf("   height %d", c.Height())
		}
		return text
	}
	if p, ok := tool.PointUnderPointer(d.Controller); ok {
		return fmt.Sprintf("%.0f, %.0f, %.0f", p[0], p[1], p[2])
	}
	return ""
}
