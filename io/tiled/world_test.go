package tiled_test

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/io/tiled"
)

const room = `<layer name="floor"><data encoding="csv">0,2,0,0</data></layer>` +
	`<objectgroup><object id="1" gid="3" x="1" y="2"/></objectgroup>`

func folders(level *d.Level) map[string]d.Vec3 {
	places := map[string]d.Vec3{}
	for _, l := range level.Layers() {
		if l.Parent.IsZero() {
			places[l.Name] = l.Origin
		}
	}
	return places
}

func TestAWorldPutsEachMapInItsPlace(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"hall.tmx", "r-1_2.tmx", "r3_0.tmx", "rubbish.tmx"} {
		write(t, dir, name, xmlMap(room))
	}
	file := write(t, dir, "a.world", `{"type":"world", "maps":[{"fileName":"hall.tmx","x":100,"y":-50}, {"fileName":"gone.tmx"}],
		"patterns":[{"regexp":"r(-?\\d+)_(\\d+)\\.tmx", "multiplierX":16, "multiplierY":32, "offsetY":5}]}`)
	opened, err := levelfile.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	level, c := opened.Level, contentOf(opened.Level)
	equal(t, "places", folders(level), map[string]d.Vec3{"hall": {100, 50, 0}, "r-1_2": {-16, -69, 0}, "r3_0": {48, -5, 0}})
	equal(t, "saved in place", opened.Writable, false)
	holds(t, strings.Join(opened.Warnings, "\n"), "changes neither the world nor its maps", "gone.tmx: ")
	equal(t, "tilesets", len(c.Sheets), 1)
	equal(t, "cells", cellsOf(level, c.Layers[7]), map[image.Point]d.Cell{{1, 0}: d.TileCell(c.Sheets[0].Key, 1)})
	equal(t, "entity", c.Entities[2].Pos, d.Vec3{49, -7, 0})
	equal(t, "its tile", c.Entities[2].Sprite.Tile, d.TileCell(c.Sheets[0].Key, 2))
	holds(t, save(t, level, filepath.Join(dir, "all.tmx")), `name="r3_0" offsetx="48" offsety="5"`, `<object id="3" gid="3" x="1" y="2"`)
}

func TestATilesetThatOnlyATemplateUsesJoinsTheWorld(t *testing.T) {
	file := write(t, copyOf(t, "testdata"), "a.world", `{"maps": [{"fileName": "harbour.tmx"}, {"fileName": "harbour.tmx", "x": 64}]}`)
	level, _, err := tiled.ReadWorld(file, tiled.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	c := contentOf(level)
	equal(t, "tilesets", len(c.Sheets), 3)
	equal(t, "the second buoy", c.Entities[20].Sprite.Tile, d.TileCell(c.Sheets[2].Key, 1))
}

func TestTheCorpusWorldOpens(t *testing.T) {
	level, warnings, err := tiled.ReadWorld(corpus.Path(t, "tiled/examples/sticker-knight/sticker-knight.world"), tiled.ReadOptions{})
	if err != nil || len(warnings) != 1 {
		t.Fatal(err, warnings)
	}
	equal(t, "places", folders(level), map[string]d.Vec3{"sandbox2": {1824, 0, 0}, "sandbox": {0, 1792, 0}, "title": {-1760, 1408, 0}})
}

var badWorlds = map[string]string{
	"{\n\"maps\": [,]}":                                "a.world:2: it is not valid JSON",
	"{\n\n\"maps\": [{\"x\": \"1\"}]}":                 "a.world:3: ",
	`{"type": "map"}`:                                  `its type is "map"`,
	`{"patterns": [{"regexp": "(\\d)x(\\d)"}]}`:        "no file in its folder matches",
	`{"patterns": [{"regexp": "(\\d)"}]}`:              "needs two groups",
	`{"patterns": [{"regexp": "(?=a)(b)(c)"}]}`:        "cannot be used",
	`{"maps": [{"fileName": "a.world"}]}`:              "none of its maps can be read",
	`{"maps": [{"fileName": "room.tmx", "x": 1e300}]}`: "is not within",
	`{"patterns": [{"regexp": "(r)(o)"}]}`:             "is not within",
}

func TestBadWorldsAreRefusedByName(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "room.tmx", xmlMap(room))
	for text, want := range badWorlds {
		file := write(t, dir, "a.world", text)
		_, _, err := tiled.ReadWorld(file, tiled.ReadOptions{})
		leveltest.WantError(t, err, file+":", want)
	}
}

func FuzzReadWorld(f *testing.F) {
	for text := range badWorlds {
		f.Add(text)
	}
	f.Add(`{"maps": [{"fileName": "` + string(asset("harbour.tmx")) + `", "x": 5}]}`)
	fuzz(f, "", func(file string) error {
		_, _, err := tiled.ReadWorld(file, tiled.ReadOptions{})
		return err
	})
}
