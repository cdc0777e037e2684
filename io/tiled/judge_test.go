package tiled_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

// copyOf copies a folder, so that maps can be written among the files that they name.
func copyOf(t *testing.T, folder string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// convert saves one file as another, and returns the losses.
func convert(t *testing.T, from, to string) []string {
	t.Helper()
	opened, err := levelfile.Open(from)
	if err != nil {
		t.Fatal(err)
	}
	losses := levelfile.Losses(opened.Level, to)
	save(t, opened.Level, to)
	return losses
}

func runTiled(t *testing.T, program string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("Tiled is not installed")
	}
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+t.TempDir())
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", program, err, out)
	}
}

func rasterized(t *testing.T, file string) *image.NRGBA {
	t.Helper()
	out := filepath.Join(t.TempDir(), "map.png")
	runTiled(t, "tmxrasterizer", "--no-smoothing", file, out)
	m, err := png.Decode(strings.NewReader(leveltest.ReadFile(t, out)))
	if err != nil {
		t.Fatal(err)
	}
	if straight, ok := m.(*image.NRGBA); ok {
		return straight
	}
	straight := image.NewNRGBA(m.Bounds())
	draw.Draw(straight, m.Bounds(), m, image.Point{}, draw.Src)
	return straight
}

// exported returns Tiled's JSON of a map, with its tilesets and templates worked in.
func exported(t *testing.T, file string) (content map[string]any) {
	t.Helper()
	out := filepath.Join(filepath.Dir(file), "exported "+filepath.Base(file)+".json")
	runTiled(t, "tiled", "--embed-tilesets", "--detach-templates", "--export-map", "json", file, out)
	if err := json.Unmarshal([]byte(leveltest.ReadFile(t, out)), &content); err != nil {
		t.Fatal(err)
	}
	return content
}

func corpusMaps(t *testing.T) (dir string, names []string) {
	t.Helper()
	root := corpus.Path(t, "tiled")
	for _, file := range corpus.Glob(t, "tiled", ".tmx", ".json") {
		if !strings.Contains(file, "oblique") {
			names = append(names, strings.TrimPrefix(file, root+string(filepath.Separator)))
		}
	}
	return copyOf(t, root), names
}

func TestTiledSeesNoChangeInAMapThatWentThroughFio(t *testing.T) {
	dir, names := corpusMaps(t)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			original, middle := filepath.Join(dir, name), filepath.Join(t.TempDir(), "level.fio")
			back := original + ".back.tmx"
			if losses := slices.Concat(convert(t, original, middle), convert(t, middle, back)); len(losses) > 0 {
				t.Errorf("losses: %q", losses)
			}
			if leveltest.ReadFile(t, back) == leveltest.ReadFile(t, original) {
				return // there is nothing to judge
			}
			if diff := cmp.Diff(exported(t, original), exported(t, back)); diff != "" {
				t.Errorf("Tiled's JSON, -before +after:\n%s", diff)
			}
			if want, got := rasterized(t, original), rasterized(t, back); want.Rect != got.Rect || !bytes.Equal(want.Pix, got.Pix) {
				t.Error("tmxrasterizer draws it otherwise")
			}
		})
	}
}

// Each map is first saved by Tiled, so that it is spelled as today's files are.
func TestSavingInPlaceChangesNoByteOfWhatTiledWrote(t *testing.T) {
	dir, names := corpusMaps(t)
	for i, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The two formats take turns, which halves the runs of Tiled.
			format, file := "tmx", filepath.Join(dir, name+".tmx")
			if i%2 == 0 {
				format, file = "json", filepath.Join(dir, name+".tmj")
			}
			runTiled(t, "tiled", "--export-map", format, filepath.Join(dir, name), file)
			before := leveltest.ReadFile(t, file)
			convert(t, file, file)
			equal(t, format, strings.Split(leveltest.ReadFile(t, file), "\n"), strings.Split(before, "\n"))
		})
	}
}

func TestSavingATilesetInPlaceChangesNoByteOfWhatTiledWrote(t *testing.T) {
	dir := copyOf(t, corpus.Path(t, "tiled"))
	for _, name := range []string{
		"examples/desert", "examples/rpg/beach_tileset", "examples/sticker-knight/map/objs", "rs-tiled/templates/grass_walls",
	} {
		original := filepath.Join(dir, name+".tsx")
		for format, file := range map[string]string{"tsx": original + ".tsx", "json": original + ".tsj"} {
			runTiled(t, "tiled", "--export-tileset", format, original, file)
			before := leveltest.ReadFile(t, file)
			convertTileset(t, file, file)
			equal(t, file, strings.Split(leveltest.ReadFile(t, file), "\n"), strings.Split(before, "\n"))
		}
	}
}
