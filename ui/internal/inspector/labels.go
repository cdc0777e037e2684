package inspector

import (
	"cmp"
	"strings"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

// runTogether spells out the keys of the Quake family that are not words, for maps without an FGD file.
var runTogether = map[string]string{
	"targetname": "Target name", "killtarget": "Kill target", "spawnflags": "Spawn flags", "worldtype": "World type",
	"mapversion": "Map version", "dmg": "Damage", "wad": "WAD files", "mdl": "Model",
}

// Label returns what a field is called on the screen: its display name, or else its key in words.
func Label(def document.FieldDef) string {
	return cmp.Or(strings.Join(strings.Fields(def.Label), " "), runTogether[def.Name], kit.Words(def.Name))
}

// tooltip returns the key of a field, as files and scripts have it, and then its help.
func tooltip(def document.FieldDef) string {
	return strings.Join(append([]string{def.Name}, kit.Paragraphs(def.Help)...), "\n")
}

// labelSet keeps the labels of one section apart.
type labelSet map[string]bool

// distinct gives a field whose label is taken, as that of "_light" is by "light", its key too.
func (taken labelSet) distinct(def document.FieldDef) document.FieldDef {
	if taken[Label(def)] {
		def.Label = Label(def) + " (" + def.Name + ")"
	}
	taken[Label(def)] = true
	return def
}

// aboutClass appends the description of the page's class and the help of its fields, as paragraphs.
func aboutClass(g *page) {
	class := g.sharedClass()
	if class == nil {
		return
	}
	var rows []func()
	paragraphs := func(text string) {
		for _, paragraph := range kit.Paragraphs(text) {
			rows = append(rows, func() { g.Note(paragraph) })
		}
	}
	paragraphs(class.Description)
	for _, def := range class.Defs {
		if strings.TrimSpace(def.Help) != "" && offersField(g, class, def) {
			rows = append(rows, func() { g.Add(kit.Note(func() string { return Label(def) + ":" }, kit.Style{Bold: true, Size: 12})) })
			paragraphs(def.Help)
		}
	}
	if len(rows) > 0 {
		g.Section("about", "About "+class.Name)
	}
	for _, add := range rows {
		add()
	}
}
