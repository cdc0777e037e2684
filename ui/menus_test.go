package ui

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/release"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

func TestEveryMenuFitsASmallWindow(t *testing.T) {
	h, size := openTemplate(t, 0), fyne.NewSize(850, 440)
	h.Window.Resize(size)
	for i, name := range action.Menus {
		h.MenuBar.Open(i)
		for _, item := range h.Actions.Menu(name) {
			if item.Title == "" {
				continue
			}
			if at := h.find(item.Title); at.X > size.Width || at.Y > size.Height-kit.RowHeight/2 || at.Y < kit.RowHeight {
				t.Errorf("%s: %s is at %v", name, item.Title, at)
			}
		}
		h.Kit.CloseAll()
	}
	h.click("View", "Minimap")
	if !h.Panels.Shown("minimap") {
		t.Error("an item of the second column did not run")
	}
}

func TestASubmenuTooLongForTheWindowEndsInASearch(t *testing.T) {
	h, ran := openTemplate(t, 0), -1
	var many []kit.Item
	for i := range 2000 {
		many = append(many, kit.Item{Title: fmt.Sprint("Layer ", i), Run: func() { ran = i }})
	}
	h.Kit.Menu(fyne.NewPos(100, 100), []kit.Item{{Title: "Many", Sub: func() []kit.Item { return many }}})
	h.click("Many", "More…")
	h.enter("layer 1999")
	if ran != 1999 {
		t.Errorf("it ran %d", ran)
	}
}

func TestAMenuShowsALongDetailBesideAShortTitle(t *testing.T) {
	h := openTemplate(t, 0)
	h.Kit.Menu(fyne.NewPos(100, 100), []kit.Item{{Title: "a.fio", Detail: "25 Dec 2026 12:30:59"}})
	h.find("25 Dec 2026 12:30:59")
}

func TestThePaletteNamesACommandWithNothingToOffer(t *testing.T) {
	h := openTemplate(t, 0)
	for _, title := range []string{"File: Open Backup", "Brushes: Make Brush Entity"} {
		if !slices.ContainsFunc(kit.Ranked(h.Actions.Palette(), title), func(i kit.Item) bool { return i.Title == title && i.Disabled }) {
			t.Errorf("%s is not listed as out of reach", title)
		}
	}
}

func TestBrushesCannotBecomeASecondWorld(t *testing.T) {
	h := openTemplate(t, 3)
	h.Work.Edit("Add classes", func(tx *undo.Tx) {
		for _, name := range []string{"worldspawn", "func_wall"} {
			tx.Add(&document.Class{Node: document.Node{ID: document.NewID(), Name: name}, Solid: true})
		}
	})
	offered := func(name string) bool {
		return slices.ContainsFunc(h.Actions.Get("edit.own").Sub(), func(i kit.Item) bool { return i.Title == name })
	}
	if offered("worldspawn") || !offered("func_wall") {
		t.Errorf("the menu has %v", h.Actions.Get("edit.own").Sub())
	}
}

func TestAboutNamesTheVersion(t *testing.T) {
	h := openTemplate(t, 0)
	h.click("Help", "About fio-editor")
	h.find(release.Version())
}

func TestOpenStartsAmongLevels(t *testing.T) {
	h := openExample(t, "hills.fio")
	for range 2 { // beside the level in front, and then beside the last one
		h.Kit.LastFolder = t.TempDir()
		h.run("file.open")
		h.find("village.fio")
		h.click("Cancel")
		h.run("file.close")
	}
}
