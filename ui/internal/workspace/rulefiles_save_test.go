package workspace_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/undo"
)

func TestSavedRulesReachAnotherLevelWithoutBeingAnnouncedAsReloaded(t *testing.T) {
	f := newWatched(t)
	file := f.write("cave.fiorules", `{"format": "fio-rules", "version": 1, "groups": [{"id": 1, "name": "Rock"}]}`)
	var set document.ID
	f.must(f.doc.Do("Link", func(tx *undo.Tx) {
		set = rules.AddSet(tx, "cave", document.ID{}, document.Rules{Groups: []document.RuleGroup{{ID: 1, Name: "Rock"}}})
		edit.Change(tx, set, func(s *document.RuleSet) { s.File = file })
	}))
	f.must(f.save(f.doc, "b.fio"))
	f.must(f.save(f.doc, "a.fio"))
	other, err := f.open("b.fio")
	f.must(err)
	named := func(name string) func() bool {
		return func() bool { return document.Find[*document.RuleSet](other.Level(), set).Rules.Groups[0].Name == name }
	}
	f.corrupt("cave.fiorules")
	f.write("cave.fiorules", `{"format": "fio-rules", "version": 1, "groups": [{"id": 1, "name": "Stone"}]}`)
	f.await("the changed file", named("Stone"))

	seen := len(f.Log.Lines())
	f.must(f.doc.Do("Rename", func(tx *undo.Tx) { rules.ChangeSet(tx, set, func(r *document.Rules) { r.Groups[0].Name = "Ice" }) }))
	f.must(f.save(f.doc, "a.fio"))
	f.await("the saved rules", named("Ice"))
	for _, line := range f.Log.Lines()[seen:] {
		if strings.HasPrefix(line.Text, "Reloaded") {
			t.Errorf("our own save came back as %q", line.Text)
		}
	}
}

func TestARuleFileThatASaveCreatesIsNotAnnouncedAsReloaded(t *testing.T) {
	f := newWatched(t)
	f.must(f.doc.Do("Link", func(tx *undo.Tx) {
		set := rules.AddSet(tx, "cave", document.ID{}, document.Rules{Groups: []document.RuleGroup{{ID: 1, Name: "Rock"}}})
		edit.Change(tx, set, func(s *document.RuleSet) { s.File = f.path("cave.fiorules") })
	}))
	f.await("the missing file", func() bool { return f.hasProblem("cave.fiorules") })
	f.must(f.save(f.doc, "a.fio"))
	f.await("the saved file", func() bool { return !f.hasProblem("cave.fiorules") })
	for _, line := range f.Log.Lines() {
		if strings.HasPrefix(line.Text, "Reloaded") {
			t.Errorf("our own save came back as %q", line.Text)
		}
	}
}
