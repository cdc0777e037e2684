package batch

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/projection"
)

// maxCastingTiles is the most tiles of one layer in a shadow map. A layer with more casts no shadow there.
const maxCastingTiles = 100_000

// usedCells is the range of a layer's cells, as it was at a stamp of its root.
type usedCells struct {
	image.Rectangle
	stamp uint64
}

// mayCast reports whether a layer's tiles are solid things at one place. Art on other grids has its depth painted in.
func mayCast(l *projection.Layer) bool {
	return l.Kind == document.TileLayer && l.Root != 0 && !l.Hidden && l.Tint[3] > 0.5 && l.Blend == document.BlendNormal &&
		l.Grid.Kind == document.Orthogonal && l.Parallax == document.Vec2{1, 1}
}

// flatTilesCast reports whether tiles without a height can have anything behind them. In a flat view they are only a picture.
func (b *casterBuilder) flatTilesCast() bool {
	v := &b.view
	if v.Flat {
		return false
	}
	if v.Brushes.Len() > 0 || v.Outdoors {
		return true
	}
	var first *projection.Layer
	for _, slot := range v.Order {
		switch l := &v.Layers[slot]; {
		case !mayCast(l):
		case first == nil:
			first = l
		case l.Plane != first.Plane || l.Origin.Sub(first.Origin).Dot(l.Plane.Normal()) != 0:
			return true
		}
	}
	return false
}

func (b *casterBuilder) gatherTiles(at document.Vec3, radius float64) {
	v, flat := &b.view, b.flatTilesCast()
	b.cellLayers = b.cellLayers[:0]
	for _, slot := range v.Order {
		l := &v.Layers[slot]
		root := &v.Tiles.Nodes[l.Root]
		if !mayCast(l) || !flat && !root.Raised() {
			continue
		}
		b.leaves = append(b.leaves[:0], l.Root)
		if !math.IsInf(radius, 1) {
			b.findLeaves(l, &lightSource{origin: at, radius: radius})
		}
		if len(b.leaves) == 0 {
			continue
		}
		b.cellLayers = append(b.cellLayers, slot)
		place := l.Stamp << 1
		if flat {
			place++
		}
		for _, number := range [...]float64{l.Origin[0], l.Origin[1], l.Origin[2], l.HeightStep, float64(l.Plane)} {
			place = (place ^ place>>31 ^ math.Float64bits(number)) * 0x100000001b3
		}
		b.note(place)
		for _, node := range b.leaves {
			b.note(v.Tiles.Nodes[node].Stamp)
		}
	}
}

// findLeaves lists the nodes of a layer's chunks that a light's map may hold.
func (b *casterBuilder) findLeaves(l *projection.Layer, light *lightSource) {
	b.leaves = b.leaves[:0]
	b.appendLeaves(l, light, l.Root, projection.RootLevel, everywhere.Min)
}

func (b *casterBuilder) appendLeaves(l *projection.Layer, light *lightSource, node int32, level int, corner image.Point) {
	n := &b.view.Tiles.Nodes[node]
	box := l.Box(projection.Span(corner, level), int(n.Low), int(n.High))
	margin := document.Vec3{1, 1, 1}.Mul(b.view.Art.Overhang + float64(n.Stray))
	box.Min, box.Max = box.Min.Sub(margin), box.Max.Add(margin)
	switch {
	case node == 0 || !light.covers(&box):
	case level == 0:
		b.leaves = append(b.leaves, node)
	default:
		for q, child := range n.Child {
			b.appendLeaves(l, light, child, level-1, projection.Quarter(corner, level, q))
		}
	}
}

func (b *casterBuilder) tileBounds() document.Box {
	v, s, box := &b.view, b.options.Shadows, document.EmptyBox()
	for len(s.layers) < len(v.Layers) {
		s.layers = append(s.layers, usedCells{})
	}
	for _, slot := range b.cellLayers {
		l := &v.Layers[slot]
		root := &v.Tiles.Nodes[l.Root]
		if s.layers[slot].stamp != root.Stamp {
			s.layers[slot] = usedCells{v.Tiles.Used(l), root.Stamp}
		}
		box = box.Union(l.Box(s.layers[slot].Rectangle, int(root.Low), int(root.High)))
	}
	return box
}

func (b *casterBuilder) drawTiles(light *lightSource) {
	v, flat := &b.view, b.flatTilesCast()
	for _, slot := range b.cellLayers {
		c := b.canvas(&v.Layers[slot])
		b.findLeaves(c.Layer, light)
		count := 0
		for i := 0; i < len(b.leaves) && count <= maxCastingTiles; i++ {
			count += v.Tiles.Survey(c.Layer, v.Tiles.Nodes[b.leaves[i]].Chunk).Tiles
		}
		if count > maxCastingTiles {
			continue
		}
		first := len(b.Quads)
		for _, node := range b.leaves {
			b.appendChunk(&c, v.Tiles.Nodes[node].Chunk, light, flat)
		}
		// The bias keeps a tile from shading itself, and the layers in its plane.
		b.add(Draw{Kind: Tiles, Offset: narrow(c.base.Sub(light.origin)), Bias: -32}, first, len(b.Quads))
	}
}

// appendChunk appends the tops of a chunk's tiles, and those sides of its columns that are turned to the light.
func (b *casterBuilder) appendChunk(c *canvas, chunk *projection.Chunk, light *lightSource, flat bool) {
	root := &b.view.Tiles.Nodes[c.Root]
	for i, cell := range &chunk.Cells {
		if cell.Empty() || !flat && cell.Height() == int(root.Low) {
			continue
		}
		at := chunk.At.Cell(i)
		top := b.tiles.top(c, cell, at, document.Vec2{})
		b.Quads = append(b.Quads, top)
		if !root.Raised() {
			continue
		}
		t := tile{Cell: cell, at: at, from: at, chunk: chunk}
		for _, toward := range neighbors {
			if w, ok := b.tiles.wall(c, &t, top, toward); ok && light.from(w.at).Dot(w.normal) > 0 {
				b.Quads = append(b.Quads, w.Quad)
			}
		}
	}
	for _, loose := range chunk.Loose {
		if !loose.Cell.Empty() && (flat || loose.Cell.Height() != int(root.Low)) {
			b.Quads = append(b.Quads, b.tiles.top(c, loose.Cell, chunk.At.Cell(loose.Index), loose.Offset))
		}
	}
}
