package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

type wire = *document.Wire

func wirePart[T comparable](g *page, i int, name string, at func(wire) *T) kit.Binding[T] {
	return entry(g, fmt.Sprintf("%s of wire %d", name, i+1), func(e entity) *[]document.Wire { return &e.Wires }, i, at)
}

// port returns the control for an output or input: a choice among those of the
// class, or free text where the class is unknown.
func (g *page) port(value kit.Binding[string], offered []string) fyne.CanvasObject {
	if len(offered) == 0 {
		return g.Kit.Field(value)
	}
	return oneOf(g.Kit, value, offered, nil)
}

func wires(g *page) {
	source := g.level().Entity(g.ids[0])
	if edit.UsesTargets(g.level(), source) && len(source.Wires) == 0 {
		targets(g, source)
		return
	}
	var end int // the row at which another wire would start
	section := g.Section("wires", "Wires", kit.ButtonSpec{
		Icon: themes.IconAdd, Tip: "Add a wire: when this fires an output, another entity gets an input",
		Run: func() {
			g.Reveal(end - 1)
			g.work.Log.Report(g.doc.Do("Add wire", func(tx *undo.Tx) { edit.Connect(tx, source.ID, document.ID{}) }))
		},
	})
	if count := len(source.Wires); count > 0 {
		section.Detail = func() string { return fmt.Sprint(count) }
	}
	section.Pin()
	for i, w := range source.Wires {
		if g.doc.Active() == entitytool.Wire { // the last one has just been drawn
			g.Reveal(g.Rows() - 1)
		}
		target := property(g, fmt.Sprint("target of wire ", i+1), func(e entity) (id document.ID) {
			if i < len(e.Wires) {
				id = e.Wires[i].Target
			}
			return id
		}, func(e entity, to document.ID) {
			if i < len(e.Wires) {
				e.Wires = slices.Clone(e.Wires)
				e.Wires[i] = retargeted(g, e.Wires[i], to)
			}
		})
		remove := g.Kit.Button(kit.ButtonSpec{Icon: themes.IconClose, Tip: "Remove this wire", Run: func() {
			each(g, "Remove wire", func(e entity) { e.Wires = slices.Delete(slices.Clone(e.Wires), i, i+1) })
		}})
		g.Row("When", kit.Row(0,
			kit.Grow(g.port(wirePart(g, i, "output", func(w wire) *string { return &w.Output }), edit.Outputs(g.level(), source))), remove))
		g.Row("   Target", g.editor().Reference(target))
		if w.TargetName != "" {
			g.Text("   By name", wirePart(g, i, "target name", func(w wire) *string { return &w.TargetName })).
				Help("Without a target, every entity of this name")
		}
		g.Row("   Input", g.port(wirePart(g, i, "input", func(w wire) *string { return &w.Input }), inputsOf(g, w.Target)))
		g.Text("   Value", wirePart(g, i, "parameter", func(w wire) *string { return &w.Parameter })).
			Help("The parameter that is passed to the input")
		g.Row("   Delay", kit.Row(6,
			kit.Grow(g.Kit.Number(wirePart(g, i, "delay", func(w wire) *float64 { return &w.Delay }), kit.Range{Max: 86400, Step: 0.1})),
			g.Kit.Check("Once", wirePart(g, i, "once", func(w wire) *bool { return &w.Once })),
		)).Help("In seconds")
	}
	end = g.Rows()
}

// targetedBy lists the wires and references that lead to the page's entity.
func targetedBy(g *page) {
	if len(g.incoming) == 0 {
		return
	}
	g.Heading("Targeted by")
	for _, link := range g.incoming[:min(len(g.incoming), 32)] {
		source := g.level().Entity(link.From)
		g.Add(kit.Row(0, kit.Grow(g.Kit.Button(kit.ButtonSpec{
			Icon: themes.IconWire, Text: session.Title(source) + ": " + link.How, Tip: "Select it", Look: kit.Raised,
			Run: func() { g.doc.Selection.Set(link.From) },
		}))))
	}
	if more := len(g.incoming) - 32; more > 0 {
		g.Note(fmt.Sprintf("And %d more.", more))
	}
}
