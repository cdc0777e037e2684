package command

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/geom/patch"
	"fio-editor/undo"
)

// changePatches runs change for the unlocked patches among and under objects, as one step.
func changePatches(s *session.Session, ids []document.ID, step string, change func(*undo.Tx, *document.Patch)) error {
	s.Cancel()
	patches := session.Measure(s.Level(), ids).Patches
	if len(patches) == 0 {
		return errors.New("select a patch that is not locked")
	}
	return s.Do(step, func(tx *undo.Tx) {
		for _, p := range patches {
			change(tx, p)
		}
	})
}

// FlipPatches makes patches face the other way.
func FlipPatches(s *session.Session, ids []document.ID) error {
	return changePatches(s, ids, "Flip facing", func(tx *undo.Tx, p *document.Patch) { tx.Put(patch.Flipped(p)) })
}

// NaturalMaterial lays the material of patches along their curves, at its own size.
func NaturalMaterial(s *session.Session, ids []document.ID) error {
	return changePatches(s, ids, "Natural material", func(tx *undo.Tx, p *document.Patch) {
		tx.Put(patch.Natural(p, MaterialSize(s, p.Material)))
	})
}

// FitPatchMaterial stretches one repeat of its material over each patch.
func FitPatchMaterial(s *session.Session, ids []document.ID) error {
	return changePatches(s, ids, "Fit material", func(tx *undo.Tx, p *document.Patch) { tx.Put(patch.Fitted(p)) })
}

// ProjectPatchMaterial lays the material of patches as on the faces of new brushes.
func ProjectPatchMaterial(s *session.Session, ids []document.ID) error {
	return changePatches(s, ids, "Project material", func(tx *undo.Tx, p *document.Patch) {
		tx.Put(patch.Projected(p, MaterialSize(s, p.Material)))
	})
}

// SnapPatchPoints moves the control points of patches to a grid.
func SnapPatchPoints(s *session.Session, ids []document.ID, grid float64) error {
	return changePatches(s, ids, "Snap control points", func(tx *undo.Tx, p *document.Patch) {
		edit.PlacePatchPoints(tx, []*document.Patch{p}, func(at document.Vec3) document.Vec3 { return snap.To(at, grid) })
	})
}

// AddPatchLines adds two rows or columns to patches. If places are given, it adds them
// at those, and leaves alone the patches that have no control point there.
func AddPatchLines(s *session.Session, ids []document.ID, l patch.Lines, at []document.Vec3) error {
	return changeLines(s, ids, "Add", l, at, patch.Insert)
}

// RemovePatchLines is the opposite of [AddPatchLines].
func RemovePatchLines(s *session.Session, ids []document.ID, l patch.Lines, at []document.Vec3) error {
	return changeLines(s, ids, "Remove", l, at, patch.Remove)
}

func changeLines(
	s *session.Session, ids []document.ID, verb string, l patch.Lines, at []document.Vec3,
	change func(*document.Patch, patch.Lines, int) (*document.Patch, error),
) error {
	return changePatches(s, ids, fmt.Sprint(verb, " ", l), func(tx *undo.Tx, p *document.Patch) {
		near := patch.Anywhere
		if len(at) > 0 {
			point := slices.IndexFunc(p.Points, func(c document.PatchPoint) bool { return slices.Contains(at, snap.Key(c.Pos)) })
			if point < 0 {
				return
			}
			near = l.Through(p, point)
		}
		changed, err := change(p, l, near)
		tx.Fail(err)
		if err == nil {
			tx.Put(changed)
		}
	})
}

// CapPatches closes the ends of patches with new ones, which it adds to the selection: see [patch.Caps].
func CapPatches(s *session.Session, ids []document.ID, inverted bool) error {
	selected := slices.Clone(ids)
	err := changePatches(s, ids, "Cap patch", func(tx *undo.Tx, p *document.Patch) {
		caps, err := patch.Caps(p, inverted)
		tx.Fail(err)
		for _, c := range caps {
			c.Node = document.Node{ID: document.NewID(), Parent: p.Parent}
			c.Material = p.Material
			tx.Add(patch.Projected(c, MaterialSize(s, p.Material)))
			selected = append(selected, c.ID)
		}
	})
	if err == nil {
		s.Selection.SetEdited(edit.Roots(s.Level(), selected)...)
	}
	return err
}
