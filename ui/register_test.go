package ui

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/internal/content/starter"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/workspace"
)

// notesPanel is one that the editor does not have: it counts the notes that a command adds.
type notesPanel struct {
	app.Content
	count int
}

var notesDescriptor = app.Panel{
	ID: "notes", Title: "Notes", Side: app.LowerLeft, Serves: (*workspace.Doc).Flat,
	New: func(e *app.Env) app.View {
		p := &notesPanel{}
		p.Object = kit.NewLabel(func() string { return fmt.Sprint("Notes: ", p.count) }, kit.Style{})
		return p
	},
}

func notesFeature(e *app.Env) {
	e.Actions.Add("Level", e.Work.HasDoc, action.Action{
		ID: "notes.add", Title: "Add a Note", Keys: action.Keys("Ctrl+Alt+N"),
		Run: action.NoError(func() {
			panel := app.FindPanel[*notesPanel](e)
			panel.count++
			panel.Object.Refresh()
			e.Panels.Show(notesDescriptor.ID)
		}),
	})
	e.AddPreferences(func(form *kit.Form) { form.Heading("Note taking") })
}

func openWithNotes(t *testing.T) *harness {
	ext := builtinExtensions()
	ext.features = append(ext.features, notesFeature)
	ext.panels = append(ext.panels, notesDescriptor)
	h := &harness{newExtendedShell(t, prefs.Default(), ext), t}
	h.Window.Resize(fyne.NewSize(1920, 1000))
	h.start(t, starter.Templates()[0])
	return h
}

func TestARegisteredFeatureAndPanelAppearInTheWindow(t *testing.T) {
	h := openWithNotes(t)
	h.click("Level", "Add a Note")
	h.press("Ctrl+Alt+N")
	h.find("Notes: 2")
	h.click("History")
	leveltest.Same(t, "shown behind another tab", h.shows("Notes: 2"), false)
	h.click("Notes")
	h.find("Notes: 2")
	h.run("file.preferences")
	h.find("Note taking")
}

func TestAPanelHasNoTabInALevelThatItDoesNotServe(t *testing.T) {
	h := openWithNotes(t)
	tileLevel := h.Doc()
	h.click("Notes")
	h.start(t, starter.Templates()[3])
	h.run("notes.add")
	leveltest.Same(t, "the panel, and the one in its place", []bool{h.shows("Notes"), h.Panels.Shown("history")}, []bool{false, true})
	h.Work.Activate(tileLevel)
	h.settle()
	h.click("Notes")
	h.find("Notes: 1")
}

func TestPanelsHaveTheirOwnIDsAndTitles(t *testing.T) {
	ids, titles := map[string]bool{}, map[string]bool{}
	for _, p := range builtinPanels() {
		if p.ID == "" || ids[p.ID] || titles[p.Title] {
			t.Errorf("the panel %q has no ID, or the ID or title of another", p.Title)
		}
		ids[p.ID] = true
		titles[p.Title] = true
	}
	for _, d := range builtinExtensions().tools.All() {
		if d.Panel != "" && !ids[string(d.Panel)] {
			t.Errorf("%s names the panel %q, which does not exist", d.Name, d.Panel)
		}
	}
}
