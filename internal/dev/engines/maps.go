package main

import (
	"image"
	"strconv"
	"testing"

	"fio-editor/internal/testkit/enginetest"
)

// cliffsFloors are places in the cliffs example, each with the top of what a body lands on there.
var cliffsFloors = []struct {
	what   string
	x, top int
}{{"the ground at the start", 72, 272}, {"the one-way platform", 584, 112}}

func checkPhaser(t *testing.T) {
	sample := enginetest.New(t, "phaser")
	sample.Export("cliffs.fio", "level/cliffs.tmj", "--extrude", "1", "--collision")
	checkCliffs(t, sample, func(x string) *enginetest.Result { return sample.Page("index.html?x=" + x) })
}

func checkLove(t *testing.T) {
	sample := enginetest.New(t, "love")
	sample.Export("cliffs.fio", "level/cliffs.lua", "--extrude", "1", "--collision")
	checkCliffs(t, sample, func(x string) *enginetest.Result { return sample.Program("love", ".", x) })
}

// checkCliffs drops the player on each floor, and compares what the engine draws with the editor's own picture.
func checkCliffs(t *testing.T, sample *enginetest.Sample, dropAt func(x string) *enginetest.Result) {
	sample.Export("cliffs.fio", "editor.png")
	editor := enginetest.ReadPNG(t, sample.Path("editor.png"))
	shirt := editor.At(cliffsFloors[0].x, cliffsFloors[0].top-5)
	for _, floor := range cliffsFloors {
		result := dropAt(strconv.Itoa(floor.x))
		report := enginetest.Report[struct{ X, Feet float64 }](result)
		result.WantNear("the body's x on "+floor.what, report.X, float64(floor.x), 0.5)
		result.WantNear("the body's feet on "+floor.what, report.Feet, float64(floor.top), 0.5)
		result.WantColor("the player on "+floor.what, image.Pt(floor.x, floor.top-5), shirt, 2)
		// The player may stand elsewhere, and animations may have moved on.
		screenshot := result.Screenshot()
		share := enginetest.Agreement(screenshot, editor, image.Point{}, 2)
		t.Logf("%.3f %% of the pixels are the editor's", 100*share)
		if share < 0.995 || screenshot.Bounds() != editor.Bounds() {
			t.Errorf("the picture of %v is not the editor's; see %s", screenshot.Bounds().Size(), result.Dir)
		}
	}
}
