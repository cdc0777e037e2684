package tiled

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/io/tiled/internal/tree"
)

// mapSheet is one tileset of the map that is being written.
type mapSheet struct {
	*tileset
	owner  document.Object // what it is made from
	source document.Path   // the file that the map refers to; without one it is embedded
	extra  document.Extras // of the element that refers to the file
	// firstGID is the one that it was read with, if any, until the sheets are numbered.
	firstGID int
	highest  int  // of the numbers in use; -1 if there is none
	optional bool // left out unless the map itself uses it, as when only a template does
	// places gives the tile of each value or whole image, in a sheet that is made for those.
	places map[string]document.TileID
}

// mapTile is a tile as the map names it. With no sheet it is nothing.
type mapTile struct {
	sheet  *mapSheet
	id     document.TileID
	number int
	orient document.Orient
}

func (t mapTile) flips() uint32 { return bits.Reverse32(uint32(t.orient)) }

// gid may be called once the sheets are numbered.
func (t mapTile) gid() uint32 {
	if t.sheet == nil {
		return 0
	}
	return uint32(t.sheet.firstGID+t.number) | t.flips()
}

// sheetTable holds the tilesets of a map: the level's, then those made for it.
type sheetTable struct {
	list     []*mapSheet
	byLook   map[look]*mapSheet
	values   map[document.ID]*mapSheet // by layer
	pictures *mapSheet
	wangSets bool // some embedded one has them

	cache    cellCache
	cachedOf *document.Layer
	// lookup is held while a cell is numbered for writing, which large layers do at the same time.
	lookup sync.Mutex
}

type look struct {
	sheet   document.SheetKey
	palette document.PaletteKey
}

// cacheFor returns the cache, which is emptied between layers.
func (t *sheetTable) cacheFor(l *document.Layer) *cellCache {
	if t.cachedOf != l {
		t.cache, t.cachedOf = cellCache{}, l
	}
	return &t.cache
}

func (m *mapWriter) addSheet(name string, ts *document.Tileset, owner document.Object) *mapSheet {
	s := &mapSheet{tileset: newTileset(name, ts, m.art.measure), owner: owner, highest: -1}
	m.sheets.list = append(m.sheets.list, s)
	return s
}

func (m *mapWriter) listSheets() {
	m.sheets.byLook, m.sheets.values = map[look]*mapSheet{}, map[document.ID]*mapSheet{}
	m.art.avoid(paths.OfLevel(m.level))
	for _, sheet := range m.level.Sheets() {
		ts, source := m.level.Tileset(sheet.Key), m.sourceOf(sheet)
		switch {
		case ts == nil && source == "":
			continue // an error only if it is used
		case ts == nil:
			ts = &document.Tileset{}
		case source == "":
			ts = m.art.shown(ts, nil)
		}
		s := m.addSheet(sheet.Name, ts, sheet)
		if m.level.Tileset(sheet.Key) == nil {
			columns, known := sheet.Extra.Get(prefix + linkedColumnsKey)
			s.columns = either(known && columns != "", keptInt(sheet.Extra, linkedColumnsKey), unknownColumns)
		}
		s.source = source
		s.extra = sheet.Extra
		s.firstGID = keptInt(sheet.Extra, "firstgid")
		s.optional = s.firstGID == 0 && kept(sheet.Extra, sourceKey) != ""
		m.sheets.byLook[look{sheet: sheet.Key}] = s
	}
}

// unknownColumns stands for the width of a sheet that cannot be read and was never seen.
const unknownColumns = -1

// sourceOf returns the tileset file that a map can refer to for a sheet, or "".
func (m *mapWriter) sourceOf(sheet *document.Sheet) document.Path {
	if m.embed {
		if source := kept(sheet.Extra, sourceKey); source != "" && sheet.File == "" && isStandIn(sheet.Tileset) {
			m.fail("%s cannot be read, so it cannot be embedded", document.Path(source).File())
		}
		return ""
	}
	if sheet.File != "" {
		if isTilesetFile(sheet.File) {
			return sheet.File
		}
		m.losses.Add("shared tilesets are copied into the map", sheet)
		return ""
	}
	source := document.Path(kept(sheet.Extra, sourceKey))
	if source == "" || isStandIn(sheet.Tileset) {
		return source
	}
	if _, now, _, err := ReadTileset(source.File()); err == nil && !bytes.Equal(spelled(now, source), spelled(sheet.Tileset, source)) {
		m.losses.Add("tilesets that differ from their files are copied into the map, and the files stay as they are", sheet)
		return ""
	}
	m.surveyTileset(sheet.Tileset, sheet)
	return source
}

// spelled returns what a tileset file would say of a tileset, but for its notes and
// its order of tiles. No edit changes those, and a copy that was stored long ago lacks them.
func spelled(ts *document.Tileset, file document.Path) []byte {
	w := newWriter(file, "tileset")
	w.bare = true
	w.tileset(w.root, newTileset("", ts, w.art.measure), &document.Sheet{})
	var text bytes.Buffer
	_ = w.root.Write(&text, tree.Style{}) // a buffer takes every write
	return text.Bytes()
}

// useCell returns the map's tile for a cell, and notes that the map itself uses it.
func (m *mapWriter) useCell(c document.Cell, user document.Object) mapTile {
	t := m.findCell(c, user)
	t.use()
	return t
}

func (t mapTile) use() {
	if t.sheet != nil {
		t.sheet.highest = max(t.sheet.highest, t.number)
	}
}

func (m *mapWriter) findCell(c document.Cell, user document.Object) mapTile {
	if c.Empty() {
		return mapTile{}
	}
	if l, ok := user.(*document.Layer); ok && c.IsValue() {
		return m.valueTile(l, c.Value())
	}
	s := m.sheetOf(look{c.Sheet(), c.Palette()})
	if sheet := m.level.Sheet(c.Sheet()); sheet != nil && (s == nil || s.columns == unknownColumns) {
		m.fail("%s cannot be read, so its tiles cannot be numbered", sheet.File.File())
		return mapTile{}
	}
	if s != nil {
		if number, ok := s.number(c.Tile()); ok {
			return mapTile{s, c.Tile(), number, c.Orient()}
		}
	}
	m.losses.Add("tiles that have no tileset, or lie past its right edge, are left out", user)
	return mapTile{}
}

// sheetOf returns the tileset of a look, making a recoloured one at need.
func (m *mapWriter) sheetOf(l look) *mapSheet {
	if s, known := m.sheets.byLook[l]; known || l.palette == 0 {
		return s
	}
	s := m.sheets.byLook[look{sheet: l.sheet}]
	if ts, palette := m.level.Tileset(l.sheet), m.level.Palette(l.palette); ts != nil && palette != nil && m.art.isIndexed(ts) {
		name := s.name + " " + palette.Name
		s = m.addSheet(name, m.art.shown(ts, palette), s.owner)
	}
	m.sheets.byLook[l] = s
	return s
}

// finishSheets numbers the tilesets and adds them to the map. Each keeps its
// firstgid unless a tile in use needs the room.
func (m *mapWriter) finishSheets() {
	m.finishValues()
	m.alignSprites()
	list := slices.DeleteFunc(slices.Clone(m.sheets.list), func(s *mapSheet) bool { return s.optional && s.highest < 0 })
	slices.SortStableFunc(list, func(a, b *mapSheet) int {
		return cmp.Compare(cmp.Or(a.firstGID, math.MaxInt32), cmp.Or(b.firstGID, math.MaxInt32))
	})
	needed, roomy := 1, 1
	for _, s := range list {
		if s.firstGID < needed {
			s.firstGID = roomy
		}
		needed = s.firstGID + max(s.highest, 0) + 1
		roomy = max(needed, s.firstGID+s.span())
		if needed > 1<<28 {
			m.fail("its tilesets have more tiles than the %d that a map can number", 1<<28-1)
		}
		n := m.root.Add("tileset").SetInt("firstgid", s.firstGID)
		if s.source != "" {
			n.Set("source", m.reference(s.source)).Keep(s.extra, prefix, sourceKey, linkedColumnsKey)
			continue
		}
		m.tileset(n, s.tileset, s.owner)
		m.sheets.wangSets = m.sheets.wangSets || len(s.Terrains) > 0
	}
	m.placeSprites()
	m.sheets.cachedOf = nil // it holds no ids yet
}
