package levelfile

import (
	"fmt"
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// RulesExtension is that of rule files.
const RulesExtension = ".fiorules"

// OpenRules reads a rule file.
func OpenRules(file string) (document.Rules, []string, error) {
	return readDecoded(file, fio.DecodeRules)
}

// SaveRules writes a rule file. After an error, an existing file is as it was.
func SaveRules(content document.Rules, file string) error {
	return atomicfile.Write(file, func(w io.Writer) error { return fio.EncodeRules(w, content, document.PathOf(file).Dir()) })
}

// updateRules gives each rule set the present content of its file, and computes the layers whose rules have changed.
func updateRules(level *document.Level) (warnings []string) {
	history := undo.New(level)
	history.Derive((&rules.Deriver{Prefabs: prefab.NewLibrary(ReadPrefab, fio.EncodePrefab).Get}).Derive)
	for _, set := range level.RuleSets() {
		if set.File == "" || set.File.IsURL() {
			continue
		}
		content, more, err := OpenRules(set.File.File())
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
