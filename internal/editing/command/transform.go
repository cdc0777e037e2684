package command

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// Nudge moves those of the objects that are not locked. A run of nudges of the same objects undoes at once.
func Nudge(s *session.Session, ids []document.ID, d document.Vec3) error {
	record := recorder(s, "Move", ids, func(ids []document.ID) error { return Nudge(s, ids, d) })
	ids = session.Unlocked(s.Level(), ids)
	lock := s.Options().TextureLock
	return editManyObjects(s, "Nudge", ids, func(tx *undo.Tx) {
		tx.MergeAs(fmt.Sprint("nudge", ids[0], len(ids)))
		edit.Transform(tx, ids, mgl64.Translate3D(d.Elem()), lock)
	}, record)
}

// transform maps those of the objects that are not locked.
func transform(s *session.Session, verb string, ids []document.ID, matrix func(*session.Extent) mgl64.Mat4) error {
	if err := begin(s, ids); err != nil {
		return err
	}
	e := session.Measure(s.Level(), ids)
	if e.Box.Empty() {
		return session.ErrNothingSelected
	}
	m, lock := matrix(e), s.Options().TextureLock
	record := recorder(s, verb, ids, func(ids []document.ID) error { return transform(s, verb, ids, matrix) })
	return editManyObjects(s, verb, e.IDs, func(tx *undo.Tx) { edit.Transform(tx, e.IDs, m, lock) }, record)
}

// Transform scales objects about a pivot, turns them about X, Y and Z in that
// order by degrees, and then moves them.
func Transform(s *session.Session, ids []document.ID, pivot, move, degrees, factors document.Vec3) error {
	return transform(s, "Transform", ids, func(*session.Extent) mgl64.Mat4 {
		m := solid.Scaling(pivot, factors)
		for axis, angle := range degrees {
			m = solid.Rotation(pivot, snap.Axis(axis), angle).Mul4(m)
		}
		return mgl64.Translate3D(move.Elem()).Mul4(m)
	})
}

// Flip mirrors objects in place along an axis, which is a unit vector.
func Flip(s *session.Session, ids []document.ID, axis document.Vec3) error {
	return transform(s, "Flip", ids, func(e *session.Extent) mgl64.Mat4 { return solid.Mirror(flipBounds(s, e.IDs).Center(), axis) })
}

// flipBounds returns the box that a flip keeps in place. A sprite that is
// flipped counts with its whole picture, and not only its position.
func flipBounds(s *session.Session, ids []document.ID) document.Box {
	box := document.EmptyBox()
	for _, o := range edit.Subtrees(s.Level(), ids) {
		if e, ok := o.(*document.Entity); ok && edit.HasFlatSprite(s.Level(), e) {
			box = box.Union(s.Tables.BoundsOf(s.Level(), []document.ID{e.ID}))
		} else {
			box = box.Union(session.Body(s.Level(), o))
		}
	}
	return box
}

// Turn rotates objects by a quarter, anticlockwise as seen from the tip of an axis. It
// leaves on the grid what was on it, and four turns bring them back to their place.
func Turn(s *session.Session, ids []document.ID, axis document.Vec3) error {
	return transform(s, "Turn", ids, func(e *session.Extent) mgl64.Mat4 {
		m := solid.Rotation(e.Box.Center(), axis, 90)
		turned := document.EmptyBox().Add(solid.Apply(m, e.Box.Min)).Add(solid.Apply(m, e.Box.Max))
		var back document.Vec3
		for i, d := range turned.Min.Sub(e.Box.Min) {
			back[i] = -math.Mod(d, s.Options().Step())
		}
		return mgl64.Translate3D(back.Elem()).Mul4(m)
	})
}
