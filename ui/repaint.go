package ui

import (
	"time"

	"fio-editor/ui/internal/views"
)

// repaintPolicy says when the panels must wait for the views. Fyne can only repaint
// the whole window, which without a GPU keeps the main thread for tens of milliseconds.
type repaintPolicy struct {
	// cost is how long the last repaint took, and caughtUp when the panels last had their turn.
	cost     time.Duration
	caughtUp time.Time
}

const (
	// cheapRepaint is a cost that nobody feels.
	cheapRepaint = 3 * time.Millisecond
	// The panels catch up once the pointer has rested so long.
	dragPause, hoverPause = 250 * time.Millisecond, 80 * time.Millisecond
	// While the pointer only hovers, or a game runs, they also catch up so often.
	hoverInterval, playInterval = 400 * time.Millisecond, time.Second
)

// holds reports whether the panels should wait.
func (p repaintPolicy) holds(a views.Activity, now time.Time) bool {
	rested, waited := now.Sub(a.LastMove), now.Sub(p.caughtUp)
	switch {
	case p.cost < cheapRepaint:
		return false
	case a.Dragging:
		return rested < dragPause
	case a.PanelsBehind:
		return false
	case a.Playing:
		return waited < playInterval
	}
	return a.Hovering && rested < hoverPause && waited < hoverInterval
}
