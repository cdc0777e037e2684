package tiled

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"sort"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/matchtiles"
	"fio-editor/io/tiled/internal/tree"
)

// flipBits are the top bits of a global id, which say how the tile is turned.
const flipBits = 0xf << 28

// sheet is a tileset that has been added to the level.
type sheet struct {
	*tileset
	key    document.SheetKey
	warned bool
}

// sheetList resolves the global ids of one map or template. It is sorted.
type sheetList []numberedSheet

type numberedSheet struct {
	firstGID int
	*sheet
}

func firstGID(e *tree.Element) int { return e.Int("firstgid", 1, 1, 1<<28-1) }

func (s sheetList) find(gid uint32) (numberedSheet, bool) {
	i := sort.Search(len(s), func(i int) bool { return s[i].firstGID > int(gid&^flipBits) })
	if i == 0 {
		return numberedSheet{}, false
	}
	return s[i-1], true
}

// cell returns the cell that a global id stands for, and warns at e of the
// first tile that each tileset lacks.
func (s sheetList) cell(e *tree.Element, gid uint32) (document.Cell, error) {
	found, ok := s.find(gid)
	if !ok {
		return 0, fmt.Errorf("tile id %d belongs to no tileset", gid&^flipBits)
	}
	number := int(gid&^flipBits) - found.firstGID
	id, err := found.tileID(number)
	if err != nil {
		return 0, err
	}
	if !found.warned && found.lacks(id) {
		found.warned = true
		e.Warn("tile %d of tileset %q is used, but the tileset has no such tile", number, found.name)
	}
	return document.TileCell(found.key, id).WithOrient(document.Orient(bits.Reverse32(gid) & 0xf)), nil
}

func (r *mapReader) addSheets(root *tree.Element) {
	for _, e := range root.Children("tileset") {
		first := firstGID(e)
		r.sheets = append(r.sheets, numberedSheet{first, r.addSheet(e, extra("firstgid", strconv.Itoa(first)))})
		if r.log.Err() != nil {
			return
		}
	}
	slices.SortStableFunc(r.sheets, func(a, b numberedSheet) int { return cmp.Compare(a.firstGID, b.firstGID) })
}

// addSheet adds the tileset that e holds or names.
func (r *mapReader) addSheet(e *tree.Element, extras ...document.Extra) *sheet {
	s := &sheet{}
	if file := r.files.find(e, "source"); file == "" {
		s.tileset = r.tileset(e)
	} else {
		s.tileset, r.sheetOfFile[file] = r.externalTileset(e, file), s
		extras = append(append(extras, extra(sourceKey, string(file))), e.Rest(prefix)...)
	}
	level := r.builder.Level()
	id := r.settings.ID.Derive("tileset " + strconv.Itoa(len(level.Sheets())))
	s.key = level.FreeSheetKey(id)
	r.add(e, &document.Sheet{Node: document.Node{ID: id, Name: s.name, Extra: extras}, Key: s.key, Tileset: s.Tileset})
	return s
}

// externalTileset stands an empty collection in for a file that cannot be read,
// in which cells keep Tiled's own tile ids.
func (r *mapReader) externalTileset(e *tree.Element, file document.Path) *tileset {
	if matchtiles.Is(file) {
		return matchTileset()
	}
	root, err := r.log.Read(file.File(), "tileset")
	if err != nil {
		e.Warn("a tileset cannot be read, so its tiles are kept but not shown: %v", err)
		return &tileset{name: baseName(file.File()), Tileset: &document.Tileset{TileSize: r.settings.Grid.Cell}}
	}
	return r.tilesetFile(root)
}

// templateSheets resolves a template's tilesets, adding those that the map lacks.
func (r *mapReader) templateSheets(t *template) sheetList {
	for _, e := range t.tilesets {
		first, s := firstGID(e), r.sheetOfFile[r.files.find(e, "source")]
		if s == nil {
			s = r.addSheet(e)
		}
		t.sheets = append(t.sheets, numberedSheet{first, s})
	}
	t.tilesets = nil
	return t.sheets
}
