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

// paintedThrough returns the layer to start on in place of l. That is its source if l is a rule layer. If l
// is a tile layer that was never painted, it is the source of the hindmost rule layer. Otherwise it is l.
func (s *Session) paintedThrough(l *document.Layer) *document.Layer {
	level, candidates := s.Level(), []*document.Layer{l}
	if l.Kind == document.TileLayer && len(level.ChunkPositions(l.ID)) == 0 {
		candidates = append(candidates, rules.Layers(level)...)
	}
	for _, candidate := range candidates {
		if rules.Check(level, candidate) == nil {
			return level.Layer(candidate.Rules.Source)
		}
	}
	return l
}
