package terrain

import (
	"cmp"
	"slices"
)

// compareSeamOrder puts first the patch whose heights count where two touch: the coarser one, and else
// that to the south or the east, which is the one that play takes.
func compareSeamOrder(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Zoom, b.Zoom), cmp.Compare(b.Y, a.Y), cmp.Compare(b.X, a.X))
}

// closeSeams moves the border of each mesh onto those of its neighbours that come before it in the order of seams.
func (v *Viewer) closeSeams(vertices []Vertex) {
	c, count := &v.meshes, (v.view.Cells+1)*(v.view.Cells+1)
	c.order = c.order[:0]
	for i := range v.patches {
		c.order = append(c.order, i)
	}
	slices.SortFunc(c.order, func(a, b int) int { return compareSeamOrder(v.patches[a].Key, v.patches[b].Key) })
	mesh := func(i int) seamMesh {
		return seamMesh{v.patches[i].Key, v.lattice(&v.patches[i]), vertices[i*count:][:count]}
	}
	for _, i := range c.order {
		own := mesh(i)
		for direction := range 9 {
			dx, dy := direction%3-1, direction/3-1
			if j, ok := v.neighbor(own.key, dx, dy); ok && compareSeamOrder(v.patches[j].Key, own.key) < 0 {
				other := mesh(j)
				own.follow(&other, dx, dy)
			}
		}
	}
}

// neighbor returns the patch that holds the square next to one, if it is no finer.
func (v *Viewer) neighbor(key Key, dx, dy int) (index int, ok bool) {
	next := Key{key.Zoom, key.X + dx, key.Y + dy}
	for zoom := key.Zoom; zoom >= v.streamer.Layout().MinZoom && next.At(zoom) != key.At(zoom); zoom-- {
		if m := v.meshes.meshes[next.At(zoom)]; m != nil {
			return m.index, true
		}
	}
	return 0, false
}

// seamMesh is the vertices of a patch with their places.
type seamMesh struct {
	key Key
	lattice
	vertices []Vertex
}

// follow gives the edge or the corner that lies in a direction the heights of the mesh there.
func (m *seamMesh) follow(other *seamMesh, dx, dy int) {
	indices := func(direction int) (first, last int) {
		return m.cells * max(direction, 0), m.cells * min(direction+1, 1)
	}
	west, east := indices(dx)
	north, south := indices(dy)
	scale := 1 << (m.key.Zoom - other.key.Zoom)
	for y := north; y <= south; y++ {
		for x := west; x <= east; x++ {
			across := (float64(m.key.X-other.key.X*scale) + m.share(0, x)) / float64(scale)
			down := (float64(m.key.Y-other.key.Y*scale) + m.share(1, y)) / float64(scale)
			m.vertices[y*(m.cells+1)+x].Height = other.borderHeight(across, down)
		}
	}
}

// borderHeight returns the height at a share of the way across and down that lies on an edge.
func (m *seamMesh) borderHeight(across, down float64) float32 {
	locate := func(axis int, at float64) (index int, share float32) {
		index = min(max(int(at*float64(m.cells)), 0), m.cells-1)
		if from, to := m.share(axis, index), m.share(axis, index+1); to > from {
			share = float32((at - from) / (to - from))
		}
		return index, share
	}
	x, s := locate(0, across)
	y, t := locate(1, down)
	row := func(y int) float32 {
		pair := m.vertices[y*(m.cells+1)+x:]
		return pair[0].Height*(1-s) + pair[1].Height*s
	}
	return row(y)*(1-t) + row(y+1)*t
}
