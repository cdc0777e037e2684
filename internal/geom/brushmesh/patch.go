package brushmesh

import (
	"math"

	"fio-editor/document"
)

// A piece of a patch is cut into at most patchSteps quads a side, and fewer
// where the patch would have more than patchQuads.
const patchSteps, patchQuads = 8, 4096

func (b *builder) addPatch(owner document.ID, p *document.Patch) {
	kind := document.Surface{}.KindOf(p.Material)
	if !drawn(kind) {
		return
	}
	m := p.Mesh(min(int(math.Sqrt(patchQuads/float64((p.Rows/2)*(p.Columns/2)))), patchSteps))
	part := b.part(owner, Finish{Material: p.Material, Kind: kind, TwoSided: true})
	for _, t := range m.Triangles {
		a := m.Positions[t[0]]
		flat := m.Positions[t[1]].Sub(a).Cross(m.Positions[t[2]].Sub(a))
		if flat.Len() < epsilon*epsilon {
			continue
		}
		for _, i := range t {
			v := Vertex{m.Positions[i], m.Normals[i], m.UVs[i]}
			if v.Normal == (document.Vec3{}) {
				v.Normal = flat.Normalize()
			}
			part.add(v)
		}
	}
}
