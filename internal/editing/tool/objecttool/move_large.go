package objecttool

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
)

// manyObjects is the size of selection from which editing at each step of a drag would take longer than a frame.
const manyObjects = 2000

// largeMove drags a large selection. It only shifts the rows of the tables, and edits the level once, on release.
type largeMove struct {
	displacement
	session *session.Session
	extent  *session.Extent
	// hold changes nothing. While it is open, reloads wait as they do for any drag.
	hold *undo.Tx
}

func beginLargeMove(s *session.Session, from displacement) *largeMove {
	return &largeMove{displacement: from, session: s, extent: s.Selection.Extent(), hold: s.History.Begin("")}
}

func (g *largeMove) Update(p tool.Pointer) {
	if d := g.follow(g.session, p); d != g.d {
		g.d = d
		g.session.Selection.Shift(d)
	}
}

func (g *largeMove) Hint() string {
	if g.pressed.Has(tool.Ctrl) {
		return "Release: put the copies here, and the originals back   Shift: one axis   Esc: cancel"
	}
	return g.displacement.Hint()
}

func (g *largeMove) Cancel() {
	g.hold.Rollback()
	g.session.Selection.EndShift()
}

// End leaves the rows shifted until the edit has reached them, so that nothing jumps back meanwhile.
func (g *largeMove) End() error {
	g.hold.Rollback()
	s, ids := g.session, g.extent.IDs
	defer s.Background.WhenIdle(func(bool) { s.Selection.EndShift() })
	m, lock := mgl64.Translate3D(g.d.Elem()), s.Options().TextureLock
	cost := session.ObjectCost * session.Cost(g.extent.Count)
	if g.pressed.Has(tool.Ctrl) {
		return s.DoLong("Duplicate "+s.Describe(ids), cost, func(tx *undo.Tx) {
			ids = edit.Duplicate(tx, ids, document.Vec3{})
			edit.Transform(tx, ids, m, lock)
		}, func() {
			s.Selection.Set(ids...)
			g.record(s)
		})
	}
	if g.d == (document.Vec3{}) {
		return nil
	}
	return s.DoLong("Move "+s.Describe(ids), cost, func(tx *undo.Tx) { edit.Transform(tx, ids, m, lock) }, func() { g.record(s) })
}
