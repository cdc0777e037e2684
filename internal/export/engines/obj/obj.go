// Package obj writes the meshes of a scene as a Wavefront OBJ file, with a material
// file and a folder of PNG textures beside it.
package obj

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/export/engines/scene"
)

// stemOf returns how the names of the files beside the chosen one start. Most
// readers end a file's name at a space, and a line at a #.
func stemOf(to output.Files) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) || r == '#' || r == '\\' {
			return '_'
		}
		return r
	}, to.Stem())
}

// Companions names what [Write] puts beside the chosen file: the materials, and the folder of textures.
func Companions(to output.Files) []string {
	return []string{stemOf(to) + ".mtl", stemOf(to) + "_textures"}
}

// maxVertices bounds a file, which is then about 2 GB.
const maxVertices = 16_000_000

// Write writes s, and warns of what OBJ cannot hold.
func Write(to output.Files, s *scene.Scene) (warnings []string, err error) {
	stem := stemOf(to)
	f := file{Writer: bufio.NewWriterSize(to, 1<<18), labels: map[*scene.Material]string{}, swatched: map[*scene.Part]*scene.Part{}}
	var entities, lights, vertices int
	_ = s.Root.Walk(mgl64.Ident4(), func(n *scene.Node, _ mgl64.Mat4) error {
		if n.Extras != nil && n.Extras.Kind == "entity" {
			entities++
		}
		if n.Light != nil {
			lights++
		}
		for i := 0; n.Mesh != nil && i < len(n.Mesh.Parts); i++ {
			vertices += len(n.Mesh.Parts[i].Vertices)
		}
		f.colored = f.colored || n.Mesh != nil &&
			slices.ContainsFunc(n.Mesh.Parts, func(p *scene.Part) bool { return p.Colors != nil && p.Material.Picture != nil })
		return nil
	})
	if vertices > maxVertices {
		return nil, fmt.Errorf("OBJ repeats a model for each of its uses, which here makes more than %d million vertices; "+
			"export a GLB, or hide layers with many scattered things", maxVertices/1_000_000)
	}
	if entities+lights > 0 {
		warnings = append(warnings, fmt.Sprintf("OBJ holds only looks, not the data of entities (%d) or lights (%d); GLB holds them too",
			entities, lights))
	}

	_, _ = fmt.Fprintf(f, "# Written by fio-editor. %s.\nmtllib %s.mtl\n", spaceOf(s), stem)
	var objects output.Labels
	owner := ""
	err = s.Root.Walk(mgl64.Ident4(), func(n *scene.Node, world mgl64.Mat4) error {
		if n.Extras != nil && n.Extras.Kind != "" {
			owner = n.Name // the nodes without a kind are the looks of the last one with
		}
		if n.Mesh == nil {
			return nil
		}
		name := owner
		if n.Name == "Sky" && n.Extras == nil {
			name += " Sky"
		} else if n.Extras != nil && n.Extras.Cell != nil {
			name = n.Name
		}
		_, err := fmt.Fprintf(f, "o %s\n", objects.For(name))
		for i := 0; i < len(n.Mesh.Parts) && err == nil; i++ {
			err = f.part(n.Mesh.Parts[i], world)
		}
		return err
	})
	if err == nil {
		err = f.Flush()
	}
	if err == nil {
		err = f.writeMaterials(to, stem)
	}
	return warnings, err
}

// spaceOf says in which units and axes a scene is.
func spaceOf(s *scene.Scene) string {
	x, units := s.Root.Extras, "Metres"
	if x.UnitsPerMetre != asset.UnitsPerMetre {
		units = fmt.Sprintf("One unit is %g of the level's", x.UnitsPerMetre)
	}
	return fmt.Sprintf("%s, with %s up", units, strings.ToUpper(cmp.Or(x.Up, "y")))
}

type file struct {
	*bufio.Writer
	// colored is set if any textured vertex has a colour, for then all must.
	colored   bool
	vertices  int
	materials []*scene.Material
	labels    map[*scene.Material]string
	names     output.Labels
	swatched  map[*scene.Part]*scene.Part
}

func (f *file) line(word string, numbers ...float64) error {
	text := append(f.AvailableBuffer(), word...)
	for _, v := range numbers {
		if v > -1e-9 && v < 1e-9 {
			v = 0 // what turning leaves of a zero
		}
		text = strconv.AppendFloat(append(text, ' '), v, 'f', -1, 32)
	}
	_, err := f.Write(append(text, '\n'))
	return err
}

func toFloat64(v [3]float32) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// part writes the triangles of a part where a node puts them. The writer keeps its first error.
func (f *file) part(p *scene.Part, world mgl64.Mat4) error {
	if p.Colors != nil && p.Material.Picture == nil {
		if f.swatched[p] == nil {
			f.swatched[p] = withColorTexture(p)
		}
		p = f.swatched[p]
	}
	if f.labels[p.Material] == "" {
		f.labels[p.Material], f.materials = f.names.For(p.Material.Name), append(f.materials, p.Material)
	}
	m := world.Mat3()
	normals, mirrored := mgl64.Mat3FromCols(m.Col(1).Cross(m.Col(2)), m.Col(2).Cross(m.Col(0)), m.Col(0).Cross(m.Col(1))), m.Det() < 0
	if mirrored {
		normals = normals.Mul(-1)
	}
	for i, v := range p.Vertices {
		pos, normal := world.Mul4x1(toFloat64(v.Pos).Vec4(1)), normals.Mul3x1(toFloat64(v.Normal))
		numbers := append(make([]float64, 0, 6), pos[:3]...)
		if p.Colors != nil {
			numbers = append(numbers, fraction(p.Colors[i].R), fraction(p.Colors[i].G), fraction(p.Colors[i].B))
		} else if f.colored {
			numbers = append(numbers, 1, 1, 1)
		}
		normal = normal.Mul(1 / max(normal.Len(), 1e-300))
		_, _ = f.line("v", numbers...), f.line("vt", float64(v.UV[0]), 1-float64(v.UV[1]))
		if err := f.line("vn", normal[:]...); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(f, "usemtl %s\n", f.labels[p.Material])
	for t := range slices.Chunk(p.Indices, 3) {
		corners := [3]uint32(t)
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		text := append(f.AvailableBuffer(), 'f')
		for _, corner := range corners {
			for _, before := range []byte(" //") {
				text = strconv.AppendInt(append(text, before), int64(f.vertices)+int64(corner)+1, 10)
			}
		}
		_, err = f.Write(append(text, '\n'))
	}
	f.vertices += len(p.Vertices)
	return err
}

func fraction(v uint8) float64 { return float64(v) / 255 }
