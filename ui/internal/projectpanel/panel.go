// Package projectpanel is the panel that lists the files of a project and searches
// them, with the commands that act on a whole project. The work is done by the
// packages contents, search, rename and thumbnail of internal/project.
package projectpanel

import (
	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/search"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// Descriptor describes the Project panel.
var Descriptor = app.Panel{ID: id, Title: "Project", Side: app.UpperLeft, New: newPanel}

const id = "project"

// topicNames is indexed by [search.Topic].
var topicNames = []string{"Anything", "Names", "Classes", "Fields", "Tiles", "Materials", "Uses of files"}

// Panel lists the project's files, or what a search has found in them.
type Panel struct {
	app.Content

	env     *app.Env
	project *project
	thumbs  *thumbnails
	guide   *guide
	renamer *renamer

	query  search.Query
	result search.Result
	// answered is the query that result belongs to.
	answered search.Query
	folded   map[contents.Kind]bool
	rows     []row
	chosen   rowKey

	list  *kit.List
	field *kit.Field
	bar   *fyne.Container
}

func newPanel(e *app.Env) app.View {
	k := e.Kit
	p := &Panel{env: e, project: &project{work: e.Work}, guide: newGuide(e), folded: map[contents.Kind]bool{}}
	p.renamer = &renamer{env: e, project: p.project}
	p.list = k.List(func() int { return len(p.rows) }, p.line)
	p.thumbs = newThumbnails(e.Work, p.list.Update)
	p.list.Height = rowHeight
	p.list.Empty = p.emptyText
	p.list.OnClick = p.click
	p.list.OnMenu = p.menu
	p.field = k.Search("Search all levels", kit.Bind(&p.query.Text, p.refresh))
	topic := k.Choice(kit.Index(kit.Bind(&p.query.Topic, p.refresh)), topicNames...)
	more := k.Button(kit.ButtonSpec{Icon: themes.IconMore, Tip: "Rename, open and save", Menu: func() []kit.Item {
		return e.Actions.Items(commandIDs...)
	}})
	picked := e.Actions.Button("project.find-tile")
	p.bar = kit.Column(3, p.field, kit.Row(2, kit.Grow(topic), k.Button(picked), more))
	p.Object = kit.Column(0, kit.Pad(4, 3, p.bar), kit.Grow(p.list.Object()))
	p.OnShow = func() {
		p.project.outdate()
		p.refresh()
	}
	e.Work.Listen(workspace.Tabs|workspace.Faults|workspace.Art|session.Steps|session.Tooling, p.follow)
	return p
}

func (p *Panel) follow(changed session.Aspect) {
	if changed&workspace.Art != 0 && changed&workspace.Switched == 0 {
		p.thumbs.outdate()
	}
	if p.env.Panels.Shown(id) && changed&session.Tooling != 0 {
		p.bar.Refresh()
	}
	if changed&(workspace.Tabs|workspace.Faults) != 0 || changed&session.Steps != 0 && p.searching() {
		p.project.outdate()
		p.refresh()
	}
}

func (p *Panel) searching() bool { return p.query.Text != "" || p.query.Topic != search.Anything }

// refresh brings the list up to date, if it can be seen.
func (p *Panel) refresh() {
	if !p.env.Work.HasDoc() || !p.env.Panels.Shown(id) {
		return
	}
	query, searching := p.query, p.searching()
	var result search.Result
	p.project.ask(request{
		latest: true, facts: searching,
		work: func(c *search.Catalog) {
			if searching {
				result = c.Find(query)
			}
		},
		done: func() {
			if query != p.query { // the user has typed on, and that answer follows
				return
			}
			if query != p.answered {
				p.list.Reveal(0)
			}
			p.result, p.answered = result, query
			p.thumbs.keepOnly(p.project.listing)
			p.rebuild()
		},
	})
}

// find shows the panel with the results of a query.
func (p *Panel) find(q search.Query) {
	p.query = q
	p.env.Panels.Show(id)
	p.field.Reload()
	p.bar.Refresh()
	p.refresh()
}

func (p *Panel) findUses(file document.Path) {
	p.find(search.Query{Text: file.Base(), Topic: search.File})
}

func (p *Panel) emptyText() string {
	switch {
	case !p.env.Work.HasDoc():
		return ""
	case p.env.Doc().TabFile() == "":
		return "Save the level, and the files in its folder are listed here."
	case p.answered != search.Query{}:
		return "Nothing in the project matches."
	}
	return "Looking for files…"
}

func (p *Panel) click(c kit.Click) {
	r := p.rows[c.Index]
	p.chosen = r.key()
	switch r.kind {
	case headingRow:
		p.folded[r.file.Kind] = !p.folded[r.file.Kind]
		p.rebuild()
	case fileRow:
		if c.Double {
			p.open(r.file)
		}
	case hitRow:
		p.guide.leadTo(r.hit)
	case noteRow:
	}
	p.list.Update()
}

// open opens a file. One that has no window of its own is edited through the level in front, or else its users are listed.
func (p *Panel) open(f contents.File) {
	if f.Kind <= contents.Prefab {
		p.env.Files.Open(f.Path.File())
	} else if !p.guide.editShared(f) {
		p.findUses(f.Path)
	}
}

func (p *Panel) menu(c kit.Click) {
	var items []kit.Item
	if c.Index >= 0 {
		p.chosen = p.rows[c.Index].key()
		items = p.rowItems(p.rows[c.Index])
		p.list.Update()
	}
	if len(items) == 0 {
		items = p.env.Actions.Items(commandIDs...)
	}
	p.env.Kit.Menu(c.At, items)
}

func (p *Panel) rowItems(r row) []kit.Item {
	switch r.kind {
	case fileRow:
		fixed := r.file.IsAutomapList() || r.file.Kind == contents.Project
		return append([]kit.Item{
			{Title: "Open", Icon: themes.IconOpen, Disabled: r.file.IsAutomapList(), Run: func() { p.open(r.file) }},
			{Title: "Find Uses", Icon: themes.IconSearch, Disabled: fixed, Run: func() { p.findUses(r.file.Path) }},
			{Title: "Rename…", Icon: themes.IconEdit, Disabled: fixed, Run: func() { p.renamer.askFile(r.file.Path) }},
			{},
		}, p.env.Files.PathItems(r.file.Path.File())...)
	case hitRow:
		items := []kit.Item{{Title: "Show", Icon: themes.IconFrame, Run: func() { p.guide.leadTo(r.hit) }}}
		if r.hit.Class != "" {
			items = append(items, kit.Item{Title: "Rename the Class " + r.hit.Class + "…", Run: func() { p.renamer.askClass(r.hit.Class) }})
		}
		if r.hit.Field != "" {
			items = append(items, kit.Item{
				Title: "Rename the Field " + r.hit.Field + "…", Run: func() { p.renamer.askField(r.hit.Class, r.hit.Field) },
			})
		}
		return items
	case headingRow, noteRow:
	}
	return nil
}
