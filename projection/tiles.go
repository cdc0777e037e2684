package projection

import (
	"image"
	"math"

	"fio-editor/document"
)

// TileTable holds the chunks of all layers, each layer's in a sparse quadtree.
// The tree culls, and its inner nodes stand for their chunks at far zooms.
type TileTable struct {
	// Nodes[0] is unused, so that zero means no node.
	Nodes []Node

	free  []int32
	art   *Art
	clock *clock
}

// RootLevel is the level of a layer's root. A node of level n spans 2ⁿ chunks a side.
const RootLevel = 21

// RootCorner is the first column and row of a layer's root.
const RootCorner = -document.ChunkSide << (RootLevel - 1)

// Node is a square of chunks.
type Node struct {
	// Child is its quarters, row by row. A node of level 0 has Chunk instead.
	Child [4]int32
	Chunk *Chunk
	// Stamp changes with any cell under it.
	Stamp uint64
	// Low and High span the heights under it, and zero.
	Low, High int16
	// Stray is the farthest that a loose tile under it lies from its cell.
	Stray float32
}

// Raised reports whether any cell under the node has a height.
func (n *Node) Raised() bool { return n.Low != n.High }

func (t *TileTable) init(art *Art, c *clock) {
	t.Nodes = make([]Node, 1)
	t.art = art
	t.clock = c
}

// quarter returns which child of a node of the given level holds a chunk.
func quarter(at document.ChunkPos, level int) int {
	const bias = 1 << (RootLevel - 1)
	return int((at.Y+bias)>>(level-1)&1<<1 | (at.X+bias)>>(level-1)&1)
}

func inReach(at document.ChunkPos) bool {
	const limit = 1 << (RootLevel - 1)
	return min(at.X, at.Y) >= -limit && max(at.X, at.Y) < limit
}

// ChunkAt returns a chunk of a layer, or nil where the layer is empty.
func (t *TileTable) ChunkAt(l *Layer, at document.ChunkPos) *Chunk {
	if !inReach(at) {
		return nil
	}
	node := l.Root
	for level := RootLevel; level > 0 && node != 0; level-- {
		node = t.Nodes[node].Child[quarter(at, level)]
	}
	return t.Nodes[node].Chunk
}

// Cell returns one cell of a layer.
func (t *TileTable) Cell(l *Layer, p image.Point) document.Cell {
	at, i := document.Locate(p)
	if c := t.ChunkAt(l, at); c != nil {
		return c.Cells[i]
	}
	return 0
}

func (t *TileTable) set(l *Layer, at document.ChunkPos, cells *document.Chunk) {
	if inReach(at) {
		l.Root = t.put(l, l.Root, RootLevel, at, cells, t.clock.next())
	}
}

// put swaps a chunk under a node and returns the node, or zero if it is now empty.
func (t *TileTable) put(l *Layer, node int32, level int, at document.ChunkPos, cells *document.Chunk, stamp uint64) int32 {
	if node == 0 {
		if cells == nil {
			return 0
		}
		node = t.newNode()
	}
	if level == 0 {
		t.swap(l, &t.Nodes[node], at, cells)
	} else {
		q := quarter(at, level)
		child := t.put(l, t.Nodes[node].Child[q], level-1, at, cells, stamp)
		n := &t.Nodes[node]
		n.Child[q] = child
		n.Low = 0
		n.High = 0
		n.Stray = 0
		for _, child := range n.Child {
			c := &t.Nodes[child]
			n.Low = min(n.Low, c.Low)
			n.High = max(n.High, c.High)
			n.Stray = max(n.Stray, c.Stray)
		}
	}
	n := &t.Nodes[node]
	n.Stamp = stamp
	if n.Chunk == nil && n.Child == [4]int32{} {
		t.release(node)
		return 0
	}
	return node
}

func (t *TileTable) newNode() int32 {
	if last := len(t.free) - 1; last >= 0 {
		node := t.free[last]
		t.free = t.free[:last]
		return node
	}
	t.Nodes = append(t.Nodes, Node{})
	return int32(len(t.Nodes) - 1)
}

func (t *TileTable) release(node int32) {
	if node == 0 {
		return
	}
	for _, child := range t.Nodes[node].Child {
		t.release(child)
	}
	t.Nodes[node], t.free = Node{}, append(t.free, node)
}

func (t *TileTable) swap(l *Layer, n *Node, at document.ChunkPos, cells *document.Chunk) {
	if n.Chunk != nil {
		t.count(l, n.Chunk.Chunk, -1)
	}
	switch {
	case cells == nil:
		n.Chunk = nil
		l.Chunks--
		return
	case n.Chunk == nil:
		n.Chunk = &Chunk{Chunk: cells, At: at}
		l.Chunks++
	default:
		n.Chunk.replace(l, cells)
	}
	t.count(l, cells, 1)
	n.measure(cells)
}

// measure finds the heights and strays of a chunk, which culling needs before
// the chunk is ever looked at.
func (n *Node) measure(c *document.Chunk) {
	n.Low = 0
	n.High = 0
	n.Stray = 0
	note := func(cell document.Cell) {
		h := int16(cell.Height())
		n.Low, n.High = min(n.Low, h), max(n.High, h)
	}
	var all document.Cell
	for i := 0; i < len(c.Cells); i += 4 {
		all |= c.Cells[i] | c.Cells[i+1] | c.Cells[i+2] | c.Cells[i+3]
	}
	if all.Height() != 0 {
		for _, cell := range &c.Cells {
			note(cell)
		}
	}
	for _, loose := range c.Loose {
		note(loose.Cell)
		n.Stray = max(n.Stray, float32(max(math.Abs(loose.Offset[0]), math.Abs(loose.Offset[1]))))
	}
}

// count adds a chunk's animated tiles to the layer's uses, or takes them off.
func (t *TileTable) count(l *Layer, c *document.Chunk, delta int32) {
	if len(l.uses) == 0 {
		return
	}
	note := func(cell document.Cell) {
		region := t.art.RegionOf(cell)
		t.art.use(l, region, delta)
		if cell.Height() != 0 {
			t.art.use(l, t.art.Regions[region].Side, delta)
		}
	}
	for _, cell := range &c.Cells {
		if cell != 0 {
			note(cell)
		}
	}
	for _, loose := range c.Loose {
		note(loose.Cell)
	}
}

func (t *TileTable) recount(l *Layer) {
	l.uses = make([]int32, len(t.art.animations))
	if len(l.uses) > 0 {
		t.walk(l.Root, RootLevel, image.Pt(RootCorner, RootCorner), func(n *Node, _ image.Rectangle) bool {
			if n.Chunk != nil {
				t.count(l, n.Chunk.Chunk, 1)
			}
			return true
		})
	}
}

// Span returns the cells of a node of the given level whose first cell is corner.
func Span(corner image.Point, level int) image.Rectangle {
	side := document.ChunkSide << level
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}
}

// Quarter returns the first cell of child q of such a node.
func Quarter(corner image.Point, level, q int) image.Point {
	return corner.Add(image.Pt(q&1, q>>1).Mul(document.ChunkSide << (level - 1)))
}

// walk visits nodes from the top, and goes into those for which enter returns true.
func (t *TileTable) walk(node int32, level int, corner image.Point, enter func(*Node, image.Rectangle) bool) {
	if node == 0 || !enter(&t.Nodes[node], Span(corner, level)) || level == 0 {
		return
	}
	for q, child := range t.Nodes[node].Child {
		t.walk(child, level-1, Quarter(corner, level, q), enter)
	}
}

// Used returns the smallest range that holds everything painted on a layer.
func (t *TileTable) Used(l *Layer) image.Rectangle {
	var used image.Rectangle
	t.walk(l.Root, RootLevel, image.Pt(RootCorner, RootCorner), func(n *Node, span image.Rectangle) bool {
		if span.In(used) {
			return false
		}
		if n.Chunk != nil {
			used = used.Union(t.Survey(l, n.Chunk).Used)
		}
		return true
	})
	return used
}

// Under returns the frontmost cell whose top shows at a point of the picture of
// a layer seen face-on. With sides, the cliff beneath a lifted cell counts too.
func (t *TileTable) Under(l *Layer, p document.Vec2, sides bool) (cell image.Point, height int) {
	if root := &t.Nodes[l.Root]; l.Grid.Kind != document.Orthogonal && root.Raised() {
		for h := int(root.High); h >= int(root.Low); h-- {
			cell = l.Grid.CellAt(document.Vec2{p[0], p[1] + float64(h)*l.HeightStep})
			c := t.Cell(l, cell)
			if c.Height() == h || sides && c.Height() > h && t.art.Regions[t.art.RegionOf(c)].Side != NoRegion {
				return cell, h
			}
		}
	}
	return l.Grid.CellAt(p), 0
}
