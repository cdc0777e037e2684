package cli

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

func TestAWorldBecomesAnLDtkProjectWithItsRoomsAndReferences(t *testing.T) {
	inWorld(t)
	leveltest.WriteFile(t, ".", "gone.fio", `{"format":"fio-level","version":1}`)
	contains(t, succeed(t, "convert a.fioworld a.ldtk").stderr, "a.ldtk: the names of entities are left out")
	opened, err := levelfile.OpenWorld("a.ldtk", levelfile.OpenOptions{})
	if err != nil {
		t.Fatal(err)
	}
	cellar := opened.World.Rooms[1]
	leveltest.Same(t, "room", []any{cellar.Name, cellar.Rect}, []any{"cellar", image.Rect(64, 32, 128, 96)})
	contains(t, leveltest.ReadFile(t, "a.ldtk"), `"entityIid": "0b9c4e52-7a31-4d68-8f20-3c1e5a7d9b02"`)

	succeed(t, "convert a.ldtk b.ldtk")
	leveltest.Same(t, "a copy", leveltest.ReadFile(t, "b.ldtk"), leveltest.ReadFile(t, "a.ldtk"))
}

func TestALevelBecomesAnLDtkProjectWithTheSameTiles(t *testing.T) {
	const source = "../../../../examples/village.fio"
	out := filepath.Join(t.TempDir(), "village.ldtk")
	contains(t, succeed(t, "convert "+source+" "+out).stderr, `is left out, with its tiles: tileset "Scenery"`)
	count := func(file string) (tiles int) {
		opened, err := levelfile.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range opened.Level.Layers() {
			for _, c := range opened.Level.Cells(l.ID) {
				if c.IsValue() || opened.Level.Sheet(c.Sheet()).Name != "Scenery" {
					tiles++
				}
			}
		}
		return tiles
	}
	leveltest.Same(t, "tiles", count(out), count(source))
}

func TestAnLDtkProjectReplacesNoInput(t *testing.T) {
	t.Chdir(t.TempDir())
	const project = `{"jsonVersion": "1.5.3", "defs": {}, "externalLevels": true,
		"levels": [{"identifier": "Hall", "pxWid": 8, "pxHei": 8, "externalRelPath": "b/Hall.ldtkl"}]}`
	leveltest.WriteFile(t, ".", "a.ldtk", project)
	leveltest.WriteFile(t, ".", "b/Hall.ldtkl", `{"layerInstances": []}`)
	refused := run("convert a.ldtk b.ldtk")
	contains(t, refused.stderr, "Hall.ldtkl: the level uses this file")
	if _, err := os.Stat("b.ldtk"); err == nil {
		t.Error("the project was written all the same")
	}
}
