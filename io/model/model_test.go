package model_test

import (
	"bytes"
	"fmt"
	"image"
	_ "image/png"
	"io/fs"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/model"
)

// folder is /m, by file name.
type folder map[string]string

func (f folder) read(name string) (*asset.Model, error) {
	return model.Read(document.Path("/m/"+name), model.Files{
		Read: func(p document.Path) ([]byte, error) {
			if content, ok := f[strings.TrimPrefix(string(p), "/m/")]; ok {
				return []byte(content), nil
			}
			return nil, fmt.Errorf("%s: %w", p, fs.ErrNotExist)
		},
		Exists: func(p document.Path) bool {
			_, ok := f[strings.TrimPrefix(string(p), "/m/")]
			return ok
		},
		Decode: func(data []byte) (*asset.Image, error) {
			if c, _, err := image.DecodeConfig(bytes.NewReader(data)); err != nil || c.Width*c.Height > 1<<16 {
				return nil, image.ErrFormat
			}
			m, _, err := image.Decode(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			return asset.NewImage(m), nil
		},
	})
}

func (f folder) mustRead(t *testing.T, name string) *asset.Model {
	t.Helper()
	m, err := f.read(name)
	if err != nil {
		t.Fatal(err)
	}
	checkPromises(t, m)
	return m
}

// checkPromises checks what [asset.Model] says of every model.
func checkPromises(t *testing.T, m *asset.Model) {
	t.Helper()
	if len(m.Parts) == 0 || !(m.Bounds.Size().Len() < math.MaxFloat32) {
		t.Fatalf("%d parts within %v", len(m.Parts), m.Bounds)
	}
	for _, p := range m.Parts {
		if len(p.Indices) == 0 || len(p.Indices)%3 != 0 {
			t.Fatalf("%d indices", len(p.Indices))
		}
		for _, i := range p.Indices {
			if v := p.Vertices[i]; !(mgl32.Abs(v.Normal.Len()-1) < 1e-4 && v.UV.Len() < math.MaxFloat32) {
				t.Fatalf("the vertex %v", v)
			}
		}
	}
}

// measures are what stays the same however a model is cut into triangles.
type measures struct {
	Area   float64
	Facing document.Vec3 // the sum of the triangles' normals, by their winding and area
	Bounds document.Box
}

// measure gives metres, rounded to the millimetre.
func measure(m *asset.Model) (out measures) {
	for _, p := range m.Parts {
		at := func(i int) document.Vec3 {
			v := p.Vertices[p.Indices[i]].Pos
			return document.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}.Mul(1.0 / asset.UnitsPerMetre)
		}
		for i := 0; i < len(p.Indices); i += 3 {
			n := at(i + 1).Sub(at(i)).Cross(at(i + 2).Sub(at(i))).Mul(0.5)
			out.Area, out.Facing = out.Area+n.Len(), out.Facing.Add(n)
		}
	}
	round := func(v float64) float64 { return math.Round(v*1000) / 1000 }
	out.Area = round(out.Area)
	for i := range 3 {
		out.Facing[i] = round(out.Facing[i])
		out.Bounds.Min[i], out.Bounds.Max[i] = round(m.Bounds.Min[i]/asset.UnitsPerMetre), round(m.Bounds.Max[i]/asset.UnitsPerMetre)
	}
	return out
}

// sign is a board 1 m wide and 2 m tall that faces the front, as it should come out.
var sign = measures{2, document.Vec3{2, 0, 0}, document.Box{Max: document.Vec3{0, 1, 2}}}

func TestOtherFormatsAreRefused(t *testing.T) {
	_, err := folder{"a.fbx": ""}.read("a.fbx")
	leveltest.WantError(t, err, "a.fbx", "not an OBJ, glTF or GLB")
}

func TestAssimpsConversionsKeepTheirShape(t *testing.T) {
	assimp, err := exec.LookPath("assimp")
	if err != nil {
		t.Skip("assimp is not installed")
	}
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "a.bin", signData)
	measureFile := func(file string) measures {
		m, err := assets.New().Model(document.PathOf(file))
		if err != nil {
			t.Fatal(err)
		}
		return measure(m)
	}
	examples, _ := filepath.Glob("../../examples/art/keep/*.[og][bl][jb]") // only a malformed pattern fails
	// Assimp writes a mirrored mesh inside out, so this one is only stretched.
	tree := signJSON(`"nodes":[{"mesh":0}]`, strings.Replace(nested, "-2", "2", 1))
	for i, file := range append(examples, leveltest.WriteFile(t, dir, "ell.obj", ell), leveltest.WriteFile(t, dir, "tree.gltf", tree)) {
		for ext, format := range map[string]string{".obj": "obj", ".gltf": "gltf2", ".glb": "glb2"} {
			converted := filepath.Join(dir, fmt.Sprint(i, ext))
			if out, err := exec.Command(assimp, "export", file, converted, "-f"+format).CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", file, err, out)
			}
			leveltest.Same(t, filepath.Base(file)+" as "+format, measureFile(converted), measureFile(file))
		}
	}
}

func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		m, err := folder{name: content, "a.mtl": content, "a.bin": signData}.read(name)
		if err != nil {
			leveltest.WantError(t, err, name+":")
			return
		}
		checkPromises(t, m)
	})
}

func FuzzOBJ(f *testing.F) { fuzz(f, "a.obj", ell, signOBJ, paints+paintedOBJ, roof) }

func FuzzGLTF(f *testing.F) {
	fuzz(f, "a.gltf", signJSON(), signJSON(`"nodes":[{"mesh":0}]`, nested), sparseJSON(), paintedJSON(`"uri":"a.png"`),
		glb(signJSON(`"uri":"a.bin",`, ""), signData))
}
