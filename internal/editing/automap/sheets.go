package automap

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/matchtiles"
	"fio-editor/undo"
)

// unknownSheet stands for every sheet of the level that a rule map lacks.
const unknownSheet document.SheetKey = document.MaxSheetKey + 1

// sheetTable translates cells between a level and a rule map, whose keys for one tileset differ.
type sheetTable struct {
	tx    *undo.Tx
	rules *document.Level
	// toRules is indexed by the level's keys, and toLevel by the rule map's. Zero is not yet known.
	toRules, toLevel [1 << 12]document.SheetKey
}

// read returns a cell of the level as the rule map would hold it, with no palette or height.
func (t *sheetTable) read(c document.Cell) document.Cell {
	if c.Empty() {
		return 0
	}
	key := c.Sheet()
	if t.toRules[key] == 0 {
		t.toRules[key] = unknownSheet
		if same := counterpart(t.tx.Level(), t.tx.Level().Sheet(key), t.rules); same != nil {
			t.toRules[key] = counterpart(t.rules, same, t.rules).Key
		}
	}
	return document.TileCell(t.toRules[key], c.Tile()).WithOrient(c.Orient())
}

// write returns a cell of the rule map for the level, and adds its tileset there at need.
func (t *sheetTable) write(c document.Cell) document.Cell {
	if c.Empty() {
		return 0
	}
	key := c.Sheet()
	if t.toLevel[key] == 0 {
		sheet := t.rules.Sheet(key)
		same := counterpart(t.rules, sheet, t.tx.Level())
		if same == nil {
			same = t.add(sheet)
		}
		t.toLevel[key] = same.Key
	}
	return c.WithTile(t.toLevel[key], c.Tile())
}

func (t *sheetTable) add(source *document.Sheet) *document.Sheet {
	level, sheet := t.tx.Level(), document.Copy(source)
	sheet.ID = freeID(level, "tileset "+source.Name)
	sheet.Key = level.FreeSheetKey(sheet.ID)
	sheet.Extra = foreign.WithoutFirstGID(sheet.Extra)
	if sheet.File != "" {
		level.ShareTileset(sheet.File, t.rules.Tileset(source.Key)) // observers hear of it with the new sheet
	}
	t.tx.Add(sheet)
	return sheet
}

// freeID returns an ID that depends only on the level and a place in it, so that a run can be repeated.
func freeID(level *document.Level, place string) document.ID {
	id := level.Settings().ID.Derive("automap " + place)
	for level.Object(id) != nil {
		id = id.Derive("next")
	}
	return id
}

// counterpart returns the sheet of the level in that stands for a sheet of another: the
// first that has the same file, or else the same pictures. It is nil if there is none.
func counterpart(of *document.Level, sheet *document.Sheet, in *document.Level) *document.Sheet {
	if sheet == nil {
		return nil
	}
	file, ts := foreign.TilesetFile(sheet), of.Tileset(sheet.Key)
	for _, same := range []func(*document.Sheet) bool{
		func(s *document.Sheet) bool { return file != "" && foreign.TilesetFile(s) == file },
		func(s *document.Sheet) bool { return s.Name == sheet.Name && samePictures(in.Tileset(s.Key), ts) },
		func(s *document.Sheet) bool { return of != in && samePictures(in.Tileset(s.Key), ts) },
		func(s *document.Sheet) bool { return s == sheet },
	} {
		if i := slices.IndexFunc(in.Sheets(), same); i >= 0 {
			return in.Sheets()[i]
		}
	}
	return nil
}

func samePictures(a, b *document.Tileset) bool {
	switch {
	case a == nil || b == nil || a.Image != b.Image:
		return false
	case a.IsCollection():
		return len(a.Tiles) > 0 && slices.EqualFunc(a.Tiles, b.Tiles, func(x, y document.Tile) bool {
			return x.ID == y.ID && x.Image == y.Image && x.Rect == y.Rect
		})
	}
	return a.TileSize == b.TileSize && a.Margin == b.Margin && a.Spacing == b.Spacing
}

// AddMatchTiles gives a rule map the built-in special tiles, unless it has them, and returns their sheet.
func AddMatchTiles(tx *undo.Tx) document.SheetKey {
	level := tx.Level()
	for _, s := range level.Sheets() {
		if matchtiles.Is(foreign.TilesetFile(s)) {
			return s.Key
		}
	}
	node := document.Node{ID: document.NewID(), Name: matchtiles.Name, Extra: foreign.FromTilesetFile(matchtiles.File)}
	sheet := &document.Sheet{Node: node, Key: level.FreeSheetKey(node.ID), Tileset: matchtiles.Tileset()}
	tx.Add(sheet)
	return sheet.Key
}
