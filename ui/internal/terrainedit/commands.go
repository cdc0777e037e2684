package terrainedit

import (
	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
)

// Commands adds the Terrain submenu to the Level menu.
func Commands(e *app.Env) {
	shown := func() bool { return hasTerrain(e) }
	e.Actions.Add("Level/Terrain", e.Work.HasDoc,
		action.Action{
			ID: "terrain.add", Title: "Add Terrain Layer…", Icon: themes.IconTerrainLayer, Run: action.NoError(func() { AskForLayer(e) }),
		},
		action.Action{
			ID: "terrain.drop", Title: "Drop to Terrain", Icon: themes.IconDown, Keys: action.Keys("End"),
			Enabled: func() bool { return shown() && e.HasObjects() },
			Run:     action.NoError(func() { e.Work.Terrain.DropSelection(e.Doc()) }),
			Needs:   "Select objects in a level that has terrain",
		},
		action.Action{
			ID: ColorsAction, Title: "Edit Terrain's Colours…", Icon: themes.IconPalette,
			Enabled: func() bool { return len(e.Doc().TerrainLayers()) > 0 },
			Run:     action.NoError(func() { editRamp(e, layerInHand(e)) }), Needs: "Add a terrain layer first",
		},
		e.ViewToggle(action.Action{
			ID: "terrain.detail", Title: "Show Terrain's Levels of Detail", Enabled: shown,
			Needs: "Add a terrain layer first",
		}, &e.Views.TerrainDetail),
	).ShownIf(func() bool { return e.In3D() && !isQuakeMap(e) || shown() })
	shapeCommands(e)
}

// isQuakeMap reports whether the level in front was read from a format that has no terrain.
func isQuakeMap(e *app.Env) bool {
	return e.Work.HasDoc() && quakemap.IsMap(e.Doc().Level().Settings())
}

func hasTerrain(e *app.Env) bool {
	if e.Work.HasDoc() {
		for range e.Doc().Tables.TerrainLayers() {
			return true
		}
	}
	return false
}

// layerInHand returns the active layer if that is terrain, and otherwise the first terrain layer. There must be one.
func layerInHand(e *app.Env) document.ID {
	if l := e.Doc().Layer(); l != nil && l.Kind == document.TerrainLayer {
		return l.ID
	}
	return e.Doc().TerrainLayers()[0].ID
}

// AskForLayer asks for a new terrain layer in the level in front, and frames it.
func AskForLayer(e *app.Env) {
	add(e.Kit, e.Work, func(id document.ID, extent document.Box) {
		e.Doc().SetLayer(id)
		e.Views.Frame(extent)
	})
}
