package command

import (
	"errors"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// Excerpt is a level that holds only what was copied, with the tilesets and palettes that this needs.
type Excerpt struct {
	Level *document.Level
	// Cells is the copied region of the level's first layer. Without it, the objects of all layers were copied.
	Cells *edit.Region
}

// Detached returns the same copy for another goroutine to read.
func (c *Copied) Detached() *Copied {
	own := *c
	own.level = c.level.Snapshot()
	own.cells.Level = own.level
	return &own
}

// Size returns how many objects were copied, counting all that they hold, or else how many cells.
func (c *Copied) Size() int {
	if c.HasObjects() {
		return len(edit.Subtrees(c.level, c.objects))
	}
	return c.cells.Region.Len()
}

// Excerpt returns what was copied as a level of its own.
func (c *Copied) Excerpt() (Excerpt, error) {
	from, settings := c.level.Settings(), document.NewSettings(document.NewID())
	settings.Grid, settings.Libraries = from.Grid, from.Libraries
	settings.Extra = slices.DeleteFunc(slices.Clone(from.Extra), func(x document.Extra) bool {
		return x.Key != quakemap.FlavourExtra && x.Key != quakemap.Prefix+"flags" // which say how a map's faces are written
	})
	history := undo.New(document.NewLevel(settings))
	history.Level().ShareClasses(append(slices.Clip(c.level.Classes()), c.level.Types()...))
	err := history.Do("", func(tx *undo.Tx) error {
		if c.HasObjects() {
			edit.CopyFrom(tx, c.level, c.objects, edit.AddLayer(tx, document.ObjectLayer, document.ID{}), document.Vec3{})
			return nil
		}
		like := c.cells.Layer
		layer := document.NewLayer(document.NewID(), like.Kind, like.Name, settings)
		layer.Grid = like.Grid
		layer.Values = like.Values
		layer.Bounds = image.Rectangle{}
		tx.Add(layer)
		c.cells.PasteInPlace(tx, layer)
		return nil
	})
	return Excerpt{history.Level(), c.cells.Region}, err
}

// CopyExcerpt copies all that an [Excerpt] holds, given a session of its level and its Cells.
func CopyExcerpt(s *session.Session, cells *edit.Region) (*Copied, error) {
	layers := s.Level().Layers()
	if cells != nil && len(layers) > 0 {
		return CopyCells(s, layers[0].ID, cells)
	}
	var ids []document.ID
	for _, layer := range layers {
		if layer.Kind == document.ObjectLayer {
			ids = append(ids, s.Level().Children(layer.ID)...)
		}
	}
	if len(ids) == 0 {
		return nil, errors.New("the clipboard holds no brush or entity that can be pasted")
	}
	return CopyObjects(s, ids)
}
