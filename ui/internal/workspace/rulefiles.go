package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/ruleset"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// ruleFile is what a level last knew of the file of one of its rule sets.
type ruleFile struct {
	// read is the reading that it last looked at, and saved what it has written since, if anything.
	read  *source
	saved *document.Rules
}

// holds reports whether a file's content is what the level last read or wrote.
func (f ruleFile) holds(content *document.Rules) bool {
	if f.saved != nil {
		return fio.SameRules(*f.saved, *content)
	}
	return f.read != nil && fio.SameRules(*f.read.rules, *content)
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
		known[set.File] = ruleFile{read: read}
		// At the first reading, rules that differ in a level with unsaved changes are among those changes.
		changed := seen && !was.holds(read.rules) || !seen && !d.History.Modified()
		if changed && !fio.SameRules(set.Rules, *read.rules) {
			r.work.Log.Report(d.Do("Reload "+set.File.Base(), func(tx *undo.Tx) {
				edit.Change(tx, set.ID, func(s *document.RuleSet) { s.Rules = *read.rules })
			}))
		}
	}
	d.ruleFiles = known
}

// savedRules reports whether what was last read from a file is the rules that an open level has just saved there.
func (r *Reloader) savedRules(file document.Path) bool {
	read := r.sources[file]
	return read != nil && read.rules != nil && slices.ContainsFunc(r.work.docs, func(d *Doc) bool {
		saved := d.ruleFiles[file].saved
		return saved != nil && fio.SameRules(*saved, *read.rules)
	})
}

// ruleWrites returns the work of saving a level's rule files, which may run on a worker. Rules that the
// level has not changed replace no file, since another level may have saved its own changes there.
func (w *Workspace) ruleWrites(d *Doc) func() error {
	if d.ruleFiles == nil {
		d.ruleFiles = map[document.Path]ruleFile{}
	}
	var writes []func() error
	for _, set := range d.Level().RuleSets() {
		if !paths.IsFile(set.File) {
			continue
		}
		known := d.ruleFiles[set.File]
		unchanged := known.read != nil && known.saved == nil && fio.SameRules(*known.read.rules, set.Rules)
		if !unchanged {
			d.ruleFiles[set.File] = ruleFile{known.read, &set.Rules}
		}
		writes = append(writes, func() error { return w.saveRuleFile(set, !unchanged) })
	}
	return func() (err error) {
		for _, write := range writes {
			err = errors.Join(err, write())
		}
		return err
	}
}

// saveRuleFile leaves a file alone that holds the same rules, or that somebody has left unreadable.
// Without replace, it writes only a file that is missing.
func (w *Workspace) saveRuleFile(set *document.RuleSet, replace bool) error {
	stored, _, err := ruleset.Open(set.File.File())
	switch {
	case err == nil && (!replace || fio.SameRules(stored, set.Rules)):
		return nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		w.Jobs.PostWarnings([]string{fmt.Sprintf("%v; it is left as it is, and the rules are saved in the level only", err)})
		return nil
	}
	w.Recovery.backUp(set.File.File())
	return ruleset.Save(set.Rules, set.File.File())
}
