package menus

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/geom/solid"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// brushMenu holds the commands of the Brushes menu.
type brushMenu struct{ *app.Env }

// Brushes adds the commands of the Brushes menu.
func Brushes(e *app.Env) {
	m := brushMenu{e}
	several := func() bool { return m.Doc().Selection.BrushCount() > 1 }
	m.Actions.ShowMenuIf("Brushes", m.In3D)
	m.addShapeActions()
	m.Actions.Add("Brushes", m.HasBrushes,
		action.Action{
			ID: "brush.subtract", Title: "Subtract: Cut Out of Other Brushes", Icon: themes.IconSubtract, Keys: action.Keys("Ctrl+K"),
			Run: m.OnSelection(command.Subtract),
		},
		action.Action{
			ID: "brush.hollow", Title: "Hollow: Make a Room", Icon: themes.IconHollow, Keys: action.Keys("Ctrl+Shift+K"),
			Run: m.onSelectionWithGrid(command.Hollow),
		},
		action.Action{
			ID: "brush.merge", Title: "Convex Merge", Icon: themes.IconMerge, Keys: action.Keys("Ctrl+Shift+J"), Enabled: several,
			Run:   m.OnSelection(command.Merge),
			Needs: "Select two or more brushes",
		},
		action.Action{
			ID: "brush.intersect", Title: "Intersect", Icon: themes.IconIntersect, Keys: action.Keys("Ctrl+Alt+K"), Enabled: several,
			Run:   m.OnSelection(command.Intersect),
			Needs: "Select two or more brushes",
		},
		// Registered before the tools, so that V goes to and fro between Select and the vertices.
		action.Action{
			ID: "brush.vertices", Title: "Edit Their Vertices", Icon: themes.IconVertex, Keys: action.Keys("V"),
			Enabled: func() bool { return m.Doc().Selecting() && m.In3D() },
			Run:     action.NoError(func() { m.Doc().Use(brushtool.Vertices) }),
			Needs:   "Select brushes with the Select tool",
		},
		action.Action{
			ID: "brush.snap", Title: "Snap Vertices to Grid", Icon: themes.IconSnap, Keys: action.Keys("Ctrl+Alt+V"),
			Run: m.onSelectionWithGrid(command.SnapVertices),
		},
	).Needs(needsBrushes)
	addOwnActions(m.Actions, m.Work, brushtool.Clip)
	m.Actions.Add("Brushes", m.Work.HasDoc,
		action.Action{
			ID: "brush.touching", Title: "Select Touching", Keys: action.Keys("Ctrl+Shift+T"), Enabled: m.HasBrushes,
			Run: m.OnSelection(command.SelectTouching),
		},
		action.Action{
			ID: "brush.inside", Title: "Select Inside", Keys: action.Keys("Ctrl+Shift+E"), Enabled: m.HasBrushes,
			Run: m.OnSelection(command.SelectInside),
		},
		action.Action{
			ID: "brush.same-material", Title: "Select Same Material", Keys: action.Keys("Ctrl+Shift+M"),
			Run:     m.OnLevel(command.SelectSameMaterial),
			Enabled: func() bool { return m.Doc().Tables.Brushes.Len() > 0 }, Needs: "Draw a brush first",
		},
	).Needs(needsBrushes)
	m.Actions.Add("Brushes", m.Work.HasDoc,
		action.Action{
			ID: "edit.own", Title: "Make Brush Entity", Enabled: m.hasOnlyBrushes, Sub: m.solidClasses,
			Needs: "Select brushes or patches, and nothing else",
		},
		action.Action{
			ID: "brush.disown", Title: "Turn Entity Back into Brushes", Run: m.OnSelection(command.Ungroup),
			Enabled: func() bool {
				level := m.Doc().Level()
				return m.HasObjects() && !slices.ContainsFunc(m.Doc().Selection.IDs(), func(id document.ID) bool {
					return level.Entity(id) == nil || !level.HasChildren(id)
				})
			},
			Needs: "Select entities that are made of brushes",
		},
		action.Action{
			ID: "brush.from-tiles", Title: "Tiles to Brushes", Icon: themes.IconHeight, Enabled: m.canExtrude,
			Run: func() error {
				d := m.Doc()
				return command.TilesToBrushes(d.Session, d.LayerID(), d.Selection.Region(), d.Options().Material)
			},
			Needs: "Choose a painted layer on a square grid", Shown: m.UsesTiles,
		},
	)
	m.Actions.Add("Brushes", m.Work.HasDoc,
		m.OptionToggle(action.Action{ID: "brush.texture-lock", Title: "Texture Lock", Icon: themes.IconTextureLock},
			func(o *session.Options) *bool { return &o.TextureLock }),
		m.OptionToggle(action.Action{ID: "brush.uv-lock", Title: "UV Lock: Materials Follow Vertices", Icon: themes.IconLock},
			func(o *session.Options) *bool { return &o.UVLock }),
		action.Action{
			ID: "brush.copy-look", Title: "Copy First Face's Material to the Rest",
			Run: func() error {
				faces := m.Doc().Selection.Faces()
				return command.CopyMaterial(m.Doc().Session, faces[0], faces[1:]...)
			},
			Enabled: func() bool { return len(m.Doc().Selection.Faces()) > 1 },
			Needs:   "Select two or more faces: Shift-click one, and Ctrl+Shift-click the others",
		},
	)
}

func (m brushMenu) addShapeActions() {
	icons := []themes.Icon{
		themes.IconBrush, themes.IconWedge, themes.IconCylinder, themes.IconCone, themes.IconSphere, themes.IconStairs, themes.IconArch,
	}
	var shapes []action.Action
	for i, name := range brushtool.ShapeNames() {
		shapes = append(shapes, action.Action{
			ID: brushtool.ShapeActionID(name), Title: name, Icon: icons[i],
			Checked: func() bool { return brushtool.Draws(m.Doc().Controller, solid.Shape(i)) },
			Run:     action.NoError(func() { brushtool.ChooseShape(m.Doc().Controller, solid.Shape(i)) }),
		})
	}
	m.Actions.Add("Brushes/Draw", func() bool { return m.Work.HasDoc() && m.In3D() }, shapes...).Needs(app.Needs3D)
}

func (m brushMenu) canExtrude() bool {
	d := m.Doc()
	return m.In3D() && m.OnCells() && hasCells(d.Session, d.Layer()) && d.Layer().Grid.Kind == document.Orthogonal
}

// onSelectionWithGrid adapts a command of the selected objects that takes the step of the grid.
func (m brushMenu) onSelectionWithGrid(run func(*session.Session, []document.ID, float64) error) func() error {
	return func() error { return run(m.Doc().Session, m.Doc().Selection.IDs(), m.Doc().Options().Grid) }
}

func (m brushMenu) hasOnlyBrushes() bool {
	return m.HasObjects() && !slices.ContainsFunc(m.Doc().Selection.IDs(), func(id document.ID) bool {
		_, isPatch := m.Doc().Level().Object(id).(*document.Patch)
		return m.Doc().Level().Brush(id) == nil && !isPatch
	})
}

func (m brushMenu) solidClasses() (items []kit.Item) {
	for _, c := range m.Doc().Level().Classes() {
		if c.Solid && c.Name != "worldspawn" { // an FGD declares it, but it is the level itself
			items = append(items, kit.Item{Title: c.Name, Run: func() {
				m.Work.Log.Report(command.MakeBrushEntity(m.Doc().Session, m.Doc().Selection.IDs(), c.Name))
			}})
		}
	}
	return items
}
