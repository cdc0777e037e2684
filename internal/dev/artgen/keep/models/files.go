package models

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fio-editor/internal/base/asset"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/keep/art"
)

// inMetres puts a point in the space of both formats: Y up, the front along +Z.
func inMetres(p vec) [3]float32 {
	p = p.Mul(1.0 / asset.UnitsPerMetre)
	return [3]float32{float32(p[1]), float32(p[2]), float32(p[0])}
}

func obj(name string, parts []meshPart, pictures map[string]*image.Paletted) (model, materials []byte) {
	var text, library bytes.Buffer
	fmt.Fprintf(&text, "mtllib %s.mtl\no %s\n", name, name)
	// number returns the number of a v or vt statement, which it writes if it is new.
	numbers, counts := map[string]int{}, map[string]int{}
	number := func(word string, values ...float32) int {
		line := word + " " + strings.Trim(fmt.Sprint(values), "[]")
		if numbers[line] == 0 {
			counts[word]++
			numbers[line] = counts[word]
			fmt.Fprintln(&text, line)
		}
		return numbers[line]
	}
	for _, c := range parts {
		rgb, size := kit.RGB(c.color), float32(pictures[c.picture].Rect.Dx())
		fmt.Fprintf(&library, "newmtl %s\nKd %.3f %.3f %.3f\nmap_Kd %s.png\n",
			c.name, float64(rgb.R)/255, float64(rgb.G)/255, float64(rgb.B)/255, c.picture)
		faces := "usemtl " + c.name + "\n"
		for _, polygon := range c.polygons {
			uvs := texels(polygon)
			faces += "f"
			for i, p := range polygon {
				at := inMetres(p)
				faces += fmt.Sprintf(" %d/%d", number("v", at[:]...), number("vt", float32(uvs[i][0])/size, 1-float32(uvs[i][1])/size))
			}
			faces += "\n"
		}
		text.WriteString(faces)
	}
	return text.Bytes(), library.Bytes()
}

// The JSON of a glTF file, as far as these models need it.
type (
	object = map[string]any
	gltf   struct {
		accessors, views, materials, textures, images, primitives []object
		data                                                      []byte
	}
)

func (g *gltf) view(data []byte) int {
	g.views = append(g.views, object{"buffer": 0, "byteOffset": len(g.data), "byteLength": len(data)})
	g.data = append(append(g.data, data...), make([]byte, -len(data)&3)...)
	return len(g.views) - 1
}

// accessor stores vectors of a width, with their bounds.
func (g *gltf) accessor(width int, values []float32) int {
	const float = 5126
	var data []byte
	low, high := slices.Clone(values[:width]), slices.Clone(values[:width])
	for i, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		low[i%width], high[i%width] = min(low[i%width], v), max(high[i%width], v)
	}
	g.accessors = append(g.accessors, object{
		"bufferView": g.view(data), "componentType": float, "count": len(values) / width,
		"type": fmt.Sprint("VEC", width), "min": low, "max": high,
	})
	return len(g.accessors) - 1
}

const unlit = "KHR_materials_unlit"

func (g *gltf) add(c meshPart, picture *image.Paletted) {
	var positions, uvs []float32
	for _, polygon := range c.polygons {
		at := texels(polygon)
		for t := 2; t < len(polygon); t++ {
			for _, i := range []int{0, t - 1, t} {
				p, uv := inMetres(polygon[i]), at[i].Mul(1/float64(picture.Rect.Dx()))
				positions, uvs = append(positions, p[:]...), append(uvs, float32(uv[0]), float32(uv[1]))
			}
		}
	}
	texture := slices.IndexFunc(g.images, func(o object) bool { return o["name"] == c.picture })
	if texture < 0 {
		texture = len(g.images)
		g.images = append(g.images, object{"name": c.picture, "mimeType": "image/png", "bufferView": g.view(art.PNG(picture))})
		g.textures = append(g.textures, object{"source": texture})
	}
	linear := func(v uint8) float64 { return rounded(math.Pow((float64(v)/255+0.055)/1.055, 2.4), 1000) }
	rgb := kit.RGB(c.color)
	material := object{"name": c.name, "pbrMetallicRoughness": object{
		"baseColorFactor":  []float64{linear(rgb.R), linear(rgb.G), linear(rgb.B), 1},
		"baseColorTexture": object{"index": texture}, "metallicFactor": 0,
	}}
	if c.glows {
		material["extensions"] = object{unlit: object{}}
	}
	g.primitives = append(g.primitives, object{
		"material": len(g.materials), "attributes": object{"POSITION": g.accessor(3, positions), "TEXCOORD_0": g.accessor(2, uvs)},
	})
	g.materials = append(g.materials, material)
}

func glb(name string, parts []meshPart, pictures map[string]*image.Paletted) ([]byte, error) {
	var g gltf
	for _, c := range parts {
		g.add(c, pictures[c.picture])
	}
	text, err := json.Marshal(object{
		"asset": object{"version": "2.0"}, "extensionsUsed": []string{unlit},
		"scene": 0, "scenes": []object{{"nodes": []int{0}}}, "nodes": []object{{"name": name, "mesh": 0}},
		"meshes": []object{{"primitives": g.primitives}}, "materials": g.materials, "textures": g.textures, "images": g.images,
		"accessors": g.accessors, "bufferViews": g.views, "buffers": []object{{"byteLength": len(g.data)}},
	})
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	chunks := slices.Concat(word(len(text)), []byte("JSON"), text, word(len(g.data)), []byte("BIN\x00"), g.data)
	return slices.Concat([]byte("glTF"), word(2), word(12+len(chunks)), chunks), err
}
