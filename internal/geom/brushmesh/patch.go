package brushmesh

import (
	"fio-editor/document"
	"fio-editor/internal/geom"
)

// maxPatchSteps is the most quads a side that a piece of a patch is exported with.
const maxPatchSteps = 8

func (b *builder) addPatch(owner document.ID, p *document.Patch) {
	kind := document.Surface{}.KindOf(p.Material)
	if !drawn(kind) && b.solid == nil {
		return
	}
	m := p.Mesh(geom.PatchSteps(p, maxPatchSteps))
	part := b.part(owner, Style{Material: p.Material, Kind: kind, TwoSided: true})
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
