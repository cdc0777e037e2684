package scene

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/geom/solid"
	"fio-editor/projection"
)

// cellVolume is a volume of a kind of cell, measured from the cell's corner.
type cellVolume struct {
	faces [][]document.Vec3
	cellBox
	// fills is set if it is a box that covers its cell, and so can be joined with its like.
	fills bool
}

type cellBox struct {
	document.Box
	contents collide.Contents
}

// cellBodies is the making of one layer's bodies.
type cellBodies struct {
	*bodies
	node  *Node
	layer *document.Layer
	place document.Placement
	// origin is the point of the level at which the node is.
	origin         document.Vec3
	solid, oneWays shell
	volumes        map[document.Cell][]cellVolume
	// boxes lists the keys of columns in the order in which they were met.
	boxes   []cellBox
	columns map[cellBox][]solid.Column[cellBox]
}

// addCells gives n one body for a layer's floors and solid cells, one for its one-way cells, and its areas.
func (b *bodies) addCells(n *Node, layer *document.Layer) error {
	origin := inLevel(n.Translation)
	c := cellBodies{
		bodies: b, node: n, layer: layer, place: b.level.Placement(layer), origin: origin,
		solid: shell{origin: origin}, oneWays: shell{origin: origin},
		volumes: map[document.Cell][]cellVolume{}, columns: map[cellBox][]solid.Column[cellBox]{},
	}
	for _, chunk := range b.level.ChunkPositions(layer.ID) {
		for i := range projection.ChunkCells {
			c.addCell(chunk.Cell(i))
		}
		if err := b.checkRoomFor(b.corners + len(c.solid.part.Vertices)); err != nil {
			return err
		}
	}
	for _, box := range c.boxes {
		for _, block := range solid.FromColumns(c.columns[box]) {
			first, last := c.corner(block.Cells.Min), c.corner(block.Cells.Max.Sub(image.Pt(1, 1)))
			joined := document.EmptyBox().Add(first.Add(box.Min)).Add(first.Add(box.Max)).Add(last.Add(box.Min)).Add(last.Add(box.Max))
			c.addFaces(facesOfBox(joined), box.contents)
		}
	}
	b.addStatic(n, solidBody, &c.solid)
	b.addStatic(n, oneWayBody, &c.oneWays)
	return b.checkRoomFor(b.corners)
}

func (c *cellBodies) corner(at image.Point) document.Vec3 {
	return c.place.ToWorld(c.layer.Grid.Corner(at))
}

func (c *cellBodies) addCell(at image.Point) {
	for _, v := range c.volumesOf(c.level.Cell(c.layer.ID, at)) {
		if v.fills {
			if c.columns[v.cellBox] == nil {
				c.boxes = append(c.boxes, v.cellBox)
			}
			c.columns[v.cellBox] = append(c.columns[v.cellBox], solid.Column[cellBox]{Cell: at})
			continue
		}
		faces, corner := make([][]document.Vec3, len(v.faces)), c.corner(at)
		for i, face := range v.faces {
			for _, p := range face {
				faces[i] = append(faces[i], corner.Add(p))
			}
		}
		c.addFaces(faces, v.contents)
	}
}

func (c *cellBodies) addFaces(faces [][]document.Vec3, contents collide.Contents) {
	if contents&collide.Solid != 0 {
		c.solid.add(faces...)
	} else if contents&collide.OneWay != 0 {
		c.oneWays.add(c.tops(faces)...)
	}
	for _, kind := range areasOf(contents) {
		c.addVolume(c.node, c.origin, kind, faces)
	}
}

func (c *cellBodies) volumesOf(cell document.Cell) []cellVolume {
	list, known := c.volumes[cell]
	if known {
		return list
	}
	var floor document.Vec3
	if c.layer.Grid.Kind == document.Orthogonal {
		floor = c.layer.Plane.Normal().Mul(float64(cell.Height()) * c.layer.HeightStep)
	}
	for _, convex := range c.space.CellVolumes(c.layer.ID, cell) {
		v := cellVolume{faces: c.facesOf(&convex, floor), cellBox: cellBox{document.EmptyBox(), convex.Contents}}
		corners := slices.Concat(v.faces...)
		for _, p := range corners {
			v.Box = v.Add(p)
		}
		v.fills = len(corners) == 24 && c.coversCell(v.Box) && !slices.ContainsFunc(corners, func(p document.Vec3) bool {
			return !isCornerOf(v.Box, p)
		})
		list = append(list, v)
	}
	c.volumes[cell] = list
	return list
}

func (c *cellBodies) coversCell(box document.Box) bool {
	a, b := c.layer.Plane.ToPicture(box.Min), c.layer.Plane.ToPicture(box.Max)
	return c.layer.Grid.Kind == document.Orthogonal && document.Vec2{min(a[0], b[0]), min(a[1], b[1])} == document.Vec2{} &&
		document.Vec2{max(a[0], b[0]), max(a[1], b[1])} == c.layer.Grid.Size()
}

func isCornerOf(box document.Box, p document.Vec3) bool {
	for i, v := range p {
		if v != box.Min[i] && v != box.Max[i] {
			return false
		}
	}
	return true
}
