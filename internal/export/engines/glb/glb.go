// Package glb writes a scene as one binary glTF 2.0 file, its pictures included.
package glb

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image/png"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/scene"
)

// Write writes s. progress is called now and then, and ends the work by returning an error.
func Write(w io.Writer, s *scene.Scene, progress func() error) error {
	f := file{
		meshes: map[*scene.Mesh]int{}, materials: map[*scene.Material]int{}, pictures: map[*scene.Picture]int{},
		textures: map[texture]int{}, samplers: map[sampler]int{}, progress: progress,
	}
	f.Asset.Version, f.Asset.Generator = "2.0", "fio-editor"
	f.Scenes = []sceneEntry{{s.Root.Name, []int{f.addNode(s.Root)}}}
	if f.err != nil {
		return f.err
	}
	if len(f.Extensions.Punctual.Lights) > 0 {
		f.ExtensionsUsed = append(f.ExtensionsUsed, lightsExtension)
	}
	if f.unlit {
		f.ExtensionsUsed = append(f.ExtensionsUsed, unlitExtension)
	}
	if f.length > 0 {
		f.Buffers = []buffer{{f.length}}
	}
	text, err := json.Marshal(&f.root)
	if err != nil {
		return err
	}
	return f.write(w, append(text, "   "[:padding(len(text))]...))
}

// file is a glTF document and the blocks of its buffer. Each map gives an index in the document.
type file struct {
	root
	meshes    map[*scene.Mesh]int
	materials map[*scene.Material]int
	pictures  map[*scene.Picture]int
	textures  map[texture]int
	samplers  map[sampler]int
	unlit     bool

	// blocks runs beside BufferViews. Each writes its content when its turn comes,
	// so that the meshes are never held twice.
	blocks []func(*bufio.Writer)
	length int

	progress func() error
	err      error
}

func padding(length int) int { return -length & 3 }

func (f *file) write(to io.Writer, text []byte) error {
	const header, chunkHeader = 12, 8
	total := int64(header + chunkHeader + len(text))
	if f.length > 0 {
		total += chunkHeader + int64(f.length)
	}
	if total > math.MaxUint32 {
		return errors.New("it would be larger than 4 GiB, the most that a GLB file can hold")
	}
	w := bufio.NewWriterSize(to, 1<<18) // it keeps the first error for Flush
	words := binary.LittleEndian.AppendUint32
	_, _ = w.Write(append(words(words(words([]byte("glTF"), 2), uint32(total)), uint32(len(text))), "JSON"...))
	_, _ = w.Write(text)
	if f.length > 0 {
		_, _ = w.Write(append(words(nil, uint32(f.length)), "BIN\x00"...))
	}
	for i, block := range f.blocks {
		block(w)
		if _, err := w.Write(make([]byte, padding(f.BufferViews[i].ByteLength))); err != nil {
			return err
		}
	}
	return w.Flush()
}

func (f *file) addView(v bufferView, block func(*bufio.Writer)) int {
	v.ByteOffset, f.length = f.length, f.length+v.ByteLength+padding(v.ByteLength)
	f.blocks = append(f.blocks, block)
	return push(&f.BufferViews, v)
}

func push[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

// once returns the index of a key, which add gives the first time.
func once[K comparable](known map[K]int, key K, add func() int) int {
	i, ok := known[key]
	if !ok {
		i = add()
		known[key] = i
	}
	return i
}

func toFloat32(v mgl64.Vec3) [3]float32 {
	return [3]float32{float32(v[0]) + 0, float32(v[1]) + 0, float32(v[2]) + 0}
}

func (f *file) addNode(from *scene.Node) int {
	index, n := push(&f.Nodes, node{}), node{Name: from.Name, Translation: toFloat32(from.Translation), Extras: from.Extras}
	if q, v := from.Rotation, toFloat32(from.Rotation.V); v != [3]float32{} {
		n.Rotation = &[4]float32{v[0], v[1], v[2], float32(q.W)}
	}
	if from.Scale != (mgl64.Vec3{1, 1, 1}) {
		n.Scale = new(toFloat32(from.Scale))
	}
	if from.Mesh != nil {
		n.Mesh = new(once(f.meshes, from.Mesh, func() int { return f.addMesh(from.Mesh) }))
	}
	if l := from.Light; l != nil {
		n.Extensions.Punctual.Light = new(push(&f.Extensions.Punctual.Lights, newLight(from.Name, l)))
	}
	for _, child := range from.Children {
		n.Children = append(n.Children, f.addNode(child))
	}
	f.Nodes[index] = n
	return index
}

func newLight(name string, l *scene.Light) light {
	color := linear(l.Color)
	out := light{Name: name, Type: "point", Color: color[:3], Intensity: float32(l.Intensity), Range: float32(l.Range)}
	switch {
	case l.Sun:
		out.Type = "directional"
	case l.Outer > 0:
		out.Type, out.Spot = "spot", &spot{float32(l.Inner), float32(l.Outer)}
	}
	return out
}

// linear turns an sRGB colour into the amounts of light in which glTF gives colours.
func linear(c document.Color) [4]float32 {
	channel := func(b uint8) float32 {
		v := float64(b) / 255
		if v <= 0.04045 {
			return float32(v / 12.92)
		}
		return float32(math.Pow((v+0.055)/1.055, 2.4))
	}
	return [4]float32{channel(c.R), channel(c.G), channel(c.B), float32(c.A) / 255}
}

func (f *file) addMaterial(from *scene.Material) int {
	m := material{
		Name: from.Name, DoubleSided: from.TwoSided,
		AlphaMode: [...]string{asset.Opaque: "OPAQUE", asset.CutOut: "MASK", asset.Blended: "BLEND"}[from.Alpha],
	}
	m.PBR.Color, m.Extras.Surface = linear(from.Color), from.Surface
	if from.Unlit {
		m.Extensions.Unlit, f.unlit = &struct{}{}, true
	}
	if p := from.Picture; p != nil {
		wraps := map[bool]int{false: repeat, true: clampToEdge}
		s := sampler{nearest, nearestAmongMipmaps, wraps[from.Clamp[0]], wraps[from.Clamp[1]]}
		if p.Atlas {
			s.MinFilter = nearest
		}
		t := texture{
			once(f.samplers, s, func() int { return push(&f.Samplers, s) }), once(f.pictures, p, func() int { return f.addPicture(p) }),
		}
		m.PBR.Texture.Index = new(once(f.textures, t, func() int { return push(&f.Textures, t) }))
	}
	return push(&f.Materials, m)
}

func (f *file) addPicture(p *scene.Picture) int {
	var data bytes.Buffer
	if f.err == nil {
		f.err = errors.Join(f.progress(), png.Encode(&data, p.Image))
	}
	view := f.addView(bufferView{ByteLength: data.Len()}, func(w *bufio.Writer) { _, _ = w.Write(data.Bytes()) })
	return push(&f.Images, picture{p.Name, "image/png", view})
}
