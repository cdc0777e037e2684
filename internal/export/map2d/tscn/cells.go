package tscn

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
)

// piece is one picture that a cell draws: a step of its cliff, its tile, or a tile that is stacked on it.
type piece struct {
	cell   document.Cell
	offset document.Vec2
	fade   uint8
}

// maxSprites is the most tiles of one layer that may become nodes.
const maxSprites = 1 << 17

// cellWriter fills the TileMapLayers of one layer. Godot has one tile in a cell, so the later pieces go into children.
type cellWriter struct {
	*builder
	layer *document.Layer
	set   *tileSet
	// stacks has the tile_map_data of each.
	stacks  [][]byte
	sprites []placedPiece
	// overlaps is set once a picture reaches out of its cell, which makes the order of rows matter.
	overlaps bool
	encoded  map[piece][]byte // the source, tile and alternative; nil for a piece that must be a sprite
}

type placedPiece struct {
	piece
	at image.Point
}

func (b *builder) addTiles(to *node, l *document.Layer) (*node, error) {
	w := cellWriter{builder: b, layer: l, set: b.tileSetOf(l.Grid), overlaps: l.Grid.Kind != document.Orthogonal, encoded: map[piece][]byte{}}
	for _, at := range b.Level.ChunkPositions(l.ID) {
		w.addChunk(at)
		if len(w.sprites) > maxSprites {
			return nil, fmt.Errorf("the layer %q has more than %d tiles that a TileMapLayer cannot hold", l.Name, maxSprites)
		}
	}
	w.overlaps = w.overlaps || len(w.sprites) > 0
	n := w.set.addLayer(to, l.Name)
	n.set("position", vector(b.Origin(l).Add(w.set.shift)))
	w.fill(n, 0)
	for depth := 1; depth < len(w.stacks); depth++ {
		w.fill(w.set.addLayer(n, fmt.Sprint("Stacked ", depth)), depth)
	}
	slices.SortStableFunc(w.sprites, func(a, b placedPiece) int { return cmp.Or(a.at.Y-b.at.Y, a.at.X-b.at.X) })
	for _, p := range w.sprites {
		look := b.Tables.Art.Look(p.cell)
		sprite := b.addSprite(n, "Tile", look, b.cardOf(l.Grid, p.piece), l.Grid.Center(p.at).Sub(w.set.shift))
		sprite.setIf(p.fade != 0, "modulate", faded(p.fade))
	}
	b.LoseIf(len(w.sprites) > 0, "tiles that are scaled, missing, turned by 60° or on an oblique grid become sprites", l)
	b.LoseIf(w.overlaps && (l.Grid.Order == document.RightUp || l.Grid.Order == document.LeftUp), "lower rows cover higher ones", l)
	return n, nil
}

func (w *cellWriter) fill(n *node, depth int) {
	order := w.layer.Grid.Order
	n.setIf(w.overlaps, "y_sort_enabled", yes)
	n.setIf(w.overlaps && (order == document.LeftDown || order == document.LeftUp), "x_draw_order_reversed", yes)
	if depth < len(w.stacks) {
		n.set("tile_map_data", "PackedByteArray("+text(base64.StdEncoding.EncodeToString(w.stacks[depth]))+")")
	}
}

func (w *cellWriter) addChunk(at document.ChunkPos) {
	chunk := w.Level.Chunk(w.layer.ID, at)
	var depth [document.ChunkSide * document.ChunkSide]int
	add := func(index int, p piece) {
		p.offset = p.offset.Add(w.layer.Plane.ToPicture(w.layer.Lift(p.cell.Height())))
		if w.addPiece(at.Cell(index), depth[index], p) {
			depth[index]++
		}
	}
	for i, c := range &chunk.Cells {
		if c.Empty() {
			continue
		}
		for _, side := range w.cliff(at.Cell(i), c) {
			add(i, piece{cell: side})
		}
		add(i, piece{cell: c})
	}
	for _, t := range chunk.Loose {
		if !t.Cell.Empty() {
			add(t.Index, piece{cell: t.Cell, offset: t.Offset, fade: t.Fade})
		}
	}
}

// cliff lists the sides beneath a lifted tile, from the lowest.
func (w *cellWriter) cliff(at image.Point, c document.Cell) (sides []document.Cell) {
	set, g := w.Level.Tileset(c.Sheet()), w.layer.Grid
	w.LoseIf(g.Kind == document.Orthogonal && c.Height() != 0, "the heights of cells on an orthogonal grid are left out", w.layer)
	if g.Kind == document.Orthogonal || set == nil || !set.Tile(c.Tile()).HasSide {
		return nil
	}
	side := c.WithTile(c.Sheet(), set.Tile(c.Tile()).Side).WithOrient(0)
	cellAt := func(p image.Point) document.Cell { return w.Level.Cell(w.layer.ID, p) }
	for h := w.Tables.Art.CliffFoot(g, at, c.Height(), cellAt); h < c.Height(); h++ {
		sides = append(sides, side.WithHeight(h))
	}
	return sides
}

// addPiece reports whether a TileMapLayer took the piece.
func (w *cellWriter) addPiece(at image.Point, depth int, p piece) bool {
	tile, known := w.encoded[p]
	if !known {
		tile = w.encode(p)
		w.encoded[p] = tile
	}
	if tile == nil || at != image.Pt(int(int16(at.X)), int(int16(at.Y))) {
		w.sprites = append(w.sprites, placedPiece{p, at})
		return false
	}
	if depth == len(w.stacks) {
		w.stacks = append(w.stacks, []byte{0, 0}) // the version of the format
	}
	w.stacks[depth] = append(appendShorts(w.stacks[depth], at.X, at.Y), tile...)
	return true
}

func appendShorts(to []byte, numbers ...int) []byte {
	for _, n := range numbers {
		to = binary.LittleEndian.AppendUint16(to, uint16(n))
	}
	return to
}

// encode returns the eight bytes with which a cell names a piece, or nil if it cannot.
func (w *cellWriter) encode(p piece) []byte {
	g := w.layer.Grid
	wanted, ok := w.poseOf(g, p)
	if !ok || g.Oblique() {
		return nil
	}
	t := w.atlasTile(w.set, p.cell)
	if t == nil {
		return nil
	}
	id, ok := w.alternative(t, wanted)
	if !ok {
		return nil
	}
	card := w.cardOf(g, p)
	for _, corner := range card.Corners() {
		w.overlaps = w.overlaps || math.Abs(corner[0]) > g.Size()[0]/2 || math.Abs(corner[1]) > g.Size()[1]/2
	}
	exact := near(middleOf(card).Mul(-1), document.Vec2{float64(wanted.origin.X), float64(wanted.origin.Y)})
	w.LoseIf(!exact, "tiles lie up to half a pixel off, since Godot places their middles on whole pixels", w.layer)
	return appendShorts(nil, t.source.id, t.at.X, t.at.Y, id)
}

// cardOf returns where a piece lies, measured from the middle of its cell.
func (b *builder) cardOf(g document.Grid, p piece) projection.Card {
	card := b.Tables.Art.Place(&g, b.Tables.Art.RegionOf(p.cell), p.cell.Orient())
	card.Corner = card.Corner.Add(p.offset).Add(g.Corner(image.Point{})).Sub(g.Center(image.Point{}))
	return card
}

func middleOf(card projection.Card) document.Vec2 {
	return card.Corner.Add(card.U.Add(card.V).Mul(0.5))
}

func near(a, b document.Vec2) bool { return a.Sub(b).Len() < 1e-6 }

// poseOf reports false for a piece that flips alone do not give. Godot transposes first, as the level does.
func (b *builder) poseOf(g document.Grid, p piece) (pose, bool) {
	card, size := b.cardOf(g, p), b.Tables.Art.Regions[b.Tables.Art.RegionOf(p.cell)].Rect.Size()
	middle, reach := middleOf(card), card.U.Add(card.V)
	out := pose{
		flipH: reach[0] < 0, flipV: reach[1] < 0, transpose: math.Abs(card.U[1]) > math.Abs(card.U[0]),
		origin: image.Pt(-int(math.Round(middle[0])), -int(math.Round(middle[1]))), fade: p.fade,
	}
	across, down := card.U, card.V
	if out.transpose {
		across, down = down, across
		size = image.Pt(size.Y, size.X)
	}
	return out, near(across, document.Vec2{math.Copysign(float64(size.X), reach[0]), 0}) &&
		near(down, document.Vec2{0, math.Copysign(float64(size.Y), reach[1])})
}
