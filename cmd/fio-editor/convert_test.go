package main

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/cmd/fio-editor/internal/cli"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/pixeltest"
	"fio-editor/io/assets"
	"fio-editor/projection"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

func TestConvertWritesForOtherEngines(t *testing.T) {
	file, dir := smallMap(t), t.TempDir()
	if code, stderr := runRender(file, "--view", "map", "-o", filepath.Join(dir, "rendered.png")); code != 0 {
		t.Fatal(stderr)
	}
	rendered, _ := os.ReadFile(filepath.Join(dir, "rendered.png"))
	for name, c := range map[string]struct{ start, warning string }{
		"a.png": {string(rendered), ""}, "a.GLB": {"glTF", "a.GLB: animated tiles"},
		"a.obj": {"# Written by", "a.obj: OBJ holds only looks"}, "a.csv": {"file,layer,", `left out: "things"`},
	} {
		var stderr strings.Builder
		root := rootCommand()
		root.SetErr(&stderr)
		code := cli.Run(root, []string{"convert", file, filepath.Join(dir, name)})
		if data, _ := os.ReadFile(filepath.Join(dir, name)); code != 0 ||
			!bytes.HasPrefix(data, []byte(c.start)) || !strings.Contains(stderr.String(), c.warning) {
			t.Errorf("%s: exit %d, starts with %.20q, and says %q", name, code, data, stderr.String())
		}
	}
}

func TestAPictureNeverReplacesTheSheetThatItShows(t *testing.T) {
	dir := t.TempDir()
	art := leveltest.ReadFile(t, "../../examples/art/topdown.png")
	sheet := leveltest.WriteFile(t, dir, "desert.png", art)
	file := leveltest.WriteFile(t, dir, "desert.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="desert.png"/></tileset>
		<layer width="1" height="1"><data encoding="csv">1</data></layer></map>`)
	code, stderr := runRender(file, "--view", "map", "-o", sheet)
	if code != 1 || !strings.Contains(stderr, "the level uses this file") || leveltest.ReadFile(t, sheet) != art {
		t.Errorf("exit %d, and it says %q", code, stderr)
	}
}

func TestAMapDrawnInPiecesIsTheMapDrawnWhole(t *testing.T) {
	r, err := viewport.Headless()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	view := r.NewView()
	for _, example := range []string{"village", "cliffs", "hills"} {
		level, tables := mustOpen(t, "../../examples/"+example+".fio"), projection.New(assets.New())
		tables.Reconcile(level, level.Everything())
		pieces := 0
		draw := func(c camera.Camera) *image.RGBA { return view.Draw(tables, viewport.Frame{Camera: c, MapOnly: true}) }
		c, _ := mappicture.Camera(tables, image.Point{})
		painted, err := mappicture.Paint(c, func(piece camera.Camera) (*image.RGBA, error) {
			pieces++
			return draw(piece), nil
		})
		if err != nil || !pixeltest.Alike(painted, draw(c)) || pieces < 2 {
			t.Errorf("%s differs in %d pieces", example, pieces)
		}
	}
}
