package inspector

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/look"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/projection"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
)

// holdsLook reports whether a field is edited as a picture: it is declared as a look, and holds a file or a tile.
func holdsLook(def document.FieldDef, v document.Value) bool {
	return behavior.IsLookField(def) && (v.Kind == document.FileValue || v.Kind == document.TileValue)
}

// lookControl edits a field that holds a picture. A whole image stays a file where the field is declared as one.
func (e ValueEditor) lookControl(def document.FieldDef, slot Slot) fyne.CanvasObject {
	picker := tilepick.Picker{Kit: e.Form.Kit, Assets: e.Assets, Level: e.Types}
	var usual func() document.Sprite
	if name, ok := behavior.LookOfField(def.Name); ok && e.ownSprite != nil {
		picker.Near = func() document.Path {
			if own := e.ownSprite().Image; !own.Builtin() {
				return own
			}
			return ""
		}
		usual = func() document.Sprite { return e.taggedLook(name) }
	}
	return picker.SpriteButton(Label(def), kit.Binding[document.Sprite]{
		Get: func() (document.Sprite, bool) {
			first, uniform := slot.first().Sprite(), true
			slot.Each(func(v document.Value) { uniform = uniform && v.Sprite() == first })
			return first, uniform
		},
		Set: func(s document.Sprite) {
			slot.alter(func(v *document.Value) {
				picked := s.Value()
				if s.IsPlain() && def.Default.Kind == document.FileValue {
					picked.Kind = document.FileValue
				}
				picked.Type, picked.Clip.Orient = v.Type, v.Clip.Orient
				*v = picked
			})
		},
	}, usual)
}

// taggedLook returns the tag that the entity's own sprite has for a look, or the zero Sprite.
func (e ValueEditor) taggedLook(name string) document.Sprite {
	if file := e.ownSprite().Image; file != "" {
		if m, err := e.Assets.Image(file); err == nil {
			if tag, ok := m.Tag(name); ok {
				return document.Sprite{Image: file, Tag: tag.Name}
			}
		}
	}
	return document.Sprite{}
}

// shownSprite returns the picture that the views show for the first selected entity, as a part of its image.
func shownSprite(g *page) document.Sprite {
	tables := g.doc.Tables
	for _, id := range g.doc.Selection.IDs() {
		if slot, ok := tables.Entities.Slot(id); ok && tables.Entities.Class[slot]&projection.HasSprite != 0 {
			region := tables.Art.Regions[tables.Entities.Look[slot].Region()]
			return document.Sprite{Image: tables.Art.Pictures[region.Picture].Path, Rect: region.Rect}
		}
	}
	return document.Sprite{}
}

// holdsItsTiles reports whether a field has the tiles that an entity is made of. They are its picture, and get no row.
func holdsItsTiles(o document.Object, field string) bool {
	e, ok := o.(entity)
	return ok && (field == look.TilesField || field == look.PalettesField) && !look.TilesOf(e).Empty()
}

// pictureRow adds the row that chooses the selected entities' own sprite.
func pictureRow(g *page) {
	picker := tilepick.Picker{Kit: g.Kit, Assets: g.work.Assets, Level: g.level}
	if slices.ContainsFunc(g.subjects(), func(o document.Object) bool { return holdsItsTiles(o, look.TilesField) }) {
		picker.Unset = "its own tiles"
	}
	own := property(g, "sprite", func(e entity) document.Sprite { return e.Sprite },
		func(e entity, picked document.Sprite) { setPicture(g.doc.Session, e, picked) })
	g.Row("Picture", picker.SpriteButton("Sprite", own, func() document.Sprite { return shownSprite(g) })).
		Help("An image, a tile, a block of tiles or an animation. The tags of an Aseprite file give all its looks at once")
}

// setPicture gives an entity another picture at the same anchor. On a rectangle, the picture repeats to fill it.
func setPicture(s *session.Session, e entity, picked document.Sprite) {
	switch {
	case picked.IsZero():
		e.Sprite = picked
	case e.Shape.Kind == document.RectShape:
		picked.Tile, picked.Repeat = 0, true
		if !look.TilesOf(e).Empty() {
			e.Fields = e.Fields.Without(look.TilesField).Without(look.PalettesField)
		}
		e.Sprite = picked
	case !picked.Tile.Empty():
		command.GiveSprite(s, e, document.Sprite{Tile: picked.Tile})
	default:
		command.GiveSprite(s, e, picked)
	}
}
