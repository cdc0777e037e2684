package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/paint"
	"fio-editor/internal/terrain/terrarium"
	"fio-editor/internal/testkit/leveltest"
)

func TestGroundGetsARuleAndColoursOfItsOwn(t *testing.T) {
	h := openTemplate(t, 3)
	h.run("terrain.add")
	h.click("Map tiles, from a folder or a server", "Flat ground to sculpt")
	h.submit("Add")
	look := func() document.TerrainLook { return h.reopened().Layer(h.Doc().Layer().ID).Look }

	h.click("Ground", "Dirt", "Material…")
	h.clickBeside("Cover by rule")
	h.typeInto("Slopes", "40")
	h.click("Done")
	if all := look().Materials; len(all) != 1 || all[0].Name != "Dirt" || !all[0].Rule.On || all[0].Rule.Slopes[0] != 40 {
		t.Errorf("the materials are %+v", all)
	}

	h.click("Colours…", "Sea to snow", "Desert")
	leveltest.Same(t, "the preset", paint.PresetName(look().Ramp.Stops), "Desert")
	h.clickTip("Add a stop in the widest gap")
	h.find("Your own")
	h.click("Done")
	leveltest.Same(t, "stops", len(look().Ramp.Stops), 4)
	h.run("edit.undo")
	h.find("Desert")

	h.click("Terrain layer", "Light of the level") // folded, they leave room for the rest
	h.fill("Thresholds", "2: 90, 0: 400")
	h.fill("Thresholds", "2: far")
	if !h.shows("is not a zoom from 0 to 22 and its metres") {
		t.Errorf("a word in place of metres gives %q", h.texts())
	}
	leveltest.Same(t, "thresholds", look().Thresholds, []float64{400, 0, 90})
}

func TestARoadAlongAPathTakesTheChosenSurface(t *testing.T) {
	h := openTemplate(t, 3)
	h.selectNew(document.Entity{Shape: document.Shape{Kind: document.PathShape, Points: []document.Vec2{{}, {600, 0}}}})
	path := h.Doc().Selection.IDs()
	h.run("terrain.add")
	h.click("Map tiles, from a folder or a server", "Flat ground to sculpt")
	h.submit("Add")
	land := h.Doc().Layer().ID
	h.Doc().Selection.Set(path...)
	h.run("terrain.road")
	h.click("As it is", "Gravel", "Carve")
	h.settle()
	if all := h.reopened().Layer(land).Look.Materials; len(all) != 1 || all[0].Name != "Gravel" {
		t.Errorf("the materials are %+v", all)
	}
}

func TestGeneratedHillsStartAsAMeadow(t *testing.T) {
	h := openTemplate(t, 3)
	h.run("terrain.add")
	h.click("Map tiles, from a folder or a server", "Generated hills")
	h.submit("Add")
	leveltest.Same(t, "the preset", paint.PresetName(h.Doc().Layer().Look.Ramp.Stops), "Meadow")
}

func TestThePreferencesReachTheStreamers(t *testing.T) {
	h := openTemplate(t, 3)
	h.run("file.preferences")
	h.click("Memory, Cache and Certificates…")
	h.typeInto("Workers", "2")
	h.typeInto("Memory, MiB", "64")
	if got := h.Work.Assets.Terrain().Settings; got.Workers.Count != 2 || got.Streaming.Memory != 64<<20 || h.Prefs.Terrain.Workers != 2 {
		t.Errorf("the streamers have %+v, and the preferences %+v", got, h.Prefs.Terrain)
	}
}

func TestATileInAFolderIsReloadedAndDryMountainsAreNotGreen(t *testing.T) {
	folder := t.TempDir()
	dataset := document.TerrainDataset{Heights: "{z}/{x}/{y}.png", Latitude: 36, Longitude: -112}
	layout := terrain.Globe(dataset)
	key, _, _ := layout.Locate(11, document.Vec2{})
	file := filepath.Join(folder, terrain.Fill(dataset.Heights, key))
	save := func(base float64) {
		tile := terrarium.HeightFunc(func(at document.Vec2) float64 { return base + at[0]/10 }).Tile(layout.Area(key), 8)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil || os.WriteFile(file, tile, 0o666) != nil {
			t.Fatal("the tile cannot be written", err)
		}
	}
	save(2000)
	h := openTemplate(t, 3)
	stop := h.Work.Reloader.Start(h.Player.Reload)
	defer stop()
	h.run("terrain.add")
	h.typeInto("Heights", folder)
	h.submit("Add")
	h.find("Canyon")

	land := &h.Doc().Tables.Layer(h.Doc().Layer().ID).Land
	height := func() float64 {
		meters, _ := land.Streamer.Heightfield().Height(document.Vec2{})
		return meters
	}
	before := height()
	save(2050)
	h.eventually("the new tile", func() bool { return height() > before+49 })
}
