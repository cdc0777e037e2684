package views

import (
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/viewport"
)

// FlickerPreview shows lights flickering in the editor's lit views. It is off at first, so that an idle editor draws nothing.
type FlickerPreview struct {
	On    bool
	area  *Area
	clock time.Duration
}

// CanShow reports whether a view is lit, and the level in front has a light that flickers.
func (f *FlickerPreview) CanShow() bool {
	a := f.area
	return a.work.HasDoc() && a.work.Doc().Tables.Entities.Flickers() && slices.ContainsFunc(a.panes[:], isLit)
}

func isLit(p *pane) bool { return p.Visible() && p.area.layout().modes[p.index] == viewport.Lit }

// Running reports whether the preview keeps the views drawing.
func (f *FlickerPreview) Running() bool { return f.On && f.area.playing == nil && f.CanShow() }

// ticks returns the moment to show. It changes as often as a flicker does, and is zero for steady lights.
func (f *FlickerPreview) ticks() int64 {
	if !f.Running() {
		return 0
	}
	return 1 + int64(f.clock.Truncate(time.Second/10)*document.TicksPerSecond/time.Second)
}

func (f *FlickerPreview) advance(elapsed time.Duration) {
	before := f.ticks()
	f.clock += elapsed
	if f.ticks() == before {
		return
	}
	for _, p := range f.area.panes {
		if isLit(p) {
			p.stale, f.area.moved = true, true
		}
	}
}
