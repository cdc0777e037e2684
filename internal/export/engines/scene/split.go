package scene

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// maxCells bounds the pieces of one mesh, since an engine pays for each node.
const maxCells = 1024

// spaceCell is the place of a cube of space, along the level's axes.
type spaceCell [3]int

func cellAt(p document.Vec3, side float64) (cell spaceCell) {
	const nudge = 1e-3 // a floor that lies between two cells goes into one of them, whatever the rounding
	for i, v := range p {
		cell[i] = int(min(max(math.Floor((v+nudge)/side), math.MinInt32), math.MaxInt32))
	}
	return cell
}

// splitIntoCells moves the world's triangles and scattered things into a node for each cell of space.
func (b *builder) splitIntoCells(root *Node) {
	type placed struct {
		*Node
		world mgl64.Mat4
	}
	var nodes []placed
	_ = root.Walk(mgl64.Ident4(), func(n *Node, world mgl64.Mat4) error {
		if n.static && n.Mesh != nil || n.scatters {
			nodes = append(nodes, placed{n, world})
		}
		return nil
	})
	for _, n := range nodes {
		if n.scatters {
			b.sortThings(n.Node)
		} else {
			b.splitMesh(n.Node, n.world.Col(3).Vec3())
		}
	}
}

// sortIntoCells returns the cells that points are in, in order, and the indices of the points in each.
// It takes larger cells if there would be too many.
func (b *builder) sortIntoCells(points []mgl64.Vec3, name string) ([]spaceCell, map[spaceCell][]int) {
	for side := b.Export.CellSide(); ; side *= 2 {
		members := map[spaceCell][]int{}
		for i := 0; i < len(points) && len(members) <= maxCells; i++ {
			cell := cellAt(inLevel(points[i]), side)
			members[cell] = append(members[cell], i)
		}
		if len(members) > maxCells {
			continue
		}
		if side != b.Export.CellSide() {
			b.lose(fmt.Sprintf("larger cells are used where there would be over %d", maxCells), fmt.Sprintf("%q (%.0f units)", name, side))
		}
		return slices.SortedFunc(maps.Keys(members), func(a, b spaceCell) int { return slices.Compare(a[:], b[:]) }), members
	}
}

func newCellNode(name string, cell spaceCell) *Node {
	n := newNode(fmt.Sprintf("%s Cell %d %d %d", name, cell[0], cell[1], cell[2]))
	n.Extras = &Extras{Cell: cell[:]}
	return n
}

func (b *builder) sortThings(n *Node) {
	things, points := n.Children, make([]mgl64.Vec3, len(n.Children))
	for i, thing := range things {
		points[i] = thing.Translation
	}
	n.Children = nil
	cells, members := b.sortIntoCells(points, n.Name)
	for _, cell := range cells {
		to := n.add(newCellNode(n.Name, cell))
		for _, i := range members[cell] {
			to.add(things[i])
		}
	}
}

// splitMesh puts each triangle, whole, into the cell that its middle is in. The node is at origin, and is not turned.
func (b *builder) splitMesh(n *Node, origin mgl64.Vec3) {
	type triangle struct {
		part    *Part
		corners []uint32
	}
	var triangles []triangle
	var middles []mgl64.Vec3
	for _, p := range n.Mesh.Parts {
		for t := range slices.Chunk(p.Indices, 3) {
			sum := widen(p.Vertices[t[0]].Pos).Add(widen(p.Vertices[t[1]].Pos)).Add(widen(p.Vertices[t[2]].Pos))
			triangles = append(triangles, triangle{p, t})
			middles = append(middles, origin.Add(sum.Mul(1.0/3)))
		}
	}
	var pieces []*Node
	cells, members := b.sortIntoCells(middles, n.Name)
	for _, cell := range cells {
		piece := newCellNode(n.Name, cell)
		piece.Mesh = &Mesh{Name: piece.Name, Bare: n.Mesh.Bare, heightField: n.Mesh.heightField}
		piece.hint = n.hint
		piece.Extras.Body = n.Extras.Body
		var copied partCopy
		for _, i := range members[cell] {
			if t := triangles[i]; t.part != copied.from {
				copied = newPartCopy(t.part)
				piece.Mesh.Parts = append(piece.Mesh.Parts, copied.to)
			}
			for _, corner := range triangles[i].corners {
				copied.add(corner, 0)
			}
		}
		pieces = append(pieces, piece)
	}
	if n.hint != "" { // it only holds the bodies now
		n.hint, n.Extras = "", nil
	}
	n.Mesh, n.Children = nil, append(pieces, n.Children...)
}

// partCopy builds a part from corners of another.
type partCopy struct {
	from, to *Part
	known    map[[2]uint32]uint32
}

func newPartCopy(from *Part) partCopy {
	return partCopy{from, &Part{Material: from.Material}, map[[2]uint32]uint32{}}
}

// add adds a corner, and reports whether that took a new vertex. Only corners of one group share a vertex.
func (c partCopy) add(corner, group uint32) (isNew bool) {
	i, known := c.known[[2]uint32{corner, group}]
	if !known {
		i = uint32(len(c.to.Vertices))
		c.known[[2]uint32{corner, group}] = i
		c.to.Vertices = append(c.to.Vertices, c.from.Vertices[corner])
		if c.from.Colors != nil {
			c.to.Colors = append(c.to.Colors, c.from.Colors[corner])
		}
	}
	c.to.Indices = append(c.to.Indices, i)
	return !known
}
