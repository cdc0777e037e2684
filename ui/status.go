package ui

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/console"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/menus"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/problems"
	"fio-editor/ui/internal/viewfilters"
	"fio-editor/ui/internal/views"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport/camera"
)

// messageTime is how long a message takes the place of the hint.
const messageTime = 5 * time.Second

// statusBar says what the mouse does now, where it is, and how near the view is.
type statusBar struct {
	object fyne.CanvasObject
	env    *app.Env
	text   *kit.Widget
	shown  statusText

	row      *fyne.Container
	progress *progress
}

type statusText struct {
	hint, place, zoom string
	color             fyne.ThemeColorName
}

func newStatusBar(e *app.Env) *statusBar {
	b := &statusBar{env: e, progress: newProgress(e.Kit)}
	b.text = kit.Painted(kit.Fixed(0, kit.RowHeight), func(p *kit.Pen, r kit.Rect) {
		r = r.Inset(8, 0)
		p.Text(r.CutRight(max(84, kit.Style{}.Width(b.shown.zoom)+8)), b.shown.zoom, kit.Style{
			Color: kit.Muted, Align: fyne.TextAlignTrailing,
		})
		p.Text(r.CutRight(kit.Style{}.Width(b.shown.place)+12), b.shown.place, kit.Style{Color: kit.Muted, Align: fyne.TextAlignTrailing})
		p.Text(r, b.shown.hint, kit.Style{Color: b.shown.color})
	})
	page := func(id, title string, icon themes.Icon) kit.ButtonSpec {
		return kit.ButtonSpec{
			Icon: icon, Tip: title + " ({view.log})", Enabled: e.Work.HasDoc, Run: func() { e.Panels.Toggle(id) },
			On: func() bool { return e.Panels.Shown(id) },
		}
	}
	counter := app.FindPanel[*problems.Panel](e).Counter(page(problems.ID, "Problems", ""))
	// These show only while what they stand for is on.
	filter, cordon := e.Kit.Button(viewfilters.Indicator(e)), e.Kit.Button(menus.CordonIndicator(e))
	filter.Hide()
	cordon.Hide()
	b.row = kit.Row(0, kit.Grow(b.text), b.progress.object, filter, cordon, counter,
		e.Kit.Button(page(console.ID, "Console", themes.IconInfo)))
	const shown = session.Steps | session.Resources | session.Tooling | workspace.Messages | workspace.Faults | workspace.Running
	e.Work.Listen(shown, func(changed session.Aspect) {
		b.follow()
		if changed != workspace.Running {
			kit.Show(filter, filter.Spec.On())
			kit.Show(cordon, cordon.Spec.On())
			b.row.Refresh()
		}
	})
	e.OnViewMoved(b.follow)
	b.object = kit.On(kit.Bar, b.row)
	return b
}

// tick moves the progress on, and brings the hint back once a message has had its time.
func (b *statusBar) tick(now time.Time) {
	if b.progress.follow(b.env.Work.Jobs.Current(), now) {
		b.row.Refresh()
	}
	if b.shown.color != kit.Muted {
		b.follow()
	}
}

func (b *statusBar) follow() {
	w := b.env.Work
	next := statusText{color: kit.Muted}
	if d := w.Doc(); d != nil {
		c := b.env.Views.Camera()
		next.hint, next.place = d.Hint(), views.PointerPlace(d)
		if c.Kind != camera.Perspective {
			next.zoom = fmt.Sprintf("zoom %.4g %%", 100*c.Zoom/c.Scale)
		} else if _, over := d.Pointer(); over {
			next.hint += "   |   Right-drag: look   " + views.FlyingKeys(b.env.Prefs.Keys) + ": fly   Alt or G, and right-drag: orbit"
		}
	}
	if hint := b.env.Player.Hint(); hint != "" {
		next = statusText{hint: hint, color: kit.Muted}
	} else if b.env.Player.Running() {
		next.hint = b.env.Player.State() + "   |   " + next.hint
	}
	if m := w.Log.Status(); time.Since(m.When) < messageTime && (m.Severity > messages.Info || !b.env.Views.Driving()) {
		line := console.Line(m.Severity, m.Text)
		next.hint, next.color = line.Text, line.Color
		if line.Color == "" {
			next.color = kit.Foreground
		}
	}
	if job := w.Jobs.Current(); job != nil {
		next.hint, next.color = job.Name+"…", kit.Accent
	}
	next.hint = b.env.Actions.Expand(next.hint)
	if next != b.shown {
		b.shown = next
		b.text.Refresh()
	}
}
