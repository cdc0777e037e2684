package projectpanel

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/search"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// commandIDs are those of the panel's own menu.
var commandIDs = []string{
	"project.open", "file.save-all", "project.rename-class", "project.rename-field", "project.rename-file", "project.undo-rename",
}

// Commands adds Save All and the Project submenu to the File menu.
func Commands(e *app.Env) {
	const needsFile = "Save the level first, since its project is found by its folder"
	panel := func() *Panel { return app.FindPanel[*Panel](e) }
	hasFile := func() bool { return panel() != nil && e.Work.HasDoc() && e.Doc().TabFile() != "" }
	e.Actions.Add("File", e.Work.HasDoc, action.Action{
		ID: "file.save-all", Title: "Save All", Keys: action.Keys("Ctrl+Alt+S"), Run: action.NoError(func() { saveAll(e) }),
	})
	e.Actions.Add("File/Project", hasFile,
		action.Action{
			ID: "project.open", Title: "Quick Open…", Icon: themes.IconOpen, Keys: action.Keys("Ctrl+P"),
			Run: action.NoError(func() { panel().quickOpen() }),
		},
		action.Action{
			ID: "project.search", Title: "Search All Levels", Icon: themes.IconSearch, Keys: action.Keys("Ctrl+Alt+P"),
			Run: action.NoError(func() {
				e.Panels.Show(id)
				panel().field.Edit()
			}),
		},
		action.Action{
			ID: "project.find-tile", Title: "Find the Picked Tile in All Levels", Icon: themes.IconPicker,
			Run: func() error {
				cell, err := e.Doc().Stamp.FirstTile()
				if err != nil {
					return err
				}
				panel().find(search.Query{Text: search.TileText(e.Doc().Level(), cell), Topic: search.Tile})
				return nil
			},
			Enabled: func() bool { return len(e.Doc().Stamp.Tiles()) > 0 },
			Needs:   "Save the level, and pick a tile in the Tiles panel", Shown: e.UsesTiles,
		},
	).Needs(needsFile)
	e.Actions.Add("File/Project", hasFile,
		action.Action{ID: "project.rename-class", Title: "Rename a Class…", Run: action.NoError(func() { panel().renamer.pickClass() })},
		action.Action{ID: "project.rename-field", Title: "Rename a Field…", Run: action.NoError(func() { panel().renamer.pickField() })},
		action.Action{ID: "project.rename-file", Title: "Rename This File…", Run: action.NoError(func() {
			panel().renamer.askFile(document.PathOf(e.Doc().Source))
		})},
		action.Action{
			ID: "project.undo-rename", Title: "Undo the Last Rename or Replacement", Icon: themes.IconUndo,
			Enabled: func() bool { return hasFile() && panel().renamer.last != nil },
			Run:     action.NoError(func() { panel().renamer.undo() }),
			Needs:   "Nothing has been renamed across the project",
		},
	).Needs(needsFile)
}

func saveAll(e *app.Env) {
	if !slices.ContainsFunc(e.Work.Tabs(), e.Work.Modified) {
		e.Work.Log.Infof("Everything is saved already")
		return
	}
	e.Files.SaveEach(e.Work.Tabs(), func() { e.Work.Log.Infof("Saved all changes") })
}

// quickOpen offers the project's files in a list that narrows as the user types.
func (p *Panel) quickOpen() {
	p.project.outdate()
	p.project.ask(request{done: func() {
		var items []kit.Item
		list := p.project.listing
		for _, f := range list.Files {
			if f.Kind != contents.Project && !f.IsAutomapList() {
				items = append(items, kit.Item{
					Title: f.Path.Base(), Detail: subfolder(f.Path, list.Folder), Icon: kinds[f.Kind].icon, Run: func() { p.open(f) },
				})
			}
		}
		p.env.Kit.Pick("Open a file of "+list.Folder.Base(), items)
	}})
}
