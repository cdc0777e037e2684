package main

import (
	"image"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"fio-editor/internal/export/mappicture"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
)

func TestTiledDrawsTheExportedExamplesAlike(t *testing.T) {
	view := judgedView(t)
	for _, name := range []string{"village", "cliffs", "hills"} {
		level, dir := mustOpen(t, filepath.Join("..", "..", "examples", name+".fio")), t.TempDir()
		file, picture := filepath.Join(dir, name+".tmx"), filepath.Join(dir, "tiled.png")
		if err := levelfile.Save(level, file); err != nil {
			t.Fatal(err)
		}
		tiled := exec.Command("tmxrasterizer", "--no-smoothing", file, picture)
		tiled.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
		if output, err := tiled.CombinedOutput(); err != nil {
			t.Fatalf("tmxrasterizer: %v\n%s", err, output)
		}
		tables := projection.New(assets.New())
		tables.Reconcile(level, level.Everything())
		ours, err := renderLook{}.picture(view, tables, "map", image.Point{})
		if err != nil {
			t.Fatal(err)
		}
		// The two leave different room above a hill, so they are laid foot to foot.
		got, drawn := mappicture.Straightened(ours), readPNG(t, picture)
		want := image.NewNRGBA(got.Rect)
		draw.Draw(want, want.Rect, drawn, image.Pt(0, drawn.Rect.Dy()-got.Rect.Dy()), draw.Src)
		// Tiled draws a pin for each entity that has no sprite.
		share := matching(got, want, 4)
		t.Logf("%s matches in %.2f %% of its pixels", name, share)
		if share < 98.5 {
			t.Errorf("%s is drawn otherwise", name)
		}
	}
}
