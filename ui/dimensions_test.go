package ui

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// menuWords lists the titles of all that the menus show, down to those of their submenus.
func menuWords(h *harness) (titles []string) {
	var add func([]kit.Item)
	add = func(items []kit.Item) {
		for _, item := range items {
			titles = append(titles, item.Title)
			if item.Sub != nil && !item.Disabled && item.Title != "Open Example" {
				add(item.Sub())
			}
		}
	}
	for _, menu := range action.Menus {
		add(h.Actions.Menu(menu))
	}
	return titles
}

func matching(words []string, pattern string) []string {
	matches := regexp.MustCompile(pattern).MatchString
	return slices.DeleteFunc(words, func(word string) bool { return !matches(word) })
}

func TestA2DLevelHasNo3DControlsUntilTheyAreAskedFor(t *testing.T) {
	const of3D = `Draw Brush|Vertices|Material|Terrain|Quake|OBJ|Perspective|Wireframe|Lift|Tip Away|Flatten|Four Views`
	h := openTemplate(t, 1)
	if found := matching(menuWords(h), of3D); len(found) > 0 || slices.Contains(h.texts(), "Brushes") {
		t.Errorf("a side-scroller offers %q, and the window has %q", found, h.texts())
	}
	h.Actions.Bind(action.Bindings{"tool.box": {"Ctrl+Shift+B"}})
	if h.Actions.Press("Ctrl+Shift+B") {
		t.Error("the brush tool can be chosen in 2D")
	}
	h.click("3D", "Brushes")
	h.find("Convex Merge")
	h.Kit.CloseAll()
	h.Actions.Press("Ctrl+Shift+B")
	h.run("view.count-4")
	if h.Doc().Active() != brushtool.Draw {
		t.Errorf("the user's key has chosen %s", h.Doc().Active().Name)
	}
	h.click("View", "3D Tools")
	if !h.Doc().Selecting() || !h.Views.Plain() {
		t.Errorf("back in 2D, the tool is %s, with %d views", h.Doc().Active().Name, h.Views.Count())
	}
}

func TestABrushLevelHasNoTileControls(t *testing.T) {
	h := openTemplate(t, 3)
	found := matching(menuWords(h), `Tile|Stamp|Parallax|Cell|Crop|Bucket|LDtk|CSV`)
	if !slices.Equal(found, []string{"Tile Layer"}) || h.Actions.ShowsMenu("Tiles") {
		t.Errorf("it offers %q beside the layer that brings the tile tools", found)
	}
	h.click("Level", "Add Layer", "Tile Layer")
	h.click("View")
	h.find("Preview Parallax")
}

func TestEveryDisabledCommandSaysWhatItNeeds(t *testing.T) {
	for _, template := range []int{0, 3} {
		h := openTemplate(t, template)
		for _, a := range h.Actions.All() {
			if !a.Available() && h.Actions.Need(a) == "" {
				t.Errorf("%s is disabled, and has no Needs to tell the user why", a.ID)
			}
		}
	}
}

func TestNoEditingCommandThatIsOfferedOnlyComplains(t *testing.T) {
	for _, template := range []int{1, 3} {
		h := openTemplate(t, template)
		for _, a := range h.Actions.All() {
			edits := slices.Contains([]string{"Edit", "Level", "Tiles", "Brushes"}, a.Menu())
			if !edits || a.Run == nil || strings.HasSuffix(a.Title, "…") || !a.Available() || !h.Actions.Shows(a) {
				continue
			}
			if err := a.Run(); err != nil {
				t.Errorf("%s is enabled, and answers: %v", a.ID, err)
			}
			h.Kit.CloseAll()
			h.Doc().Steps().Jump(0)
			h.Doc().Selection.Clear()
		}
	}
}

func TestTheOutlinerFoldsPlainBrushesTogether(t *testing.T) {
	h := openTemplate(t, 3)
	var ids []document.ID
	for o := range h.Doc().Level().Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok && b.Name != "Crate" {
			ids = append(ids, b.ID)
		}
	}
	h.Work.Edit("Clear names", func(tx *undo.Tx) {
		for _, id := range ids {
			edit.Change(tx, id, func(b *document.Brush) { b.Name = "" })
		}
	})
	h.Doc().Selection.Set(ids[0])
	h.settle()
	h.find("Crate")
	folded := len(matching(h.texts(), "^planks$"))
	h.click("5 brushes")
	if shown := len(matching(h.texts(), "^planks$")) - folded; shown != 2 {
		t.Errorf("unfolding shows %d brushes of planks", shown)
	}
}
