package terrainedit

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/internal/terrain/paint"
	"fio-editor/io/assets"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// MaterialsPanel describes the panel of the materials that are painted on terrain.
var MaterialsPanel = app.Panel{
	ID: string(groundtool.MaterialsPanel), Title: "Ground", Side: app.LowerRight, Enlarges: true, New: newMaterials,
	Serves: func(d *workspace.Doc) bool { return d.Layer() != nil && d.Layer().Kind == document.TerrainLayer },
}

// materials shows those of the active layer, and after them the built-in ones that it lacks.
type materials struct {
	env   *app.Env
	grid  *kit.Grid
	items []document.TerrainMaterial
	// own is how many of the items the layer has.
	own int
}

func newMaterials(e *app.Env) app.View {
	k, m := e.Kit, &materials{env: e}
	m.grid = k.Grid(fyne.NewSize(68, 76), func() int { return len(m.items) }, m.thumb)
	m.grid.OnClick = m.click
	m.grid.OnMenu = func(c kit.Click) {
		if c.Index >= 0 {
			k.Menu(c.At, m.menu(c.Index))
		}
	}
	bar := kit.Row(2,
		k.Button(kit.ButtonSpec{
			Look: kit.Raised, Text: "Material…", Tip: "Set the chosen material's size and tint, and a rule of height and slope for it",
			Run: func() { m.edit(groundtool.Material.Get(e.Doc().Controller)) },
		}),
		k.Button(kit.ButtonSpec{
			Look: kit.Raised, Text: "Colours…", Tip: "Edit the colour ramp of the ground that has no imagery",
			Run: func() { editRamp(e, m.layer().ID) },
		}),
		kit.Spacer(),
		k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a material from a picture of your own", Run: m.addPicture}),
	)
	e.Work.Listen(workspace.Tabs|workspace.Art|session.Objects|session.Selected|session.Tooling, func(session.Aspect) { m.update() })
	return &app.Content{Object: kit.Column(0, kit.Pad(4, 3, bar), kit.Grow(m.grid.Object())), OnShow: m.update}
}

// layer returns the active layer if it is terrain, and else nil.
func (m *materials) layer() *document.Layer {
	if d := m.env.Doc(); d != nil && d.Layer() != nil && d.Layer().Kind == document.TerrainLayer {
		return d.Layer()
	}
	return nil
}

func (m *materials) update() {
	l := m.layer()
	if l == nil && m.items == nil {
		return
	}
	m.items, m.own = nil, 0
	if l != nil {
		m.items, m.own = slices.Concat(l.Look.Materials, sculpt.UnusedMaterials(l)), len(l.Look.Materials)
	}
	m.grid.Update()
}

var missingPicture = asset.Placeholder(image.Pt(32, 32))

func (m *materials) thumb(i int) kit.Thumb {
	d, item := m.env.Doc(), m.items[i]
	thumb := kit.Thumb{Text: item.Name, Tip: item.Name + "\nBuilt in. The first stroke adds it to the layer"}
	if d == nil {
		return thumb
	}
	if i < m.own {
		thumb.Text, thumb.Tip = "• "+item.Name, item.Name+"\nThe layer has it. Double-click to edit it"
	}
	thumb.Selected = sculpt.FindMaterial(m.items, groundtool.Material.Get(d.Controller)) == i
	if picture, err := m.env.Work.MaterialImage(d, item.Image); err != nil {
		thumb.Picture, thumb.Tip = missingPicture, kit.Sentence(err.Error())
	} else {
		thumb.Picture = picture.RGBA
	}
	return thumb
}

func (m *materials) click(c kit.Click) {
	if c.Double {
		m.edit(m.items[c.Index])
		return
	}
	m.choose(m.items[c.Index])
}

// choose readies the Paint tool with a material.
func (m *materials) choose(item document.TerrainMaterial) {
	tools := m.env.Doc().Controller
	groundtool.Material.Set(tools, item)
	groundtool.ErasePaint.Set(tools, false)
	tools.Use(groundtool.Paint)
}

func (m *materials) edit(item document.TerrainMaterial) {
	m.env.Work.Log.Report(editMaterial(m.env, m.layer(), item))
}

func (m *materials) addPicture() {
	m.env.Kit.ChooseFile(kit.FileSpec{
		Title: "Picture for a ground material", Verb: "Add", Extensions: assets.ImageExtensions(),
		Chosen: func(file string) error { return m.add(paint.NewMaterial(document.PathOf(file))) },
	})
}

func (m *materials) add(item document.TerrainMaterial) error {
	err := m.env.Doc().Do("Add ground material", func(tx *undo.Tx) { item = sculpt.AddMaterial(tx, m.layer(), item) })
	if err == nil {
		m.choose(item)
	}
	return err
}

func (m *materials) menu(i int) []kit.Item {
	item, editor := m.items[i], lookEditor{m.env.Work, m.layer().ID}
	items := []kit.Item{{Title: "Edit Material and Rule…", Icon: themes.IconEdit, Run: func() { m.edit(item) }}}
	if i >= m.own {
		return items
	}
	swapWith := func(j int) func() {
		return func() {
			editor.do("Reorder ground materials", func(tx *undo.Tx) {
				sculpt.ChangeLook(tx, editor.layer, func(l *document.TerrainLook) { l.Materials[i], l.Materials[j] = l.Materials[j], l.Materials[i] })
			})
		}
	}
	const order = "The rule of a later material covers that of an earlier one"
	return append(items,
		kit.Item{Title: "Duplicate", Run: func() {
			item.Name += " copy"
			m.env.Work.Log.Report(m.add(item))
		}},
		kit.Item{Title: "Move Earlier", Tip: order, Disabled: i == 0, Run: swapWith(i - 1)},
		kit.Item{Title: "Move Later", Tip: order, Disabled: i == m.own-1, Run: swapWith(i + 1)},
		kit.Item{},
		kit.Item{Title: "Remove, with Its Paint", Icon: themes.IconDelete, Run: func() {
			editor.do("Remove ground material", func(tx *undo.Tx) { sculpt.RemoveMaterial(tx, editor.layer, item.Slot) })
		}})
}
