package assets_test

import (
	"image/color"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/testkit/gametest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

func writeGame(t *testing.T, files gametest.Files) document.Path {
	dir := t.TempDir()
	for name, content := range files {
		leveltest.WriteFile(t, dir, name, content)
	}
	return document.PathOf(dir)
}

func firstTexel(t *testing.T, library *assets.Library, file document.Path) color.NRGBA {
	t.Helper()
	m, err := library.Image(file)
	if err != nil {
		t.Fatal(err)
	}
	return m.RGBA.NRGBAAt(0, 0)
}

func TestMaterialsComeFromArchivesAndShaders(t *testing.T) {
	root := writeGame(t, gametest.Files{
		"baseq2/pak0.pak": gametest.PAK(gametest.Files{"pics/colormap.pcx": gametest.PCX(9), "textures/e1/Wall.wal": gametest.WAL()}),
		"baseq2/pak1.pk3": gametest.PK3(gametest.Files{
			"textures/a/lava.tga": gametest.TGA(1), "textures/a/icon.tga": gametest.TGA(2), "env/sky.tga": gametest.TGA(3),
			"scripts/a.shader": "textures/a/sky { qer_editorimage absent\n { map env/sky.jpg } }\ntextures/a/none {}",
		}),
		"mod/scripts/b.shader":   "textures/a/lava { qer_editorimage textures/a/icon.jpg }",
		"mod/textures/e1/my.wal": gametest.WAL(),
	})
	library, libraries := assets.New(), []document.Path{root + "/mod/textures", root + "/baseq2/pak1.pk3", root + "/baseq2/pak0.pak"}
	want := map[string]color.NRGBA{
		"e1/Wall": {R: 7, G: 9, A: 255}, "e1/my": {R: 7, G: 9, A: 255},
		"a/lava": {R: 2, A: 255}, "a/icon": {R: 2, A: 255}, "a/sky": {R: 3, A: 255},
	}
	list, faults := library.Materials(libraries)
	got := map[string]color.NRGBA{}
	for _, m := range list {
		got[m.Name] = firstTexel(t, library, m.Path)
		found, _ := library.Material("TEXTURES/"+m.Name, libraries)
		leveltest.Same(t, m.Name, found, m.Path)
	}
	leveltest.Same(t, "the materials", got, want)
	leveltest.Same(t, "the faults", len(faults), 0)
}

func TestAModelTakesItsPaletteAndSkinsFromItsGameAndFollowsThem(t *testing.T) {
	root := writeGame(t, gametest.Files{
		"id1/pak0.pak": gametest.PAK(gametest.Files{
			"a.mdl": gametest.MDL(), "gfx/palette.lmp": gametest.Palette(1), "a.md2": gametest.MD2("Skins/a.pcx"),
			"skins/a.pcx": gametest.PCX(5), "a.md3": gametest.MD3("models/glow"), "fx/b.tga": gametest.TGA(6),
			"scripts/a.shader": "models/glow { { map fx/b.tga } }",
		}),
		"mod/x": "",
	})
	library := assets.New()
	inGame := func(name document.Path) document.Path {
		return gamefs.Model{File: root + "/id1/pak0.pak/" + name, Folders: []document.Path{root + "/id1", root + "/mod"}}.Path()
	}
	shown := func(name document.Path) color.NRGBA {
		m, err := library.Model(inGame(name))
		if err != nil {
			t.Fatal(err)
		}
		if m.Parts[0].Image != nil {
			return m.Parts[0].Image.RGBA.NRGBAAt(0, 0)
		}
		return firstTexel(t, library, m.Parts[0].Texture)
	}
	leveltest.Same(t, "the MDL", shown("a.mdl"), color.NRGBA{R: 10, G: 1, A: 255})
	leveltest.Same(t, "the MD2", shown("a.md2"), color.NRGBA{R: 200, G: 5, A: 255})
	leveltest.Same(t, "the MD3", shown("a.md3"), color.NRGBA{R: 6, A: 255})

	palette := leveltest.WriteFile(t, root.File(), "mod/gfx/palette.lmp", gametest.Palette(2))
	leveltest.Same(t, "what is renewed", library.Refresh([]document.Path{document.PathOf(palette)}), []document.Path{inGame("a.mdl")})
	leveltest.Same(t, "the MDL in the mod's colours", shown("a.mdl"), color.NRGBA{R: 10, G: 2, A: 255})
}

func FuzzPCX(f *testing.F) {
	f.Add([]byte(gametest.PCX(1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		library := assets.New()
		library.Read = func(document.Path) ([]byte, error) { return data, nil }
		if m, err := library.Image("a.pcx"); err == nil && m.RGBA.Rect.Empty() {
			t.Error("it has no pixels")
		}
	})
}
