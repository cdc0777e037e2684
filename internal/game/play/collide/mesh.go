package collide

import (
	"cmp"
	"slices"
	"sync"

	"fio-editor/document"
)

// leafTriangles is the most triangles that a [Mesh] holds without being split.
const leafTriangles = 8

// Triangle is three corners in the space of a [Frame].
type Triangle [3]Vec3

// Mesh is solid triangles, in a tree of bounding boxes. A branch is built when a query first
// reaches it, so a mesh that nobody comes near costs nothing. Any goroutine may use it.
type Mesh struct {
	bounds Box
	// deep makes each triangle reach along the whole line of sight of a platformer.
	deep      bool
	triangles func() []Triangle

	once   sync.Once
	halves []*Mesh
	parts  []Convex
}

// NewMeshBody returns a body of the triangles that a function gives, all within bounds. The function is called
// at most once, on any goroutine. A platformer meets the triangles at any depth, and so collides with their silhouette.
func (f Frame) NewMeshBody(bounds Box, triangles func() []Triangle) *Body {
	m := &Mesh{deep: f.Controller == document.Platformer, triangles: triangles}
	m.setBounds(bounds)
	return &Body{mesh: m, rest: m.bounds}
}

func (m *Mesh) setBounds(bounds Box) {
	if m.deep {
		bounds.Min[1], bounds.Max[1] = -Deep, Deep
	}
	m.bounds = bounds
}

func (m *Mesh) build() {
	triangles := m.triangles()
	m.triangles = nil
	if len(triangles) <= leafTriangles {
		for _, t := range triangles {
			m.parts = append(m.parts, m.convex(t))
		}
		return
	}
	axis, size := 0, m.bounds.Size()
	for i := range size {
		if size[i] > size[axis] && (i != 1 || !m.deep) {
			axis = i
		}
	}
	slices.SortStableFunc(triangles, func(a, b Triangle) int {
		return cmp.Compare(a[0][axis]+a[1][axis]+a[2][axis], b[0][axis]+b[1][axis]+b[2][axis])
	})
	for half := range slices.Chunk(triangles, (len(triangles)+1)/2) {
		bounds := document.EmptyBox()
		for _, t := range half {
			bounds = bounds.Add(t[0]).Add(t[1]).Add(t[2])
		}
		branch := &Mesh{deep: m.deep, triangles: func() []Triangle { return half }}
		branch.setBounds(bounds)
		m.halves = append(m.halves, branch)
	}
}

func (m *Mesh) convex(t Triangle) Convex {
	if !m.deep {
		return NewConvex([][]Vec3{t[:]}, Solid)
	}
	front, back := t, t
	for i := range t {
		front[i][1], back[i][1] = -Deep, Deep
	}
	return NewConvex([][]Vec3{front[:], back[:]}, Solid)
}

// gather appends the triangles of a body that may meet a box. Back is the opposite of the body's offset.
func (m *Mesh) gather(to []placed, box *Box, back *Vec3, body *Body) []placed {
	if !meetsMoved(box, back, &m.bounds) {
		return to
	}
	m.once.Do(m.build)
	for _, half := range m.halves {
		to = half.gather(to, box, back, body)
	}
	for i := range m.parts {
		if meetsMoved(box, back, &m.parts[i].Bounds) {
			to = append(to, placed{&m.parts[i], body.Offset, body})
		}
	}
	return to
}
