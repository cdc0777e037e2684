// Package leveltest generates levels and edits for property tests, and compares
// levels. Everything that it makes follows from rapid's draws, IDs included.
package leveltest

import (
	"fmt"
	"image"

	"pgregory.net/rapid"

	"fio-editor/document"
)

// Folder holds every asset that a generated level names, except built-in art.
// It does not exist.
var Folder = document.PathOf("/leveltest")

// generator draws the parts of one level.
type generator struct {
	t     *rapid.T
	level *document.Level
	seed  document.ID
	made  int
}

// Level draws a small valid level. Over many draws every kind of object and
// every field of the document is used. Some cells name a sheet or palette that
// the level lacks, and some shared tilesets are missing.
func Level(t *rapid.T) *document.Level {
	s := &generator{t: t, seed: document.ID{}.Derive("leveltest")}
	s.level = document.NewLevel(document.NewSettings(s.seed))
	b, err := document.NewBuilder(s.settings(s.seed))
	s.must(err)
	s.level = b.Level()
	for range s.between(1, 3) {
		sheet := s.sheet()
		s.must(b.Add(sheet))
		if sheet.File != "" && !s.rarely() {
			s.level.ShareTileset(sheet.File, s.tileset())
		}
	}
	for range s.between(0, 4) {
		s.must(b.Add(s.resource()))
	}
	if s.sometimes() {
		s.must(b.Add(s.ruleSet(s.id())))
	}
	for range s.between(1, 5) {
		layer := s.layer()
		if layer.Kind == document.TerrainLayer {
			layer.Land = s.shaped(layer.Land)
		}
		if layer.Kind == document.ObjectLayer && s.sometimes() {
			layer.Scatter = s.scatterKinds()
		}
		if len(s.level.RuleSets()) > 0 && (layer.Kind == document.TileLayer || layer.Kind == document.ObjectLayer) {
			layer.Rules = s.layerRules(layer.Kind)
		}
		s.must(b.Add(s.placed(layer)))
		switch {
		case layer.Kind.HasCells():
			s.fill(b, layer)
		case layer.Land.EditGrid.Step > 0:
			s.level.Apply(document.ChangeSet{Chunks: []document.ChunkChange{s.ground(layer)}})
		case layer.Kind == document.ObjectLayer:
			s.scatter(layer)
			for range s.between(0, 5) {
				s.must(b.Add(s.placed(s.layerObject())))
			}
		}
	}
	return s.level
}

func (s *generator) must(err error) {
	if err != nil {
		s.t.Fatalf("leveltest made something invalid: %v", err)
	}
}

// id returns an ID that the level does not hold.
func (s *generator) id() document.ID {
	for {
		s.made++
		if id := s.seed.Derive(fmt.Sprint(s.made)); s.level.Object(id) == nil {
			return id
		}
	}
}

// possibleParents lists the parents that can hold o.
func (s *generator) possibleParents(o document.Object) []document.ID {
	var ids []document.ID
	if s.level.CanHold(document.ID{}, o) {
		ids = append(ids, document.ID{})
	}
	for other := range s.level.Walk(document.ID{}) {
		if id := other.Head().ID; s.level.CanHold(id, o) {
			ids = append(ids, id)
		}
	}
	return ids
}

// placed gives o one of the parents that can hold it, of which there must be one.
func (s *generator) placed(o document.Object) document.Object {
	o.Head().Parent = oneOf(s, s.possibleParents(o)...)
	return o
}

func (s *generator) fill(b *document.Builder, layer *document.Layer) {
	for range s.between(0, 6) {
		p, c := s.spot(layer), s.cellFor(layer)
		for i := range oneOf(s, 1, 1, 3, 20) {
			if at := p.Add(image.Pt(i, 0)); layer.Holds(at) {
				b.SetCell(layer.ID, at, c)
			}
		}
		if layer.Kind == document.TileLayer && s.rarely() {
			b.AddFaded(layer.ID, p, s.vec2(), s.tileCell(), oneOf[uint8](s, 0, 0, 128))
		}
		if layer.Rules != nil && s.flip() {
			b.Pin(layer.ID, p)
		}
	}
}

// spot draws a cell that the layer can hold, often beside the edge of a chunk.
func (s *generator) spot(layer *document.Layer) image.Point {
	if r := layer.Bounds; !r.Empty() {
		return image.Pt(s.between(r.Min.X, r.Max.X-1), s.between(r.Min.Y, r.Max.Y-1))
	}
	return s.point(-40, 40)
}

func (s *generator) cellFor(layer *document.Layer) document.Cell {
	if layer.Kind == document.ValueLayer {
		return document.ValueCell(oneOf[uint32](s, 0, 1, 2, 3, 700, document.MaxTileID))
	}
	return s.tileCell()
}

func (s *generator) tileID() document.TileID {
	return document.TileAt(s.between(0, 3), oneOf(s, 0, 0, 1, 2))
}

func (s *generator) tileCell() document.Cell {
	key := oneOf[document.SheetKey](s, 1, document.MaxSheetKey)
	if sheets := s.level.Sheets(); len(sheets) > 0 && !s.rarely() {
		key = oneOf(s, sheets...).Key
	}
	c := document.TileCell(key, s.tileID())
	if s.flip() {
		return c
	}
	if palettes := s.level.Palettes(); len(palettes) > 0 && s.flip() {
		c = c.WithPalette(oneOf(s, palettes...).Key)
	} else if s.rarely() {
		c = c.WithPalette(255)
	}
	return c.WithOrient(document.Orient(s.between(0, 15))).WithHeight(oneOf(s, 0, 0, 1, 5, -2))
}
