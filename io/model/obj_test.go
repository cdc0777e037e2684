package model_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/leveltest"
)

const (
	signPoints = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\n"
	signOBJ    = signPoints + "vt 0 0\nvt 1 1\nvn 0 0 2\nf 1/1/1 2/1/1 3/2/1 4/2/1\n"
	// ell is concave, and starts where a fan would spill over.
	ell  = "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n"
	roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns 1\nf 1 2 3\nf 2 1 4\n"

	paintedOBJ = signPoints + "usemtl red glass\nf 1 2 3\ng other\nusemtl leaf\nf 1 3 4\nusemtl red glass\nf 2 3 4\nmtllib a.mtl\n"
	paints     = "newmtl leaf\nmap_Kd -s 1 1 1 -clamp on art\\my leaf#2.png\nillum 0\nnewmtl red glass\nKd 1 0 0.2\nd 0.4\n"
)

func TestOBJIsTheSameHoweverItIsWritten(t *testing.T) {
	for name, text := range map[string]string{
		"in full":          signOBJ,
		"bare":             signPoints + "f 1 2 3 4",
		"with normals":     signPoints + "vn 0 0 1\nf 1//1 2//1 3//1 4//1",
		"from the end":     "v 9 9 9\n" + signPoints + "f -4 -3 -2 -1\nv 8 8 8",
		"in groups":        "o sign\n" + signPoints + "g a b\nf 1 2 3\ng c\ns 1\nf 1 3 4",
		"continued":        signPoints + "f 1 2 \\\n 3 4 # the board",
		"with a sliver":    signPoints + "f 1 2 3 4\nf 1 1 2",
		"from Windows":     "\xef\xbb\xbf" + strings.ReplaceAll(signOBJ, "\n", " \r\n"),
		"with old endings": strings.NewReplacer("\n", "\r", " ", "\t").Replace(signOBJ),
	} {
		m := folder{"a.OBJ": text}.mustRead(t, "a.OBJ")
		leveltest.Same(t, name, measure(m), sign)
		leveltest.Same(t, name, []int{len(m.Parts[0].Vertices), len(m.Warnings)}, []int{4, 0})
		leveltest.Same(t, name, m.Parts[0].Vertices[3].Normal, mgl32.Vec3{1, 0, 0})
	}
}

func TestOBJVerticesKeepTheirColourAndAnUprightTexture(t *testing.T) {
	m := folder{"a.obj": strings.Replace(signOBJ, "v 0 0 0", "v 0 0 0 1 0.2 0", 1)}.mustRead(t, "a.obj")
	leveltest.Same(t, "the foot", m.Parts[0].Vertices[0],
		asset.Vertex{Normal: mgl32.Vec3{1, 0, 0}, UV: mgl32.Vec2{0, 1}, Color: document.Color{R: 255, G: 51, A: 255}})
}

func TestOnlyASmoothingGroupSharesNormals(t *testing.T) {
	smooth := folder{"a.obj": roof}.mustRead(t, "a.obj").Parts[0].Vertices
	flat := folder{"a.obj": strings.Replace(roof, "s 1", "s off", 1)}.mustRead(t, "a.obj").Parts[0].Vertices
	leveltest.Same(t, "vertices", []int{len(smooth), len(flat)}, []int{4, 6})
	leveltest.Same(t, "the ridge", smooth[0].Normal, mgl32.Vec3{0, 0, 1})
}

func TestConcavePolygonsKeepTheirArea(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		reaches := rapid.SliceOfN(rapid.Float64Range(0.1, 4), 3, 40).Draw(r, "reaches")
		text := ""
		face := "f"
		step := 2 * math.Pi / float64(len(reaches))
		want := 0.0
		for i, reach := range reaches {
			sin, cos := math.Sincos(step * float64(i))
			text, face = text+fmt.Sprintln("v", reach*cos, reach*sin, 0), face+fmt.Sprint(" ", i+1)
			want += reach * reaches[(i+1)%len(reaches)] * math.Sin(step) / 2
		}
		if got := measure(folder{"a.obj": text + face}.mustRead(t, "a.obj")); math.Abs(got.Area-want) > 0.002 || got.Facing[0] <= 0 {
			r.Fatalf("got %v, want an area of %g", got, want)
		}
	})
}

func TestEachOBJMaterialMakesOnePart(t *testing.T) {
	m := folder{"a.obj": paintedOBJ, "a.mtl": paints}.mustRead(t, "a.obj")
	leveltest.Same(t, "corners", []int{len(m.Parts[0].Indices), len(m.Parts[1].Indices)}, []int{6, 3})
	leveltest.Same(t, "looks", looks(m), []asset.Part{
		{Color: document.Color{R: 255, B: 51, A: 102}, Alpha: asset.Blended, DoubleSided: true},
		{Texture: "/m/art/my leaf#2.png", Color: white, Alpha: asset.CutOut, DoubleSided: true, Unlit: true},
	})
}

var white = document.Color{R: 255, G: 255, B: 255, A: 255}

func looks(m *asset.Model) (parts []asset.Part) {
	for _, p := range m.Parts {
		p.Vertices, p.Indices = nil, nil
		parts = append(parts, p)
	}
	return parts
}

func TestWhatAnOBJLosesIsAWarning(t *testing.T) {
	for want, files := range map[string]folder{
		"a.obj:12: its materials are missing":  {"a.obj": paintedOBJ},
		`a.obj:9: the material "leaf" is in`:   {"a.obj": paintedOBJ, "a.mtl": "newmtl red glass"},
		`a.mtl:7: "red" is not a finite`:       {"a.obj": paintedOBJ, "a.mtl": paints + "Kd red"},
		`a.obj:9: "l" statements are left out`: {"a.obj": signOBJ + "l 1 2\nl 2 3"},
		"is a URL or a network share":          {"a.obj": paintedOBJ, "a.mtl": paints + `map_Kd \\server.invalid\a.png`},
	} {
		if got := files.mustRead(t, "a.obj").Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBadOBJNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "a.obj: the model has no triangles",
		"v 1 2":                            "a.obj:5: there are 2 numbers where 3",
		"v 1,5 2 3":                        `a.obj:5: "1,5" is not a finite number`,
		"vn NaN 0 0":                       "a.obj:5: \"NaN\" is not a finite",
		"\nf 1 2 5":                        "a.obj:6: a face names vertex 5, and there are 4",
		"f 1 2 0":                          "names vertex 0",
		"f 1 2 -5":                         "names vertex -5",
		"f 1/1 2/1 3/1":                    "names texture coordinate 1",
		"f 1 2 x":                          `"x" is not the number of a vertex`,
		"f 1 \\\n2":                        "a.obj:5: a face has 2 corners",
		"v 1e300 0 0\ns 1\nf 1 3 5\n":      "a.obj:7: a vertex has the coordinate 1e+300",
		"f" + strings.Repeat(" 1", 10_000): "more than 4096 corners",
	} {
		_, err := folder{"a.obj": signPoints + text}.read("a.obj")
		leveltest.WantError(t, err, want)
	}
}

func TestNamesAreReadInAnyEncoding(t *testing.T) {
	const shape = "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"
	for name, files := range map[string][2]string{
		"UTF-8":        {"mtllib café.mtl\nusemtl thé", "newmtl thé\nmap_Kd art\\thé vert.png"},
		"Windows-1252": {"mtllib caf\xe9.mtl\nusemtl th\xe9", "newmtl th\xe9\nmap_Kd art\\th\xe9 vert.png"},
		"one of each":  {"\ufeffmtllib café.mtl\r\nusemtl thé", "newmtl th\xe9\r\nmap_Kd art\\th\xe9 vert.png"},
	} {
		m := folder{"a.OBJ": files[0] + shape, "café.mtl": files[1]}.mustRead(t, "a.OBJ")
		if len(m.Warnings) > 0 || m.Parts[0].Texture != "/m/art/thé vert.png" {
			t.Errorf("%s: got %q and %q", name, m.Parts[0].Texture, m.Warnings)
		}
	}
}

func TestACutOrGarbledMTLMakesAModelIncomplete(t *testing.T) {
	for text, want := range map[string]string{
		"":                        `a.mtl: it lacks the material "red glass"`,
		paints[:30]:               "a.mtl:2: the file ends in the middle",
		paints[:len(paints)-11]:   "a.mtl:5: the file ends in the middle",
		paints + "newm":           "a.mtl:7: the file ends in the middle",
		paints + "\x00\x00\n":     "a.mtl:7: the file is damaged",
		"<<<<<<< HEAD\n" + paints: "a.mtl:1: the file is damaged",
		paints + "Kd red\n":       `a.mtl:7: "red" is not a finite`,
	} {
		leveltest.WantError(t, folder{"a.obj": paintedOBJ, "a.mtl": text}.mustRead(t, "a.obj").Incomplete, want)
	}
	for _, text := range []string{paints, strings.TrimSpace(paints), paints + "Pr 0.5\nKs 1 1 1", paints + "map_Bump b.png"} {
		if err := (folder{"a.obj": paintedOBJ, "a.mtl": text}).mustRead(t, "a.obj").Incomplete; err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestATextureWithAnotherMachinesPathIsFoundBesideTheModel(t *testing.T) {
	for ref, want := range map[string]document.Path{
		`C:\Users\Ann\Desktop\leaf.png`: "/m/leaf.png",
		`D:\game\art\leaf.png`:          "/m/art/leaf.png",
		`/Users/ann/art/leaf.png`:       "/m/art/leaf.png",
		`\\server.invalid\x\leaf.png`:   "/m/leaf.png",
		`/shared/leaf.png`:              "/shared/leaf.png",
		`/gone/bark.png`:                "/gone/bark.png",
		`old/leaf.png`:                  "/m/old/leaf.png",
	} {
		files := folder{
			"a.obj": "mtllib a.mtl\nusemtl leaf\n" + signOBJ, "a.mtl": "newmtl leaf\nmap_Kd " + ref, "leaf.png": "", "art/leaf.png": "",
			"/shared/leaf.png": "",
		}
		leveltest.Same(t, ref, files.mustRead(t, "a.obj").Parts[0].Texture, want)
	}
}
