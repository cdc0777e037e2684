package leveltest

import (
	"image"
	"math"

	"fio-editor/document"
)

// resource draws something that lives at the top of the level.
func (s *generator) resource() document.Object {
	switch id := s.id(); s.between(0, 3) {
	case 0:
		return s.palette(id, s.level.FreePaletteKey(id))
	case 1:
		return s.catalog(id)
	case 2:
		return s.class(id)
	default:
		return s.stamp(id)
	}
}

func (s *generator) sheet() *document.Sheet {
	id := s.id()
	return s.sheetOf(id, s.level.FreeSheetKey(id))
}

func (s *generator) sheetOf(id document.ID, key document.SheetKey) *document.Sheet {
	sheet := &document.Sheet{Node: s.node(id), Key: key}
	if s.sometimes() {
		sheet.File = Folder.Resolve(oneOf(s, "shared.fiotiles", "sets/cave.fiotiles"))
	} else {
		sheet.Tileset = s.tileset()
	}
	return sheet
}

func (s *generator) tileset() *document.Tileset {
	ts := &document.Tileset{TileSize: oneOf(s, image.Pt(16, 16), image.Pt(8, 8), image.Pt(16, 32))}
	collection := s.sometimes()
	if !collection {
		ts.Image, ts.ImageSize = s.picture(), image.Pt(128, 128)
	}
	if s.flip() {
		ts.Margin = s.between(0, 2)
		ts.Spacing = s.between(0, 2)
		ts.ColorKey = maybe(s, s.color)
		ts.Offset = maybe(s, s.vec2)
		ts.FitGrid = s.flip()
		ts.KeepAspect = s.flip()
		ts.Terrains = some(s, 2, s.autotileSet)
		ts.Transformations = document.Transformations{FlipX: s.flip(), FlipY: s.flip(), Rotate: s.flip(), PreferUntransformed: s.flip()}
		ts.Fields = s.fields()
		ts.Extra = s.extras()
	}
	for range s.between(0, 3) {
		ts = ts.WithTile(s.tile(collection))
	}
	return ts
}

func (s *generator) tile(inCollection bool) document.Tile {
	t := document.Tile{ID: s.tileID(), Weight: oneOf(s, 1, 0, 0.25), Collision: upTo(s, document.ShapedSolid)}
	if inCollection {
		t.Image = s.picture()
		t.ImageSize = image.Pt(128, 128)
		t.Rect = maybe(s, s.rect)
	}
	t.Animation.Frames = some(s, 3, func() document.Frame {
		return document.Frame{Tile: s.tileID(), Millis: oneOf(s, 100, 0, 250)}
	})
	if len(t.Animation.Frames) > 0 {
		t.Animation.FrameTicks = oneOf(s, 0, 6)
	}
	if s.flip() {
		t.Class = s.text()
		t.Fields = s.fields()
		t.Extra = s.extras()
		t.Shapes = some(s, 2, s.tileShape)
	}
	t.HasSide = s.flip()
	if t.HasSide {
		t.Side = s.tileID()
	}
	return t
}

func (s *generator) tileShape() document.TileShape {
	return document.TileShape{
		Name: s.text(), Class: s.text(), Pos: s.vec2(), Roll: maybe(s, s.number), Shape: s.shape(),
		Fields: s.fields(), Extra: s.extras(),
	}
}

func (s *generator) autotileSet() document.AutotileSet {
	set := document.AutotileSet{Name: s.text(), Kind: upTo(s, document.MixedAutotile), Fields: s.fields(), Extra: s.extras()}
	set.Terrains = some(s, 2, func() document.Autotile {
		return document.Autotile{Name: s.text(), Color: s.color(), Weight: oneOf(s, 1, 0.5), Fields: s.fields(), Extra: s.extras()}
	})
	for column := range s.between(0, 2) {
		mark := document.AutotileMark{Tile: document.TileAt(column, 1)}
		for i := range mark.Wang {
			if set.Kind.Uses(i) {
				mark.Wang[i] = uint8(s.between(0, len(set.Terrains)))
			}
		}
		set.Marks = append(set.Marks, mark)
	}
	return set
}

func (s *generator) palette(id document.ID, key document.PaletteKey) *document.Palette {
	return &document.Palette{
		Node: s.node(id), Key: key, Colors: some(s, 4, s.color), Transparent: s.between(-1, 2), File: maybe(s, s.picture),
	}
}

func (s *generator) catalog(id document.ID) *document.Catalog {
	c := &document.Catalog{Node: s.node(id)}
	for _, number := range []uint16{0, 1, 4369, math.MaxUint16} {
		if s.flip() {
			c.Entries = append(c.Entries, document.CatalogEntry{ID: number, Cell: oneOf(s, s.tileCell(), 0)})
		}
	}
	return c
}

func (s *generator) stamp(id document.ID) *document.Stamp {
	return &document.Stamp{Node: s.node(id), Slot: s.between(1, 9), Cells: some(s, 3, func() document.PlacedCell {
		return document.PlacedCell{At: s.point(-2, 2), Cell: s.tileCell()}
	}), CellFields: s.cellFields()}
}

func (s *generator) cellFields() []document.CellFields {
	return new(document.Layer).WithFieldsAt(s.point(-2, 2), maybe(s, s.fields)).CellFields
}

func (s *generator) class(id document.ID) *document.Class {
	c := &document.Class{
		Node: s.node(id), Description: s.text(), Color: s.color(), Sprite: maybe(s, s.sprite),
		Marker: s.flip(), Solid: s.flip(), Inputs: some(s, 2, s.text), Outputs: some(s, 2, s.text),
	}
	c.Name = oneOf(s, "chest", "light", "prop")
	c.Defs = some(s, 2, func() document.FieldDef {
		d := document.FieldDef{
			Name: s.text(), Label: s.text(), Help: s.text(), Default: s.value(1),
			Min: maybe(s, s.number), Max: maybe(s, s.number), Choices: some(s, 2, s.text),
			Flags:      some(s, 2, func() document.Flag { return document.Flag{Bit: 1 << s.between(0, 31), Label: s.text()} }),
			Extensions: some(s, 2, func() string { return oneOf(s, ".wav", ".obj") }),
		}
		if s.flip() {
			for range d.Choices {
				d.ChoiceLabels = append(d.ChoiceLabels, s.text())
			}
		}
		if s.sometimes() {
			s.declareItems(&d)
		}
		return d
	})
	if s.sometimes() {
		c.Box = document.Box{Min: document.Vec3{-8, -8, 0}, Max: s.size().Vec3(32)}
		c.Model, c.BehavesAs = Folder.Resolve("models/chest.obj"), oneOf(s, "", "light", "door")
	}
	if s.sometimes() {
		s.typeOrLimit(c)
	}
	for i := range c.Enum.Values {
		c.Enum.Values[i].Key = maybe(s, s.text)
	}
	return c
}
