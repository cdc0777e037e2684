package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/cmd/fio-editor/internal/cli"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/pixeltest"
	"fio-editor/viewport"
)

func writePNG(t *testing.T, file string, m image.Image) {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, m); err != nil {
		t.Fatal(err)
	}
	leveltest.WriteFile(t, filepath.Dir(file), filepath.Base(file), data.String())
}

func readPNG(t *testing.T, file string) *image.NRGBA {
	t.Helper()
	m, err := png.Decode(strings.NewReader(leveltest.ReadFile(t, file)))
	if err != nil {
		t.Fatal(err)
	}
	return asset.NewImage(m).RGBA
}

var (
	renderRed  = color.NRGBA{R: 255, A: 255}
	renderBlue = color.NRGBA{B: 255, A: 255}
)

// smallMap writes a map of 3×2 cells: an animated tile that is red, then blue,
// a blue tile on a layer of its own, a blue tile object and a shape.
func smallMap(t *testing.T) string {
	t.Helper()
	r, err := viewport.Headless()
	if err != nil {
		t.Fatal(err)
	}
	r.Close()
	dir, sheet := t.TempDir(), image.NewRGBA(image.Rect(0, 0, 16, 8))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(renderBlue), image.Point{}, draw.Src)
	draw.Draw(sheet, image.Rect(0, 0, 8, 8), image.NewUniform(renderRed), image.Point{}, draw.Src)
	writePNG(t, filepath.Join(dir, "sheet.png"), sheet)
	return leveltest.WriteFile(t, dir, "map.tmx",
		`<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8" backgroundcolor="#00ff00">
		<tileset firstgid="1" name="s" tilewidth="8" tileheight="8" columns="2"><image source="sheet.png" width="16" height="8"/>
		<tile id="0"><animation><frame tileid="0" duration="500"/><frame tileid="1" duration="500"/></animation></tile></tileset>
		<layer name="ground" width="3" height="2"><data encoding="csv">1,0,0,0,0,0</data></layer>
		<layer name="over, all" width="3" height="2"><data encoding="csv">0,2,0,0,0,0</data></layer>
		<objectgroup name="things"><object id="1" gid="2" x="16" y="16"/><object id="2" x="1" y="9" width="6" height="6"/></objectgroup></map>`)
}

func runRender(args ...string) (code int, stderr string) {
	var output strings.Builder
	root := cli.Root("", nil)
	root.AddCommand(renderCommand())
	root.SetErr(&output)
	return cli.Run(root, append([]string{"render"}, args...)), output.String()
}

func TestRenderDrawsTheMap(t *testing.T) {
	file := smallMap(t)
	for name, c := range map[string]struct {
		args []string
		size image.Point
		want map[image.Point]color.NRGBA
	}{
		"tiles and tile objects on a clear ground, without marks": {nil, image.Pt(24, 16), map[image.Point]color.NRGBA{
			{0, 0}: renderRed, {8, 7}: renderBlue, {23, 15}: renderBlue, {16, 0}: {}, {1, 9}: {}, {4, 12}: {},
		}},
		"at a later tick": {[]string{"--ticks", "30"}, image.Pt(24, 16), map[image.Point]color.NRGBA{{0, 0}: renderBlue}},
		"with hidden layers": {[]string{
			"--hide-layer", "over, all", "--hide-layer", "things",
		}, image.Pt(24, 16), map[image.Point]color.NRGBA{{0, 0}: renderRed, {8, 7}: {}, {23, 15}: {}}},
		"fitted to a size": {[]string{"--size", "48x64"}, image.Pt(48, 64), map[image.Point]color.NRGBA{
			{0, 15}: {}, {0, 16}: renderRed, {47, 47}: renderBlue, {47, 48}: {},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			out := filepath.Join(t.TempDir(), "out.png")
			if code, stderr := runRender(append(c.args, file, "-o", out)...); code != 0 || stderr != "" {
				t.Fatalf("exit %d: %s", code, stderr)
			}
			got := readPNG(t, out)
			leveltest.Same(t, "size", got.Rect.Size(), c.size)
			for at, want := range c.want {
				if pixel := got.NRGBAAt(at.X, at.Y); !pixeltest.Near(pixel, want) {
					t.Errorf("pixel %v is %v, not %v", at, pixel, want)
				}
			}
		})
	}
}

func TestRenderDrawsEachEditorViewOpaqueAndDifferent(t *testing.T) {
	file, seen := smallMap(t), map[string]string{}
	for _, view := range renderViews()[1:] {
		out := filepath.Join(t.TempDir(), "out.png")
		if code, stderr := runRender(file, "-o", out, "--view", view, "--size", "201x121"); code != 0 {
			t.Fatalf("%s: exit %d: %s", view, code, stderr)
		}
		got := readPNG(t, out)
		if got.Rect.Size() != image.Pt(201, 121) || !got.Opaque() || seen[string(got.Pix)] != "" {
			t.Errorf("%s is %v, opaque: %t, and the same as %q", view, got.Rect.Size(), got.Opaque(), seen[string(got.Pix)])
		}
		seen[string(got.Pix)] = view
	}
}

func TestRenderRefusesWithAReasonAndWritesNothing(t *testing.T) {
	file := smallMap(t)
	vast := leveltest.WriteFile(t, t.TempDir(), "vast.tmx",
		`<map orientation="orthogonal" width="9000" height="9000" tilewidth="32" tileheight="32"/>`)
	out := filepath.Join(t.TempDir(), "out.png")
	for _, c := range []struct {
		args []string
		code int
		says string
	}{
		{[]string{file}, 2, "-o OUT.png"},
		{[]string{"-o", out}, 2, "one FILE"},
		{[]string{file, "-o", out, "--view", "back"}, 2, `no view "back"`},
		{[]string{file, "-o", out, "--size", "big"}, 2, "1600x900"},
		{[]string{file, "-o", out, "--size", "60000x60000"}, 2, "too large"},
		{[]string{file, "-o", out, "--mode", "shiny"}, 2, `no mode "shiny"`},
		{[]string{file, "-o", out, "--eye", "1,2,NaN,4,5"}, 2, "five numbers"},
		{[]string{file, "-o", out, "--library", "gone.wad"}, 1, "gone.wad"},
		{[]string{file, "-o", out, "--ticks", "-1"}, 2, "negative"},
		{[]string{file, "-o", out, "--hide-layer", "sky"}, 1, `no layer is named "sky"`},
		{[]string{file + ".gone.tmx", "-o", out}, 1, "gone.tmx"},
		{[]string{vast, "-o", out, "--view", "map"}, 1, "smaller --size"},
	} {
		code, stderr := runRender(c.args...)
		if _, err := os.Stat(out); code != c.code || !strings.Contains(stderr, c.says) || err == nil {
			t.Errorf("%v: exit %d and %q, written: %t; want exit %d and %q", c.args, code, stderr, err == nil, c.code, c.says)
		}
	}
}

func TestRenderWarnsOfAMissingImage(t *testing.T) {
	file := smallMap(t)
	if err := os.Remove(filepath.Join(filepath.Dir(file), "sheet.png")); err != nil {
		t.Fatal(err)
	}
	if code, stderr := runRender(file, "-o", file+".png"); code != 0 || !strings.Contains(stderr, "sheet.png") {
		t.Errorf("exit %d and %q", code, stderr)
	}
}

func TestRenderTakesMaterialsFromALibraryAndDrawsInEachMode(t *testing.T) {
	dir, art := filepath.Dir(smallMap(t)), t.TempDir()
	brick := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	brick.SetNRGBA(0, 0, renderRed)
	brick.SetNRGBA(1, 0, renderRed)
	writePNG(t, filepath.Join(art, "brick.png"), brick)
	text := "{\n\"classname\" \"worldspawn\"\n{\n"
	for _, plane := range []string{
		"( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
		"( 64 64 8 ) ( 64 65 8 ) ( 65 64 8 )", "( 64 64 8 ) ( 65 64 8 ) ( 64 64 9 )", "( 64 64 8 ) ( 64 64 9 ) ( 64 65 8 )",
	} {
		text += plane + " brick 0 0 0 1 1\n"
	}
	file, out := leveltest.WriteFile(t, dir, "slab.map", text+"}\n}\n"), filepath.Join(dir, "out.png")
	for mode, want := range map[string][2]uint8{"textured": {255, 255}, "flat": {255, 255}, "lit": {150, 240}, "wireframe": {0, 60}} {
		code, stderr := runRender(file, "-o", out, "--library", art, "--mode", mode, "--eye", "30,30,80,0,-89", "--game", "--size", "32x32")
		if code != 0 || stderr != "" {
			t.Fatalf("%s: exit %d: %s", mode, code, stderr)
		}
		if got := readPNG(t, out).NRGBAAt(16, 16); got.R < want[0] || got.R > want[1] {
			t.Errorf("%s: the slab is %v", mode, got)
		}
	}
}
