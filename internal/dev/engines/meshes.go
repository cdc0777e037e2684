package main

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/internal/testkit/enginetest"
)

// walk is an example that the 3D samples load. Its numbers are in the level's units.
type walk struct {
	name, flags string
	// floor is the point under the player start, and yaw the way that the start faces.
	floor [3]float64
	yaw   float64
	areas []string
	// horizon is the row of the picture from which it must be like the editor's, which draws far more terrain than is exported.
	horizon int
}

var walks = []walk{
	{
		name: "keep", flags: "--collision --split group --smooth 50 --lightmap-uvs --occluders",
		floor: [3]float64{0, -800, 1}, yaw: 90, areas: []string{"trigger", "water", "water"},
	},
	{
		name: "outpost", flags: "--collision --split cell --cell-size 16384",
		floor: [3]float64{1216, -3392, -148}, yaw: 114, areas: []string{"trigger", "trigger"}, horizon: 360,
	},
}

func checkThreeJS(t *testing.T) {
	sample := enginetest.New(t, "threejs")
	for _, w := range walks {
		file := "level/" + w.name + ".glb"
		sample.Export(w.name+".fio", file, strings.Fields(w.flags)...)
		w.judge(t, sample, file, sample.Page("index.html?level="+w.name))
	}
	exportLowRoom(sample, "level/low.glb")
	wantOnLowFloor(sample.Page("index.html?level=low"))
}

func checkGodot3(t *testing.T) {
	sample := enginetest.New(t, "godot3")
	for _, w := range walks {
		sample.Export(w.name+".fio", "level.glb", strings.Fields(w.flags)...)
		sample.Command("godot3-server", "--editor", "--quit") // which imports it
		w.judge(t, sample, "level.glb", sample.Program("godot3", "--audio-driver", "Dummy"))
	}
	exportLowRoom(sample, "level.glb")
	sample.Command("godot3-server", "--editor", "--quit")
	wantOnLowFloor(sample.Program("godot3", "--audio-driver", "Dummy"))
}

// exportLowRoom exports a level like a user's first: its start has no name, and its ceiling is three metres high.
func exportLowRoom(sample *enginetest.Sample, file string) {
	const slab = `{
( 0 0 %[1]d ) ( 0 1 %[1]d ) ( 0 0 %[2]d ) stone 0 0 0 1 1
( 0 0 %[1]d ) ( 0 0 %[2]d ) ( 1 0 %[1]d ) stone 0 0 0 1 1
( 0 0 %[1]d ) ( 1 0 %[1]d ) ( 0 1 %[1]d ) stone 0 0 0 1 1
( 128 128 %[2]d ) ( 128 129 %[2]d ) ( 129 128 %[2]d ) stone 0 0 0 1 1
( 128 128 %[2]d ) ( 129 128 %[2]d ) ( 128 128 200 ) stone 0 0 0 1 1
( 128 128 %[2]d ) ( 128 128 200 ) ( 128 129 %[2]d ) stone 0 0 0 1 1
}
`
	sample.Write("low.map", "{\n\"classname\" \"worldspawn\"\n"+fmt.Sprintf(slab, -16, 0)+fmt.Sprintf(slab, 96, 112)+
		"}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"64 64 24\"\n}\n")
	sample.Editor("convert", "low.map", file, "--collision")
}

func wantOnLowFloor(result *enginetest.Result) {
	feet := enginetest.Report[struct{ Feet [3]float64 }](result).Feet
	result.WantNear("the feet's x in the low room", feet[0], 2, 0.1)
	result.WantNear("the feet's height in the low room", feet[1], 0, 0.1)
}

func (w walk) judge(t *testing.T, sample *enginetest.Sample, file string, result *enginetest.Result) {
	t.Helper()
	const unitsPerMetre, eye = 32, 48
	report := enginetest.Report[struct {
		Feet   [3]float64
		Bodies int
		Areas  []string
	}](result)
	feet := [3]float64{report.Feet[0] * unitsPerMetre, -report.Feet[2] * unitsPerMetre, report.Feet[1] * unitsPerMetre}
	for i, axis := range []string{"x", "y", "z"} {
		result.WantNear(w.name+": the feet's "+axis, feet[i], w.floor[i], 2)
	}

	data, err := os.ReadFile(sample.Path(file))
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(report.Areas)
	if want := bytes.Count(data, []byte(`colonly"`)); report.Bodies != want || !slices.Equal(report.Areas, w.areas) {
		t.Errorf("%s has %d bodies and the areas %q, want %d and %q", w.name, report.Bodies, report.Areas, want, w.areas)
	}
	w.judgePicture(t, sample, result, fmt.Sprintf("%g,%g,%g,%g,0", feet[0], feet[1], feet[2]+eye, w.yaw))
}

// judgePicture compares the screenshot with what the editor shows from the same eye. Engines light in their own
// ways and the samples have no shadows, so the colours only roughly agree. They must agree far less when shifted.
func (w walk) judgePicture(t *testing.T, sample *enginetest.Sample, result *enginetest.Result, eye string) {
	t.Helper()
	const slack, shift = 32, 32
	file := filepath.Join(result.Dir, "editor.png")
	level := sample.Source("examples", w.name+".fio")
	sample.Editor("render", level, "-o", file, "--game", "--mode", "lit", "--size", "1280x720", "--eye", eye)
	reference, picture := enginetest.ReadPNG(t, file), image.NewRGBA(image.Rect(0, w.horizon, 1280-shift, 720))
	draw.Draw(picture, picture.Rect, result.Screenshot(), picture.Rect.Min, draw.Src)
	alike := enginetest.Agreement(picture, reference, image.Point{}, slack)
	shifted := enginetest.Agreement(picture, reference, image.Pt(shift, 0), slack)
	t.Logf("%s: %.0f %% of the pixels are like the editor's, and %.0f %% when shifted", w.name, 100*alike, 100*shifted)
	if alike < max(0.7, shifted+0.1) {
		t.Errorf("%s is drawn otherwise than in the editor; see %s", w.name, result.Dir)
	}
}
