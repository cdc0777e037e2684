package gamemodel

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

var (
	white = document.Color{R: 255, G: 255, B: 255, A: 255}
	grey  = document.Color{R: 160, G: 160, B: 160, A: 255}
)

// corner is a corner of a triangle. Those with one point share a normal.
type corner struct {
	point int
	uv    document.Vec2
}

// surface gathers the triangles that share a look.
type surface struct {
	look      asset.Part
	points    []document.Vec3
	triangles [][3]corner
}

// addPoint scales a point of the file and returns its number.
func (r *reader) addPoint(s *surface, p document.Vec3) int {
	r.vertices++
	for i, factor := range cmp.Or(r.chosen.Scale, document.Vec3{1, 1, 1}) {
		p[i] *= factor
		r.checkNumber(p[i])
	}
	if r.vertices > maxVertices {
		r.failf("the model has more than %d vertices", maxVertices)
	}
	s.points = append(s.points, p)
	return len(s.points) - 1
}

func (r *reader) checkNumber(n float64) {
	if !(math.Abs(n) <= maxNumber) {
		r.failf("damaged model: a vertex has the coordinate %g", n)
	}
}

// addTriangle takes corners that run clockwise from outside, as in all these formats.
func (r *reader) addTriangle(s *surface, t [3]corner) {
	r.triangles++
	if r.triangles > maxTriangles {
		r.failf("the model has more than %d triangles", maxTriangles)
	}
	for _, c := range t {
		r.item(list{count: len(s.points)}, c.point)
		r.checkNumber(c.uv[0])
		r.checkNumber(c.uv[1])
	}
	if scale := r.chosen.Scale; scale[0]*scale[1]*scale[2] >= 0 { // a mirror has turned it already
		t[1], t[2] = t[2], t[1]
	}
	s.triangles = append(s.triangles, t)
}

// addSurface makes a part of the model, with normals that are smooth over shared points.
func (r *reader) addSurface(s *surface) {
	if len(r.parts) == maxParts {
		r.failf("the model uses more than %d materials", maxParts)
	}
	if r.err != nil || len(s.triangles) == 0 {
		return
	}
	normals := make([]document.Vec3, len(s.points))
	for _, t := range s.triangles {
		first := s.points[t[0].point]
		normal := s.points[t[1].point].Sub(first).Cross(s.points[t[2].point].Sub(first))
		for _, c := range t {
			normals[c.point] = normals[c.point].Add(normal)
		}
	}
	part, known := s.look, map[corner]uint32{}
	for _, t := range s.triangles {
		for _, c := range t {
			if _, ok := known[c]; !ok {
				known[c] = uint32(len(part.Vertices))
				part.Vertices = append(part.Vertices, vertex(s.points[c.point], normals[c.point], c.uv))
			}
			part.Indices = append(part.Indices, known[c])
		}
	}
	r.parts = append(r.parts, part)
}

func vertex(pos, normal document.Vec3, uv document.Vec2) asset.Vertex {
	if normal.Len() < 1e-30 {
		normal = document.Vec3{0, 0, 1}
	}
	narrow := func(v document.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
	return asset.Vertex{Pos: narrow(pos), Normal: narrow(normal.Normalize()), UV: narrow(uv.Vec3(0)).Vec2(), Color: white}
}

func (r *reader) model() *asset.Model {
	if len(r.parts) == 0 {
		r.failf("the model has no triangles")
	}
	m := &asset.Model{Parts: r.parts, Bounds: document.EmptyBox(), Warnings: r.warnings}
	for _, part := range r.parts {
		for _, v := range part.Vertices {
			m.Bounds = m.Bounds.Add(document.Vec3{float64(v.Pos[0]), float64(v.Pos[1]), float64(v.Pos[2])})
		}
	}
	return m
}
