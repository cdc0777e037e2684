package ui

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// doc returns the level in front; actions that call it are enabled only when there is one.
func (s *shell) doc() *workspace.Doc { return s.work.Doc() }

// on adapts a command of the level in front.
func (s *shell) on(run func(*session.Session) error) func() error {
	return func() error { return run(s.doc().Session) }
}

// onSelection adapts a command of the selected objects.
func (s *shell) onSelection(run func(*session.Session, []document.ID) error) func() error {
	return func() error { return run(s.doc().Session, s.doc().Selection.IDs()) }
}

// onSelectionWithGrid adapts a command of the selected objects that takes the step of the grid.
func (s *shell) onSelectionWithGrid(run func(*session.Session, []document.ID, float64) error) func() error {
	return func() error { return run(s.doc().Session, s.doc().Selection.IDs(), s.doc().Options().Grid) }
}

func (s *shell) hasObjects() bool { return s.work.HasDoc() && len(s.doc().Selection.IDs()) > 0 }

func (s *shell) addEditActions() {
	history := func() *undo.History { return s.doc().History }
	s.actions.Add("Edit", s.work.HasDoc,
		action.Action{
			ID: "edit.undo", Title: "Undo", Icon: themes.IconUndo, Keys: keys("Ctrl+Z"), Run: always(func() { history().Undo() }),
			Enabled: func() bool { return history().Position() > 0 },
			Retitle: func() string { return "Undo " + history().Name(history().Position()-1) },
		},
		action.Action{
			ID: "edit.redo", Title: "Redo", Icon: themes.IconRedo, Keys: keys("Ctrl+Shift+Z", "Ctrl+Y"),
			Run:     always(func() { history().Redo() }),
			Enabled: func() bool { return history().Position() < history().Len() },
			Retitle: func() string { return "Redo " + history().Name(history().Position()) },
		},
	)
	s.addClipboardActions()
	s.actions.Add("Edit", s.work.HasDoc,
		action.Action{ID: "edit.select-all", Title: "Select All", Keys: keys("Ctrl+A"), Run: s.on(command.SelectAll)},
		action.Action{
			ID: "edit.select-none", Title: "Select None", Keys: keys("Ctrl+Shift+A"), Run: always(func() { s.doc().Selection.Clear() }),
		},
		action.Action{ID: "edit.invert", Title: "Invert Selection", Keys: keys("Ctrl+I"), Run: s.on(command.InvertSelection)},
		action.Action{
			ID: "edit.select-behind", Title: "Select What Is Behind", Keys: keys("Shift+Tab"), Enabled: s.onObjects,
			Run: func() error {
				p, ok := s.doc().Pointer()
				if !ok {
					return errors.New("point at the objects in a view, and use this command by its key")
				}
				objecttool.SelectBehind(s.doc().Controller, p, 1)
				return nil
			},
		},
		action.Action{
			ID: "edit.escape", Title: "Back Out of Tool or Selection", Keys: keys("Esc"),
			Run: always(func() { tool.Escape(s.doc().Controller) }),
		},
	)
	s.actions.Add("Edit", s.work.HasDoc,
		action.Action{
			ID: "edit.rename", Title: "Rename", Icon: themes.IconEdit, Keys: keys("F2"), Run: always(func() { s.outliner.Rename() }),
			Enabled: func() bool { return s.hasObjects() || s.doc().Layer() != nil },
		},
		action.Action{
			ID: "edit.group", Title: "Group", Icon: themes.IconGroup, Keys: keys("Ctrl+G"), Enabled: s.hasObjects,
			Run: s.onSelection(command.Group),
		},
		action.Action{
			ID: "edit.ungroup", Title: "Ungroup", Keys: keys("Ctrl+Shift+G"), Run: s.onSelection(command.Ungroup),
			Enabled: func() bool { return slices.ContainsFunc(s.doc().Selection.IDs(), s.doc().Level().HasChildren) },
		},
		action.Action{
			ID: "edit.open-group", Title: "Open Group", Run: always(func() { s.doc().Scope.Open(s.doc().Selection.IDs()[0]) }),
			Enabled: func() bool {
				return len(s.doc().Selection.IDs()) == 1 && s.doc().Level().HasChildren(s.doc().Selection.IDs()[0])
			},
		},
		action.Action{
			ID: "edit.close-group", Title: "Close Group",
			Enabled: func() bool { return s.doc().Scope.Group() != nil },
			Run:     always(func() { s.doc().Scope.Close() }),
		},
		action.Action{ID: "edit.move-to-layer", Title: "Move to Layer", Enabled: s.hasObjects, Sub: s.objectLayers},
	)
	setAndDeselect := func(set func(*session.Session, []document.ID, bool) error) func() error {
		return func() error {
			err := set(s.doc().Session, s.doc().Selection.IDs(), true)
			s.doc().Selection.Set()
			return err
		}
	}
	s.actions.Add("Edit", s.work.HasDoc,
		action.Action{
			ID: "edit.hide", Title: "Hide", Icon: themes.IconEyeOff, Keys: keys("Ctrl+H"), Enabled: s.hasObjects,
			Run: setAndDeselect(command.SetHidden),
		},
		action.Action{
			ID: "edit.isolate", Title: "Isolate", Icon: themes.IconIsolate, Keys: keys("Ctrl+Shift+I"),
			Run:     func() error { return s.doc().Scope.ToggleIsolation() },
			Enabled: func() bool { return s.hasObjects() || s.doc().Scope.Isolating() },
			Checked: func() bool { return s.doc().Scope.Isolating() },
		},
		action.Action{
			ID: "edit.lock", Title: "Lock", Icon: themes.IconLock, Keys: keys("Ctrl+L"), Enabled: s.hasObjects,
			Run: setAndDeselect(command.SetLocked),
		},
		action.Action{
			ID: "edit.show-all", Title: "Show All Objects", Icon: themes.IconEye, Keys: keys("Ctrl+Shift+H"), Run: s.on(command.ShowAll),
		},
		action.Action{
			ID: "edit.unlock-all", Title: "Unlock All Objects", Icon: themes.IconUnlock, Keys: keys("Ctrl+Shift+L"),
			Run: s.on(command.UnlockAll),
		},
	)
	s.addTransformActions()
	nudge := func(name string, key action.Key, direction document.Vec3) action.Action {
		return action.Action{
			ID: "edit.nudge-" + string(key), Title: name, Keys: keys(key),
			Run: func() error { return tool.Nudge(s.doc().Controller, s.area.Camera(), direction) },
		}
	}
	s.actions.Add("Edit/Nudge", func() bool { return s.work.HasDoc() && (s.doc().Selection.Any() || len(s.doc().Selection.Faces()) > 0) },
		nudge("Nudge Left", "Left", document.Vec3{-1, 0, 0}), nudge("Nudge Right", "Right", document.Vec3{1, 0, 0}),
		nudge("Nudge Up or Away", "Up", document.Vec3{0, 1, 0}), nudge("Nudge Down or Nearer", "Down", document.Vec3{0, -1, 0}),
		nudge("Lift", "PageUp", document.Vec3{0, 0, 1}), nudge("Sink", "PageDown", document.Vec3{0, 0, -1}),
	)
}

func (s *shell) addClipboardActions() {
	selected := func() bool { return s.doc().Selection.Any() }
	copied := func() bool { return s.work.Clip != nil }
	copyIt := func() error {
		clip, err := command.CopySelection(s.doc().Session)
		if err == nil {
			s.work.Clip = clip
		}
		return err
	}
	s.actions.Add("Edit", s.work.HasDoc,
		action.Action{ID: "edit.cut", Title: "Cut", Keys: keys("Ctrl+X"), Enabled: selected, Run: func() error {
			if err := copyIt(); err != nil {
				return err
			}
			return command.DeleteSelection(s.doc().Session, "Cut")
		}},
		action.Action{ID: "edit.copy", Title: "Copy", Keys: keys("Ctrl+C"), Enabled: selected, Run: copyIt},
		action.Action{
			ID: "edit.paste", Title: "Paste", Keys: keys("Ctrl+V"), Enabled: copied,
			Run: func() error { return tool.Paste(s.doc().Controller, s.work.Clip, false) },
		},
		action.Action{
			ID: "edit.paste-in-place", Title: "Paste in Place", Keys: keys("Ctrl+Shift+V"), Enabled: copied,
			Run: func() error { return tool.Paste(s.doc().Controller, s.work.Clip, true) },
		},
		action.Action{
			ID: "edit.duplicate", Title: "Duplicate", Icon: themes.IconDuplicate, Keys: keys("Ctrl+D"), Enabled: s.hasObjects,
			Run: func() error { return tool.Duplicate(s.doc().Controller) },
		},
		action.Action{
			ID: "edit.delete", Title: "Delete", Icon: themes.IconDelete, Keys: keys("Delete", "Backspace"), Enabled: selected,
			Run: func() error { return tool.Delete(s.doc().Controller) },
		},
	)
}

func (s *shell) hasOnlyBrushes() bool {
	return s.hasObjects() && !slices.ContainsFunc(s.doc().Selection.IDs(), func(id document.ID) bool {
		return s.doc().Level().Brush(id) == nil
	})
}

func (s *shell) solidClasses() (items []kit.Item) {
	for _, c := range s.doc().Level().Classes() {
		if c.Solid && c.Name != "worldspawn" { // an FGD declares it, but it is the level itself
			items = append(items, kit.Item{Title: c.Name, Run: func() {
				s.work.Log.Report(command.MakeBrushEntity(s.doc().Session, s.doc().Selection.IDs(), c.Name))
			}})
		}
	}
	return items
}

func (s *shell) objectLayers() (items []kit.Item) {
	d := s.doc()
	for _, l := range slices.Backward(d.Level().Layers()) {
		if l.Kind != document.ObjectLayer {
			continue
		}
		items = append(items, kit.Item{Title: l.Name, Icon: themes.IconObjectLayer, Run: func() {
			s.work.Log.Report(command.MoveToLayer(d.Session, d.Selection.IDs(), l.ID))
		}})
	}
	return items
}
