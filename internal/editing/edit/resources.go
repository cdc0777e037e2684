package edit

import (
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// AddSheet embeds a tileset in the level and returns its key.
func AddSheet(tx *undo.Tx, name string, set *document.Tileset) document.SheetKey {
	return addSheet(tx, &document.Sheet{Node: document.Node{Name: name}, Tileset: set})
}

// LinkSheet adds the tileset that a shared file holds and returns its key.
func LinkSheet(tx *undo.Tx, name string, file document.Path) document.SheetKey {
	for _, s := range tx.Level().Sheets() {
		if s.File == file {
			return s.Key
		}
	}
	return addSheet(tx, &document.Sheet{Node: document.Node{Name: name}, File: file})
}

func addSheet(tx *undo.Tx, s *document.Sheet) document.SheetKey {
	s.ID = document.NewID()
	s.Key = tx.Level().FreeSheetKey(s.ID)
	tx.Add(s)
	return s.Key
}

// RemoveSheet removes a tileset and every use of its tiles.
func RemoveSheet(tx *undo.Tx, key document.SheetKey) {
	if s := tx.Level().Sheet(key); s != nil {
		MapTiles(tx, func(c document.Cell) document.Cell {
			if c.Sheet() == key {
				return 0
			}
			return c
		})
		tx.Delete(s.ID)
	}
}

// AddPalette adds a palette and returns its key.
func AddPalette(tx *undo.Tx, name string, colors []document.Color, transparent int) document.PaletteKey {
	p := &document.Palette{Node: document.Node{ID: document.NewID(), Name: name}, Colors: colors, Transparent: transparent}
	p.Key = tx.Level().FreePaletteKey(p.ID)
	tx.Add(p)
	return p.Key
}

// RemovePalette removes a palette; what used it goes back to its sheet's own colours.
func RemovePalette(tx *undo.Tx, key document.PaletteKey) {
	if p := tx.Level().Palette(key); p != nil {
		MapTiles(tx, func(c document.Cell) document.Cell {
			if c.Palette() == key {
				return c.WithPalette(0)
			}
			return c
		})
		tx.Delete(p.ID)
	}
}

// ReplaceTile shows the tile of to wherever the layers show that of from. Cells
// keep their orientation, palette and height. It returns how many it changed.
func ReplaceTile(tx *undo.Tx, layers []*document.Layer, from, to document.Cell) int {
	count := 0
	for _, layer := range layers {
		mapLayer(tx, layer.ID, func(c document.Cell) document.Cell {
			if c.Art() != from.Art() || from.Art() == to.Art() {
				return c
			}
			count++
			return c.WithTile(to.Sheet(), to.Tile())
		})
	}
	return count
}

// MapTiles applies change to every tile that the level names: in layers,
// sprites, stamps and catalogs.
func MapTiles(tx *undo.Tx, change func(document.Cell) document.Cell) {
	changed := func(c document.Cell) document.Cell {
		if c.Empty() || c.IsValue() {
			return c
		}
		return change(c)
	}
	for _, o := range slices.Collect(tx.Level().Walk(document.ID{})) {
		switch o := o.(type) {
		case *document.Layer:
			mapLayer(tx, o.ID, changed)
		case *document.Entity:
			if tile := changed(o.Sprite.Tile); tile != o.Sprite.Tile {
				Change(tx, o.ID, func(e *document.Entity) { e.Sprite.Tile = tile })
			}
		case *document.Class:
			if tile := changed(o.Sprite.Tile); tile != o.Sprite.Tile {
				Change(tx, o.ID, func(c *document.Class) { c.Sprite.Tile = tile })
			}
		case *document.Group:
			mapInstanceTiles(tx, o, changed)
		case *document.Stamp:
			Change(tx, o.ID, func(s *document.Stamp) {
				s.Cells = nil
				for _, c := range o.Cells {
					c.Cell = changed(c.Cell)
					if !c.Cell.Empty() {
						s.Cells = append(s.Cells, c)
					}
				}
				s.CellFields = StampPattern(s).cellFields()
			})
		case *document.Catalog:
			Change(tx, o.ID, func(c *document.Catalog) {
				c.Entries = slices.Clone(c.Entries)
				for i := range c.Entries {
					c.Entries[i].Cell = changed(c.Entries[i].Cell)
				}
			})
		case *document.Brush, *document.Palette, *document.Patch, *document.RuleSet, *document.Settings, *document.Sheet:
			// These hold no cells.
		}
	}
}

func mapLayer(tx *undo.Tx, layer document.ID, change func(document.Cell) document.Cell) {
	for _, at := range tx.Level().ChunkPositions(layer) {
		old := tx.Level().Chunk(layer, at)
		if chunk := mapChunk(old, change); chunk != old {
			tx.SetChunk(layer, at, chunk)
		}
	}
}

// mapChunk returns chunk itself when change alters nothing in it.
func mapChunk(chunk *document.Chunk, change func(document.Cell) document.Cell) *document.Chunk {
	out := document.Chunk{Pinned: chunk.Pinned, Ground: chunk.Ground, Scattered: chunk.Scattered}
	for i, c := range &chunk.Cells {
		if !c.Empty() {
			out.Cells[i] = change(c)
		}
	}
	for _, t := range chunk.Loose {
		t.Cell = change(t.Cell)
		if !t.Cell.Empty() {
			out.Loose = append(out.Loose, t)
		}
	}
	if out.Equal(chunk) {
		return chunk
	}
	return &out
}

// SaveStamp keeps a pattern under one of the keys 1 to 9.
func SaveStamp(tx *undo.Tx, slot int, p Pattern) {
	cells := p.Cells
	if !p.Heights {
		cells = p.Map(func(c document.PlacedCell) document.PlacedCell {
			c.Cell = c.Cell.WithHeight(0)
			return c
		}).Cells
	}
	if s := StampIn(tx.Level(), slot); s != nil {
		Change(tx, s.ID, func(s *document.Stamp) { s.Cells, s.CellFields = cells, p.cellFields() })
		return
	}
	tx.Add(&document.Stamp{Node: document.Node{ID: document.NewID()}, Slot: slot, Cells: cells, CellFields: p.cellFields()})
}

// StampIn returns the stamp kept under a key, or nil.
func StampIn(level *document.Level, slot int) *document.Stamp {
	for _, s := range level.Stamps() {
		if s.Slot == slot {
			return s
		}
	}
	return nil
}
