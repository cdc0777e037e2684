package menus

import (
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/patchtool"
	"fio-editor/internal/geom/patch"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
)

const (
	patchesMenu  = "Brushes/Patches"
	needsPatches = "Select a patch"
)

// patchMenu holds the commands of the Patches submenu.
type patchMenu struct{ *app.Env }

// Patches adds the Patches submenu to the Brushes menu.
func Patches(e *app.Env) {
	m := patchMenu{e}
	var shapes []action.Action
	for i, name := range patchtool.ShapeNames() {
		shapes = append(shapes, action.Action{
			ID: "patch.draw-" + strings.ToLower(strings.ReplaceAll(name, " ", "-")), Title: "Draw " + name + " Patch",
			Run: action.NoError(func() {
				patchtool.Shape.Set(m.Doc().Controller, patch.Shape(i))
				m.Doc().Use(patchtool.Draw)
			}),
		})
	}
	m.Actions.Add(patchesMenu, func() bool { return m.Work.HasDoc() && m.In3D() }, shapes...).Needs(app.Needs3D)
	m.Actions.Add(patchesMenu, m.hasPatches,
		action.Action{
			ID: "patch.points", Title: "Edit Control Points", Icon: themes.IconVertex, Keys: action.Keys("V"),
			Enabled: func() bool { return m.Doc().Selecting() && m.In3D() }, Needs: "Select patches with the Select tool",
			Run: action.NoError(func() { m.Doc().Use(brushtool.Vertices) }),
		},
		m.selectLines("patch.select-rows", "Select Whole Row", patch.Rows),
		m.selectLines("patch.select-columns", "Select Whole Column", patch.Columns),
		action.Action{
			ID: "patch.snap", Title: "Snap Control Points to Grid", Icon: themes.IconSnap, Keys: action.Keys("Ctrl+Alt+V"),
			Run: func() error {
				return command.SnapPatchPoints(m.Doc().Session, m.Doc().Selection.IDs(), m.Doc().Options().Grid)
			},
		},
	).Needs(needsPatches)
	m.Actions.Add(patchesMenu, m.hasPatches,
		action.Action{ID: "patch.add-rows", Title: "Add Two Rows", Run: m.onLines(command.AddPatchLines, patch.Rows)},
		action.Action{ID: "patch.add-columns", Title: "Add Two Columns", Run: m.onLines(command.AddPatchLines, patch.Columns)},
		action.Action{ID: "patch.remove-rows", Title: "Remove Two Rows", Run: m.onLines(command.RemovePatchLines, patch.Rows)},
		action.Action{ID: "patch.remove-columns", Title: "Remove Two Columns", Run: m.onLines(command.RemovePatchLines, patch.Columns)},
	).Needs(needsPatches)
	m.Actions.Add(patchesMenu, m.hasPatches,
		action.Action{ID: "patch.flip", Title: "Flip Facing", Run: m.OnSelection(command.FlipPatches)},
		action.Action{ID: "patch.cap", Title: "Cap the Ends", Keys: action.Keys("Shift+C"), Run: m.capping(false)},
		action.Action{ID: "patch.cap-inverted", Title: "Cap the Corners Outside", Run: m.capping(true)},
	).Needs(needsPatches)
	m.Actions.Add(patchesMenu, m.hasPatches,
		action.Action{ID: "patch.natural", Title: "Natural Material", Run: m.OnSelection(command.NaturalMaterial)},
		action.Action{ID: "patch.fit", Title: "Fit Material", Run: m.OnSelection(command.FitPatchMaterial)},
		action.Action{ID: "patch.project", Title: "Project Material", Run: m.OnSelection(command.ProjectPatchMaterial)},
	).Needs(needsPatches)
}

func (m patchMenu) hasPatches() bool {
	return m.Work.HasDoc() && len(m.Doc().Selection.Extent().Patches) > 0
}

func (m patchMenu) selectLines(id, title string, l patch.Lines) action.Action {
	return action.Action{
		ID: id, Title: title, Needs: "Select a control point",
		Enabled: func() bool { return len(brushtool.PickedControlPoints(m.Doc().Controller)) > 0 },
		Run:     action.NoError(func() { brushtool.PickPatchLines(m.Doc().Controller, l) }),
	}
}

// onLines adapts a command that changes rows or columns, at the selected control points if there are any.
func (m patchMenu) onLines(run func(*session.Session, []document.ID, patch.Lines, []document.Vec3) error, l patch.Lines) func() error {
	return func() error {
		d := m.Doc()
		return run(d.Session, d.Selection.IDs(), l, brushtool.PickedControlPoints(d.Controller))
	}
}

func (m patchMenu) capping(inverted bool) func() error {
	return func() error { return command.CapPatches(m.Doc().Session, m.Doc().Selection.IDs(), inverted) }
}
