package ui

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/menus"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/shortcuts"
)

var update = flag.Bool("update", false, "write docs/reference/shortcuts.md")

// testShell is the shell on Fyne's test driver, which paints nothing and so needs no GL.
type testShell struct {
	*shell
	posted chan func()
}

func newTestShell(t *testing.T) *testShell { return newTestShellWith(t, prefs.Default()) }

func newTestShellWith(t *testing.T, settings *prefs.Prefs) *testShell {
	return newExtendedShell(t, settings, builtinExtensions())
}

func newExtendedShell(t *testing.T, settings *prefs.Prefs, ext extensions) *testShell {
	s := &testShell{posted: make(chan func(), 64)}
	s.shell = newShell(test.NewTempApp(t), settings, ext, func(f func()) { s.posted <- f })
	s.settle()
	return s
}

// drop does what dropping files on the window does.
func (s *testShell) drop(files []string) { menus.OpenDropped(s.Env, files) }

func (s *testShell) tilesPanel() *browser.Tiles { return app.FindPanel[*browser.Tiles](s.Env) }

// settle runs frames until no work is under way.
func (s *testShell) settle() {
	working := func() bool { return s.Work.Jobs.Current() != nil || s.Work.HasDoc() && s.Doc().Background.Busy() }
	for s.frame(time.Now()); working() || s.Work.HasDoc() && s.Doc().Checking() && !s.Doc().Busy(); s.frame(time.Now()) {
		if working() {
			(<-s.posted)()
		}
	}
}

func (s *testShell) start(t *testing.T, template starter.Template) {
	t.Helper()
	level, err := template.New()
	if err != nil {
		t.Fatal(err)
	}
	s.Work.Add(level)
	s.settle()
}

func TestTheShortcutPageListsTheActions(t *testing.T) {
	const file = "../docs/reference/shortcuts.md"
	want := shortcuts.ManualPage(newTestShell(t).Actions)
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != want {
		t.Fatalf("%s is out of date (%v); run go test ./ui -update", file, err)
	}
}

func TestEveryActionIsInAMenuUnderItsOwnID(t *testing.T) {
	s := newTestShell(t)
	s.start(t, starter.Templates()[0])
	s.Doc().SetShows3D(true)
	var titles []string
	var collect func([]kit.Item)
	collect = func(items []kit.Item) {
		for _, item := range items {
			titles = append(titles, item.Title)
			if item.Sub != nil && !item.Disabled {
				collect(item.Sub())
			}
		}
	}
	for _, menu := range action.Menus {
		collect(s.Actions.Menu(menu))
	}
	for _, a := range s.Actions.All() {
		listed := a.Retitle != nil || !s.Actions.Shows(a) || slices.Contains(titles, a.Title)
		if s.Actions.Get(a.ID) != a || (a.Run == nil) == (a.Sub == nil) || !listed {
			t.Errorf("%s is registered twice, has nothing to run, or is in no menu", a.ID)
		}
		for _, key := range a.Keys {
			if shortcut := key.Shortcut(); shortcut != nil && action.KeyOfShortcut(shortcut) != key {
				t.Errorf("%s: the key %s would arrive as %s", a.ID, key, action.KeyOfShortcut(shortcut))
			}
		}
	}
}

// Every command runs on every template, with and without a selection, and what
// it did to the level can be undone.
func TestEveryActionRunsAndUndoes(t *testing.T) {
	for _, template := range starter.Templates() {
		s := newTestShell(t)
		for _, prepare := range [][]string{nil, {"edit.select-all"}, {"tool.select", "edit.select-all"}} {
			s.start(t, template)
			d := s.Doc()
			objects := len(slices.Collect(d.Level().Walk(document.ID{})))
			for _, a := range s.Actions.All() {
				if strings.HasPrefix(a.ID, "file.") && a.ID != "file.new" && a.ID != "file.preferences" {
					continue
				}
				for _, id := range append(slices.Clone(prepare), a.ID) {
					s.Actions.Run(id)
					s.settle()
				}
				s.Kit.CloseAll()
				if s.Work.Log.Status().Severity == messages.Failure {
					t.Fatalf("%s on %s: %s", a.ID, template.Name, s.Work.Log.Status().Text)
				}
				d.History.Jump(0)
				s.settle()
				if d.History.Modified() || len(slices.Collect(d.Level().Walk(document.ID{}))) != objects || s.Kit.HasPopUp() {
					t.Fatalf("%s on %s left its mark", a.ID, template.Name)
				}
			}
		}
	}
}

func TestDroppedFilesOpenOrJoinTheLevel(t *testing.T) {
	s := newTestShell(t)
	s.drop([]string{"../examples/village.fio", "../examples/hills.fio"})
	s.settle()
	if len(s.Work.Docs()) != 2 ||
		s.Doc().Name() != "hills.fio" || s.Prefs.Recent[1].File != document.PathOf("../examples/village.fio").File() {
		t.Fatalf("%d levels are open; the recent ones are %v", len(s.Work.Docs()), s.Prefs.Recent)
	}
	sheets := len(s.Doc().Level().Sheets())
	s.drop([]string{filepath.Join("..", "internal", "base", "builtin", "art", "materials", "crate.png")})
	s.Kit.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	s.settle()
	if len(s.Doc().Level().Sheets()) != sheets+1 {
		t.Fatal("the image did not become a tileset")
	}
}

func TestTheViewsGetMostOfTheWindow(t *testing.T) {
	s := newTestShell(t)
	s.start(t, starter.Templates()[0])
	s.Window.Resize(fyne.NewSize(1600, 900))
	if size := s.Views.Object.Size(); size.Width*size.Height < 0.65*1600*900 {
		t.Errorf("the views get %v", size)
	}
	if least := s.Window.Content().MinSize(); least.Width > 1280 || least.Height > 720 {
		t.Errorf("the window needs %v", least)
	}
}

func TestPanelsGrowWithALargeWindowUnlessTheyWereSized(t *testing.T) {
	s := newTestShell(t)
	s.start(t, starter.Templates()[0])
	width := func(window float32) float32 {
		s.Window.Resize(fyne.NewSize(window, 1000))
		return s.tilesPanel().Object.Size().Width
	}
	if small, large := width(1280), width(1920); small != 252 || large != 332 {
		t.Errorf("the panels are %v and %v wide", small, large)
	}
	s.Prefs.Window.Right = 200
	if width(2000) != 200 {
		t.Errorf("a panel of 200 is %v wide", width(2000))
	}
}

func TestAPanicInACommandIsRolledBackAndReported(t *testing.T) {
	s := newTestShell(t)
	s.start(t, starter.Templates()[0])
	layer := s.Doc().Layer().ID
	expectPanics(t)
	s.Actions.Perform(&action.Action{Run: func() error {
		tx := s.Doc().History.Begin("Doomed")
		tx.Delete(layer)
		tx.Update()
		panic("no such thing")
	}})
	s.settle()
	if s.Doc().Level().Layer(layer) == nil || s.Doc().History.Busy() || !strings.Contains(s.Work.Log.Status().Text, "no such thing") {
		t.Fatalf("the editor said %q", s.Work.Log.Status().Text)
	}
}

func TestWhatTheViewsShowIsRemembered(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	run := func() *testShell {
		settings, err := prefs.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		s := newTestShellWith(t, settings)
		s.start(t, starter.Templates()[0])
		return s
	}
	first, ids := run(), []string{"view.collision", "view.screen", "view.names"}
	for _, id := range ids {
		first.Actions.Run(id)
	}
	if err := first.Prefs.Save(); err != nil {
		t.Fatal(err)
	}
	second := run()
	for _, id := range ids {
		if !second.Actions.Get(id).Checked() {
			t.Errorf("%s is off in the next run", id)
		}
	}
}
