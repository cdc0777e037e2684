package ldtk_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/ldtk"
)

func numbered(t *testing.T, n int) d.ID {
	return idOf(t, fmt.Sprintf("00000000-0000-4000-8000-%012d", n))
}

// changed writes the fixture with some of its text replaced, without its level file.
func changed(t *testing.T, pairs ...string) string {
	t.Helper()
	text := leveltest.ReadFile(t, features)
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("the fixture has no %s", pairs[i])
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return leveltest.WriteFile(t, t.TempDir(), "changed.ldtk", text)
}

func TestWorldsAndLevelsAreFolders(t *testing.T) {
	level, warnings := read(t, features)
	var names []string
	for _, l := range level.Layers() {
		names = append(names, l.Name+map[bool]string{true: " (hidden)"}[l.Hidden])
	}
	leveltest.Same(t, "layers", strings.Join(names, ", "), "Over, "+
		"Yard, Background colour, Stacks, Stacks 2, Stacks 3, Wide, "+
		"Roof, Background colour, Background image, Walls (hidden), Walls tiles, Things, Under, "+
		"Cave, Background colour, Floor, Things, Lake, Background colour, Background image, Far (hidden)")
	leveltest.Same(t, "level's fields", level.Layer(numbered(t, 10)).Fields, d.Fields{{Name: "music", Value: d.Value{Text: "wind"}}})
	leveltest.Same(t, "values", level.Layer(numbered(t, 14)).Values,
		[]d.NamedValue{{Value: 5, Name: "wall", Color: d.Color{R: 255, A: 255}}, {Value: 2, Color: d.Color{G: 255, A: 255}}})
	far := level.Layer(numbered(t, 41))
	leveltest.Same(t, "parallax", [2]d.Vec2{far.Parallax, far.ParallaxCenter}, [2]d.Vec2{{0.75, 1.5}, {64 + 32, 48 + 256 + 12}})
	if len(warnings) != 1 || !strings.Contains(warnings[0], "atlas of icons") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestANewEntityWearsTheTileOfItsDefinition(t *testing.T) {
	level, _ := read(t, changed(t, `"renderMode": "Tile",`,
		`"renderMode": "Tile", "tileRect": {"tilesetUid": 1, "x": 1, "y": 1, "w": 8, "h": 8},`))
	sprite := level.SpriteOf(&d.Entity{Class: "Chest"})
	_, art := level.Tileset(sprite.Tile.Sheet()).Art(sprite.Tile.Tile())
	leveltest.Same(t, "art", art, image.Rect(1, 1, 9, 9))
	leveltest.Same(t, "size and anchor", [2]d.Vec2{sprite.Size, sprite.Anchor}, [2]d.Vec2{{8, 8}, {0.5, 1}})
}

func TestEveryTypeOfField(t *testing.T) {
	level, _ := read(t, features)
	whole := func(name string, n int64) d.Field {
		return d.Field{Name: name, Value: d.Value{Kind: d.IntValue, Int: n}}
	}
	item := func(name string) d.Value { return d.Value{Text: name, Type: "Item"} }
	leveltest.Same(t, "fields", level.Entity(numbered(t, 12)).Fields, d.Fields{
		whole("life", 7),
		{Name: "speed", Value: d.Value{Kind: d.FloatValue, Float: 2}},
		{Name: "open", Value: d.Value{Kind: d.BoolValue}},
		{Name: "story", Value: d.Value{Text: "one\ntwo"}},
		{Name: "glow", Value: d.Value{Kind: d.ColorValue, Color: d.Color{R: 1, G: 2, B: 3, A: 255}}},
		{Name: "holds", Value: item("Gem")},
		{Name: "mood", Value: d.Value{Text: "Wild", Type: "Mood"}},
		{Name: "note", Value: d.Value{Kind: d.FileValue, File: d.PathOf("testdata/sheet.png")}},
		{Name: "goal", Value: d.Value{Kind: d.RecordValue, Type: "Point", Record: d.Fields{whole("cx", 1), whole("cy", 2)}}},
		{Name: "icon", Value: d.Value{Kind: d.RecordValue, Type: "Tile", Record: d.Fields{
			{Name: "tileset", Value: d.Value{Text: "Art"}}, whole("x", 1), whole("y", 1), whole("w", 8), whole("h", 8),
		}}},
		{Name: "next", Value: d.Value{Kind: d.RefValue, Ref: level.Entity(numbered(t, 32)).ID}},
		{Name: "loot", Value: d.Value{Kind: d.ListValue, List: []d.Value{item("Key"), item("Gem")}}},
	})
	class := level.Class("Chest")
	leveltest.Same(t, "box", class.Box, d.Box{Min: d.Vec3{-8, 0, 0}, Max: d.Vec3{8, 8, 0}})
	for _, want := range []d.FieldDef{
		{Name: "life", Default: whole("", 3).Value, Min: 1, Max: math.MaxInt32},
		{Name: "open", Default: d.Value{Kind: d.BoolValue, Bool: true}},
		{Name: "glow", Default: d.Value{Kind: d.ColorValue, Color: d.Color{R: 255, B: 255, A: 255}}},
		{Name: "holds", Default: item(""), Choices: []string{"", "Key", "Gem"}, ChoiceLabels: []string{"None", "Key", "Gem"}},
		{Name: "mood", Default: d.Value{Text: "Calm", Type: "Mood"}, Choices: []string{"Calm", "Wild"}},
		{Name: "note", Default: d.Value{Kind: d.FileValue}, Extensions: []string{".png"}},
		{Name: "loot", Default: d.Value{Kind: d.ListValue}, Help: "Each is one of: Key, Gem"},
	} {
		got, _ := class.Def(want.Name)
		leveltest.Same(t, want.Name, got, want)
	}
	leveltest.Same(t, "a tile's fields", level.Sheets()[0].Tileset.Tile(d.TileAt(0, 1)).Fields, d.Fields{
		{Name: "data", Value: d.Value{Text: "slippery"}},
		{Name: "tags", Value: d.Value{Kind: d.ListValue, List: []d.Value{{Text: "Key"}, {Text: "Gem"}}}},
	})
}

func TestEntityTilesFitAsTheirDefinitionSays(t *testing.T) {
	for mode, want := range map[string]string{
		"FitInside": "[8 8] (1,1)-(9,9)", "Stretch": "[16 8] (1,1)-(9,9)", "Cover": "[16 8] (1,5)-(9,9)",
		"FullSizeUncropped": "[8 8] (1,1)-(9,9)", "FullSizeCropped": "[8 8] (1,1)-(9,9)", "NineSlice": "[16 8] (1,1)-(9,9)",
	} {
		level, warnings := read(t, changed(t, "FitInside", mode))
		sprite := level.Entity(numbered(t, 12)).Sprite
		_, rect := level.Tileset(sprite.Tile.Sheet()).Art(sprite.Tile.Tile())
		leveltest.Same(t, mode, fmt.Sprint(sprite.Size, " ", rect, sprite.Anchor), want+" [0.5 1]")
		leveltest.Same(t, mode+" warns", strings.Contains(fmt.Sprint(warnings), "is stretched"), mode == "NineSlice")
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for want, pairs := range map[string][]string{
		`level "Cave" has no layers, since its file cannot be read`: nil,
		`field "life" cannot be read as "Int", and is kept as text`: {`"__value": 7`, `"__value": [7]`},
		`cannot be read as "Vector", and is kept as text`:           {`"Int", "__value"`, `"Vector", "__value"`},
		`the nulls in the array "loot"`:                             {`["Key", "Gem"]`, `["Key", null]`},
		`is used twice`:                                             {"000000000013", "000000000012"},
		`the unknown type "Voxels"`:                                 {`"AutoLayer"`, `"Voxels"`},
		`is not scaled by it`:                                       {`"parallaxScaling": false`, `"parallaxScaling": true`},
		`their tileset has no image here`:                           {`"relPath": "sheet.png"`, `"relPath": null`},
		`lie outside the image`:                                     {`"src": [21, 1]`, `"src": [210, 1]`},
		`newer than this program`:                                   {"1.5.3", "2.0.0"},
	} {
		if _, warnings := read(t, changed(t, pairs...)); !strings.Contains(strings.Join(warnings, "\n"), want) {
			t.Errorf("no warning says %s: %q", want, warnings)
		}
	}
}

func TestBadProjectsAreRefused(t *testing.T) {
	for want, pairs := range map[string][]string{
		":2: it is not valid JSON":  {`"iid": `, `"iid" `},
		`"pxWid": expected a whole`: {`"pxWid": 32`, `"pxWid": "wide"`},
		"not an LDtk project":       {`"defs"`, `"other"`},
		"has 12 values, and its 5×3 cells": {
			`"layerDefUid": 1, "__gridSize": 8, "__cWid": 4`, `"layerDefUid": 1, "__gridSize": 8, "__cWid": 5`,
		},
		"has the value -5":              {"[5, 0, 0", "[-5, 0, 0"},
		"a cell of 0×0":                 {`"__gridSize": 16`, `"__gridSize": 0`},
		"cannot be cut into tiles of 0": {`"tileGridSize": 8`, `"tileGridSize": 0`},
		"cells is not between":          {`"__cWid": 2`, `"__cWid": 900000000`},
	} {
		_, _, err := ldtk.Read(changed(t, pairs...))
		leveltest.WantError(t, err, "changed.ldtk", want)
	}
}

func TestProjectsFromBeforeVersionOne(t *testing.T) {
	level, _ := read(t, leveltest.WriteFile(t, t.TempDir(), "old.ldtk", "\ufeff"+`{"jsonVersion": "0.6.2", "worldLayout": "Free",
		"defs": {"layers": [{"uid": 1, "intGridValues": [{"identifier": "wall", "color": "#000000"}]}]},
		"levels": [{"identifier": "A", "worldX": null, "pxWid": 32.0, "pxHei": 32, "layerInstances": [
			{"__identifier": "Grid", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "layerDefUid": 1,
				"intGrid": [{"coordId": 3, "v": 0}]}]}]}`))
	l := level.Layers()[1]
	leveltest.Same(t, "value", fmt.Sprint(level.Cell(l.ID, image.Pt(1, 1)).Value(), l.Values[0].Value, l.Opacity, l.Hidden), "1 1 1 false")
}

func FuzzRead(f *testing.F) {
	seed, err := os.ReadFile(features)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add([]byte(`{"jsonVersion": "1", "defs": {}, "levels": [{"layerInstances": [{"__type": "Tiles", "__gridSize": 1}]}]}`))
	file := filepath.Join(f.TempDir(), "fuzz.ldtk")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if level, _, err := ldtk.Read(file); err == nil {
			saved(t, level)
		} else if !strings.HasPrefix(err.Error(), file) {
			t.Errorf("the error does not start with the file: %v", err)
		}
	})
}
