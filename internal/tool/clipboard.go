package tool

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Clip is what was copied: objects or cells, with a snapshot of their level, so
// that it can be pasted into any open level whatever has happened to that one.
type Clip struct {
	level   *document.Level
	objects []document.ID
	bounds  document.Box
	cells   edit.Cutout
}

var errNothingSelected = errors.New("nothing is selected")

// HasSelection reports whether there are objects or cells to copy or delete.
func (s *Session) HasSelection() bool { return len(s.selection) > 0 || s.regionApplies() }

func (s *Session) regionApplies() bool {
	_, err := s.cellLayer()
	return err == nil && len(s.selection) == 0 && !s.region.Empty()
}

// Copy returns the selected objects, or the selected cells of the active layer.
func (s *Session) Copy() (*Clip, error) {
	clip := &Clip{level: s.Level().Snapshot(), objects: s.selection}
	switch {
	case len(s.selection) > 0:
		clip.bounds = s.Tables.BoundsOf(s.Level(), s.selection)
	case s.regionApplies():
		clip.cells = edit.Cutout{Level: clip.level, Layer: clip.level.Layer(s.Layer().ID), Region: s.region}
		if cells, loose := clip.cells.Count(); cells+loose == 0 {
			return nil, errors.New("the selected cells of this layer are empty")
		}
	default:
		return nil, errNothingSelected
	}
	return clip, nil
}

// Delete removes the selected objects, or empties the selected cells; verb
// names the step.
func (s *Session) Delete(verb string) error {
	if s.Cancel(); len(s.selection) > 0 {
		return s.Do(verb+" "+s.Describe(s.selection), func(tx *undo.Tx) { edit.Delete(tx, s.selection) })
	}
	if !s.regionApplies() {
		return errNothingSelected
	}
	l, err := s.paintable()
	if err != nil {
		return err
	}
	return s.Do(verb+" tiles", func(tx *undo.Tx) { edit.Erase(tx, l.ID, s.region) })
}

// Paste adds a clip's objects at the pointer, or makes its cells the stamp. In
// place, both go where they were copied from.
func (s *Session) Paste(clip *Clip, inPlace bool) error {
	switch {
	case len(clip.objects) > 0:
	case inPlace:
		return s.pasteInPlace(clip.cells)
	default:
		return s.pasteAsStamp(clip.cells)
	}
	var d document.Vec3
	if !inPlace {
		d = s.pasteShift(clip.bounds)
	}
	var pasted []document.ID
	err := s.Do("Paste", func(tx *undo.Tx) { pasted = edit.CopyFrom(tx, clip.level, clip.objects, s.home(tx), d) })
	if err == nil {
		s.SetTool(Select)
		s.Select(pasted...)
	}
	return err
}

func (s *Session) pasteShift(bounds document.Box) document.Vec3 {
	if s.pointer == nil || bounds.Empty() {
		return s.sideStep()
	}
	at, ok := s.siteUnder(*s.pointer)
	if !ok {
		return s.sideStep()
	}
	d, depth := snap(at.point.Sub(bounds.Center()), s.options.Grid), mainAxis(at.normal)
	switch {
	case !at.onSurface || s.pointer.View.Camera.Kind.Flat():
		d[depth] = 0
	case at.normal[depth] > 0:
		d[depth] = at.point[depth] - bounds.Min[depth]
	default:
		d[depth] = at.point[depth] - bounds.Max[depth]
	}
	return snap(d, 1.0/1024)
}

// sideStep is how far a copy lands from its original, so that both can be seen.
func (s *Session) sideStep() document.Vec3 {
	return s.Level().Settings().Plane.ToWorld(document.Vec2{s.options.Grid, s.options.Grid})
}

func (s *Session) pasteInPlace(cells edit.Cutout) error {
	l, err := s.paintable()
	if err != nil {
		return err
	}
	return s.Do("Paste tiles", func(tx *undo.Tx) { cells.PasteInPlace(tx, l) })
}

func (s *Session) pasteAsStamp(cells edit.Cutout) error {
	pattern := cells.Pattern()
	err := s.Do("Add pasted tilesets", func(tx *undo.Tx) {
		art := edit.NewAdopter(tx, cells.Level)
		for i, c := range pattern.Cells {
			pattern.Cells[i].Cell = art.Cell(c.Cell)
		}
		for i, c := range pattern.Loose {
			pattern.Loose[i].Cell = art.Cell(c.Cell)
		}
	})
	if err != nil {
		return err
	}
	s.SetRegion(nil)
	s.SetOptions(func(o *Options) { o.Random = false })
	s.SetTool(Stamp)
	s.TakeUp(withOwnRelief(pattern))
	return nil
}
