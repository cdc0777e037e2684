package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
)

// showsThroughRules reports whether a layer that follows l is visible, so that painting l can be seen even while it is hidden.
func (s *Session) showsThroughRules(l *document.Layer) bool {
	return l.Kind == document.ValueLayer && slices.ContainsFunc(rules.Layers(s.Level()), func(follower *document.Layer) bool {
		return follower.Rules.Source == l.ID && !s.Level().Hidden(follower.ID)
	})
}

// paintedThrough returns the source of a rule layer, where painting belongs, and any other layer itself.
func (s *Session) paintedThrough(l *document.Layer) *document.Layer {
	if rules.Check(s.Level(), l) == nil {
		return s.Level().Layer(l.Rules.Source)
	}
	return l
}
