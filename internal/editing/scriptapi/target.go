package scriptapi

import (
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
)

// Target is a level with what the user has chosen in it. It shares nothing that a session goes on changing, but for Level.
type Target struct {
	Level *document.Level
	// Name is that of the level's file without its extension, or of its room.
	Name string
	// Folder holds the level's file. Scripts see paths relative to it.
	Folder document.Path

	flat      bool
	layer     document.ID
	objects   []document.ID
	cells     *edit.Region
	stamp     document.Cell
	autotile  session.AutotileChoice
	material  document.Path
	elsewhere edit.Elsewhere
}

// OfLevel returns the target of a level in which nothing is chosen. A new level has no file.
func OfLevel(level *document.Level, file string) Target {
	t := named(level, file)
	t.flat = coords.Is2D(level)
	return t
}

// OfSession returns the target of a session as it is now.
func OfSession(s *session.Session, file string) Target {
	t := named(s.Level(), file)
	t.flat = s.Is2D()
	t.layer = s.LayerID()
	t.objects, t.cells = s.Selection.IDs(), s.Selection.Region()
	t.material = s.Options().Material
	t.elsewhere = s.Elsewhere()
	if cells := s.Stamp.Pattern().Cells; len(cells) > 0 {
		t.stamp = cells[0].Cell.WithHeight(0)
	}
	if s.Stamp.FillsAutotile() {
		t.autotile = s.Stamp.Autotile()
	}
	return t
}

func named(level *document.Level, file string) Target {
	if file == "" {
		return Target{Level: level}
	}
	return Target{Level: level, Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), Folder: document.PathOf(file).Dir()}
}

// Unchosen returns the target without its selection, as a check or a format sees it.
func (t Target) Unchosen() Target {
	return Target{Level: t.Level, Name: t.Name, Folder: t.Folder, flat: t.flat}
}

// Frame returns the axes in which scripts read an object, or the things on a layer. They are those of
// the inspector, except that showing the 3D controls of a 2D level does not change them.
func (t Target) Frame(id document.ID) coords.Frame {
	if t.flat {
		return coords.Flat(t.Level, id)
	}
	return coords.Frame{}
}

// Selected returns the function that gives a session what the last edit has selected. Call that once the edit is a step.
func (r *Run) Selected() func(*session.Session) {
	changed, objects, cells := r.selected, r.target.objects, r.target.cells
	return func(s *session.Session) {
		if changed.objects {
			s.Selection.Set(edit.Roots(s.Level(), objects)...)
		}
		if changed.cells {
			s.Selection.SetRegion(cells)
		}
	}
}
