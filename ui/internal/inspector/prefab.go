package inspector

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// maxRows is how many overrides of an instance are listed.
const maxRows = 40

// instanceOf returns the instance that the page's one object is or lies in, and
// the overrides that concern that object.
func instanceOf(g *page) (*document.Group, []prefab.Override) {
	if len(g.ids) != 1 {
		return nil, nil
	}
	group := g.level().InstanceOf(g.ids[0])
	if group == nil {
		return nil, nil
	}
	return group, slices.DeleteFunc(prefab.Overrides(g.level(), group), func(o prefab.Override) bool {
		return !g.level().Within(o.Member, g.ids[0])
	})
}

// prefabShape sums up what decides the rows of [prefabLink].
func prefabShape(g *page) string {
	group, overrides := instanceOf(g)
	if group == nil {
		return ""
	}
	return fmt.Sprint(group.Instance.Prefab, group.Instance.Revision, len(g.level().Children(group.ID)), overrides)
}

// prefabLink appends the link of an instance or of one of its members, and its overrides.
func prefabLink(g *page) {
	group, overrides := instanceOf(g)
	if group == nil {
		return
	}
	k := g.Kit
	file := group.Instance.Prefab
	whole := group.ID == g.ids[0]
	title, buttons := "Prefab ", []kit.ButtonSpec{{Icon: themes.IconEdit, Tip: "Edit the prefab in a tab", Run: func() {
		g.work.Open(file.File(), func(*workspace.Doc, error) {}) // the log tells of a failure
	}}}
	if whole {
		buttons = append(buttons, kit.ButtonSpec{Icon: themes.IconUnlock, Tip: "Unlink: make it an ordinary group", Run: func() {
			g.work.Edit("Unlink instance", func(tx *undo.Tx) { prefab.Unlink(tx, group.ID) })
		}})
	} else {
		title = "Member of "
		buttons = append(buttons, kit.ButtonSpec{
			Icon: themes.IconUp, Tip: "Select the whole instance",
			Run: func() { g.doc.Selection.Set(group.ID) },
		})
	}
	g.Section("prefab", title+prefab.Title(file), buttons...)
	g.Add(kit.Note(func() string {
		if _, err := g.work.Prefabs.Get(file); err != nil {
			return "The prefab cannot be read, so the instance stays as it is. Problems says why."
		}
		return ""
	}, kit.Style{Color: kit.WarningColor}))
	for _, o := range overrides[:min(len(overrides), maxRows)] {
		text := kit.Words(o.Label())
		if o.Member != g.ids[0] {
			text = session.Title(g.level().Object(o.Member)) + ": " + text
		}
		g.Row("Overrides", kit.Row(0, kit.Grow(kit.Text(text, kit.Style{Color: kit.Accent})), k.Button(kit.ButtonSpec{
			Icon: themes.IconReset, Tip: "Back to what the prefab says", Run: func() {
				g.work.Edit("Reset "+o.Label(), func(tx *undo.Tx) { prefab.Reset(tx, g.level().InstanceOf(group.ID), o) })
			},
		})))
	}
	if whole {
		prefabMembers(g, group)
	} else if len(overrides) == 0 {
		g.Note("Changes to its name, position, fields and wires override the prefab. Others last until the prefab changes.")
	}
}

// prefabMembers appends a menu of the entities of an instance, to get at their fields.
func prefabMembers(g *page, group *document.Group) {
	g.Row("Members", g.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Text: "Select one to override", Menu: func() (items []kit.Item) {
		for o := range g.level().Walk(group.ID) {
			if e, ok := o.(entity); ok && !instance.IsOutline(g.level(), e) {
				items = append(items, kit.Item{Title: session.Title(e), Detail: e.Class, Run: func() { g.doc.Selection.Set(e.ID) }})
			}
		}
		if len(items) == 0 {
			return []kit.Item{{Title: "It has no entities", Disabled: true}}
		}
		return items
	}}))
}
