package edit

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// withRules returns rules in which change has altered a shallow copy of each rule.
func withRules(in document.Rules, change func(*document.Rule)) document.Rules {
	in.Groups = slices.Clone(in.Groups)
	for i := range in.Groups {
		in.Groups[i].Rules = slices.Clone(in.Groups[i].Rules)
	}
	for _, rule := range in.All() {
		change(rule)
	}
	return in
}

// changeRules alters every rule of a level, and leaves the sets alone that it makes no different.
func changeRules(tx *undo.Tx, change func(*document.Rule)) {
	for _, set := range slices.Clone(tx.Level().RuleSets()) {
		if changed := withRules(set.Rules, change); !reflect.DeepEqual(changed, set.Rules) {
			Change(tx, set.ID, func(s *document.RuleSet) { s.Rules = changed })
		}
	}
}

// RenamePalette renames a palette, in the rules that name it too. If another palette has its old name, they keep to that one.
func RenamePalette(tx *undo.Tx, id document.ID, name string) {
	old := document.Find[*document.Palette](tx.Level(), id)
	if old == nil {
		return
	}
	Change(tx, id, func(p *document.Palette) { p.Name = name })
	taken := slices.ContainsFunc(tx.Level().Palettes(), func(p *document.Palette) bool { return p.Name == old.Name })
	if taken || name == "" || old.Name == "" {
		return
	}
	changeRules(tx, func(r *document.Rule) {
		if r.Palette == old.Name {
			r.Palette = name
		}
	})
}
