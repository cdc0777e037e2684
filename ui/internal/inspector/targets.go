package inspector

import (
	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// targets is the section of wires for an entity that is linked by Quake's keys.
func targets(g *page, source *document.Entity) {
	g.Section("wires", "Wires", kit.ButtonSpec{
		Icon: themes.IconAdd, Tip: "Add a wire: click the entity that this one targets",
		Run: func() {
			entitytool.AskForEntity(g.doc.Controller, func(to document.ID) {
				g.work.Log.Report(command.AddWire(g.doc.Session, source.ID, document.Wire{Target: to}))
			})
		},
	}).Pin()
	for _, link := range []struct{ key, label string }{{edit.TargetKey, "Targets"}, {edit.KillTargetKey, "Kills"}} {
		name := edit.TargetOf(source, link.key)
		if name == "" {
			continue
		}
		show := g.Kit.Button(kit.ButtonSpec{
			Icon: themes.IconWire, Text: name, Tip: "Select the entities of this name", Look: kit.Raised,
			Run: func() { selectNamed(g, name) },
		})
		remove := g.Kit.Button(kit.ButtonSpec{Icon: themes.IconClose, Tip: "Remove this wire", Run: func() {
			g.work.Log.Report(command.RemoveTarget(g.doc.Session, source.ID, link.key))
		}})
		g.Row(link.label, kit.Row(0, kit.Grow(show), remove))
	}
}

func targetsShape(g *page) string {
	e := g.level().Entity(g.ids[0])
	if !edit.UsesTargets(g.level(), e) {
		return ""
	}
	return edit.TargetOf(e, edit.TargetKey) + "|" + edit.TargetOf(e, edit.KillTargetKey)
}

func selectNamed(g *page, name string) {
	var ids []document.ID
	for o := range g.level().Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && e.Name == name {
			ids = append(ids, e.ID)
		}
	}
	if len(ids) == 0 {
		g.work.Log.Warnf("No entity has the name %q", name)
		return
	}
	g.doc.Selection.Set(ids...)
}
