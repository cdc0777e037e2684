package tool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
)

// The requirements that several tools share.
var (
	SomeBrush = Requirement{
		Met: func(s *session.Session) bool { return s.Tables.Brushes.Len() > 0 }, Needs: "Draw a brush first",
	}
	SomeObject = Requirement{
		Met:   func(s *session.Session) bool { return s.Tables.Brushes.Len()+s.Tables.Entities.Len() > 0 },
		Needs: "Add an object to the level first",
	}
	SomethingToPaint = Requirement{Met: hasPaint, Needs: "Add a tile layer and a tileset, or a value layer"}
)

func hasPaint(s *session.Session) bool {
	holdsValues := func(l *document.Layer) bool { return l.Kind == document.ValueLayer }
	return len(s.Level().Sheets()) > 0 || slices.ContainsFunc(s.Level().Layers(), holdsValues)
}
