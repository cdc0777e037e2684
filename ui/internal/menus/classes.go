package menus

import (
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/classedit"
	"fio-editor/ui/internal/projectedit"
)

// GameScripts starts the Scripts menu with the command that gives a class a script.
func GameScripts(e *app.Env) {
	e.Actions.Add("Scripts", e.Work.HasDoc, action.Action{
		ID: "level.new-script", Title: "New Game Script…", Icon: themes.IconScript,
		Run: action.NoError(func() { classedit.NewScript(e, classInHand(e)) }),
	})
}

// Classes adds the commands for entity classes to the Level menu.
func Classes(e *app.Env) {
	e.Actions.Add("Level", e.Work.HasDoc,
		action.Action{ID: "level.classes", Title: "Entity Classes…", Icon: themes.IconEdit, Run: action.NoError(func() { editClasses(e) })},
		action.Action{
			ID: "level.types", Title: "Enums and Records…", Run: action.NoError(func() { classedit.ShowTypes(e) }),
		},
		action.Action{
			ID: "level.load-fgd", Title: "Load FGD File…", Icon: themes.IconImport, Run: func() error {
				return classedit.AskForFGD(e.Kit, e.Work, e.Doc())
			},
			Enabled: e.HasProject, Needs: needsFile, Shown: e.In3D,
		},
		action.Action{
			ID: "level.game", Title: "Game Folder and Mods…", Run: func() error { return projectedit.ShowGame(e) },
			Enabled: e.HasProject, Needs: needsFile, Shown: e.In3D,
		},
	)
}

func editClasses(e *app.Env) { classedit.Show(e, classInHand(e)) }

// classInHand names the class of the selection, or else the one chosen for placing.
func classInHand(e *app.Env) string {
	d := e.Doc()
	name := entitytool.Class.Get(d.Controller)
	if ids := d.Selection.IDs(); len(ids) > 0 && d.Level().Entity(ids[0]) != nil {
		name = d.Level().Entity(ids[0]).Class
	}
	return name
}
