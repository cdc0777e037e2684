package tiled

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/gids"
	"fio-editor/io/tiled/internal/tree"
)

// cellSource is the cells of one layer of the map.
type cellSource struct {
	level *document.Level // the one being written, or one that holds stacked tiles
	layer *document.Layer
}

// cellLayer adds a tile or value layer, and after it any that its loose tiles need.
func (m *mapWriter) cellLayer(to *tree.Node, l *document.Layer) (n *tree.Node) {
	found := m.surveyCells(l)
	lifted := found.raised && l.Grid.Kind != document.Orthogonal && l.HeightStep != 0
	foreign := !sameCells(l.Grid, m.settings.Grid)
	m.losses.AddIf(l.Kind == document.ValueLayer, "values become coloured tiles, each with the property \"value\"", l)
	if lifted || foreign {
		if pieces, ok := m.piecesOf(l); ok {
			m.losses.AddIf(lifted, "layers with heights on this grid become tile objects, which look the same but are no longer cells", l)
			m.losses.AddIf(foreign, "layers on another grid than the level's become tile objects", l)
			m.losses.AddIf(found.raised && !lifted, "the heights of cells are left out", l)
			return m.pieceLayer(to, l, m.layerIDs.of[l.ID], pieces)
		}
	}
	m.losses.AddIf(foreign, "layers on another grid than the level's are put on the level's", l)
	m.losses.AddIf(found.raised, "the heights of cells are left out", l)
	m.losses.AddIf(l.Grid.Order != m.grid.Order, "all layers get the level's draw order", l)
	m.losses.AddIf(!l.Bounds.Empty() && (m.infinite || m.areaOf(l) != l.Bounds), "layers lose their own bounds", l)
	n = m.tileLayer(to, cellSource{m.level, l}, m.layerIDs.of[l.ID])
	if found.loose {
		m.looseLayers(to, l)
	}
	return n
}

type cellSurvey struct{ raised, loose bool }

// surveyCells tells the sheets which tiles a layer uses.
func (m *mapWriter) surveyCells(l *document.Layer) (found cellSurvey) {
	var all document.Cell
	faded := false
	seen := m.sheets.cacheFor(l)
	for _, at := range m.level.ChunkPositions(l.ID) {
		chunk := m.level.Chunk(l.ID, at)
		for rest := seen.skipKnown(chunk.Cells[:]); len(rest) > 0; rest = seen.skipKnown(rest) {
			c := rest[0]
			seen.slot(c).cell = c
			all |= c
			m.useCell(c, l)
		}
		for _, t := range chunk.Loose {
			found.loose, all = true, all|t.Cell
			m.useCell(t.Cell, l)
			faded = faded || t.Fade != 0
		}
	}
	m.losses.AddIf(faded, "the opacity of single tiles is left out", l)
	found.raised = all.Height() != 0
	return found
}

func (m *mapWriter) tileLayer(to *tree.Node, from cellSource, id int) *tree.Node {
	l := from.layer
	n, format := m.layerNode(to, "layer", l, id), m.formatOf(l)
	data := n.Add("data").Unless("encoding", format.Encoding, "").Unless("compression", format.Compression, "")
	grid := func(area image.Rectangle) *gids.Grid {
		g := &gids.Grid{Size: area.Size(), Format: format, Level: -1}
		g.Row = m.rows(from, area, g.Large())
		if level, err := strconv.Atoi(kept(m.settings.Extra, "compressionlevel")); err == nil {
			g.Level = level
		}
		if format.Compression != "" {
			m.packed = append(m.packed, packedGrid{gridPlace{l.Name, area.Sub(m.corner), format}, g})
		}
		return g
	}
	if !m.infinite {
		area := m.areaOf(l)
		at := area.Min.Sub(m.corner)
		data.Cells = grid(area)
		return n.Unless("x", strconv.Itoa(at.X), "0").
			Unless("y", strconv.Itoa(at.Y), "0").SetInt("width", area.Dx()).SetInt("height", area.Dy())
	}
	side := m.chunkSize()
	for _, area := range from.usedBlocks(side) {
		data.Add("chunk").SetInt("x", area.Min.X).
			SetInt("y", area.Min.Y).SetInt("width", side.X).SetInt("height", side.Y).Cells = grid(area)
	}
	if !m.style.JSON {
		return n.SetInt("width", m.size.X).SetInt("height", m.size.Y)
	}
	var used image.Rectangle
	for _, area := range from.usedBlocks(image.Pt(tiledChunk, tiledChunk)) {
		used = used.Union(area)
	}
	return n.SetInt("startx", used.Min.X).SetInt("starty", used.Min.Y).SetInt("width", used.Dx()).SetInt("height", used.Dy())
}

func (m *mapWriter) formatOf(l *document.Layer) gids.Format {
	encoding, compression, _ := strings.Cut(cmp.Or(kept(l.Extra, "encoding"), kept(m.settings.Extra, "encoding")), " ")
	switch {
	case m.embed: // few loaders decompress
	case encoding == "base64":
		return gids.Format{Encoding: encoding, Compression: compression}
	case encoding == "xml" && !m.style.JSON:
		return gids.Format{}
	}
	return gids.Format{Encoding: "csv"}
}

// tiledChunk is the side of the chunks of an infinite map that states none.
const tiledChunk = 16

func (m *mapWriter) chunkSize() image.Point {
	var settings tree.Node
	settings.Keep(m.settings.Extra, prefix)
	side := func(name string) int {
		v, _ := strconv.Atoi(settings.Child("editorsettings").Child("chunksize").Get(name)) // none is 0
		return either(v >= 4 && v <= 1024, v, tiledChunk)
	}
	return image.Pt(side("width"), side("height"))
}

// usedBlocks cuts a layer into blocks of a size, and lists those that hold a cell, row by row.
func (s cellSource) usedBlocks(size image.Point) []image.Rectangle {
	start := func(v, step int) int { return v - (v%step+step)%step }
	used := map[image.Rectangle]bool{}
	for _, at := range s.level.ChunkPositions(s.layer.ID) {
		chunk, r := s.level.Chunk(s.layer.ID, at), at.Rect()
		for y := start(r.Min.Y, size.Y); y < r.Max.Y; y += size.Y {
			for x := start(r.Min.X, size.X); x < r.Max.X; x += size.X {
				if block := image.Rect(x, y, x+size.X, y+size.Y); holdsAny(chunk, block.Intersect(r).Sub(r.Min)) {
					used[block] = true
				}
			}
		}
	}
	return slices.SortedFunc(maps.Keys(used), func(a, b image.Rectangle) int {
		return cmp.Or(cmp.Compare(a.Min.Y, b.Min.Y), cmp.Compare(a.Min.X, b.Min.X))
	})
}

func holdsAny(chunk *document.Chunk, part image.Rectangle) bool {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		if slices.Max(chunk.Cells[y*document.ChunkSide:][part.Min.X:part.Max.X]) != 0 {
			return true
		}
	}
	return false
}

// rows returns the function that gives the global ids of an area, once the sheets are numbered.
// A concurrent one may run at the same time as other concurrent ones.
func (m *mapWriter) rows(from cellSource, area image.Rectangle, concurrent bool) func(int, []uint32) {
	var known *cellCache
	if concurrent {
		known = new(cellCache)
	}
	var band []*document.Chunk // those that the last row ran through
	var first document.ChunkPos
	return func(y int, ids []uint32) {
		at, i := document.Locate(area.Min.Add(image.Pt(0, y)))
		if band == nil || at != first {
			last, _ := document.Locate(area.Max.Sub(image.Pt(1, 1)))
			for band, first = band[:0], at; at.X <= last.X; at.X++ {
				band = append(band, from.level.Chunk(from.layer.ID, at))
			}
		}
		if !concurrent {
			known = m.sheets.cacheFor(from.layer)
		}
		for _, chunk := range band {
			n := min(len(ids), document.ChunkSide-i%document.ChunkSide)
			if chunk == nil {
				clear(ids[:n])
			} else {
				m.translate(ids[:n], chunk.Cells[i:i+n], known, from.layer)
			}
			ids, i = ids[n:], i-i%document.ChunkSide
		}
	}
}

func (m *mapWriter) translate(ids []uint32, cells []document.Cell, known *cellCache, l *document.Layer) {
	for done := known.translate(ids, cells); done < len(cells); done += known.translate(ids[done:], cells[done:]) {
		c := cells[done]
		*known.slot(c) = cachedCell{c, m.gidOf(c, l)}
	}
}

func (m *mapWriter) gidOf(c document.Cell, l *document.Layer) uint32 {
	m.sheets.lookup.Lock()
	defer m.sheets.lookup.Unlock()
	return m.useCell(c, l).gid()
}

// cellCache remembers the cells last seen, so that a big layer needs few lookups.
// Its zero value knows the empty cell.
type cellCache [1 << cacheBits]cachedCell

const cacheBits = 12

type cachedCell struct {
	cell document.Cell
	gid  uint32
}

func (t *cellCache) slot(c document.Cell) *cachedCell {
	return &t[uint64(c)*0x9e3779b97f4a7c15>>(64-cacheBits)]
}

// skipKnown returns the cells from the first one that is not in the cache. Like [cellCache.translate],
// it is apart from the lookup, because a loop that calls nothing keeps its variables in registers.
//
//go:noinline
func (t *cellCache) skipKnown(cells []document.Cell) []document.Cell {
	for i, c := range cells {
		if t.slot(c).cell != c {
			return cells[i:]
		}
	}
	return nil
}

// translate gives the ids of the cells up to the first one that is not in the cache, and returns how many.
//
//go:noinline
func (t *cellCache) translate(ids []uint32, cells []document.Cell) int {
	ids = ids[:len(cells)]
	for i, c := range cells {
		slot := t.slot(c)
		if slot.cell != c {
			return i
		}
		ids[i] = slot.gid
	}
	return len(cells)
}
