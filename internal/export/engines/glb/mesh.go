package glb

import (
	"bufio"
	"encoding/binary"
	"math"

	"fio-editor/internal/export/engines/scene"
)

func (f *file) addMesh(from *scene.Mesh) int {
	m := mesh{Name: from.Name}
	m.Extras.LightmapSize = from.LightmapSize
	for _, part := range from.Parts {
		p := primitive{Material: once(f.materials, part.Material, func() int { return f.addMaterial(part.Material) })}
		f.addVertices(&p, part, from.Bare)
		p.Indices = f.addIndices(part)
		m.Primitives = append(m.Primitives, p)
	}
	return push(&f.Meshes, m)
}

func appendFloats(to []byte, values []float32) []byte {
	for _, v := range values {
		to = binary.LittleEndian.AppendUint32(to, math.Float32bits(v))
	}
	return to
}

// addVertices interleaves the attributes that a part needs.
func (f *file) addVertices(p *primitive, part *scene.Part, bare bool) {
	view, stride := len(f.BufferViews), 0
	attribute := func(kind string, floats int) int {
		a := accessor{BufferView: view, ByteOffset: stride, ComponentType: float, Count: len(part.Vertices), Type: kind}
		stride += 4 * floats
		return push(&f.Accessors, a)
	}
	has := &p.Attributes
	has.Position = attribute("VEC3", 3)
	f.Accessors[has.Position].Min, f.Accessors[has.Position].Max = bounds(part.Vertices)
	lightmapped, colored := part.LightmapUVs != nil, part.Colors != nil
	textured := part.Material.Picture != nil || lightmapped // glTF allows no second set without a first
	if !bare {
		has.Normal = new(attribute("VEC3", 3))
	}
	if textured {
		has.UV = new(attribute("VEC2", 2))
	}
	if lightmapped {
		has.LightmapUV = new(attribute("VEC2", 2))
	}
	if colored {
		has.Color = new(attribute("VEC4", 4))
	}
	f.addView(bufferView{ByteLength: stride * len(part.Vertices), ByteStride: stride, Target: vertexTarget}, func(w *bufio.Writer) {
		var data []byte
		for i := range part.Vertices {
			v := &part.Vertices[i]
			data = appendFloats(data[:0], v.Pos[:])
			if !bare {
				data = appendFloats(data, v.Normal[:])
			}
			if textured {
				data = appendFloats(data, v.UV[:])
			}
			if lightmapped {
				data = appendFloats(data, part.LightmapUVs[i][:])
			}
			if colored {
				color := linear(part.Colors[i])
				data = appendFloats(data, color[:])
			}
			_, _ = w.Write(data)
		}
	})
}

func bounds(vertices []scene.Vertex) (lo, hi []float64) {
	least, most := vertices[0].Pos, vertices[0].Pos
	for i := range vertices {
		for axis, v := range vertices[i].Pos {
			least[axis], most[axis] = min(least[axis], v), max(most[axis], v)
		}
	}
	for axis := range 3 {
		lo, hi = append(lo, float64(least[axis])), append(hi, float64(most[axis]))
	}
	return lo, hi
}

func (f *file) addIndices(part *scene.Part) int {
	kind, size := unsignedInt, 4
	if len(part.Vertices) <= math.MaxUint16 { // the greatest index is reserved
		kind, size = unsignedShort, 2
	}
	view := f.addView(bufferView{ByteLength: size * len(part.Indices), Target: indexTarget}, func(w *bufio.Writer) {
		var data [4]byte
		for _, i := range part.Indices {
			binary.LittleEndian.PutUint32(data[:], i)
			_, _ = w.Write(data[:size])
		}
	})
	return push(&f.Accessors, accessor{BufferView: view, ComponentType: kind, Count: len(part.Indices), Type: "SCALAR"})
}
