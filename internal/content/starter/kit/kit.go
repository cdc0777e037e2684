// Package kit describes the starter art: its colours, where each tile lies on
// its sheet, and the tilesets with their autotile sets, weights, animations and
// collision. The generator draws to this description and levels are built from
// it, so the two cannot drift apart.
//
// Each tileset function takes the folder that holds the art.
package kit

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
)

// Unit is the side of a square tile.
const Unit = 16

// Frames is the length of every animation. Its frames follow the first to the right.
const Frames = 4

// Beside returns the tile so many columns and rows from another.
func Beside(t document.TileID, columns, rows int) document.TileID {
	at := t.Place()
	return document.TileAt(at.X+columns, at.Y+rows)
}

// Hash is the source of all variation in the art and the levels: the same
// numbers give the same non-negative result on every machine.
func Hash(numbers ...int) int {
	h := uint32(0x9e3779b9)
	for _, n := range numbers {
		h = (h ^ uint32(n)) * 0x85ebca6b
		h = (h ^ h>>13) * 0xc2b2ae35
		h ^= h >> 16
	}
	return int(h >> 1)
}

// sheet is a tileset that nobody else holds yet.
type sheet struct{ *document.Tileset }

func newSheet(file document.Path, tile image.Point, columns, rows int) *sheet {
	return &sheet{&document.Tileset{Image: file, TileSize: tile, ImageSize: image.Pt(columns*tile.X, rows*tile.Y)}}
}

func (s *sheet) edit(change func(*document.Tile), ids ...document.TileID) {
	for _, id := range ids {
		tile := s.Tile(id)
		change(&tile)
		s.Tileset = s.WithTile(tile)
	}
}

func (s *sheet) setWeight(weight float64, ids ...document.TileID) {
	s.edit(func(t *document.Tile) { t.Weight = weight }, ids...)
}

func (s *sheet) collide(c document.Collision, ids ...document.TileID) {
	s.edit(func(t *document.Tile) { t.Collision = c }, ids...)
}

func (s *sheet) classify(class string, ids ...document.TileID) {
	s.edit(func(t *document.Tile) { t.Class = class }, ids...)
}

func (s *sheet) side(side document.TileID, ids ...document.TileID) {
	s.edit(func(t *document.Tile) { t.Side, t.HasSide = side, true }, ids...)
}

// animate gives tiles frames that lie stride columns apart.
func (s *sheet) animate(ticks, stride int, ids ...document.TileID) {
	s.edit(func(t *document.Tile) {
		t.Animation.FrameTicks = ticks
		for i := range Frames {
			frame := document.Frame{Tile: Beside(t.ID, i*stride, 0), Millis: ticks * 1000 / document.TicksPerSecond}
			t.Animation.Frames = append(t.Animation.Frames, frame)
		}
	}, ids...)
}

func (s *sheet) addAutotileSet(name string, kind document.AutotileSetKind, marks []document.AutotileMark, types ...document.Autotile) {
	slices.SortFunc(marks, func(a, b document.AutotileMark) int { return cmp.Compare(a.Tile, b.Tile) })
	s.Terrains = append(s.Terrains, document.AutotileSet{Name: name, Kind: kind, Terrains: types, Marks: marks})
}

func autotileType(name string, ink byte) document.Autotile {
	return document.Autotile{Name: name, Color: Inks()[ink], Weight: 1}
}

// run lists n tiles from first to the right.
func run(first document.TileID, n int) []document.TileID {
	ids := make([]document.TileID, n)
	for i := range ids {
		ids[i] = Beside(first, i, 0)
	}
	return ids
}

func marked(w document.Wang, ids ...document.TileID) []document.AutotileMark {
	marks := make([]document.AutotileMark, len(ids))
	for i, id := range ids {
		marks[i] = document.AutotileMark{Tile: id, Wang: w}
	}
	return marks
}

func tilesOf(marks []document.AutotileMark) []document.TileID {
	ids := make([]document.TileID, len(marks))
	for i, m := range marks {
		ids[i] = m.Tile
	}
	return ids
}
