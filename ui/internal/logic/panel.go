// Package logic is the panel that shows a level's wires as a graph, edits them, and lights them as they fire in play.
package logic

import (
	"slices"
	"time"

	"fyne.io/fyne/v2/container"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/wiregraph"
	"fio-editor/internal/game/play"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// ID is that of the panel.
const ID = "logic"

// Descriptor describes the Logic panel.
var Descriptor = app.Panel{ID: ID, Title: "Logic", Side: app.Bottom, Enlarges: true, New: newPanel}

// Commands adds the panel to the View menu.
func Commands(e *app.Env) {
	e.Actions.Add("View", e.Work.HasDoc, action.Action{
		ID: "view.logic", Title: "Logic", Icon: themes.IconWire, Keys: action.Keys("Shift+I"),
		Checked: func() bool { return e.Panels.Shown(ID) }, Run: action.NoError(func() { e.Panels.Toggle(ID) }),
	})
}

// mostAdded bounds the entities without wires that are shown because they were selected.
const mostAdded = 12

// Panel is the Logic panel.
type Panel struct {
	app.Content

	env   *app.Env
	board *board
	// level tells which level the graph is of, without keeping it in memory.
	level document.ID
	// added has the entities that were last selected, so that they can be given their first wire.
	added []document.ID
	// width is that of the board when the graph was laid out.
	width float32
	stale bool
}

func newPanel(e *app.Env) app.View {
	p := &Panel{env: e, board: newBoard(e)}
	clip := container.NewClip(p.board)
	clip.ExtendBaseWidget(clip) // Fyne leaves that until it first paints, and ignores sizes before
	p.Object = clip
	p.Tools = kit.Row(1,
		e.Kit.Button(kit.ButtonSpec{Icon: themes.IconZoomOut, Tip: "Zoom out", Run: func() { p.board.zoomBy(-1, p.board.middle()) }}),
		e.Kit.Button(kit.ButtonSpec{Icon: themes.IconZoomIn, Tip: "Zoom in", Run: func() { p.board.zoomBy(1, p.board.middle()) }}),
		e.Kit.Button(kit.ButtonSpec{Icon: themes.IconFrame, Tip: "Show the whole graph", Run: p.board.showAll}))
	p.OnShow = p.update
	e.Work.Listen(session.Objects|session.Resources|session.Selected|workspace.Tabs, func(session.Aspect) { p.stale = true })
	e.Player.Observe(func(event play.Event) {
		if p.board.signals.note(event) && e.Panels.Shown(ID) {
			e.Work.Touch(session.Tooling) // or the panels would wait for up to a second while the game runs
		}
	})
	e.OnFrame(p.frame)
	return p
}

// frame does nothing while the panel is out of sight, since building the graph reads the whole level.
func (p *Panel) frame(now time.Time) {
	if !p.env.Panels.Shown(ID) {
		return
	}
	p.stale = p.stale || p.width != p.board.Size().Width
	if d := p.env.Work.Doc(); p.stale && (d == nil || !d.Busy()) {
		p.update()
	}
	if p.board.signals.follow(p.env.Player.Run(), now) {
		p.board.Refresh()
	}
}

func (p *Panel) update() {
	p.stale = false
	p.width = p.board.Size().Width
	d := p.env.Work.Doc()
	if d == nil {
		p.board.show(&wiregraph.Graph{})
		return
	}
	if id := d.Level().Settings().ID; id != p.level {
		p.level, p.added = id, nil
		p.board.following = true
	}
	var selected []document.ID
	if ids := d.Selection.IDs(); len(ids) <= mostAdded {
		selected = slices.DeleteFunc(slices.Clone(ids), func(id document.ID) bool { return d.Level().Entity(id) == nil })
	}
	for _, id := range selected {
		if !slices.Contains(p.added, id) {
			p.added = append(p.added[max(len(p.added)+1-mostAdded, 0):], id)
		}
	}
	p.board.show(wiregraph.Build(d.Level(), p.added, int(p.width/readableZoom)))
	p.board.reveal(selected)
}
