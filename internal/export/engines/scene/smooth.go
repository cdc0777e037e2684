package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/geom/brushmesh"
)

// smooth gives each corner of a brush's face the mean normal of the faces that meet there, and
// that differ from it by at most so many degrees. Brushes that can move apart do not affect each other.
func smooth(level *document.Level, meshes []brushmesh.Mesh, degrees float64) {
	if degrees <= 0 {
		return
	}
	type place struct {
		entity document.ID
		pos    document.Vec3
	}
	corners := map[place][]*brushmesh.Vertex{}
	for _, m := range meshes {
		var at place
		if e := level.Entity(m.Owner); e != nil && !brushmesh.IsStatic(level, e) {
			at.entity = e.ID
		}
		for _, part := range m.Parts {
			for i := 0; i < len(part.Vertices) && !part.TwoSided; i++ { // a patch has its own normals
				at.pos = part.Vertices[i].Pos
				corners[at] = append(corners[at], &part.Vertices[i])
			}
		}
	}
	const slack = 1e-6 // faces at the very angle count
	for _, vertices := range corners {
		shareNormals(vertices, math.Cos(mgl64.DegToRad(degrees))-slack)
	}
}

// shareNormals counts each direction once, so that it makes no difference how a face is cut into triangles.
func shareNormals(vertices []*brushmesh.Vertex, leastCosine float64) {
	var normals []document.Vec3
	for _, v := range vertices {
		if !slices.ContainsFunc(normals, func(n document.Vec3) bool { return n.Dot(v.Normal) > 1-1e-9 }) {
			normals = append(normals, v.Normal)
		}
	}
	for _, v := range vertices {
		var sum document.Vec3
		for _, n := range normals {
			if n.Dot(v.Normal) >= leastCosine {
				sum = sum.Add(n)
			}
		}
		if sum.Dot(v.Normal) > 1e-3 { // or else the faces are back to back
			v.Normal = sum.Normalize()
		}
	}
}
