package menus

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
)

// LinkedGroups adds the Linked Groups submenu to the Edit menu.
func LinkedGroups(e *app.Env) {
	const menu = "Edit/Linked Groups"
	e.Actions.Add(menu, e.HasObjects, action.Action{
		ID: "linked.duplicate", Title: "Duplicate Linked", Icon: themes.IconLink, Keys: action.Keys("Ctrl+Alt+D"),
		Run: func() error { return tool.DuplicateLinked(e.Doc().Controller) },
	}).Needs(needsObjects)
	isLinked := func(id document.ID) bool { return e.Doc().Linked.Around(id) != nil }
	e.Actions.Add(menu, func() bool { return e.HasObjects() && slices.ContainsFunc(e.Doc().Selection.IDs(), isLinked) },
		action.Action{ID: "linked.select", Title: "Select Linked Groups", Run: e.OnSelection(command.SelectLinked)},
		action.Action{
			ID: "linked.separate", Title: "Separate Linked Group", Icon: themes.IconUnlock, Run: e.OnSelection(command.SeparateLinked),
		},
	).Needs("Select a linked group")
}
