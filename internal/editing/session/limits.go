package session

import (
	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// Elsewhere counts, for each class that is limited per world, its entities in the other rooms of the level's world.
func (s *Session) Elsewhere() edit.Elsewhere {
	counts := edit.Elsewhere{}
	for _, c := range s.Level().Classes() {
		if s.CountElsewhere != nil && c.Limit.Count > 0 && c.Limit.Scope == document.PerWorld {
			counts[c.Name] = s.CountElsewhere(c.Name)
		}
	}
	return counts
}
