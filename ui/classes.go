package ui

import (
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/classedit"
)

func (s *shell) addClassActions() {
	s.actions.Add("Level", s.work.HasDoc,
		action.Action{ID: "level.classes", Title: "Entity Classes…", Icon: themes.IconEdit, Run: always(s.editClasses)},
		action.Action{ID: "level.load-fgd", Title: "Load FGD File…", Icon: themes.IconImport, Run: func() error {
			return classedit.AskForFGD(s.kit, s.work, s.doc())
		}},
	)
}

// editClasses opens the class editor on the class of the selection, or else on the one in hand.
func (s *shell) editClasses() {
	d := s.doc()
	name := entitytool.Class.Get(d.Controller)
	if ids := d.Selection.IDs(); len(ids) > 0 && d.Level().Entity(ids[0]) != nil {
		name = d.Level().Entity(ids[0]).Class
	}
	classedit.Show(s.kit, s.work, name)
}
