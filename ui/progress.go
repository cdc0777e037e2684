package ui

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
)

const (
	// longWork is how long a job runs before its progress is shown.
	longWork = 400 * time.Millisecond
	// progressStep is slow because every step repaints the window, on the cores that the job needs.
	progressStep = 250 * time.Millisecond
)

// progress shows, in the status bar, how long work is getting on, and lets the user give it up.
type progress struct {
	object *fyne.Container
	job    *jobs.Job
	step   int
}

func newProgress(k *kit.Kit) *progress {
	const segments = 8
	g := &progress{}
	bar := kit.Painted(kit.Fixed(segments*10, kit.RowHeight), func(p *kit.Pen, r kit.Rect) {
		if g.job != nil && g.job.Percent() > 0 {
			track := r.Inset(1, 9)
			p.Fill(track, kit.Muted)
			p.Fill(track.CutLeft(track.W*float32(g.job.Percent())/100), kit.Accent)
			return
		}
		for i := range segments {
			color := kit.Muted
			if i == g.step%segments {
				color = kit.Accent
			}
			p.Fill(r.CutLeft(10).Inset(1, 9), color)
		}
	})
	g.object = kit.Row(6, kit.NewLabel(g.text, kit.Style{Color: kit.Muted}), bar, k.Button(kit.ButtonSpec{
		Text: "Cancel", Look: kit.Raised,
		Enabled: func() bool { return g.job != nil && g.job.Cancel != nil },
		Run:     func() { g.job.Cancel() },
	}))
	g.object.Hide()
	return g
}

// text gives what is known: a file's size is not, until it is written.
func (g *progress) text() string {
	if g.job == nil {
		return ""
	}
	text := fmt.Sprintf("%.0f s", (time.Duration(g.step) * progressStep).Seconds())
	if percent := g.job.Percent(); percent > 0 {
		text = fmt.Sprintf("%d %%, %s", percent, text)
	}
	if written := g.job.Written(); written > 0 {
		text = fmt.Sprintf("%.1f MB written, %s", float64(written)/1e6, text)
	}
	return text
}

// follow shows a job, or nil, and reports whether that changed anything.
func (g *progress) follow(job *jobs.Job, now time.Time) bool {
	step := 0
	if job == nil || now.Sub(job.Began) < longWork {
		job = nil
	} else {
		step = int(now.Sub(job.Began) / progressStep)
	}
	if job == g.job && step == g.step {
		return false
	}
	g.job = job
	g.step = step
	g.object.Hidden = job == nil
	return true
}
