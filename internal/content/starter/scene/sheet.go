package scene

import (
	"fmt"
	"image"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

// sheet is a tileset that is in the level.
type sheet struct {
	*document.Tileset
	key document.SheetKey
}

func (s *Scene) sheet(name string, t *document.Tileset) sheet {
	id := s.ID("tileset " + name)
	key := s.builder.Level().FreeSheetKey(id)
	s.add(&document.Sheet{Node: document.Node{ID: id, Name: name}, Key: key, Tileset: t})
	return sheet{t, key}
}

func (h sheet) cell(t document.TileID) document.Cell { return document.TileCell(h.key, t) }

// oneOf picks, for the cell at p, among a run of n tiles.
func (h sheet) oneOf(first document.TileID, n int, p image.Point) document.Cell {
	return h.cell(kit.Beside(first, kit.Hash(p.X, p.Y)%n, 0))
}

// match picks by weight, for the cell at p, a tile of an autotile set that has the marks w.
func (h sheet) match(set string, w document.Wang, p image.Point) document.Cell {
	var weighted []document.TileID
	for _, sets := range h.Terrains {
		for _, m := range sets.Marks {
			if sets.Name == set && m.Wang == w {
				for range int(h.Tile(m.Tile).Weight * 10) {
					weighted = append(weighted, m.Tile)
				}
			}
		}
	}
	if len(weighted) == 0 {
		return 0
	}
	return h.cell(weighted[kit.Hash(p.X, p.Y)%len(weighted)])
}

// Plan is a map drawn in text: a line to a row and a letter to a cell.
type Plan []string

// ParsePlan reads rows that are set apart by white space.
func ParsePlan(text string) Plan { return strings.Fields(text) }

// Bounds returns the cells that the plan covers.
func (p Plan) Bounds() image.Rectangle { return image.Rect(0, 0, len(p[0]), len(p)) }

// At returns the letter of a cell. Beyond the edge, the edge goes on.
func (p Plan) At(c image.Point) byte {
	row := p[min(max(c.Y, 0), len(p)-1)]
	return row[min(max(c.X, 0), len(row)-1)]
}

// Each visits the cells row by row.
func (p Plan) Each(visit func(c image.Point, letter byte)) {
	for y, row := range p {
		for x := range len(row) {
			visit(image.Pt(x, y), row[x])
		}
	}
}

func (p Plan) is(c image.Point, letters string) bool { return strings.IndexByte(letters, p.At(c)) >= 0 }

// check reports ragged rows.
func (p Plan) check() error {
	for y, row := range p {
		if len(row) != len(p[0]) {
			return fmt.Errorf("row %d of the plan has %d cells, and the first has %d", y, len(row), len(p[0]))
		}
	}
	return nil
}
