package menus

import (
	"fio-editor/document"
	"fio-editor/internal/editing/automap"
	"fio-editor/internal/project/rulesfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/undo"
)

// Automapping adds the commands of Tiled's automapping to the Tiles menu.
func Automapping(e *app.Env) {
	rules := e.Work.Reloader.Automapping
	rules.WhileDrawing = func() bool { return e.Prefs.AutomapWhileDrawing }
	hasCells := func() bool { return e.Work.HasDoc() && e.Doc().HasCells() }
	hasRules := func() bool {
		if !e.HasFile() {
			return false
		}
		file, _ := rulesfile.Locate(e.Doc().Source)
		return file != ""
	}
	e.Actions.Add("Tiles/Automapping", hasCells,
		action.Action{
			ID: "automap.run", Title: "AutoMap", Icon: themes.IconRules, Keys: action.Keys("Ctrl+M"),
			Run:     func() error { return rules.Run(e.Doc()) },
			Enabled: hasRules, Needs: "Save the level beside a rules.txt that lists its automapping rules",
		},
		e.ViewToggle(action.Action{ID: "automap.while-drawing", Title: "AutoMap While Drawing"}, &e.Prefs.AutomapWhileDrawing),
		action.Action{ID: "automap.add-tiles", Title: "Add Automapping Rules Tileset", Icon: themes.IconTileset, Run: func() error {
			var key document.SheetKey
			err := e.Doc().Do("Add the automapping rules tileset", func(tx *undo.Tx) { key = automap.AddMatchTiles(tx) })
			if err == nil {
				tilesMenu{e}.showSheet(key)
			}
			return err
		}},
	).Needs(needsCellLayer)
}
