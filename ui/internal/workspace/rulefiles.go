package workspace

import (
	"errors"
	"fmt"
	"io/fs"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// ruleFile is what a level last knew of the file of one of its rule sets.
type ruleFile struct {
	// read is the reading that it last looked at, and content what that, or its own last save, left in the file.
	read    *source
	content document.Rules
}

// applyRuleFiles gives rule sets the content of their files, after those have changed.
// That is an undo step, which brings back any unsaved changes of the rules.
func (r *Reloader) applyRuleFiles(d *Doc) {
	known := map[document.Path]ruleFile{}
	for _, set := range d.Level().RuleSets() {
		was, seen := d.ruleFiles[set.File]
		read := r.sources[set.File]
		if state := r.states[set.File]; seen || state != nil && state.fault != nil {
			known[set.File] = was
		}
		if read == nil || read.rules == nil || read == was.read {
			continue
		}
		known[set.File] = ruleFile{read, *read.rules}
		// At the first reading, rules that differ in a level with unsaved changes are among those changes.
		changed := seen && !fio.SameRules(was.content, *read.rules) || !seen && !d.History.Modified()
		if changed && !fio.SameRules(set.Rules, *read.rules) {
			r.work.Log.Report(d.Do("Reload "+set.File.Base(), func(tx *undo.Tx) {
				edit.Change(tx, set.ID, func(s *document.RuleSet) { s.Rules = *read.rules })
			}))
		}
	}
	d.ruleFiles = known
}

// ruleWrites returns the work of saving the rules that a level has changed in its rule files. It may run on a worker.
func (w *Workspace) ruleWrites(d *Doc) func() error {
	var sets []*document.RuleSet
	for _, set := range d.Level().RuleSets() {
		if !paths.IsFile(set.File) {
			continue
		}
		sets = append(sets, set)
		if known, seen := d.ruleFiles[set.File]; seen && known.read != nil {
			d.ruleFiles[set.File] = ruleFile{known.read, set.Rules}
		}
	}
	return func() error {
		for _, set := range sets {
			if err := w.saveRuleFile(set); err != nil {
				return err
			}
		}
		return nil
	}
}

// saveRuleFile leaves a file alone that holds the same rules, or that somebody has left unreadable.
func (w *Workspace) saveRuleFile(set *document.RuleSet) error {
	stored, _, err := levelfile.OpenRules(set.File.File())
	switch {
	case err == nil && fio.SameRules(stored, set.Rules):
		return nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		w.Jobs.PostWarnings([]string{fmt.Sprintf("%v; it is left as it is, and the rules are saved in the level only", err)})
		return nil
	}
	w.Recovery.backUp(set.File.File())
	return levelfile.SaveRules(set.Rules, set.File.File())
}
