package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/pixeltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
	"fio-editor/viewport"
)

// unjudgeable names the maps that use what Tiled 1.8, the judge that Debian has, does not read.
var unjudgeable = map[string]string{
	"forest.tmx":        "tiles that are part of their image",
	"tiled_oblique.tmx": "an oblique grid",
}

func TestMapsOfTheCorpusLookAsInTiled(t *testing.T) {
	files := append(corpus.Glob(t, "tiled", ".tmx"), corpus.Path(t, "tiled/examples/sticker-knight/ui/title.json"))
	view, worst := judgedView(t), 100.0
	for _, file := range files {
		name, _ := filepath.Rel(corpus.Path(t, "tiled"), file)
		t.Run(name, func(t *testing.T) {
			if reason := unjudgeable[filepath.Base(file)]; reason != "" {
				t.Skip("tmxrasterizer does not know " + reason)
			}
			worst = min(worst, judge(t, view, file, pixeltest.Slack))
		})
	}
	t.Logf("the worst map matches in %.3f %% of its pixels", worst)
}

// TestEveryGridLooksAsInTiled covers what the corpus lacks: each way to stagger
// and order a map, with flipped, oversized, offset and translucent layers.
func TestEveryGridLooksAsInTiled(t *testing.T) {
	view, dir := judgedView(t), t.TempDir()
	sheet := image.NewNRGBA(image.Rect(0, 0, 40, 48))
	for i := range 40 * 48 {
		if x, y := i%40, i/40; (x%20+y%24)%7 != 0 {
			sheet.SetNRGBA(x, y, color.NRGBA{R: uint8(x * 6), G: uint8(y * 5), B: uint8(x * y), A: 255})
		}
	}
	writePNG(t, filepath.Join(dir, "sheet.png"), sheet)
	for _, grid := range []string{
		`orientation="orthogonal" renderorder="right-down"`, `orientation="orthogonal" renderorder="right-up"`,
		`orientation="orthogonal" renderorder="left-down"`, `orientation="orthogonal" renderorder="left-up"`,
		`orientation="isometric"`,
		`orientation="staggered" staggeraxis="x" staggerindex="even"`, `orientation="staggered" staggeraxis="y" staggerindex="even"`,
		`orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8"`,
		`orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="6"`,
	} {
		t.Run(grid, func(t *testing.T) {
			flips := uint32(8)
			if strings.Contains(grid, "hexagonal") {
				flips = 4 // the third bit is a turn of 60°, whose pixels are a matter of rounding
			}
			var gids []string
			for i := range uint32(35 * 6) {
				f := i / 3 % flips
				gids = append(gids, fmt.Sprint(1+i*7%4|f&1<<31|f&2<<29|f&4<<27))
			}
			data := `width="35" height="6"><data encoding="csv">` + strings.Join(gids, ",") + `</data></layer>`
			file := leveltest.WriteFile(t, dir, "map.tmx", `<map `+grid+` width="35" height="6" tilewidth="16" tileheight="12">
				<tileset firstgid="1" name="s" tilewidth="20" tileheight="24" tilecount="4" columns="2">
				<tileoffset x="-3" y="2"/><image source="sheet.png" width="40" height="48"/></tileset>
				<layer name="plain" `+data+`
				<group offsetx="-9" offsety="4"><layer name="moved" offsety="30" opacity="0.5" `+data+`</group>
				<imagelayer name="picture" offsetx="21" offsety="-7"><image source="sheet.png" width="40" height="48"/></imagelayer></map>`)
			judge(t, view, file, 2) // the two round a translucent layer differently
		})
	}
}

func judgedView(t *testing.T) *viewport.View {
	t.Helper()
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("Tiled's tmxrasterizer is not installed")
	}
	r, err := viewport.Headless()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r.NewView()
}

// judge compares a map's tile and image layers with Tiled's picture of them, as
// read and after a trip through .fio, and returns the lesser share that matches.
func judge(t *testing.T, view *viewport.View, file string, slack uint8) float64 {
	t.Helper()
	dir := t.TempDir()
	level := mustOpen(t, file)
	args := []string{"--no-smoothing"}
	var objectLayers []string
	for _, l := range level.Layers() {
		if l.Kind == document.ObjectLayer {
			objectLayers, args = append(objectLayers, l.Name), append(args, "--hide-layer", l.Name)
		}
	}
	tiled := exec.Command("tmxrasterizer", append(args, file, filepath.Join(dir, "tiled.png"))...)
	tiled.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	if output, err := tiled.CombinedOutput(); err != nil {
		t.Fatalf("tmxrasterizer: %v\n%s", err, output)
	}
	want := readPNG(t, filepath.Join(dir, "tiled.png"))

	saved, least := filepath.Join(dir, "saved.fio"), 100.0
	if err := levelfile.Save(level, saved); err != nil {
		t.Fatal(err)
	}
	for trip, level := range []*document.Level{level, mustOpen(t, saved)} {
		if err := hideLayers(level, objectLayers); err != nil {
			t.Fatal(err)
		}
		tables := projection.New(assets.New())
		tables.Reconcile(level, level.Everything())
		got, err := renderLook{}.picture(view, tables, "map", image.Point{})
		if err != nil {
			t.Fatal(err)
		}
		if got.Rect != want.Rect {
			t.Fatalf("the picture is %v, and Tiled's is %v", got.Rect.Size(), want.Rect.Size())
		}
		share := matching(mappicture.Straightened(got), want, slack)
		least = min(least, share)
		if share < 99.5 {
			t.Errorf("after %d trips through .fio, only %.3f %% of the pixels match", trip, share)
		}
	}
	return least
}

func mustOpen(t *testing.T, file string) *document.Level {
	t.Helper()
	opened, err := levelfile.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return opened.Level
}

// matching returns the percentage of pixels whose channels differ by no more than slack.
func matching(a, b *image.NRGBA, slack uint8) float64 {
	wrong := 0
	for i := 0; i < len(a.Pix); i += 4 {
		for k := i; k < i+4; k++ {
			if max(a.Pix[k], b.Pix[k])-min(a.Pix[k], b.Pix[k]) > slack {
				wrong++
				break
			}
		}
	}
	return 100 - 400*float64(wrong)/float64(len(a.Pix))
}
