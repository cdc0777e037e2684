package projection

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// maxJoined is the most corners of a brush whose faces are told their neighbours.
const maxJoined = 256

// baseOf returns the point from which the vertices of a row are measured, so that
// they are as exact far out as at the origin. Rows that are near share it.
func baseOf(p document.Vec3) document.Vec3 {
	const step = 1 << 17
	for i, v := range p {
		p[i] = math.Round(v/step)*step + 0 // never a negative zero
	}
	return p
}

// texelBase is to texels what baseOf is to places. The usual sizes of pictures divide its step.
func texelBase(texel document.Vec2) document.Vec2 {
	const step = 4096 * 3 * 5 * 2
	return document.Vec2{math.Round(texel[0]/step) * step, math.Round(texel[1]/step) * step}
}

func newVertex(p, normal document.Vec3, texel document.Vec2, color [4]uint8) Vertex {
	return Vertex{
		Pos:    [3]float32{float32(p[0]), float32(p[1]), float32(p[2])},
		Texel:  [2]float32{float32(texel[0]), float32(texel[1])},
		Normal: [4]int8{int8(normal[0] * 127), int8(normal[1] * 127), int8(normal[2] * 127)}, Color: color,
	}
}

// shapeSolid writes the faces and vertices of a brush.
func (r *RenderTable) shapeSolid(slot int32, s document.Solid, surface document.Surface, art *Art) {
	var count int32
	for i := range s.Faces() {
		count += int32(len(s.Polygon(i)))
	}
	joined := r.keepsEdges(slot, s)
	next := r.rewrite(slot, count)
	faces := r.Faces[slot][:0]
	base := baseOf(s.Bounds().Center())
	r.base[slot] = base
	var face Face
	var color [4]uint8
	for i := range s.Faces() {
		f, polygon := &s.Faces()[i], s.Polygon(i)
		if i == 0 || f.Material != s.Faces()[i-1].Material {
			face.Kind = surface.KindOf(f.Material)
			face.Picture, color = art.Finish(f.Material, face.Kind, surface.Color)
		}
		n, d := f.Plane()
		face.Range = Range{next, int32(len(polygon))}
		face.Normal, face.Distance = n, d-n.Dot(base)
		faces = append(faces, face)
		writeCorners(r.Vertices[next:], polygon, &f.Mapping, &base, newVertex(document.Vec3{}, n, document.Vec2{}, color))
		next += face.Count
	}
	r.Faces[slot], r.documentBounds[slot] = faces, s.Bounds()
	if joined {
		return
	}
	for i := next - count; i < next; i++ {
		r.Across[i] = None
	}
	if count <= maxJoined {
		r.join(faces)
	}
}

// writeCorners writes the corners of a face, with the normal and the colour of like. It is
// [document.Mapping.Texel] spelled out, which saves copying the mapping for every corner.
func writeCorners(to []Vertex, polygon []document.Vec3, m *document.Mapping, base *document.Vec3, like Vertex) {
	repeats := texelBase(m.Texel(*base))
	for i := range polygon {
		x, y, z := polygon[i][0], polygon[i][1], polygon[i][2]
		v := &to[i]
		v.Pos[0] = float32(x - base[0])
		v.Pos[1] = float32(y - base[1])
		v.Pos[2] = float32(z - base[2])
		v.Texel[0] = float32((x*m.U[0]+y*m.U[1]+z*m.U[2])/m.Scale[0] + m.Offset[0] - repeats[0])
		v.Texel[1] = float32((x*m.V[0]+y*m.V[1]+z*m.V[2])/m.Scale[1] + m.Offset[1] - repeats[1])
		v.Normal, v.Color = like.Normal, like.Color
	}
}

// keepsEdges reports whether a solid is what a row already holds, at most displaced, so that
// its faces have the same neighbours.
func (r *RenderTable) keepsEdges(slot int32, s document.Solid) bool {
	faces := r.Faces[slot]
	if len(faces) != len(s.Faces()) {
		return false
	}
	base := baseOf(s.Bounds().Center())
	var step [3]float64
	for i := range faces {
		polygon := s.Polygon(i)
		if int(faces[i].Count) != len(polygon) {
			return false
		}
		for k := range polygon {
			old := &r.Vertices[int(faces[i].First)+k].Pos
			for axis := range step {
				d := float64(float32(polygon[k][axis]-base[axis])) - float64(old[axis])
				if i+k > 0 && d != step[axis] {
					return false
				}
				step[axis] = d
			}
		}
	}
	return true
}

// join finds the two faces at each edge of a solid.
func (r *RenderTable) join(faces []Face) {
	for i := range faces {
		for f, k := faces[i].Range, int32(0); k < f.Count; k++ {
			from, to := f.First+k, f.First+(k+1)%f.Count
			for j := i + 1; j < len(faces) && r.Across[from] == None; j++ {
				for g, m := faces[j].Range, int32(0); m < g.Count; m++ {
					if r.Vertices[g.First+m].Pos == r.Vertices[to].Pos && r.Vertices[g.First+(m+1)%g.Count].Pos == r.Vertices[from].Pos {
						r.Across[from], r.Across[g.First+m] = int32(j), int32(i)
					}
				}
			}
		}
	}
}

// maxPatchSteps is the most quads a side that a piece of a patch is drawn with.
const maxPatchSteps = 4

// shapePatch writes a patch as a grid of faces with four corners each.
func (r *RenderTable) shapePatch(slot int32, p *document.Patch, surface document.Surface, art *Art) {
	steps := geom.PatchSteps(p, maxPatchSteps)
	mesh := p.Mesh(steps)
	rows := p.Rows / 2 * steps
	columns := p.Columns / 2 * steps
	kind := surface.KindOf(p.Material)
	picture, color := art.Finish(p.Material, kind, surface.Color)
	next := r.rewrite(slot, int32(4*rows*columns))
	faces := r.Faces[slot][:0]
	box := document.EmptyBox()
	base := baseOf(mesh.Positions[0])
	r.base[slot] = base
	for i := range rows * columns {
		row, column := i/columns, i%columns
		first := row*(columns+1) + column
		corners := [4]int{first, first + columns + 1, first + columns + 2, first + 1}
		at := func(k int) document.Vec3 { return mesh.Positions[corners[k]].Sub(base) }
		n := at(2).Sub(at(0)).Cross(at(3).Sub(at(1)))
		if n.Len() > 0 {
			n = n.Normalize()
		}
		faces = append(faces, Face{Range{next, 4}, picture, kind, n, n.Dot(at(0))})
		for k, step := range [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
			v := newVertex(at(k), mesh.Normals[corners[k]], mesh.UVs[corners[k]], color)
			v.Normal[3] = InRepeats
			r.Vertices[next] = v
			r.Across[next] = None
			box = box.Add(mesh.Positions[corners[k]])
			if y, x := row+step[0], column+step[1]; min(x, y) >= 0 && y < rows && x < columns {
				r.Across[next] = int32(y*columns + x)
			}
			next++
		}
	}
	r.Faces[slot], r.documentBounds[slot] = faces, box
}
