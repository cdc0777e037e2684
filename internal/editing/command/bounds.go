package command

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// Bounds returns the box that [Fit] maps: that of the brushes, shapes and flat sprites among and under
// some objects, and of the positions of other entities.
func Bounds(s *session.Session, ids []document.ID) document.Box { return flipBounds(s, ids) }

// Fit moves and stretches objects together, so that their [Bounds] become a box. It refuses
// if one is locked. A run of fits of the same objects undoes at once.
func Fit(s *session.Session, ids []document.ID, to document.Box) error {
	if len(session.Unlocked(s.Level(), ids)) < len(ids) {
		return errors.New("the selection has a locked object; unlock it in the outliner")
	}
	from, verb := Bounds(s, ids), "Move"
	if from.Empty() {
		return errors.New("the selection holds nothing that has a place")
	}
	if err := stretchable(from, to); err != nil {
		return err
	}
	m := mgl64.Translate3D(to.Min.Sub(from.Min).Elem())
	if !to.Size().ApproxFuncEqual(from.Size(), alike) {
		verb, m = "Resize", solid.BoxToBox(from, to)
	}
	lock := s.Options().TextureLock
	return editManyObjects(s, verb, ids, func(tx *undo.Tx) {
		tx.MergeAs(fmt.Sprint(verb, ids[0], len(ids)))
		edit.Transform(tx, ids, m, lock)
	}, nil)
}

func alike(a, b float64) bool { return max(a-b, b-a) < 1e-6 }

// stretchable says why a box cannot be given the size of another.
func stretchable(from, to document.Box) error {
	for axis, size := range to.Size() {
		switch had := from.Size()[axis]; {
		case alike(size, had):
		case had == 0:
			return errors.New("the objects lie in a line or a plane, and cannot be stretched across it")
		case size <= 0:
			return errors.New("type a size above zero")
		}
	}
	return nil
}
