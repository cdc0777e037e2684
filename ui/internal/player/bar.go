package player

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/timeline"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// Above returns the views with the timeline under them, which shows while a game runs.
func (p *Player) Above(views fyne.CanvasObject) fyne.CanvasObject {
	k := p.kit
	running := func(run func()) func() {
		return func() {
			if p.Running() {
				run()
			}
		}
	}
	pause := k.Button(kit.ButtonSpec{Icon: themes.IconPause, Tip: "Pause, or play on from here ({play.pause})", Run: running(p.TogglePause)})
	bar := kit.On(kit.Bar, kit.Pad(4, 2, kit.Row(2,
		k.Button(kit.ButtonSpec{
			Icon: themes.IconRewind, Tip: "Go back three seconds, or to before a death ({play.rewind})",
			Enabled: p.CanRewind, Run: running(p.GoBack),
		}),
		k.Button(kit.ButtonSpec{
			Icon: themes.IconStepBack, Tip: "Step back one tick ({play.back})", Enabled: p.CanRewind, Run: running(p.StepBack),
		}),
		pause,
		k.Button(kit.ButtonSpec{Icon: themes.IconStepOn, Tip: "Step one tick ({play.step})", Run: running(p.Step)}),
		kit.Grow(newTrack(p)),
		kit.Sized(124, 0, kit.NewLabel(p.timeText, kit.Style{Color: kit.Muted, Align: fyne.TextAlignCenter})),
	)))
	bar.Hide()
	column := kit.Column(0, kit.Grow(views), bar)
	p.work.Listen(workspace.Running, func(session.Aspect) {
		if bar.Visible() != p.Running() {
			kit.Show(bar, p.Running())
			kit.Relayout(column)
		}
		if p.Running() {
			pause.Spec.Icon = map[bool]themes.Icon{false: themes.IconPause, true: themes.IconPlay}[p.run.Paused()]
			bar.Refresh()
		}
	})
	return column
}

func (p *Player) timeText() string {
	if !p.Running() {
		return ""
	}
	return clock(p.run.Game.Tick()) + " / " + clock(p.run.Timeline().End())
}

// clock writes a tick as minutes and seconds.
func clock(tick int64) string {
	const minute = 60 * document.TicksPerSecond
	return fmt.Sprintf("%d:%05.2f", tick/minute, float64(tick%minute)/document.TicksPerSecond)
}

const (
	// trackMargin keeps the ends of the track clear of its edges, and markWidth is that of a mark. Both are in points.
	trackMargin, markWidth = 6, 3
	// minSpan is the least time that the track stands for, so that a young run does not race across it.
	minSpan = 10 * document.TicksPerSecond
	// maxTipMarks is how many marks a tooltip lists.
	maxTipMarks = 6
)

var markLooks = [...]struct {
	color  fyne.ThemeColorName
	height float32
}{timeline.Wire: {kit.WarningColor, 10}, timeline.Edit: {kit.Muted, 14}, timeline.Death: {kit.ErrorColor, 18}}

// track shows a run's timeline, and scrubs it.
type track struct {
	kit.Hover
	player *Player
}

func newTrack(p *Player) *track {
	t := &track{Hover: kit.Hover{Kit: p.kit}, player: p}
	t.TipAt = t.tip
	t.Init(t, kit.Fixed(60, kit.RowHeight), t.paint)
	return t
}

// scale returns the tick at the left end, and the points of a tick.
func (t *track) scale() (start int64, points float64) {
	line := t.player.run.Timeline()
	return line.Start(), float64(max(t.Size().Width-2*trackMargin, 1)) / float64(max(line.End()-line.Start(), minSpan))
}

func (t *track) xOf(tick int64) float32 {
	start, points := t.scale()
	return trackMargin + float32(math.Round(float64(tick-start)*points))
}

func (t *track) tickAt(x float32) int64 {
	start, points := t.scale()
	return min(max(start+int64(math.Round(float64(x-trackMargin)/points)), start), t.player.run.Timeline().End())
}

// paint draws at most one mark of each kind in a mark's width, so its cost does not grow with the run.
func (t *track) paint(pen *kit.Pen, r kit.Rect) {
	run := t.player.run
	if run == nil {
		return
	}
	line := run.Timeline()
	strip := func(left, right, height float32) kit.Rect {
		return kit.Rect{X: left, Y: r.Y + (r.H-height)/2, W: right - left, H: height}
	}
	now := t.xOf(run.Game.Tick())
	pen.Fill(strip(trackMargin, r.W-trackMargin, 6), kit.InputBackground)
	pen.Fill(strip(trackMargin, t.xOf(line.End()), 6), kit.Faint)
	pen.Fill(strip(trackMargin, now, 6), kit.Accent)
	for kind, look := range markLooks {
		var taken float32
		for _, m := range line.Marks() {
			if x := t.xOf(m.Tick); int(m.Kind) == kind && x >= taken {
				taken = x + markWidth
				pen.Fill(strip(x-1, x-1+markWidth, look.height), look.color)
			}
		}
	}
	pen.Round(strip(now-3, now+3, r.H-2), kit.Foreground, kit.Bar)
}

func (t *track) tip(at fyne.Position) string {
	if !t.player.Running() {
		return ""
	}
	var lines []string
	more := 0
	for _, m := range t.player.run.Timeline().Marks() {
		if math.Abs(float64(t.xOf(m.Tick)-at.X)) > markWidth+1 {
			continue
		}
		more += m.More
		if len(lines) < maxTipMarks || m.Kind == timeline.Death && len(lines) < 2*maxTipMarks {
			lines = append(lines, clock(m.Tick)+"  "+m.Text)
		} else {
			more++
		}
	}
	if more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if len(lines) == 0 {
		return "Drag to go to any tick of the run"
	}
	return strings.Join(lines, "\n")
}

// MouseUp implements [desktop.Mouseable].
func (t *track) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (t *track) MouseDown(e *desktop.MouseEvent) {
	p, left := t.player, e.AbsolutePosition.X-e.Position.X
	scrub := func(at fyne.Position) {
		if p.Running() {
			p.scrub(t.tickAt(at.X - left))
		}
	}
	t.Kit.Capture(e.Button, e.AbsolutePosition, kit.Drag{Moved: scrub})
	scrub(e.AbsolutePosition)
}
