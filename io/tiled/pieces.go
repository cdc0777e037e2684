package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

const (
	// maxPieces is the most tile objects that one layer of cells may become.
	maxPieces = 1 << 18
	// maxStack is the most side tiles beneath one lifted tile.
	maxStack = 256
)

// piece is a tile that no cell of a map can hold, and so becomes a tile object.
type piece struct {
	at     image.Point
	cell   document.Cell
	offset document.Vec2
	top    int // the height of the cell that it is drawn with
}

// piecesOf lists all that a layer draws, in order, unless that is too much.
func (m *mapWriter) piecesOf(l *document.Layer) (list []piece, ok bool) {
	for _, at := range m.level.ChunkPositions(l.ID) {
		chunk := m.level.Chunk(l.ID, at)
		for i, c := range &chunk.Cells {
			if c != 0 {
				list = append(m.appendCliff(list, l, at.Cell(i), c), piece{at.Cell(i), c, document.Vec2{}, c.Height()})
			}
		}
		for _, t := range chunk.Loose {
			list = append(list, piece{at.Cell(t.Index), t.Cell, t.Offset, chunk.Cells[t.Index].Height()})
		}
		if len(list) > maxPieces {
			return nil, false
		}
	}
	sortPieces(list, l.Grid)
	return list, true
}

// sortPieces puts farther rows first, and within a row lower cells.
func sortPieces(list []piece, g document.Grid) {
	down, right := 1.0, 1
	if g.Kind == document.Orthogonal {
		down = either(g.Order == document.RightUp || g.Order == document.LeftUp, -1.0, 1.0)
		right = either(g.Order == document.LeftDown || g.Order == document.LeftUp, -1, 1)
	}
	slices.SortStableFunc(list, func(a, b piece) int {
		return cmp.Or(cmp.Compare(down*g.Corner(a.at)[1], down*g.Corner(b.at)[1]), cmp.Compare(a.top, b.top),
			cmp.Compare(right*a.at.X, right*b.at.X))
	})
}

func (m *mapWriter) sideOf(c document.Cell) (document.TileID, bool) {
	if ts := m.level.Tileset(c.Sheet()); ts != nil {
		tile := ts.Tile(c.Tile())
		return tile.Side, tile.HasSide
	}
	return 0, false
}

// appendCliff appends a tile's side at each step beneath it that the cells in front do not hide.
func (m *mapWriter) appendCliff(list []piece, l *document.Layer, at image.Point, c document.Cell) []piece {
	side, ok := m.sideOf(c)
	if !ok || l.Grid.Kind == document.Orthogonal {
		return list
	}
	front, lowest := []image.Point{{1, 0}, {0, 1}, {1, 1}}, c.Height()
	for _, step := range front[:either(l.Grid.Kind == document.Hexagonal && l.Grid.StaggerX, 3, 2)] {
		other := m.level.Cell(l.ID, l.Grid.Step(at, step))
		_, hides := m.sideOf(other)
		lowest = min(lowest, other.Height(), either(hides, lowest, 0))
	}
	for h := max(lowest, c.Height()-maxStack); h < c.Height(); h++ {
		list = append(list, piece{at: at, cell: c.WithTile(c.Sheet(), side).WithOrient(0).WithHeight(h), top: c.Height()})
	}
	return list
}

func (m *mapWriter) pieceLayer(to *tree.Node, l *document.Layer, id int, pieces []piece) *tree.Node {
	n, box := m.layerNode(to, "objectgroup", l, id).Set("draworder", "index"), l.Grid.Size()
	first, top := len(m.sprites), 0.0
	for _, p := range pieces {
		tile := m.useCell(p.cell, l)
		if tile.sheet == nil {
			continue
		}
		foot := l.Grid.Corner(p.at).Add(document.Vec2{0, box[1]}).Add(p.offset).Add(l.Plane.ToPicture(l.Lift(p.cell.Height())))
		size := tile.sheet.artSize(tile.id)
		if tile.sheet.FitGrid && !tile.sheet.KeepAspect {
			size = box
		}
		object := n.Add("object").SetInt("id", m.objectIDs.take())
		setSize(object, size)
		m.sprites = append(m.sprites, placedSprite{
			node: object, tile: tile, at: foot.Add(m.shift), size: size, anchor: document.Vec2{0, 1},
		})
		if p.cell.Height() != 0 && !m.infinite {
			top = min(top, math.Floor(foot[1]+m.shift[1]+tile.sheet.Offset[1]-size[1]))
		}
	}
	// Tiled's picture of a map has room for the offsets of layers, but not for what
	// rises above the map. So the layer goes up by that much, and its objects down.
	setVector(n, "offsetx", "offsety", l.Plane.ToPicture(l.Origin).Add(document.Vec2{0, top}))
	for i := range m.sprites[first:] {
		m.sprites[first+i].at[1] -= top
	}
	return n
}

// looseLayers adds a tile layer for each tile that is stacked on a cell, and an
// object layer for the tiles that are off the grid.
func (m *mapWriter) looseLayers(to *tree.Node, l *document.Layer) {
	m.losses.Add("stacked tiles get layers of their own, and those off the grid become tile objects", l)
	var stacks []*document.Builder
	var offGrid []piece
	for _, at := range m.level.ChunkPositions(l.ID) {
		var depth [document.ChunkSide * document.ChunkSide]int
		for _, t := range m.level.Chunk(l.ID, at).Loose {
			if t.Offset != (document.Vec2{}) {
				offGrid = append(offGrid, piece{at: at.Cell(t.Index), cell: t.Cell, offset: t.Offset})
				continue
			}
			if depth[t.Index] == len(stacks) {
				b, _ := document.NewBuilder(m.settings) // the level has admitted them
				stacks = append(stacks, b)
			}
			stacks[depth[t.Index]].SetCell(l.ID, at.Cell(t.Index), t.Cell)
			depth[t.Index]++
		}
	}
	named := func(suffix string) *document.Layer {
		c := document.Copy(l)
		c.Name += " " + suffix
		return c
	}
	for i, b := range stacks {
		m.tileLayer(to, cellSource{b.Level(), named(strconv.Itoa(i + 2))}, m.layerIDs.take())
	}
	if len(offGrid) > 0 {
		sortPieces(offGrid, l.Grid)
		m.pieceLayer(to, named("off grid"), m.layerIDs.take(), offGrid)
	}
}
