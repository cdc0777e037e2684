package main

import (
	"image"
	"os"
	"testing"

	"fio-editor/internal/testkit/enginetest"
	"fio-editor/io/bundle"
)

// addLoader copies a folder of loaders into a sample, as its user would.
func addLoader(t *testing.T, sample *enginetest.Sample, language, into string) {
	t.Helper()
	if err := os.CopyFS(sample.Path(into), os.DirFS(sample.Source("loaders", language))); err != nil {
		t.Fatal(err)
	}
}

func checkBundleCanvas(t *testing.T) {
	sample := enginetest.New(t, "bundle-canvas")
	addLoader(t, sample, "js", "fiogame")
	sample.Editor("export", sample.Source("examples", "cliffs.fio"), "-o", "game.fiogame")
	judgeBundleSample(t, sample, sample.Page("index.html"))
}

func checkBundleLove(t *testing.T) {
	sample := enginetest.New(t, "bundle-love")
	addLoader(t, sample, "lua", ".")
	sample.Editor("export", sample.Source("examples", "cliffs.fio"), "-o", "game.fiogame")
	judgeBundleSample(t, sample, sample.Program("love", "."))
}

// judgeBundleSample wants the body where the example's player stands, and the picture that the editor draws.
func judgeBundleSample(t *testing.T, sample *enginetest.Sample, result *enginetest.Result) {
	game, err := bundle.Open(sample.Path("game.fiogame"), bundle.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = game.Close() }()
	level, err := game.Level(game.Levels[0].File)
	if err != nil {
		t.Fatal(err)
	}
	var start bundle.Vec3
	entities := 0.0
	for e := range level.Entities() {
		entities++
		if e.Behavior == "player_start" {
			start = e.Pos
		}
	}
	report := enginetest.Report[struct{ X, Y, Entities float64 }](result)
	result.WantNear("the number of entities", report.Entities, entities, 0)
	result.WantNear("the body's x", report.X, start[0], 0.5)
	result.WantNear("the body's y", report.Y, -start[2], 0.5)

	// Animated tiles and sprites are at other frames than in the editor's picture.
	sample.Editor("render", sample.Source("examples", "cliffs.fio"), "--view", "map", "-o", "editor.png")
	share := enginetest.Agreement(result.Screenshot(), enginetest.ReadPNG(t, sample.Path("editor.png")), image.Point{}, 2)
	t.Logf("%.2f %% of the pixels are the editor's", 100*share)
	if share < 0.99 {
		t.Errorf("the picture differs from editor.png in %s", sample.Dir)
	}
}
