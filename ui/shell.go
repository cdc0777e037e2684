package ui

import (
	"os"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/outliner"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/views"
	"fio-editor/ui/internal/workspace"
)

// menus lists the menu bar from left to right.
var menus = []string{"File", "Edit", "View", "Level", "Tools", "Tiles", "Brushes", "Play", "Help"}

// shell is the window and all its parts.
type shell struct {
	app     fyne.App
	window  fyne.Window
	prefs   *prefs.Prefs
	kit     *kit.Kit
	work    *workspace.Workspace
	actions *action.Registry

	keys     *keyboard
	menuBar  *kit.MenuBar
	area     *views.Area
	outliner *outliner.Panel
	tiles    *browser.Tiles
	prefabs  *browser.Prefabs
	assets   *kit.Dock
	lower    *kit.Dock
	log      *logPanel
	status   *statusBar
	player   *player
	commands *commands
	splits   []*fyne.Container
	// systemScale is the scale that the environment asked for before the preferences had a say.
	systemScale string
	// pixels is the window's size at scale, while a change of scale is awaited.
	pixels fyne.Size
	scale  float32
	closed bool
	// hostsDue is set when the level in front may name a server that the user was not asked about.
	hostsDue bool
}

// newShell makes the window. Workers hand their results to post, for the main thread.
func newShell(a fyne.App, p *prefs.Prefs, tools *tool.Registry, post func(func())) *shell {
	s := &shell{app: a, prefs: p, work: workspace.New(tools, post), systemScale: os.Getenv("FYNE_SCALE")}
	s.applyLook()
	s.window = a.NewWindow("fio-editor")
	s.window.SetPadded(false)
	s.window.SetMaster()
	s.kit = kit.New(s.window.Canvas())
	s.kit.Flush = s.work.Flush
	s.kit.OnPanic = s.work.Guard.Report
	s.kit.OnDrawPanic = s.work.Guard.ReportOnce
	s.area = views.New(s.kit, s.work, p)
	s.actions = &action.Registry{Perform: s.perform}
	s.addFileActions()
	s.addEditActions()
	s.addEntityActions()
	s.addViewActions()
	s.addLevelActions()
	s.addTerrainActions()
	s.addClassActions()
	s.addPrefabActions()
	s.addBrushActions()
	s.addToolActions()
	s.addTileActions()
	s.addPlayActions()
	s.addCommandActions()
	s.addHelpActions()
	s.bindKeys()
	s.kit.Expand, s.kit.ReadPicture = s.actions.Expand, s.readPicture
	s.keys = newKeyboard(s)

	s.window.SetContent(s.kit.Root(s.build(), s.keys.shortcut))
	s.window.Resize(fyne.NewSize(p.Window.Width, p.Window.Height))
	s.window.SetCloseIntercept(s.quit)
	s.window.SetOnDropped(func(_ fyne.Position, items []fyne.URI) {
		files := make([]string, len(items))
		for i, item := range items {
			files[i] = item.Path()
		}
		s.drop(files)
	})
	s.work.Listen(workspace.Tabs|session.Steps, func(session.Aspect) { s.retitle() })
	return s
}

// build lays out the window.
func (s *shell) build() fyne.CanvasObject {
	k, size := s.kit, &s.prefs.Window
	split := func(spec kit.SplitSpec, first, second fyne.CanvasObject) fyne.CanvasObject {
		s.splits = append(s.splits, k.Split(spec, first, second))
		return s.splits[len(s.splits)-1]
	}
	s.outliner, s.tiles, s.log = outliner.New(k, s.work, s.actions), browser.NewTiles(k, s.work, s.actions), newLogPanel(s)
	s.status = newStatusBar(s)
	minimap := s.area.Minimap()
	s.area.OnMenu, s.area.OnMoved = s.viewMenu, func() {
		minimap.Follow()
		s.status.follow()
	}
	leftPage := size.LeftPage
	page := func(title string, content fyne.CanvasObject) kit.Page {
		return kit.Page{Title: title, Content: content, OnShow: func() { size.LeftPage = title }}
	}
	s.lower = k.Dock(page("History", newHistoryPanel(k, s.work, s.historyMenu)), page("Minimap", minimap))
	s.lower.Show(leftPage)
	materials, rescan := browser.NewMaterials(k, s.work)
	s.prefabs = browser.NewPrefabs(k, s.work, s.actions, func(file string) { s.openAll([]string{file}) })
	s.assets = k.Dock(
		kit.Page{Title: "Tiles", Content: s.tiles.Object},
		kit.Page{Title: "Entities", Content: browser.NewEntities(k, s.work, s.actions)},
		kit.Page{Title: "Materials", Content: materials, OnShow: rescan},
		kit.Page{Title: "Prefabs", Content: s.prefabs.Object, OnShow: s.prefabs.Rescan},
	)
	s.followTool()

	left := split(kit.SplitSpec{
		Down: true, Size: &size.Outliner,
	}, k.Dock(kit.Page{Title: "Outliner", Content: s.outliner.Object}).Object, s.lower.Object)
	right := split(kit.SplitSpec{Down: true, Size: &size.Inspector},
		k.Dock(kit.Page{Title: "Inspector", Content: inspector.New(k, s.work).Object}).Object, s.assets.Object)
	// Until they are dragged, the panels take a share of what a large window has to spare.
	wide := func(least, share, most float32) func() float32 {
		return func() float32 { return min(least+float32(int(share*max(k.Canvas.Size().Width-1600, 0))), most) }
	}
	tall := func() float32 { return max(130, float32(int(k.Canvas.Size().Height*0.18))) }
	middle := split(kit.SplitSpec{Down: true, Size: &size.Console, FromEnd: true, Usual: tall}, s.area.Object, s.log.object)
	panels := split(kit.SplitSpec{Size: &size.Left, Usual: wide(176, 0.1, 260)}, left,
		split(kit.SplitSpec{Size: &size.Right, FromEnd: true, Usual: wide(240, 0.25, 400)}, middle, right))
	editor := kit.Column(0, newOptionsBar(k, s.work, s.actions, s.player.buttons()),
		kit.Grow(kit.Row(0, newToolRail(k, s.work, s.actions), kit.Grow(panels))))
	welcome := newWelcome(s)
	s.work.Listen(workspace.Switched, func(session.Aspect) {
		k.Tip("", fyne.Position{})
		kit.Show(editor, s.work.HasDoc())
		kit.Show(welcome, !s.work.HasDoc())
	})
	editor.Hide()
	body := kit.Free(func(r kit.Rect) {
		r.Place(editor)
		r.Place(welcome)
	}, s.keys, editor, welcome)
	return kit.Sized(640, 360, kit.Column(0, s.topBar(), kit.Grow(body), s.status.object))
}

func (s *shell) topBar() fyne.CanvasObject {
	var titles []kit.Item
	for _, name := range menus {
		titles = append(titles, kit.Item{Title: name, Sub: func() []kit.Item { return s.actions.Menu(name) }})
	}
	s.menuBar = s.kit.MenuBar(titles)
	tabs := s.kit.Tabs(func() (tabs []kit.Tab) {
		for _, d := range s.work.Docs() {
			tabs = append(tabs, kit.Tab{
				Title: d.Name(), Tip: d.Source, Active: d == s.work.Doc(), Modified: s.work.Modified(d),
				Choose: func() { s.work.Activate(d) }, Close: func() { s.close(d, nil) }, Menu: func() []kit.Item { return s.tabMenu(d) },
			})
		}
		return tabs
	})
	bar := kit.Row(4, s.menuBar, kit.Grow(tabs), s.kit.Button(s.actions.Button("file.switch")),
		s.kit.Button(s.actions.Button("help.commands")))
	s.work.Listen(workspace.Tabs|session.Steps, func(session.Aspect) { bar.Refresh() })
	return kit.On(kit.Bar, bar)
}

// followTool brings forward the panel that the active tool picks from.
func (s *shell) followTool() {
	var last tool.Panel
	s.work.Listen(session.Tooling, func(changed session.Aspect) {
		var page tool.Panel
		if d := s.work.Doc(); d != nil {
			page = d.Panel()
			if page == "" && changed&workspace.Switched != 0 {
				page = tool.EntitiesPanel
			}
		}
		if page != "" && page != last {
			s.assets.Show(string(page))
		}
		last = page
	})
}

func (s *shell) relayout() {
	for _, split := range s.splits {
		kit.Relayout(split)
	}
}

// frame runs once a frame, after input and before drawing.
func (s *shell) frame(now time.Time) {
	if s.closed { // Fyne runs one more frame after it has destroyed the window
		return
	}
	guard := s.work.Guard
	guard.Update(s.keys.claim)
	guard.Update(s.keepPixels)
	guard.Input(func() { s.area.Follow(now) })
	guard.Update(func() { s.player.follow(now) })
	guard.Update(s.askAboutConflicts)
	guard.Update(s.askAboutHosts)
	guard.Update(func() { s.work.Terrain.CheckFaults(now) })
	s.work.Flush()
	guard.Update(s.area.Present)
	guard.Update(func() { s.status.tick(now) })
	guard.Update(func() { s.kit.Tick(now) })
}

func (s *shell) perform(a *action.Action) {
	defer s.work.Guard.RecoverPanic()
	s.kit.Commit()
	s.work.Flush()
	if a.Sub != nil {
		s.kit.Pick(a.Title, a.Sub())
	} else {
		s.work.Log.Report(a.Run())
	}
}

func (s *shell) retitle() {
	title := "fio-editor"
	if d := s.work.Doc(); d != nil {
		title = d.Name() + " - " + title
		if s.work.Modified(d) {
			title = "*" + title
		}
	}
	if title != s.window.Title() {
		s.window.SetTitle(title)
	}
}

// applyLook puts the theme and the scale of the preferences to work.
func (s *shell) applyLook() {
	scale := s.systemScale
	if s.prefs.Scale > 0 {
		scale = strconv.FormatFloat(s.prefs.Scale, 'f', -1, 64)
	}
	if s.window != nil && scale != os.Getenv("FYNE_SCALE") {
		c := s.window.Canvas()
		s.pixels, s.scale = fyne.NewSize(c.Size().Width*c.Scale(), c.Size().Height*c.Scale()), c.Scale()
	}
	// Fyne takes a program's scale only from its environment, and reads it again with each theme.
	s.work.Log.Report(os.Setenv("FYNE_SCALE", scale))
	if s.prefs.Theme == "light" {
		s.app.Settings().SetTheme(themes.Light())
	} else {
		s.app.Settings().SetTheme(themes.Dark())
	}
	s.work.Touch(session.Everything)
}

// keepPixels gives the window its old size on the screen after a change of
// scale, with which Fyne would grow it past the screen's edge.
func (s *shell) keepPixels() {
	if now := s.window.Canvas().Scale(); s.scale != 0 && now != s.scale {
		s.scale = 0
		s.window.Resize(fyne.NewSize(s.pixels.Width/now, s.pixels.Height/now))
	}
}
