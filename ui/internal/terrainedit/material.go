package terrainedit

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/io/assets"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// materialDialog edits the picture and the rule of the material in one slot.
type materialDialog struct {
	lookEditor
	env  *app.Env
	slot int
	form *kit.Form
	// shown is what the rows were made for.
	shown *materialRows
}

type materialRows struct{ exists, ruled bool }

// editMaterial opens the dialog of a material, which it first adds to the layer if need be.
func editMaterial(env *app.Env, layer *document.Layer, m document.TerrainMaterial) error {
	err := env.Doc().Do("Add ground material", func(tx *undo.Tx) { m = sculpt.UseMaterial(tx, layer, m) })
	if err != nil {
		return err
	}
	d := &materialDialog{lookEditor: lookEditor{env.Work, layer.ID}, env: env, slot: m.Slot, form: env.Kit.Form()}
	d.openBeside(env.Kit, "Ground material", d.form, d.update, env.UndoShortcuts)
	return nil
}

func (d *materialDialog) in(look *document.TerrainLook) *document.TerrainMaterial {
	if i := slices.IndexFunc(look.Materials, func(m document.TerrainMaterial) bool { return m.Slot == d.slot }); i >= 0 {
		return &look.Materials[i]
	}
	return nil
}

func bindMaterial[T any](d *materialDialog, property string, at func(*document.TerrainMaterial) *T) kit.Binding[T] {
	return bindLook(d.lookEditor, "material's "+property, d.slot, func(look *document.TerrainLook) *T {
		if m := d.in(look); m != nil {
			return at(m)
		}
		return nil
	})
}

func (d *materialDialog) update() {
	var rows materialRows
	if m := d.in(&d.now().Look); m != nil {
		rows = materialRows{true, m.Rule.On}
		groundtool.Material.Set(d.env.Doc().Controller, *m) // it stays the chosen one with another picture
	}
	if d.shown == nil || *d.shown != rows {
		d.shown = &rows
		d.form.Clear()
		d.addRows()
	}
	d.form.Update()
}

func (d *materialDialog) addRows() {
	type material = *document.TerrainMaterial
	f := d.form
	if !d.shown.exists {
		f.Note("The layer no longer has this material.")
		return
	}
	f.Text("Name", bindMaterial(d, "name", func(m material) *string { return &m.Name }))
	picture := bindMaterial(d, "picture", func(m material) *document.Path { return &m.Image })
	pathOf := func(file string) document.Path {
		if file == "" {
			return ""
		}
		return document.PathOf(file)
	}
	f.File("Picture", kit.Convert(picture, document.Path.File, pathOf), assets.ImageExtensions()).Help("It should tile without a seam")
	f.Number("Size", bindMaterial(d, "size", func(m material) *float64 { return &m.Size }), kit.Range{Min: 0.01, Max: 1e5}).
		Help("The metres after which the picture repeats")
	f.Color("Tint", bindMaterial(d, "tint", func(m material) *document.Color { return &m.Tint }), "None")

	f.Heading("Rule")
	f.Check("Cover by rule", bindMaterial(d, "rule", func(m material) *bool { return &m.Rule.On })).
		Help("Covers all ground of some heights and slopes. What you paint lies over it")
	if !d.shown.ruled {
		return
	}
	number := func(property string, at func(*document.TerrainRule) *float64) kit.Binding[float64] {
		return bindMaterial(d, property, func(m material) *float64 { return at(&m.Rule) })
	}
	type rule = *document.TerrainRule
	f.Numbers("Slopes", "From To", kit.Range{Max: 90},
		number("least slope", func(r rule) *float64 { return &r.Slopes[0] }),
		number("greatest slope", func(r rule) *float64 { return &r.Slopes[1] })).Help("In degrees: 0 is level and 90 upright")
	f.Number("  Blend", number("slope blend", func(r rule) *float64 { return &r.SlopeBlend }), kit.Range{Max: 90}).
		Help("The degrees over which it fades at each end")
	f.Numbers("Heights", "From To", kit.Range{Min: -1e5, Max: 1e5, Step: 10},
		number("least height", func(r rule) *float64 { return &r.Heights[0] }),
		number("greatest height", func(r rule) *float64 { return &r.Heights[1] })).Help("In metres, as the datum is")
	f.Number("  Blend", number("height blend", func(r rule) *float64 { return &r.HeightBlend }), kit.Range{Max: 1e5, Step: 10}).
		Help("The metres over which it fades at each end")
	if heights, ok := d.loadedHeights(); ok {
		f.Note("The ground here lies between " + kit.FormatNumber(heights[0]) + " and " + kit.FormatNumber(heights[1]) + " m.")
	}
}
