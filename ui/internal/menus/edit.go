package menus

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/outliner"
	"fio-editor/ui/internal/workspace"
)

// editMenu holds the commands of the Edit menu.
type editMenu struct{ *app.Env }

// Edit adds the commands at the top of the Edit menu.
func Edit(e *app.Env) {
	m := editMenu{e}
	history := func() workspace.Steps { return m.Doc().Steps() }
	m.Actions.Add("Edit", m.Work.HasDoc,
		action.Action{
			ID: "edit.undo", Title: "Undo", Icon: themes.IconUndo, Keys: action.Keys("Ctrl+Z"),
			Run:     action.NoError(func() { history().Undo() }),
			Enabled: func() bool { return history().Position() > 0 },
			Retitle: func() string { return "Undo " + history().Name(history().Position()-1) },
			Needs:   "There is no edit to undo",
		},
		action.Action{
			ID: "edit.redo", Title: "Redo", Icon: themes.IconRedo, Keys: action.Keys("Ctrl+Shift+Z", "Ctrl+Y"),
			Run:     action.NoError(func() { history().Redo() }),
			Enabled: func() bool { return history().Position() < history().Len() },
			Retitle: func() string { return "Redo " + history().Name(history().Position()) },
			Needs:   "Undo an edit first",
		},
	)
	m.addRepeatActions()
	m.addClipboardActions()
	m.Actions.Add("Edit", m.Work.HasDoc,
		action.Action{ID: "edit.select-all", Title: "Select All", Keys: action.Keys("Ctrl+A"), Run: m.OnLevel(command.SelectAll)},
		action.Action{
			ID: "edit.select-none", Title: "Select None", Keys: action.Keys("Ctrl+Shift+A"),
			Run: action.NoError(func() { m.Doc().Selection.Clear() }),
		},
		action.Action{ID: "edit.invert", Title: "Invert Selection", Keys: action.Keys("Ctrl+I"), Run: m.OnLevel(command.InvertSelection)},
		action.Action{
			ID: "edit.select-behind", Title: "Select What Is Behind", Keys: action.Keys("Shift+Tab"),
			Enabled: func() bool {
				_, over := m.Doc().Pointer()
				return over && !m.OnCells()
			},
			Needs: "Point at objects in a view, and press {edit.select-behind}",
			Run: action.NoError(func() {
				p, _ := m.Doc().Pointer()
				objecttool.SelectBehind(m.Doc().Controller, p, 1)
			}),
		},
		action.Action{
			ID: "edit.escape", Title: "Back Out of Tool or Selection", Keys: action.Keys("Esc"),
			Run: action.NoError(func() { tool.Escape(m.Doc().Controller) }),
		},
	)
	m.Actions.Add("Edit", m.Work.HasDoc,
		action.Action{
			ID: "edit.rename", Title: "Rename", Icon: themes.IconEdit, Keys: action.Keys("F2"),
			Run:     action.NoError(func() { app.FindPanel[*outliner.Panel](m.Env).Rename() }),
			Enabled: func() bool { return m.HasObjects() || m.Doc().Layer() != nil },
			Needs:   "Select an object or a layer",
		},
		action.Action{
			ID: "edit.group", Title: "Group", Icon: themes.IconGroup, Keys: action.Keys("Ctrl+G"), Enabled: m.HasObjects,
			Run: m.OnSelection(command.Group),
		},
		action.Action{
			ID: "edit.ungroup", Title: "Ungroup", Keys: action.Keys("Ctrl+Shift+G"), Run: m.OnSelection(command.Ungroup),
			Enabled: func() bool { return slices.ContainsFunc(m.Doc().Selection.IDs(), m.Doc().Level().HasChildren) },
			Needs:   "Select a group",
		},
		action.Action{
			ID: "edit.open-group", Title: "Open Group", Run: action.NoError(func() { m.Doc().Scope.Open(m.Doc().Selection.IDs()[0]) }),
			Enabled: func() bool {
				return len(m.Doc().Selection.IDs()) == 1 && m.Doc().Level().HasChildren(m.Doc().Selection.IDs()[0])
			},
			Needs: "Select one group",
		},
		action.Action{
			ID: "edit.close-group", Title: "Close Group",
			Enabled: func() bool { return m.Doc().Scope.Group() != nil },
			Run:     action.NoError(func() { m.Doc().Scope.Close() }),
			Needs:   "Open a group first",
		},
		action.Action{ID: "edit.move-to-layer", Title: "Move to Layer", Enabled: m.HasObjects, Sub: m.objectLayers},
	).Needs(needsObjects)
	setAndDeselect := func(set func(*session.Session, []document.ID, bool) error) func() error {
		return func() error {
			err := set(m.Doc().Session, m.Doc().Selection.IDs(), true)
			m.Doc().Selection.Set()
			return err
		}
	}
	m.Actions.Add("Edit", m.Work.HasDoc,
		action.Action{
			ID: "edit.hide", Title: "Hide", Icon: themes.IconEyeOff, Keys: action.Keys("Ctrl+H"), Enabled: m.HasObjects,
			Run: setAndDeselect(command.SetHidden),
		},
		action.Action{
			ID: "edit.isolate", Title: "Isolate", Icon: themes.IconIsolate, Keys: action.Keys("Ctrl+Shift+I"),
			Run:     func() error { return m.Doc().Scope.ToggleIsolation() },
			Enabled: func() bool { return m.HasObjects() || m.Doc().Scope.Isolating() },
			Checked: func() bool { return m.Doc().Scope.Isolating() },
		},
		action.Action{
			ID: "edit.lock", Title: "Lock", Icon: themes.IconLock, Keys: action.Keys("Ctrl+L"), Enabled: m.HasObjects,
			Run: setAndDeselect(command.SetLocked),
		},
		action.Action{
			ID: "edit.show-all", Title: "Show All Objects", Icon: themes.IconEye, Keys: action.Keys("Ctrl+Shift+H"),
			Run: m.OnLevel(command.ShowAll),
		},
		action.Action{
			ID: "edit.unlock-all", Title: "Unlock All Objects", Icon: themes.IconUnlock, Keys: action.Keys("Ctrl+Shift+L"),
			Run: m.OnLevel(command.UnlockAll),
		},
	).Needs(needsObjects)
}

func (m editMenu) addClipboardActions() {
	selected := func() bool { return m.Doc().Selection.Any() }
	board := &systemClipboard{env: m.Env}
	m.Actions.Add("Edit", m.Work.HasDoc,
		action.Action{ID: "edit.cut", Title: "Cut", Keys: action.Keys("Ctrl+X"), Enabled: selected, Run: func() error {
			if err := board.copySelection(); err != nil {
				return err
			}
			return command.DeleteSelection(m.Doc().Session, "Cut")
		}},
		action.Action{ID: "edit.copy", Title: "Copy", Keys: action.Keys("Ctrl+C"), Enabled: selected, Run: board.copySelection},
		action.Action{ID: "edit.paste", Title: "Paste", Keys: action.Keys("Ctrl+V"), Run: action.NoError(func() { board.paste(false) })},
		action.Action{
			ID: "edit.paste-in-place", Title: "Paste in Place", Keys: action.Keys("Ctrl+Shift+V"),
			Run: action.NoError(func() { board.paste(true) }),
		},
		action.Action{
			ID: "edit.duplicate", Title: "Duplicate", Icon: themes.IconDuplicate, Keys: action.Keys("Ctrl+D"), Enabled: m.HasObjects,
			Run:   func() error { return tool.Duplicate(m.Doc().Controller) },
			Needs: needsObjects,
		},
		action.Action{
			ID: "edit.delete", Title: "Delete", Icon: themes.IconDelete, Keys: action.Keys("Delete", "Backspace"), Enabled: selected,
			Run: func() error { return tool.Delete(m.Doc().Controller) },
		},
	).Needs("Select something first")
}

func (m editMenu) objectLayers() (items []kit.Item) {
	d := m.Doc()
	for _, l := range slices.Backward(d.Level().Layers()) {
		if l.Kind != document.ObjectLayer {
			continue
		}
		items = append(items, kit.Item{Title: l.Name, Icon: themes.IconObjectLayer, Run: func() {
			m.Work.Log.Report(command.MoveToLayer(d.Session, d.Selection.IDs(), l.ID))
		}})
	}
	return items
}
