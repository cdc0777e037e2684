package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// EntitiesPanel describes the panel of the classes that can be placed.
var EntitiesPanel = app.Panel{ID: string(tool.EntitiesPanel), Title: "Entities", Side: app.LowerRight, New: newEntities}

// manyClasses is the count above which the panel lists classes by name, since
// those of an FGD are long and differ at their ends.
const manyClasses = 40

type entities struct {
	work *workspace.Workspace
	// source is the title of the only source to show, or empty for all.
	query, source string
	found         []*document.Class
	pictures      ClassPictures
	grid          *kit.Grid
	list          *kit.List
	// Only one of thumbs and lines shows.
	bar, thumbs, lines fyne.CanvasObject
	// offer asks for an FGD file while undefined, a count of classes, is not zero.
	offer     fyne.CanvasObject
	undefined int
	// gameOffer asks for the game's folder while a Quake map has none.
	gameOffer fyne.CanvasObject
	whole     *fyne.Container
}

func newEntities(e *app.Env) app.View {
	k := e.Kit
	w := e.Work
	actions := e.Actions
	p := &entities{work: w}
	count := func() int { return len(p.found) }
	p.grid = k.Grid(fyne.NewSize(76, 60), count, func(i int) kit.Thumb {
		c := p.found[i]
		return kit.Thumb{Picture: p.pictures.Of(w, c), Text: c.Name, Tip: tipOf(c), Selected: p.isActive(c)}
	})
	p.list = k.List(count, func(i int) kit.Line {
		c := p.found[i]
		summary, _, _ := strings.Cut(c.Description, "\n")
		return kit.Line{Picture: p.pictures.Of(w, c), Text: c.Name, Detail: summary, Tip: tipOf(c), Selected: p.isActive(c)}
	})
	p.grid.OnClick, p.list.OnClick = p.choose, p.choose
	p.grid.OnMenu = func(c kit.Click) {
		k.Menu(c.At, append(p.menu(c), actions.Items("level.classes", "level.load-fgd")...))
	}
	p.list.OnMenu = p.grid.OnMenu
	p.grid.Empty = func() string {
		return "No class has that name. Search for another, or define it with the button at the right."
	}
	p.list.Empty = p.grid.Empty
	sources := k.Button(kit.ButtonSpec{Tip: "Where the classes come from", Menu: p.sources, Title: func() string {
		return fmt.Sprintf("%.12s", cmp.Or(strings.TrimSuffix(p.source, ".fgd"), "All"))
	}})
	p.bar = kit.Row(2, kit.Grow(k.Search("Search classes", kit.Bind(&p.query, p.filter))), sources,
		k.Button(actions.Button("level.classes")))
	p.thumbs, p.lines = p.grid.Object(), p.list.Object()
	body := kit.Free(func(r kit.Rect) {
		r.Place(p.thumbs)
		r.Place(p.lines)
	}, p.thumbs, p.lines)
	w.Listen(session.Resources|session.Tooling, func(changed session.Aspect) {
		if changed&session.Resources != 0 {
			p.filter()
		} else {
			p.update()
		}
	})
	load := actions.Button("level.load-fgd")
	load.Text, load.Look = "Load the Game's FGD File…", kit.Raised
	p.offer = kit.Pad(6, 3, kit.Column(3, kit.NewLabel(func() string {
		return fmt.Sprint("Undefined classes in this map: ", p.undefined)
	}, kit.Style{Color: kit.WarningColor}), k.Button(load)))
	p.offer.Hide()
	choose := actions.Button("level.game")
	choose.Text, choose.Look = "Choose the Game's Folder…", kit.Raised
	p.gameOffer = kit.Pad(6, 3, k.Button(choose))
	p.gameOffer.Hide()
	p.whole = kit.Column(0, kit.Pad(4, 3, p.bar), p.offer, p.gameOffer, kit.Grow(body))
	return &app.Content{Object: p.whole}
}

// undefinedClasses counts those that a Quake map uses, if it has no FGD file to define them.
func undefinedClasses(d *workspace.Doc) int {
	if d == nil || d.Level().Settings().Class != "worldspawn" || d.Classes != nil && len(d.Classes.FGDs()) > 0 {
		return 0
	}
	names := map[string]bool{}
	for o := range d.Level().Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && e.Class != "" && d.Level().Class(e.Class) == nil {
			names[e.Class] = true
		}
	}
	return len(names)
}

// lacksGame reports whether a level is a Quake map for which no game is named or found.
func lacksGame(d *workspace.Doc) bool {
	return d != nil && d.Source != "" && d.Level().Settings().Class == "worldspawn" && len(paths.HomeOf(d.Level()).Game().Folders) == 0
}

func tipOf(c *document.Class) string { return strings.TrimSpace(c.Name + "\n" + c.Description) }

func (p *entities) isActive(c *document.Class) bool {
	d := p.work.Doc()
	return d != nil && entitytool.Places(d.Controller, c.Name)
}

func (p *entities) choose(c kit.Click) {
	entitytool.ChooseClass(p.work.Doc().Controller, p.found[c.Index].Name)
}

func (p *entities) sources() []kit.Item {
	item := func(title, source, detail string) kit.Item {
		return kit.Item{Title: title, Detail: detail, Checked: p.source == source, Run: func() {
			p.source = source
			p.filter()
		}}
	}
	items := []kit.Item{item("All", "", ""), {}}
	for _, s := range p.work.Projects.ClassSources(p.work.Doc()) {
		if len(s.Classes) > 0 {
			items = append(items, item(s.Title, s.Title, fmt.Sprint(len(s.Classes))))
		}
	}
	return items
}

// filter finds the classes to show; those whose name matches come before those whose description does.
func (p *entities) filter() {
	var named, described []*document.Class
	offered := 0
	if d := p.work.Doc(); d != nil {
		sources, seen := p.work.Projects.ClassSources(d), map[string]bool{}
		if !slices.ContainsFunc(sources, func(s workspace.ClassSource) bool { return s.Title == p.source && len(s.Classes) > 0 }) {
			p.source = ""
		}
		for _, s := range sources {
			for _, c := range s.Classes {
				if c.Kind != document.EntityClass || p.query == "" && !entitytool.Suits(d.Session, c) {
					continue
				}
				if hidden := seen[c.Name] || c.Name == "worldspawn"; !hidden && (p.source == "" || p.source == s.Title) {
					offered++
					if kit.Matches(c.Name, p.query) {
						named = append(named, c)
					} else if kit.Matches(c.Name+" "+c.Description, p.query) {
						described = append(described, c)
					}
				}
				seen[c.Name] = true
			}
		}
	}
	p.found = slices.Concat(named, described)
	kit.Show(p.thumbs, offered <= manyClasses)
	kit.Show(p.lines, offered > manyClasses)
	if now := undefinedClasses(p.work.Doc()); now != p.undefined {
		p.undefined = now
		kit.Show(p.offer, now > 0)
		p.whole.Refresh()
	}
	if now := lacksGame(p.work.Doc()); now != p.gameOffer.Visible() {
		kit.Show(p.gameOffer, now)
		p.whole.Refresh()
	}
	p.bar.Refresh()
	p.update()
}

func (p *entities) update() {
	p.grid.Update()
	p.list.Update()
}
