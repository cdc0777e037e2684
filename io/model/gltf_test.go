package model_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/leveltest"
)

func packed[T uint8 | int8 | uint16 | int16 | uint32 | float32](values ...T) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // only a type of no fixed size fails
	return string(data)
}

// signData is the corners of the sign, at byte 0, and its triangles, at byte 48.
var signData = packed[float32](0, 0, 0, 1, 0, 0, 1, 2, 0, 0, 2, 0) + packed[uint16](0, 1, 2, 0, 2, 3)

// signJSON describes signData, with pairs of old and new text replaced.
func signJSON(edits ...string) string {
	return strings.NewReplacer(edits...).Replace(`{"asset":{"version":"2.0"},
"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":12}],
"buffers":[{"uri":"a.bin","byteLength":60}]}`)
}

// nested mirrors and doubles the sign, turns it to the left and lifts it, in that order.
const nested = `"nodes":[{"children":[1],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,3,0,1]},
{"mesh":0,"scale":[-2,1,1],"rotation":[0,0.70710678,0,0.70710678]}]`

func dataURI(data string) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(data))
}

// withExtra is signJSON with more data in bufferViews[2].
func withExtra(data string, stride int, edits ...string) string {
	return signJSON(append(edits,
		`"byteLength":12}`, fmt.Sprintf(`"byteLength":12},{"buffer":1,"byteLength":%d,"byteStride":%d}`, len(data), stride),
		`"byteLength":60}`, fmt.Sprintf(`"byteLength":60},{"uri":%q,"byteLength":%d}`, dataURI(data), len(data)))...)
}

const (
	positions = `"bufferView":0,"componentType":5126`
	indices   = `"bufferView":1,"componentType":5123,"count":6`
)

// sparseJSON gives all but the first corner, which is at zero.
func sparseJSON() string {
	return withExtra(packed[uint8](1, 2, 3), 0, positions,
		`"componentType":5126,"sparse":{"count":3,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}`)
}

func paintedJSON(image string) string {
	return withExtra(packed[uint8](255, 0, 0, 51, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 4,
		`"POSITION":0}`, `"POSITION":0,"COLOR_0":2,"TEXCOORD_1":3},"material":0`,
		`"SCALAR"}],`, `"SCALAR"},{"bufferView":2,"componentType":5121,"normalized":true,"count":4,"type":"VEC4"},
		{"bufferView":2,"componentType":5121,"normalized":true,"count":4,"type":"VEC2"}],
		"textures":[{"source":0}],"images":[{`+image+`}],
		"materials":[{"alphaMode":"MASK","doubleSided":true,"extensions":{"KHR_materials_unlit":{}},"pbrMetallicRoughness":{
		"baseColorFactor":[0.214,1,0,0.2],"baseColorTexture":{"index":0,"texCoord":1,
		"extensions":{"KHR_texture_transform":{"offset":[0,1],"scale":[3,1]}}}}}],`)
}

func glb(text, data string) string {
	text += strings.Repeat(" ", -len(text)&3)
	chunks := packed(uint32(len(text))) + "JSON" + text + packed(uint32(len(data))) + "BIN\x00" + data
	return "glTF" + packed(2, uint32(12+len(chunks))) + chunks
}

func gltfFolder(text string) folder {
	return folder{"a.gltf": text, "a.bin": signData, "my data.bin": signData}
}

func TestGLTFIsTheSameHoweverItIsStored(t *testing.T) {
	stored := func(data string, stride int, how string, edits ...string) string {
		return withExtra(data, stride, append(edits, positions, `"bufferView":2,"componentType":`+how)...)
	}
	for name, text := range map[string]string{
		"in a file":     signJSON(),
		"escaped":       signJSON("a.bin", "my%20data.bin"),
		"in a data URI": signJSON("a.bin", dataURI(signData)),
		"in a GLB":      glb(signJSON(`"uri":"a.bin",`, ""), signData+"\x00\x00\x00\x00"),
		"from Windows":  "\xef\xbb\xbf" + signJSON("\n", "\r\n", `"count":4`, `"count":4.0`),
		"with no scene": signJSON(`"scenes":[{"nodes":[0]}],`, ""),
		"with no nodes": signJSON(`"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],`, ""),
		"in scene 1":    signJSON(`"scenes":[`, `"scene":1,"scenes":[{},`),
		"as a fan":      signJSON(`"indices":1`, `"mode":6`),
		"sparse":        sparseJSON(),
		"as a strip": withExtra(packed[uint8](0, 1, 3, 2), 0, `"indices":1`, `"indices":1,"mode":5`, indices,
			`"bufferView":2,"componentType":5121,"count":4`),
		"by long indices": withExtra(packed[uint32](0, 1, 2, 0, 2, 3), 0, indices, `"bufferView":2,"componentType":5125,"count":6`),
		"in spaced bytes": stored(packed[uint8](9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 2, 0, 9, 0, 2, 0), 4, `5121,"byteOffset":1`),
		"in signed shorts": stored(packed[int16](-1, 0, 0, 0, 0, 0, 0, 2, 0, -1, 2, 0), 0, "5122", `"mesh":0`,
			`"mesh":0,"translation":[1,0,0]`),
		"normalized": stored(packed[int8](0, 0, 0, -128, 0, 0, -127, -127, 0, 0, -127, 0), 0, `5120,"normalized":true`,
			`"mesh":0`, `"mesh":0,"scale":[-1,-2,1]`, `{"asset"`, `{"extensionsRequired":["KHR_mesh_quantization"],"asset"`),
	} {
		m := gltfFolder(text).mustRead(t, "a.gltf")
		leveltest.Same(t, name, measure(m), sign)
		leveltest.Same(t, name, m.Warnings, nil)
	}
}

func TestNodesMoveAMeshAndAMirrorKeepsItsOutside(t *testing.T) {
	m := gltfFolder(withExtra(strings.Repeat(packed[float32](1, 0, 1), 4), 0, `"nodes":[{"mesh":0}]`, nested,
		`"POSITION":0`, `"POSITION":0,"NORMAL":2`, `"SCALAR"}`, `"SCALAR"},{"bufferView":2,"componentType":5126,"count":4,"type":"VEC3"}`,
	)).mustRead(t, "a.gltf")
	leveltest.Same(t, "shape", measure(m), measures{
		4, document.Vec3{0, 4, 0}, document.Box{Min: document.Vec3{0, 0, 3}, Max: document.Vec3{2, 0, 5}},
	})
	if got := m.Parts[0].Vertices[0].Normal; got.Sub(mgl32.Vec3{1, 2, 0}.Normalize()).Len() > 1e-5 {
		t.Errorf("a stretched normal is %v", got)
	}
}

func TestGLTFMaterialsColoursAndImages(t *testing.T) {
	m := gltfFolder(paintedJSON(`"uri":"art/100%.png"`)).mustRead(t, "a.gltf")
	leveltest.Same(t, "look", looks(m), []asset.Part{
		{Texture: "/m/art/100%.png", Color: document.Color{R: 127, G: 255, A: 51}, Alpha: asset.CutOut, DoubleSided: true, Unlit: true},
	})
	leveltest.Same(t, "vertex", m.Parts[0].Vertices[0],
		asset.Vertex{Normal: mgl32.Vec3{1, 0, 0}, UV: mgl32.Vec2{3, 1}, Color: document.Color{R: 255, A: 51}})

	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 5, 3))); err != nil {
		t.Fatal(err)
	}
	p := gltfFolder(paintedJSON(`"uri":"`+dataURI(picture.String())+`"`)).mustRead(t, "a.gltf").Parts[0]
	leveltest.Same(t, "the embedded image", p.Image.RGBA.Rect.Size(), image.Pt(5, 3))
}

func TestWhatAGLTFLosesIsAWarning(t *testing.T) {
	for want, text := range map[string]string{
		"points and lines": signJSON(`"indices":1}`, `"indices":1},{"attributes":{"POSITION":0},"mode":1}`),
		"morph targets":    signJSON(`"indices":1`, `"indices":1,"targets":[{}]`),
		"skinned":          signJSON(`"mesh":0`, `"mesh":0,"skin":0,"scale":[9,9,9]`),
		"animations":       signJSON(`{"asset"`, `{"animations":[{}],"asset"`),
	} {
		m := gltfFolder(text).mustRead(t, "a.gltf")
		leveltest.Same(t, want, measure(m), sign)
		if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], want) {
			t.Errorf("got %q, want %q", m.Warnings, want)
		}
	}
}

func TestBadGLTFNamesThePlaceAndTheCause(t *testing.T) {
	whole := glb(signJSON(), "")
	for want, text := range map[string]string{
		"a.gltf:4: ":                                  signJSON(`"count":4`, `"count":"four"`),
		"a.gltf:7: ":                                  signJSON(`60}]}`, `60`),
		"it is glTF 1.0":                              `{"asset":{"version":"1.0"},"nodes":{"a":{}}}`,
		`needs the extension "KHR_draco_mesh`:         signJSON(`{"asset"`, `{"extensionsRequired":["KHR_draco_mesh_compression"],"asset"`),
		"nodes[0] has two parents":                    signJSON(`"mesh":0`, `"children":[0]`),
		"there is no meshes[7]":                       signJSON(`"mesh":0`, `"mesh":7`),
		"primitives[0]: there is no materials[0]":     signJSON(`"indices":1`, `"indices":1,"material":0`),
		"accessors[0]: its 2000000000 elements need":  signJSON(`"count":4`, `"count":2000000000`),
		"more than 2 million triangles":               signJSON(indices, `"componentType":5123,"count":2100000000`),
		"an index is 3, and there are 3 vertices":     signJSON(`"count":4`, `"count":3`),
		"its 5 corners do not make whole triangles":   signJSON(`"count":6`, `"count":5`),
		"accessors[0] is a VEC2 where a VEC3":         signJSON("VEC3", "VEC2"),
		"its indices are not unsigned":                signJSON("5123", "5122"),
		"componentType 5130 is unknown":               signJSON("5126", "5130"),
		"overlap at a byteStride of 4":                signJSON(`"byteLength":48`, `"byteLength":48,"byteStride":4`),
		"bufferViews[1] reaches past":                 signJSON(`"byteOffset":48`, `"byteOffset":50`),
		"buffers[0]: it has 60 of its 64 bytes":       signJSON(`:60`, `:64`),
		"buffers[0]: /m/b.bin: file does not exist":   signJSON("a.bin", "b.bin"),
		"buffers[0]: its data URI is damaged":         signJSON("a.bin", "data:;base64,*"),
		`buffers[0]: "https://a.invalid/b" is a URL`:  signJSON("a.bin", "https://a.invalid/b"),
		`images[0]: "//a.invalid/b.png" is a URL`:     paintedJSON(`"uri":"%2F%2Fa.invalid/b.png"`),
		"materials[0]: images[0]: image: unknown":     paintedJSON(`"bufferView":0`),
		"its sparse indices must be":                  strings.Replace(sparseJSON(), `"count":4`, `"count":3`, 1),
		"a vertex has the coordinate 1e+200":          signJSON(`"mesh":0`, `"mesh":0,"scale":[1e200,1,1]`),
		"the file is cut short":                       whole[:len(whole)-1],
		"the chunk at byte 12 reaches past":           whole[:12] + packed[uint32](1<<31) + whole[16:],
		"a GLB file of version 1":                     "glTF" + packed[uint32](1, 12),
		"its JSON has more than 1 million objects or": strings.Repeat("{},", 1_000_001),
	} {
		_, err := gltfFolder(text).read("a.gltf")
		leveltest.WantError(t, err, "a.gltf:", want)
	}
}
