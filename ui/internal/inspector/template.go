package inspector

import (
	"fmt"
	"strings"

	"fio-editor/internal/editing/template"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func showsInstance(g *page) bool {
	return len(g.ids) == 1 && template.FileOf(g.level().Entity(g.ids[0])) != ""
}

// template returns that of the page's one entity, or nil if it has none that can be read.
func (g *page) template() *template.Template {
	if !showsInstance(g) {
		return nil
	}
	t, _ := g.work.Template(g.doc, template.FileOf(g.level().Entity(g.ids[0]))) // the section says why not
	return t
}

func templateShape(g *page) string {
	e, t := g.level().Entity(g.ids[0]), g.template()
	shape := fmt.Sprintf("%s %p", template.FileOf(e), t)
	if t != nil {
		for _, part := range t.Overrides(g.level(), e) {
			shape += part.Label + ","
		}
	}
	return shape
}

// templateLink appends an instance's template, what the instance has from it, and what it overrides.
func templateLink(g *page) {
	id := g.ids[0]
	file := template.FileOf(g.level().Entity(id))
	g.Section("template", "Template "+file.Base(),
		kit.ButtonSpec{Icon: themes.IconEdit, Tip: "Edit the template in a tab", Run: func() {
			g.work.Open(file.File(), func(*workspace.Doc, error) {}) // the log tells of a failure
		}},
		kit.ButtonSpec{Icon: themes.IconUnlock, Tip: "Detach: make it an entity of its own", Run: func() {
			g.work.Edit("Detach from "+file.Base(), func(tx *undo.Tx) { template.Detach(tx, id) })
		}})
	t, err := g.work.Template(g.doc, file)
	if err != nil {
		g.Note("The template cannot be read: " + err.Error())
		return
	}
	var inherited []string
	for _, part := range t.Inherited(g.level(), g.level().Entity(id)) {
		inherited = append(inherited, kit.Words(part.Label))
	}
	if len(inherited) > 0 {
		g.Note("Inherits: " + strings.Join(inherited, ", "))
	}
	for _, part := range t.Overrides(g.level(), g.level().Entity(id)) {
		g.Row("Overrides", kit.Row(0, kit.Grow(kit.Text(kit.Words(part.Label), kit.Style{Color: kit.Accent})), g.Kit.Button(g.inheritor(part))))
	}
}

// inheritor returns the button that makes the page's instance inherit a part again.
func (g *page) inheritor(part template.Part) kit.ButtonSpec {
	id := g.ids[0]
	return kit.ButtonSpec{
		Icon: themes.IconReset, Tip: "Back to what the template says",
		Enabled: func() bool {
			t := g.template()
			return t != nil && !t.Inherits(g.level(), g.level().Entity(id), part)
		},
		Run: func() { g.work.Edit("Reset "+part.Label, func(tx *undo.Tx) { g.template().Reset(tx, id, part) }) },
	}
}

// fromTemplate reports whether the template of the page's entity has a field.
func (g *page) fromTemplate(name string) bool {
	t := g.template()
	if t == nil {
		return false
	}
	_, has := t.Entity.Fields.Get(name)
	return has
}
