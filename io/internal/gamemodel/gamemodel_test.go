package gamemodel_test

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/gametest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/internal/gamemodel"
)

var samples = map[document.Path]string{
	"a.mdl": gametest.MDL(), "a.md2": gametest.MD2("skin"), "a.md3": gametest.MD3("skin"), "a.bsp": gametest.BSP(), "a.spr": gametest.SPR(),
}

var game = gamemodel.Game{
	Palette: func() (palette color.Palette) {
		for i := range 256 {
			palette = append(palette, color.NRGBA{R: uint8(i), A: 255})
		}
		return palette
	},
	Skin: func(name string) document.Path { return document.Path("/game/" + name) },
}

func read(t *testing.T, chosen gamefs.Model) *asset.Model {
	t.Helper()
	m, err := gamemodel.Read([]byte(samples[chosen.File]), chosen, game)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEveryFormatGivesTheChosenFrameAtItsScaleAndFacingOut(t *testing.T) {
	for _, file := range []document.Path{"a.mdl", "a.md2", "a.md3", "a.bsp"} {
		m := read(t, gamefs.Model{File: file, Frame: 99})
		leveltest.Same(t, string(file), m.Bounds, document.Box{Max: document.Vec3{0, 16, 8}})
		leveltest.Same(t, "its normal", m.Parts[0].Vertices[0].Normal, mgl32.Vec3{1, 0, 0})
		mirrored := read(t, gamefs.Model{File: file, Scale: document.Vec3{1, -1, 1}})
		leveltest.Same(t, "its normal in a mirror", mirrored.Parts[0].Vertices[0].Normal, mgl32.Vec3{1, 0, 0})
		if file != "a.bsp" {
			second := read(t, gamefs.Model{File: file, Frame: 1, Scale: document.Vec3{2, 2, 3}})
			leveltest.Same(t, "its second frame", second.Bounds, document.Box{Min: document.Vec3{8, 0, 0}, Max: document.Vec3{8, 32, 24}})
		}
	}
}

func TestSkinsAreChosen(t *testing.T) {
	for want, choices := range map[uint8][]gamefs.Model{
		10: {{File: "a.mdl"}, {File: "a.mdl", Skin: 2}, {File: "a.bsp"}, {File: "a.spr"}},
		20: {{File: "a.mdl", Skin: 1}, {File: "a.spr", Frame: 1}},
	} {
		for _, chosen := range choices {
			leveltest.Same(t, string(chosen.Path()), read(t, chosen).Parts[0].Image.RGBA.NRGBAAt(0, 0), color.NRGBA{R: want, A: 255})
		}
	}
	leveltest.Same(t, "a sprite's clear pixel", read(t, gamefs.Model{File: "a.spr"}).Parts[0].Image.RGBA.NRGBAAt(1, 0).A, 0)
	leveltest.Same(t, "a seam seen from behind", read(t, gamefs.Model{File: "a.mdl"}).Parts[0].Vertices[0].UV, mgl32.Vec2{0.625, 0.5})
	leveltest.Same(t, "an MD2's skin", read(t, gamefs.Model{File: "a.md2"}).Parts[0].Texture, "/game/skin")
	leveltest.Same(t, "an MD3's skin", read(t, gamefs.Model{File: "a.md3"}).Parts[0].Texture, "/game/skin")
}

func TestAModelSaysWhatItsGameLacks(t *testing.T) {
	bare := gamemodel.Game{Palette: func() color.Palette { return nil }, Skin: func(string) document.Path { return "" }}
	for file, want := range map[document.Path]string{"a.mdl": "palette.lmp", "a.md3": `"skin"`} {
		m, err := gamemodel.Read([]byte(samples[file]), gamefs.Model{File: file}, bare)
		if err != nil || len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], want) {
			t.Errorf("%s gives %+v, %v", file, m, err)
		}
	}
}

func TestAModelThatIsCutShortAnywhereIsRefused(t *testing.T) {
	for file, content := range samples {
		for size := range len(content) {
			_, err := gamemodel.Read([]byte(content[:size]), gamefs.Model{File: file, Frame: 1}, game)
			leveltest.WantError(t, err, string(file)+": ")
		}
	}
}

func TestCorpusModelsAreWholeAndFaceOut(t *testing.T) {
	for _, file := range corpus.Glob(t, "games/librequake", ".mdl", ".bsp", ".spr") {
		m, err := gamemodel.Read([]byte(leveltest.ReadFile(t, file)), gamefs.Model{File: document.PathOf(file)}, game)
		if err != nil {
			t.Error(err)
			continue
		}
		center, volume := mgl32.Vec3{float32(m.Bounds.Center()[0]), float32(m.Bounds.Center()[1]), float32(m.Bounds.Center()[2])}, float32(0)
		for _, part := range m.Parts {
			corner := func(i int) mgl32.Vec3 { return part.Vertices[part.Indices[i]].Pos.Sub(center) }
			for i := 0; i < len(part.Indices); i += 3 {
				volume += corner(i).Dot(corner(i + 1).Cross(corner(i + 2)))
			}
		}
		if size := m.Bounds.Size().Len(); size < 8 || size > 200 || volume <= 0 && !m.Parts[0].DoubleSided || len(m.Warnings) > 0 {
			t.Errorf("%s is %g across, has the volume %g, and warns of %q", file, size, volume, m.Warnings)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, content := range samples {
		f.Add([]byte(content), uint8(1))
	}
	f.Fuzz(func(t *testing.T, data []byte, index uint8) {
		m, err := gamemodel.Read(data, gamefs.Model{File: "a.bsp", Skin: int(index), Frame: int(index)}, game)
		if err != nil {
			return
		}
		for _, part := range m.Parts {
			for _, i := range part.Indices {
				v := part.Vertices[i]
				if sum := float64(v.Pos.Len() + v.Normal.Len() + v.UV.Len()); math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("a vertex is %v", v)
				}
			}
		}
	})
}
