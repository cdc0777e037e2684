package menus

import (
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/classedit"
)

// Classes adds the commands for entity classes to the Level menu.
func Classes(e *app.Env) {
	e.Actions.Add("Level", e.Work.HasDoc,
		action.Action{ID: "level.classes", Title: "Entity Classes…", Icon: themes.IconEdit, Run: action.NoError(func() { editClasses(e) })},
		action.Action{
			ID: "level.types", Title: "Enums and Records…", Run: action.NoError(func() { classedit.ShowTypes(e.Kit, e.Work) }),
		},
		action.Action{
			ID: "level.load-fgd", Title: "Load FGD File…", Icon: themes.IconImport, Run: func() error {
				return classedit.AskForFGD(e.Kit, e.Work, e.Doc())
			},
			Enabled: e.HasProject, Needs: needsFile, Shown: e.In3D,
		},
	)
}

// editClasses opens the class editor on the class of the selection, or else on the one chosen for placing.
func editClasses(e *app.Env) {
	d := e.Doc()
	name := entitytool.Class.Get(d.Controller)
	if ids := d.Selection.IDs(); len(ids) > 0 && d.Level().Entity(ids[0]) != nil {
		name = d.Level().Entity(ids[0]).Class
	}
	classedit.Show(e.Kit, e.Work, name)
}
