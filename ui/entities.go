package ui

import (
	"strings"

	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/ui/internal/action"
)

func (s *shell) addEntityActions() {
	id := func(title string) string { return "edit." + strings.ToLower(strings.ReplaceAll(title, " ", "-")) }
	align := func(title string, upward bool, part float64) action.Action {
		return action.Action{ID: id(title), Title: title, Run: func() error {
			return command.Align(s.doc().Session, s.doc().Selection.IDs(), tool.AlignAxis(s.area.Camera(), upward), part)
		}}
	}
	distribute := func(title string, upward bool) action.Action {
		return action.Action{ID: id(title), Title: title, Run: func() error {
			return command.Distribute(s.doc().Session, s.doc().Selection.IDs(), tool.AlignAxis(s.area.Camera(), upward))
		}}
	}
	const menu = "Edit/Align and Distribute"
	s.actions.Add(menu, s.hasObjects, align("Align Left", false, 0), align("Align Centres", false, 0.5), align("Align Right", false, 1))
	s.actions.Add(menu, s.hasObjects, align("Align Top", true, 1), align("Align Middles", true, 0.5), align("Align Bottom", true, 0))
	s.actions.Add(menu, s.hasObjects, distribute("Distribute Across", false), distribute("Distribute Up and Down", true))
}
