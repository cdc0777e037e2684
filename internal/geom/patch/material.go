package patch

import (
	"slices"

	"fio-editor/document"
)

// Natural lays a material of a size in texels along the curves of a patch, one texel a unit, from its first corner.
func Natural(p *document.Patch, size document.Vec2) *document.Patch {
	return spread(p, distances(Columns.of(p)), distances(Rows.of(p)), size)
}

// Fitted stretches one repeat of the material over a patch.
func Fitted(p *document.Patch) *document.Patch {
	across, down := distances(Columns.of(p)), distances(Rows.of(p))
	const least = 1e-6 // for a patch that has been squashed to a line
	return spread(p, across, down, document.Vec2{max(across[p.Columns-1], least), max(down[p.Rows-1], least)})
}

// Projected lays a material of a size in texels as on the face of a new brush that
// faces the way that the patch mostly does, so that the two line up.
func Projected(p *document.Patch, size document.Vec2) *document.Patch {
	mapping := document.DefaultMapping(area(p))
	return withUVs(p, func(i int) document.Vec2 { return mapping.Texel(p.Points[i].Pos) }, size)
}

func spread(p *document.Patch, across, down []float64, repeat document.Vec2) *document.Patch {
	return withUVs(p, func(i int) document.Vec2 { return document.Vec2{across[i%p.Columns], down[i/p.Columns]} }, repeat)
}

func withUVs(p *document.Patch, texel func(point int) document.Vec2, repeat document.Vec2) *document.Patch {
	out := document.Copy(p)
	out.Points = slices.Clone(p.Points)
	for i := range out.Points {
		at := texel(i)
		out.Points[i].UV = document.Vec2{round(at[0] / repeat[0]), round(at[1] / repeat[1])}
	}
	return out
}

// distances returns how far along the surface each line is from the first, where the surface is longest.
func distances(lines []line) []float64 {
	const steps = 8
	out := make([]float64, len(lines))
	for i := 0; i+2 < len(lines); i += 2 {
		length, last := 0.0, lines[i]
		for step := 1; step <= steps; step++ {
			t := float64(step) / steps
			next := blend(blend(lines[i], lines[i+1], t), blend(lines[i+1], lines[i+2], t), t)
			length += gap(last, next)
			last = next
		}
		out[i+1] = out[i]
		if before, after := gap(lines[i], lines[i+1]), gap(lines[i+1], lines[i+2]); length > 0 {
			out[i+1] += length * before / (before + after)
		}
		out[i+2] = out[i] + length
	}
	return out
}

// area returns the way that a patch mostly faces, as long as the area that it shows to that side.
func area(p *document.Patch) (sum document.Vec3) {
	mesh := p.Mesh(2)
	for _, t := range mesh.Triangles {
		a := mesh.Positions[t[0]]
		sum = sum.Add(mesh.Positions[t[1]].Sub(a).Cross(mesh.Positions[t[2]].Sub(a)).Mul(0.5))
	}
	return sum
}
