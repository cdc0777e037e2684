package check

import (
	"cmp"
	"fmt"
	"image"
	"maps"

	"fio-editor/document"
)

// tileIndex finds the cells whose tiles their sheets do not have. It
// reads a chunk when that has changed, and all of them again only when a sheet
// changes size in a way that can matter.
type tileIndex struct {
	sheets map[document.SheetKey]*sheetUse
	unread map[chunkID]struct{}
}

type chunkID struct {
	layer document.ID
	at    document.ChunkPos
}

// sheetUse is what the cells ask of one sheet, in columns and rows.
type sheetUse struct {
	// span is what the image holds, and reach at least what the cells need.
	span, reach image.Point
	image       document.Path
	// members is nil unless it is a collection, which is then set.
	members map[document.TileID]bool
	set     *document.Tileset
	lost    map[chunkID]lostCells
}

func (s *sheetUse) has(id document.TileID) bool {
	at := id.Place()
	return at.X < s.span.X && at.Y < s.span.Y && (s.members == nil || s.members[id])
}

type lostCells struct{ count, first int }

// anySpan stands for a sheet whose image is unknown, or that is not cut from one.
var anySpan = image.Pt(document.MaxTileIndex+1, document.MaxTileIndex+1)

func (x *tileIndex) note(changes []document.ChunkChange) {
	for _, change := range changes {
		x.touch(chunkID{change.Layer, change.At})
	}
}

func (x *tileIndex) touch(id chunkID) {
	if x.unread == nil {
		x.unread = map[chunkID]struct{}{}
	}
	x.unread[id] = struct{}{}
}

func (x *tileIndex) sheet(key document.SheetKey) *sheetUse {
	if x.sheets == nil {
		x.sheets = map[document.SheetKey]*sheetUse{}
	}
	if x.sheets[key] == nil {
		x.sheets[key] = &sheetUse{span: anySpan, lost: map[chunkID]lostCells{}}
	}
	return x.sheets[key]
}

// follow takes in what a sheet is now. It reports whether that differs, and
// whether it can change which cells are lost.
func (s *sheetUse) follow(set *document.Tileset, span image.Point) (changed, matters bool) {
	members, file := s.members, document.Path("")
	if set != nil {
		file = set.Image
	}
	if set == nil || !set.IsCollection() {
		members = nil
	} else if set != s.set {
		members = map[document.TileID]bool{}
		for i := range set.Tiles {
			members[set.Tiles[i].ID] = set.Tiles[i].Image != ""
		}
	}
	others := set != s.set && ((members == nil) != (s.members == nil) || !maps.Equal(members, s.members))
	changed = others || span != s.span || file != s.image
	s.set = set
	s.members = members
	s.span = span
	s.image = file
	inUse := s.reach != image.Point{}
	return changed, others && inUse || changed && (len(s.lost) > 0 || s.reach.X > span.X || s.reach.Y > span.Y)
}

func (x *tileIndex) read(id chunkID, chunk *document.Chunk) {
	for _, s := range x.sheets {
		delete(s.lost, id)
	}
	if chunk == nil {
		return
	}
	var key document.SheetKey
	s := x.sheet(key)
	look := func(index int, cell document.Cell) {
		if cell.Sheet() != key {
			key = cell.Sheet()
			s = x.sheet(key)
		}
		at := cell.Tile().Place()
		s.reach = image.Pt(max(s.reach.X, at.X+1), max(s.reach.Y, at.Y+1))
		if !s.has(cell.Tile()) {
			lost, seen := s.lost[id]
			lost.count++
			if !seen {
				lost.first = index
			}
			s.lost[id] = lost
		}
	}
	for i, cell := range &chunk.Cells {
		if !cell.Empty() {
			look(i, cell)
		}
	}
	for _, t := range chunk.Loose {
		look(t.Index, t.Cell)
	}
}

func (c *Checker) spanOf(key document.SheetKey) image.Point {
	if set := c.level.Tileset(key); set != nil && !set.IsCollection() {
		if size := c.assets.ImageSize(set.Image); size != (image.Point{}) {
			return set.Span(size)
		}
	}
	return anySpan
}

// followSheets returns the sheets that hold other tiles than they did, or say other things of them.
func (c *Checker) followSheets() (others []document.SheetKey) {
	x, all := &c.tiles, false
	for _, sheet := range c.level.Sheets() {
		x.sheet(sheet.Key)
	}
	for key, s := range x.sheets {
		set := c.level.Tileset(key)
		edited := set != s.set // entities inherit from its tiles
		changed, matters := s.follow(set, c.spanOf(key))
		all = all || matters
		if changed || edited {
			others = append(others, key)
		}
	}
	if all {
		for _, l := range c.level.Layers() {
			for _, at := range c.level.ChunkPositions(l.ID) {
				x.touch(chunkID{l.ID, at})
			}
		}
	}
	return others
}

// readTiles reads chunks that have changed, and returns the steps that are left.
func (c *Checker) readTiles(steps int) int {
	const stepsEach = 4
	left := drain(&c.tiles.unread, max(steps/stepsEach, 1), func(id chunkID, _ struct{}) {
		c.tiles.read(id, c.level.Chunk(id.layer, id.at))
	})
	return left * stepsEach
}

// lostTiles has one problem for each tileset, however many cells it fails.
func (c *Checker) lostTiles() (list []Problem) {
	for _, sheet := range c.level.Sheets() {
		s, count := c.tiles.sheet(sheet.Key), 0
		var first chunkID
		for id, lost := range s.lost {
			if count == 0 || cmp.Or(id.layer.Compare(first.layer), id.at.Compare(first.at)) < 0 {
				first = id
			}
			count += lost.count
		}
		if count == 0 {
			continue
		}
		cells := "1 cell names a tile"
		if count > 1 {
			cells = fmt.Sprintf("%d cells name tiles", count)
		}
		at := first.at.Cell(s.lost[first].first)
		list = append(list, Problem{
			Severity: Warning, Rule: LostTile, Object: first.layer, Cells: []image.Rectangle{document.CellRect(at)}, Message: fmt.Sprintf(
				"tileset %q: %s %s; see cell %d,%d of %s",
				sheet.Name, cells, c.lacking(sheet.Key), at.X, at.Y, document.Describe(c.level.Object(first.layer))),
		})
	}
	return list
}
