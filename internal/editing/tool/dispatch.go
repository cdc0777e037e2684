package tool

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/viewport/camera"
)

// The functions in this file are the keys whose meaning depends on the active
// tool or the pointer. Each works out the arguments of a command.

// Escape backs out one step: of a long edit, a gesture, the tool's points, the tool, the open group, or the selection.
func Escape(ctl *Controller) {
	if ctl.Background.Cancel() || ctl.Cancel() {
		return
	}
	points, ok := ctl.tool.(PointEditor)
	switch {
	case ok && points.HasPoints(ctl):
		ctl.Use(ctl.active)
	case !ctl.Selecting() && !ctl.OnCells():
		ctl.UseDefault(document.ObjectLayer)
	case ctl.Scope.Group() != nil:
		ctl.Scope.Close()
	default:
		ctl.Selection.Clear()
	}
}

// Delete removes the points that the active tool has picked, or else the selected objects or cells.
func Delete(ctl *Controller) error {
	ctl.Cancel()
	if t, ok := ctl.tool.(PointEditor); ok {
		if handled, err := t.DeletePoints(ctl); handled {
			return err
		}
	}
	return command.DeleteSelection(ctl.Session, "Delete")
}

// Pivot returns the point that the selection turns about: the active tool's, or else the middle of the selection.
func Pivot(ctl *Controller) document.Vec3 {
	if t, ok := ctl.tool.(PivotOwner); ok {
		at, _ := t.Pivot(ctl)
		return at
	}
	if box := ctl.Selection.Extent().Box; !box.Empty() {
		return box.Center()
	}
	return document.Vec3{}
}

// ResetPivot lets the pivot follow the selection again. It is for when the selection is moved.
func ResetPivot(ctl *Controller) {
	if t, ok := ctl.tool.(PivotOwner); ok {
		t.ResetPivot()
	}
}

// Duplicate copies the selected objects and selects the copies. They lie one grid
// step aside, or in place if they are about to be turned about a pivot.
func Duplicate(ctl *Controller) error {
	ctl.Cancel()
	offset := sideStep(ctl.Session)
	if t, ok := ctl.tool.(PivotOwner); ok {
		if _, placed := t.Pivot(ctl); placed {
			offset = document.Vec3{}
		}
	}
	return command.Duplicate(ctl.Session, ctl.Selection.IDs(), offset)
}

// sideStep is how far a copy lands from its original, so that both can be seen.
func sideStep(s *session.Session) document.Vec3 {
	return s.Level().Settings().Plane.ToWorld(document.Vec2{s.Options().Grid, s.Options().Grid})
}

// Nudge moves the selected objects one grid step, the selected cells one cell, or
// the material of the selected faces, to the right and up as a camera sees it. A
// third component is along the normal of the plane that objects slide on, and turns a material.
func Nudge(ctl *Controller, cam camera.Camera, direction document.Vec3) error {
	s := ctl.Session
	s.Cancel()
	right, up, _ := cam.Basis()
	switch faces := s.Selection.Faces(); {
	case len(faces) > 0 && direction[2] != 0:
		return command.TurnMaterial(s, faces, 15*direction[2])
	case len(faces) > 0:
		return command.SlideMaterial(s, faces, right.Mul(direction[0]).Add(up.Mul(direction[1])), s.Options().Step())
	case s.Selection.IsCells():
		return command.MoveCells(s, s.LayerID(), s.Selection.Region(), image.Pt(int(direction[0]), -int(direction[1])))
	}
	normal := WorkNormal(s.Level(), cam)
	right = snap.ToMainAxis(right.Sub(normal.Mul(right.Dot(normal)))).Normalize()
	d := right.Mul(direction[0]).Add(normal.Cross(right).Mul(direction[1])).Add(normal.Mul(direction[2])).Mul(s.Options().Step())
	if t, ok := ctl.tool.(PointNudger); ok && t.HasPoints(ctl) {
		return t.NudgePoints(ctl, d)
	}
	ResetPivot(ctl)
	return command.Nudge(s, s.Selection.IDs(), d)
}

// Paste adds copied objects at the pointer, or makes copied cells the stamp. In
// place, both go where they were copied from.
func Paste(ctl *Controller, copied *command.Copied, inPlace bool) error {
	switch {
	case copied.HasObjects() && inPlace:
		return pasteObjects(ctl, copied, document.Vec3{})
	case copied.HasObjects():
		return pasteObjects(ctl, copied, pasteOffset(ctl, copied.Bounds()))
	case inPlace:
		return command.PasteCells(ctl.Session, copied, ctl.LayerID())
	}
	return command.PasteAsStamp(ctl.Session, copied, func(pattern edit.Pattern) {
		ctl.Selection.SetRegion(nil)
		ctl.Stamp.SetRandom(false)
		ctl.UseDefault(document.TileLayer)
		prepareToPaint(ctl, pattern)
	})
}

func pasteObjects(ctl *Controller, copied *command.Copied, offset document.Vec3) error {
	err := command.PasteObjects(ctl.Session, copied, offset)
	if err == nil {
		ctl.UseDefault(document.ObjectLayer)
	}
	return err
}

func pasteOffset(ctl *Controller, bounds document.Box) document.Vec3 {
	if ctl.pointer == nil || bounds.Empty() {
		return sideStep(ctl.Session)
	}
	at, ok := InsertionPointUnder(ctl.Session, *ctl.pointer)
	if !ok {
		return sideStep(ctl.Session)
	}
	d, depth := snap.To(at.Point.Sub(bounds.Center()), ctl.Options().Grid), snap.MainAxis(at.Normal)
	switch {
	case !at.OnSurface || ctl.pointer.View.Camera.Kind.Flat():
		d[depth] = 0
	case at.Normal[depth] > 0:
		d[depth] = at.Point[depth] - bounds.Min[depth]
	default:
		d[depth] = at.Point[depth] - bounds.Max[depth]
	}
	return snap.To(d, 1.0/1024)
}

// PaintWith makes a pattern the stamp, and chooses a tool and a layer that can paint it.
func PaintWith(ctl *Controller, p edit.Pattern) {
	ctl.Stamp.Set(p)
	prepareToPaint(ctl, p)
}

func prepareToPaint(ctl *Controller, p edit.Pattern) {
	if t, ok := ctl.tool.(StampUser); !ok || !t.UsesStamp(ctl, p) {
		ctl.UseDefault(document.TileLayer)
	}
	want := document.TileLayer
	if p.IsValues() {
		want = document.ValueLayer
	}
	if l := ctl.Layer(); !ctl.OnCells() || l != nil && l.Kind == want {
		return
	}
	if l := ctl.FirstLayer(func(k document.LayerKind) bool { return k == want }); l != nil {
		ctl.SetLayer(l.ID)
	}
}

// RecallStamp paints with the stamp that the level keeps under a key.
func RecallStamp(ctl *Controller, slot int) error {
	saved, err := command.SavedStamp(ctl.Level(), slot)
	if err == nil {
		PaintWith(ctl, saved)
	}
	return err
}
