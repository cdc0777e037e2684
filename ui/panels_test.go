package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/prefs"
)

// startWith opens a template in a small window, with the settings that a file has.
func startWith(t *testing.T, settingsFile string, template int) *harness {
	settings, err := prefs.Load(settingsFile)
	if err != nil {
		t.Fatal(err)
	}
	h := &harness{newTestShellWith(t, settings), t}
	h.Window.Resize(fyne.NewSize(1280, 720))
	h.start(t, starter.Templates()[template])
	return h
}

// dragTab pulls the tab with a title to a point of the window.
func (h *harness) dragTab(title string, to fyne.Position) { h.drag(h.find(title), to) }

func (h *harness) drag(from, to fyne.Position) {
	mouse := func(at fyne.Position, act func(desktop.Mouseable, *desktop.MouseEvent)) {
		var front seen
		for _, o := range h.visible() {
			if _, ok := o.CanvasObject.(desktop.Mouseable); ok && o.box.Has(at) {
				front = o
			}
		}
		point := fyne.PointEvent{AbsolutePosition: at, Position: at.SubtractXY(front.box.X, front.box.Y)}
		act(front.CanvasObject.(desktop.Mouseable), &desktop.MouseEvent{PointEvent: point, Button: desktop.MouseButtonPrimary})
	}
	mouse(from, desktop.Mouseable.MouseDown)
	h.Kit.MoveCapture(to)
	mouse(to, desktop.Mouseable.MouseUp)
	h.settle()
}

func TestMovedPanelsAndFoldedSectionsAreRememberedUntilTheLayoutIsReset(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	h := startWith(t, file, 0)
	h.dragTab("Prefabs", fyne.NewPos(100, 200))
	h.choose(h.find("History"), "Move to Lower Right")
	h.choose(h.find("Minimap"), "Move to Bottom")
	h.click("Placement")
	if err := h.Prefs.Save(); err != nil {
		t.Fatal(err)
	}

	h = startWith(t, file, 0)
	atLeft := func() []bool { return []bool{h.find("Prefabs").X < 640, h.find("History").X < 640} }
	leveltest.Same(t, "at the left", atLeft(), []bool{true, false})
	leveltest.Same(t, "the heading and its row", []bool{h.shows("Placement"), h.shows("Parallax")}, []bool{true, false})
	h.dragTab("History", fyne.NewPos(100, 600)) // to a side that is empty
	leveltest.Same(t, "below Prefabs", h.find("History").X < 640 && h.find("History").Y > 300, true)
	h.run("view.reset")
	leveltest.Same(t, "at the left after a reset", atLeft(), []bool{false, true})
	h.find("Minimap")
}

func TestALargeTilePaletteMakesWayForTheInspectorAndComesBack(t *testing.T) {
	h := openTemplate(t, 0)
	state := func() []bool { return []bool{h.tilesPanel().Object.Size().Width > 500, h.Panels.Shown("inspector")} }
	h.clickTip("Make it large")
	leveltest.Same(t, "large", state(), []bool{true, false})
	h.Doc().Use(objecttool.Select)
	h.settle()
	leveltest.Same(t, "while selecting", state(), []bool{false, true})
	h.Doc().Use(tiletool.Autotile)
	h.settle()
	leveltest.Same(t, "painting again", state(), []bool{true, false})
	h.clickTip("Make it small again")
	leveltest.Same(t, "small", state(), []bool{false, true})

	offered := func() []bool { return []bool{h.Panels.Offers("tiles"), h.Panels.Offers("materials")} }
	leveltest.Same(t, "tiles and materials in 2D", offered(), []bool{true, false})
	h.Doc().SetShows3D(true)
	h.settle()
	leveltest.Same(t, "with 3D asked for", offered(), []bool{true, true})
	h.start(t, starter.Templates()[3])
	leveltest.Same(t, "in a brush level", offered(), []bool{false, true})
}
