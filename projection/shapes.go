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
	next := r.rewrite(slot, count)
	faces := r.Faces[slot][:0]
	base := baseOf(s.Bounds().Center())
	r.base[slot] = base
	for i, f := range s.Faces() {
		n, d := f.Plane()
		kind := surface.KindOf(f.Material)
		picture, color := art.Finish(f.Material, kind, surface.Color)
		faces = append(faces, Face{Range{next, int32(len(s.Polygon(i)))}, picture, kind, n, d - n.Dot(base)})
		repeats := texelBase(f.Mapping.Texel(base))
		for _, p := range s.Polygon(i) {
			r.Vertices[next], r.Across[next] = newVertex(p.Sub(base), n, f.Mapping.Texel(p).Sub(repeats), color), None
			next++
		}
	}
	r.Faces[slot], r.documentBounds[slot] = faces, s.Bounds()
	if count <= maxJoined {
		r.join(faces)
	}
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
