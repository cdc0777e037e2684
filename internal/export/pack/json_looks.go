package pack

import (
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/io/bundle"
	"fio-editor/projection"
)

// rowSprite returns what a row of the tables shows now, which must be a part of an image.
func (r *jsonBuilder) rowSprite(slot int32) bundle.Sprite {
	rows := &r.tables.Entities
	sprite := r.partSprite(rows.Look[slot], rows.Card[slot])
	for _, piece := range rows.Pieces[slot] {
		sprite.Pieces = append(sprite.Pieces, r.partSprite(piece.Look, piece.Card))
	}
	return sprite
}

// looks returns the sprites that an entity's fields and the tags of its own sprite give to its states.
func (r *jsonBuilder) looks(e *document.Entity, reader classes.Reader) (looks map[string]bundle.Sprite) {
	tables := r.tables
	slot, _ := tables.Entities.Slot(e.ID)
	var names []string
	for _, l := range reader.Looks() {
		names = append(names, l.Name)
	}
	own := tables.Art.Regions[tables.Entities.Look[slot].Region()]
	if animation := tables.Art.Pictures[own.Picture].Image.Animation; animation != nil {
		for _, tag := range animation.Tags {
			names = append(names, strings.ToLower(tag.Name))
		}
	}
	for _, name := range names {
		if name == "idle" || tables.SetLook(slot, name, -1, false) == projection.NoSuchLook {
			continue
		}
		if looks == nil {
			looks = map[string]bundle.Sprite{}
		}
		looks[name] = r.rowSprite(slot)
	}
	tables.SetLook(slot, behavior.IdleLook, 0, false)
	return looks
}
