package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/linked"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// isLinkKey reports whether a field belongs to the linking of groups, which has a section of its own.
func isLinkKey(name string) bool {
	return name == quakemap.LinkKey || name == quakemap.TransformationKey || name == quakemap.ProtectedKey
}

// linkedCopies lists the copies of the linked group that the page's one object is or lies in.
func linkedCopies(g *page) []*document.Group {
	if len(g.ids) != 1 {
		return nil
	}
	group := g.doc.Linked.Around(g.ids[0])
	if group == nil {
		return nil
	}
	return g.doc.Linked.Copies(group)
}

func linkedShape(g *page) string { return fmt.Sprint(len(linkedCopies(g))) }

// linkedGroup appends what an object shares with its copies.
func linkedGroup(g *page) {
	copies := len(linkedCopies(g))
	if copies == 0 {
		return
	}
	g.Section("linked", fmt.Sprintf("Linked group: %d copies", copies),
		kit.ButtonSpec{Icon: themes.IconLink, Tip: "Select all the copies", Run: func() {
			g.work.Log.Report(command.SelectLinked(g.doc.Session, g.ids))
		}},
		kit.ButtonSpec{Icon: themes.IconUnlock, Tip: "Separate this copy from the others", Run: func() {
			g.work.Log.Report(command.SeparateLinked(g.doc.Session, g.ids))
		}})
	if !showsOneEntity(g) {
		g.Note("What you change inside one copy changes in all of them.")
		return
	}
	g.Row("Own keys", g.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Text: "Choose", Menu: func() []kit.Item { return ownKeyItems(g) }})).
		Help("What this entity does not share with its copies")
	g.Add(kit.Note(func() string { return ownKeysNote(g.level().Entity(g.ids[0])) }, kit.Style{Color: kit.Accent}))
}

func ownKeysNote(e entity) string {
	if e == nil || len(quakemap.ProtectedKeys(e)) == 0 {
		return ""
	}
	return "Only in this copy: " + strings.Join(quakemap.ProtectedKeys(e), ", ")
}

// ownKeyItems is a menu of the keys that the page's entity has or may have, with the protected ones ticked.
func ownKeyItems(g *page) (items []kit.Item) {
	e := g.level().Entity(g.ids[0])
	protected := quakemap.ProtectedKeys(e)
	keys := append([]string{linked.NameKey, linked.PositionKey, quakemap.AngleKey}, protected...)
	for _, f := range e.Fields {
		keys = append(keys, f.Name)
	}
	if class := g.sharedClass(); class != nil {
		for _, def := range class.Defs {
			keys = append(keys, def.Name)
		}
	}
	slices.Sort(keys)
	for _, key := range slices.DeleteFunc(slices.Compact(keys), isLinkKey) {
		own := slices.Contains(protected, key)
		items = append(items, kit.Item{Title: key, Checked: own, Run: func() {
			if own {
				g.work.Edit("Share "+key, func(tx *undo.Tx) { g.doc.Linked.Share(tx, e.ID, key) })
			} else {
				g.work.Edit("Keep own "+key, func(tx *undo.Tx) { linked.Protect(tx, e.ID, key) })
			}
		}})
	}
	return items
}
