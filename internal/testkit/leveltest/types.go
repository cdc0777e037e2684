package leveltest

import (
	"image"

	"fio-editor/document"
)

// slice makes a sprite a part of its image, which may be animated or repeated.
func (s *generator) slice(sprite *document.Sprite) {
	sprite.Rect = s.rect()
	if s.flip() {
		sprite.Frames = s.between(2, 3)
		sprite.FrameMillis = 100
		sprite.FrameStep = image.Pt(sprite.Rect.Dx(), 0)
		sprite.Tag = oneOf(s, "", "walk")
	}
	if s.flip() {
		sprite.Repeat = true
		sprite.Border = document.Border{Left: 1, Top: 2, Right: 3, Bottom: 4}
	}
}

func (s *generator) declareItems(d *document.FieldDef) {
	d.Item = new(s.value(0))
	d.MinItems, d.MaxItems = s.between(0, 1), s.between(0, 3)
	d.Lines = upTo(s, document.NoLines)
	d.Extra = s.extras()
}

// typeOrLimit makes a class a record or an enum, or else limits its entities.
func (s *generator) typeOrLimit(c *document.Class) {
	c.Kind = upTo(s, document.EnumClass)
	switch c.Kind {
	case document.EntityClass:
		c.LookField = s.text()
		c.Script = Folder.Resolve("scripts/chest.lua")
		c.Limit = document.Limit{Count: s.between(1, 3), Scope: upTo(s, document.PerWorld), Action: upTo(s, document.DiscardOldest)}
	case document.RecordClass:
		c.Name = "Mood"
	case document.EnumClass:
		c.Name = "Mood"
		c.Enum = document.Enum{Flags: s.flip(), Numbered: s.flip(), Values: some(s, 3, s.enumValue)}
	}
}

func (s *generator) enumValue() document.EnumValue {
	return document.EnumValue{Name: s.text(), Color: s.color(), Icon: maybe(s, s.picture), IconRect: maybe(s, s.rect)}
}
