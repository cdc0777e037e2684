package merge

import (
	"io"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/io/fio"
)

// derived reports whether the unpinned cells of a merged layer came from rules on both sides, and will again.
func (m *merger) derived(layer *document.Layer) bool {
	runs := func(side int) bool { return rules.Check(m.sides[side], m.sides[side].Layer(layer.ID)) == nil }
	return rules.Follows(layer) && runs(ours) && runs(theirs)
}

// deriveRules computes what the rules make of the merged level, which neither side has seen.
func (m *merger) deriveRules() error {
	level := m.builder.Level()
	if len(rules.Layers(level)) == 0 {
		return nil
	}
	err := rules.CatchUp(level, m.sides[ours])
	// The rules have settled any conflict on an object of theirs that is gone.
	m.found = slices.DeleteFunc(m.found, func(c Conflict) bool { return level.Object(c.Object) == nil })
	return err
}

// decodeRules returns a level with a rule file as its one rule set.
func decodeRules(data []byte, file document.Path) (*document.Level, []string, error) {
	content, warnings, err := fio.DecodeRules(data, file)
	if err != nil {
		return nil, nil, err
	}
	b, err := document.NewBuilder(document.NewSettings(document.ID{}.Derive("level")))
	if err == nil {
		err = b.Add(&document.RuleSet{Node: document.Node{ID: document.ID{}.Derive("rules")}, Rules: content})
	}
	return b.Level(), warnings, err
}

func encodeRules(w io.Writer, level *document.Level, dir document.Path) error {
	set := level.RuleSets()[0]
	content := set.Rules
	content.Extra = slices.Concat(content.Extra, set.Extra)
	return fio.EncodeRules(w, content, dir)
}
