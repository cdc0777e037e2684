package browser

import (
	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// withRuleBar puts a bar over the Tiles panel that leads from a value layer to its rules, and from a rule layer to its values.
func withRuleBar(e *app.Env, panel fyne.CanvasObject) fyne.CanvasObject {
	button := func(id, text string) *kit.Button {
		spec := e.Actions.Button(id)
		spec.Text, spec.Look = text, kit.Raised
		return e.Kit.Button(spec)
	}
	source := func() *document.Layer {
		if d := e.Doc(); d != nil && rules.Follows(d.Layer()) {
			return d.Level().Layer(d.Layer().Rules.Source)
		}
		return nil
	}
	paint := e.Kit.Button(kit.ButtonSpec{Icon: themes.IconValueLayer, Text: "Paint Values", Look: kit.Raised, Run: func() {
		e.Doc().SetLayer(source().ID)
	}})
	line := func(text string) fyne.CanvasObject {
		return kit.Sized(1, 15, kit.Text(text, kit.Style{Color: kit.Muted, Size: 11}))
	}
	note := kit.Column(0, line("Rules draw this layer from its values."), line("Tiles that you paint here are pinned."))
	onRuled := kit.Pad(4, 4, kit.Column(3, note, kit.Row(2, kit.Grow(paint), button("rules.pin", ""), button("rules.edit", ""))))
	add, open := kit.Pad(4, 4, button("rules.add", "Paint by Rules…")), kit.Pad(4, 4, button("rules.edit", "Edit Rules"))
	whole := kit.Column(0, onRuled, kit.Grow(panel), add, open)
	e.Work.Listen(session.Resources|session.Tooling|session.Selected, func(session.Aspect) {
		d := e.Doc()
		if d == nil {
			return
		}
		onValues := d.Layer() != nil && d.Layer().Kind == document.ValueLayer
		followed := onValues && len(rulecmd.Followers(d.Level(), d.LayerID())) > 0
		kit.Show(onRuled, source() != nil)
		unpainted := d.Flat() && len(rules.Layers(d.Level())) == 0 && !edit.HasTiles(d.Level())
		kit.Show(add, onValues && !followed || unpainted)
		kit.Show(open, followed)
		kit.Relayout(whole)
		onRuled.Refresh()
		open.Refresh()
	})
	return whole
}
