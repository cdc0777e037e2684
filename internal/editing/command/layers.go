package command

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// editAndActivate runs an edit that returns a layer, and makes that active.
func editAndActivate(s *session.Session, step string, change func(*undo.Tx) document.ID) error {
	var id document.ID
	err := s.Do(step, func(tx *undo.Tx) { id = change(tx) })
	if err == nil {
		s.SetLayer(id)
	}
	return err
}

// AddLayer adds an empty layer above another, or for the zero ID above all.
func AddLayer(s *session.Session, kind document.LayerKind, above document.ID) error {
	return editAndActivate(s, "Add layer", func(tx *undo.Tx) document.ID { return edit.AddLayer(tx, kind, above) })
}

// AddImageLayer adds a layer that shows a picture, as [AddLayer] does.
func AddImageLayer(s *session.Session, name string, picture document.Path, above document.ID) error {
	return editAndActivate(s, "Add layer", func(tx *undo.Tx) document.ID {
		id := edit.AddLayer(tx, document.ImageLayer, above)
		edit.Change(tx, id, func(l *document.Layer) { l.Image, l.Name = picture, name })
		return id
	})
}

// AddBackground adds a parallax background, from a picture of a size in pixels.
func AddBackground(s *session.Session, name string, picture document.Path, size image.Point) error {
	return editAndActivate(s, "Add background", func(tx *undo.Tx) document.ID { return edit.AddBackground(tx, name, picture, size) })
}

// editLayer runs an edit of a layer, which returns the layer to make active.
func editLayer(s *session.Session, verb string, id document.ID, change func(*undo.Tx, document.ID) document.ID) error {
	l := s.Level().Layer(id)
	if l == nil {
		return fmt.Errorf("the level has no layer %v", id)
	}
	return editAndActivate(s, verb+" "+l.Name, func(tx *undo.Tx) document.ID { return change(tx, id) })
}

// DuplicateLayer adds a copy of a layer with all that is on it.
func DuplicateLayer(s *session.Session, id document.ID) error {
	return editLayer(s, "Duplicate", id, func(tx *undo.Tx, id document.ID) document.ID {
		return edit.Duplicate(tx, []document.ID{id}, document.Vec3{})[0]
	})
}

// MergeLayerDown joins a layer to the one below it.
func MergeLayerDown(s *session.Session, id document.ID) error {
	return editLayer(s, "Merge down", id, edit.MergeDown)
}

// UnlinkLayer makes a layer independent of its map image.
func UnlinkLayer(s *session.Session, id document.ID) error {
	return editLayer(s, "Unlink", id, edit.UnlinkMap)
}

// DeleteLayer removes a layer, and makes the one below it active.
func DeleteLayer(s *session.Session, id document.ID) error {
	return editLayer(s, "Delete", id, func(tx *undo.Tx, id document.ID) document.ID {
		below := LayerBeside(s.Level(), id, -1)
		edit.Delete(tx, []document.ID{id})
		return below
	})
}

// LayerBeside returns the layer so many rows above another, or the zero ID. Folders do not count.
func LayerBeside(level *document.Level, id document.ID, rows int) document.ID {
	layers := slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind == document.FolderLayer && l.ID != id })
	if i := slices.Index(layers, level.Layer(id)) + rows; i >= 0 && i < len(layers) {
		return layers[i].ID
	}
	return document.ID{}
}

// Reframe makes a range of cells the whole level, and deselects all cells; step names the edit.
func Reframe(s *session.Session, frame image.Rectangle, step string) error {
	err := s.Do(step, func(tx *undo.Tx) { edit.Reframe(tx, frame) })
	if err == nil {
		s.Selection.SetRegion(nil)
	}
	return err
}

// MakeInfinite takes away the bounds of the level.
func MakeInfinite(s *session.Session) error { return s.Do("Make infinite", edit.Unbound) }

// CropToContent makes the level as small as what is painted on it.
func CropToContent(s *session.Session) error {
	used := edit.Painted(s.Level())
	if used.Empty() {
		return errors.New("nothing is painted yet")
	}
	return Reframe(s, used, "Crop")
}
