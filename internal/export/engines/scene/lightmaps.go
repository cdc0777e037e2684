package scene

import (
	"slices"

	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/lightmap"
)

// lightmapPixel is the side of a lightmap's pixel, in metres.
const lightmapPixel = 8.0 / asset.UnitsPerMetre

// addLightmapUVs gives each mesh that takes light a lightmap of its own.
func (b *builder) addLightmapUVs(root *Node) error {
	lit := false
	for _, m := range root.meshes() {
		if m.Bare || !slices.ContainsFunc(m.Parts, func(p *Part) bool { return !p.Material.Unlit }) {
			continue
		}
		if err := b.Progress(); err != nil {
			return err
		}
		unwrap(m)
		lit = true
	}
	if !lit {
		b.warnings = append(b.warnings, "there are no lightmap UVs, since nothing in the level takes light")
	}
	return nil
}

// unwrap repeats a vertex for each chart that it is in.
func unwrap(m *Mesh) {
	var triangles []lightmap.Triangle
	for _, p := range m.Parts {
		for t := range slices.Chunk(p.Indices, 3) {
			triangles = append(triangles, lightmap.Triangle{p.Vertices[t[0]].Pos, p.Vertices[t[1]].Pos, p.Vertices[t[2]].Pos})
		}
	}
	layout := lightmap.Unwrap(triangles, lightmap.Options{Pixel: lightmapPixel, HeightField: m.heightField})
	m.LightmapSize = layout.Size
	faces := layout.Faces
	for i, p := range m.Parts {
		copied := newPartCopy(p)
		for j, corner := range p.Indices {
			face := &faces[j/3]
			if copied.add(corner, uint32(face.Chart)) {
				copied.to.LightmapUVs = append(copied.to.LightmapUVs, face.UVs[j%3])
			}
		}
		m.Parts[i] = copied.to
		faces = faces[len(p.Indices)/3:]
	}
}
