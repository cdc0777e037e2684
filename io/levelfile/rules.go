package levelfile

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// updateRules gives each rule set the present content of its file, and computes the layers whose rules have changed.
func updateRules(level *document.Level) (warnings []string) {
	history := undo.New(level)
	history.Derive((&rules.Deriver{Prefabs: prefab.NewLibrary(ReadPrefab, fio.EncodePrefab).Get}).Derive)
	for _, set := range level.RuleSets() {
		if set.File == "" || set.File.IsURL() {
			continue
		}
		content, more, err := readDecoded(set.File.File(), fio.DecodeRules)
		warnings = append(warnings, more...)
		if err == nil && !fio.SameRules(content, set.Rules) {
			err = history.Absorb(func(tx *undo.Tx) { edit.Change(tx, set.ID, func(s *document.RuleSet) { s.Rules = content }) })
		}
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%v; %s keeps the rules that it last had", err, document.Describe(set)))
		}
	}
	return warnings
}
