package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/coords"
)

// Flat reports whether the level is shown as 2D: it is a 2D level, and the user has not asked for 3D.
// Whatever hides brushes, models, materials or the third axis asks this. It is cheap enough for every frame.
func (s *Session) Flat() bool { return !s.show3D && s.Is2D() }

// Shows3D reports whether the user has asked for the 3D controls in this level.
func (s *Session) Shows3D() bool { return s.show3D }

// SetShows3D shows or hides the 3D controls of a 2D level. It is not an edit, and it changes nothing in a 3D level.
func (s *Session) SetShows3D(on bool) {
	if on != s.show3D {
		s.Cancel()
		s.show3D = on
		s.revision++
		s.Notify(Everything)
	}
}

// Is2D reports whether the level is made of tiles or pictures and is not played in first person, however it is shown.
func (s *Session) Is2D() bool {
	level := s.Level()
	switch {
	case s.Tables.Brushes.Len() == 0:
		for range s.Tables.TerrainLayers() {
			return false
		}
		settings := level.Settings()
		pictured := s.HasCells() || settings.Class != "worldspawn" && (len(level.Sheets()) > 0 || s.hasLayer(isImageLayer))
		return pictured && settings.Play.Controller != document.FirstPerson
	case !s.HasCells():
		return false
	case !s.flatness.known || s.flatness.revision != s.revision:
		s.flatness = flatness{true, s.revision, classes.Controller(level) != document.FirstPerson}
	}
	return s.flatness.flat
}

// flatness keeps an answer that can take a walk through all objects, since handles ask at every frame.
type flatness struct {
	known    bool
	revision int
	flat     bool
}

// HasCells reports whether the level has a tile layer or a value layer.
func (s *Session) HasCells() bool { return s.hasLayer(document.LayerKind.HasCells) }

// UsesTiles reports whether the controls for tiles and parallax belong in the window. A brush level has none of them.
func (s *Session) UsesTiles() bool { return s.HasCells() || len(s.Level().Sheets()) > 0 || s.Is2D() }

// OnlyTiles reports whether the level has tilesets and no brushes.
func (s *Session) OnlyTiles() bool { return len(s.Level().Sheets()) > 0 && s.Tables.Brushes.Len() == 0 }

// Frame returns the axes in which the user reads the positions of an object or on a layer.
// The zero ID stands for the level as a whole.
func (s *Session) Frame(id document.ID) coords.Frame {
	if s.Flat() {
		return coords.Flat(s.Level(), id)
	}
	return coords.Frame{}
}

func (s *Session) hasLayer(is func(document.LayerKind) bool) bool {
	return slices.ContainsFunc(s.Level().Layers(), func(l *document.Layer) bool { return is(l.Kind) })
}

func isImageLayer(k document.LayerKind) bool { return k == document.ImageLayer }
