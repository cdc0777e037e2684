package tiled_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/io/tiled"
)

func asset(name string) d.Path { return d.PathOf(filepath.Join("testdata", name)) }

// extras makes a list from keys and values.
func extras(pairs ...string) d.Extras {
	var list d.Extras
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, d.Extra{Key: "tiled:" + pairs[i], Value: pairs[i+1]})
	}
	return list
}

func flag(name string, on bool) d.Field {
	return d.Field{Name: name, Value: d.Value{Kind: d.BoolValue, Bool: on}}
}

// harbour checks the same map in XML and JSON; x is the last letter of its files' names.
func harbour(t *testing.T, check func(t *testing.T, l *d.Level, c content, x string)) {
	for _, x := range []string{"x", "j"} {
		t.Run("tm"+x, func(t *testing.T) {
			level, warnings, err := tiled.ReadMap("testdata/harbour.tm" + x)
			if err != nil || len(warnings) > 0 {
				t.Fatal(err, warnings)
			}
			check(t, level, contentOf(level), x)
		})
	}
}

func TestMapSettings(t *testing.T) {
	harbour(t, func(t *testing.T, _ *d.Level, c content, _ string) {
		s := c.Settings
		equal(t, "names", []string{s.Name, s.Class}, []string{"harbour", "coast"})
		equal(t, "grid", s.Grid, d.Grid{Cell: image.Pt(16, 8), Order: d.LeftUp})
		equal(t, "bounds", s.Bounds, image.Rect(0, 0, 3, 2))
		equal(t, "background", s.Background, d.Color{R: 0x10, G: 0x20, B: 0x30, A: 0x80})
		equal(t, "extra", s.Extra, extras("export@output", string(asset("out.json")),
			"element", `<editorsettings><export format="json" target="out.json"/></editorsettings>`,
			"nextlayerid", "9", "nextobjectid", "30", "tide", "high", "version", "1.10"))
	})
}

func TestPropertiesKeepTheirTypes(t *testing.T) {
	harbour(t, func(t *testing.T, _ *d.Level, c content, _ string) {
		equal(t, "fields", c.Settings.Fields, d.Fields{
			{Name: "title", Value: d.Value{Text: "Fish & chips"}},
			{Name: "notes", Value: d.Value{Text: "first line\n second line"}},
			{Name: "boats", Value: d.Value{Kind: d.IntValue, Int: -2147483648}},
			{Name: "depth", Value: d.Value{Kind: d.FloatValue, Float: 2}},
			flag("foggy", true),
			{Name: "water", Value: d.Value{Kind: d.ColorValue, Color: d.Color{G: 0x80, B: 0xc0, A: 255}}},
			{Name: "music", Value: d.Value{Kind: d.FileValue, File: asset("sound/gulls.ogg")}},
			{Name: "start", Value: d.Value{Kind: d.RefValue, Ref: c.Entities[1].ID}},
			{Name: "wind", Value: d.Value{Text: "west", Type: "Compass"}},
			{Name: "cargo", Value: d.Value{Kind: d.RecordValue, Type: "Cargo", Record: d.Fields{
				{Name: "count", Value: d.Value{Kind: d.IntValue, Int: 3}},
				{Name: "tons", Value: d.Value{Kind: d.FloatValue, Float: 1.5}},
			}}},
			{Name: "route", Value: d.Value{Kind: d.ListValue, List: []d.Value{
				{Kind: d.RefValue, Ref: c.Entities[0].ID}, {Kind: d.ListValue, List: []d.Value{{Text: "home"}}},
			}}},
		})
	})
}

func TestLayers(t *testing.T) {
	harbour(t, func(t *testing.T, l *d.Level, c content, x string) {
		var want []*d.Layer
		add := func(kind d.LayerKind, name, id string) *d.Layer {
			got := c.Layers[len(want)]
			layer := d.NewLayer(got.ID, kind, name, c.Settings)
			layer.Order = got.Order
			layer.Extra = extras("id", id)
			layer.ParallaxCenter = d.Vec2{24, 8}
			want = append(want, layer)
			return layer
		}
		sky := add(d.ImageLayer, "sky", "1")
		sky.Image = asset("sky.png")
		sky.ColorKey = d.Color{R: 255, B: 255, A: 255}
		sky.WrapX = d.WrapRepeat
		sky.Origin, sky.Parallax = d.Vec3{5, -6, 0}, d.Vec2{0.5, 0}
		if x == "x" {
			sky.Extra = extras("id", "1", "image.height", "32", "image.width", "64")
		}
		town := add(d.FolderLayer, "town", "2")
		town.Class = "district"
		town.Origin = d.Vec3{100, -200, 0}
		town.Opacity = 0.5
		town.Locked = true
		ground := add(d.TileLayer, "ground", "3")
		ground.Parent = town.ID
		ground.Tint = d.Color{R: 255, G: 128, A: 255}
		ground.Blend = d.BlendMultiply
		ground.Hidden = true
		things := add(d.ObjectLayer, "things", "4")
		things.Parent = town.ID
		things.Color = d.Color{G: 255, A: 255}
		things.Sorting = d.SortByOrder
		things.Origin = d.Vec3{1, -2, 0}
		equal(t, "layers", c.Layers, want)

		shore, props := c.Sheets[0].Key, c.Sheets[1].Key
		equal(t, "cells", cellsOf(l, ground), map[image.Point]d.Cell{
			{0, 0}: d.TileCell(shore, 0),
			{1, 0}: d.TileCell(shore, d.TileAt(1, 1)), // eight columns: the last needs no spacing after it
			{0, 1}: d.TileCell(shore, 1).WithOrient(d.FlipX),
			{1, 1}: d.TileCell(shore, 1).WithOrient(d.FlipY | d.FlipDiagonal),
			{2, 1}: d.TileCell(props, 7),
		})
	})
}

func TestObjectsBecomeEntities(t *testing.T) {
	harbour(t, func(t *testing.T, _ *d.Level, c content, _ string) {
		zone := c.Entities[0]
		equal(t, "zone", zone, &d.Entity{
			Node:  d.Node{ID: zone.ID, Parent: c.Layers[3].ID, Name: "zone", Order: 1, Hidden: true, Extra: extras("id", "10")},
			Class: "trigger", Pos: d.Vec3{102, -204, 0}, Roll: 45, Shape: d.Shape{Kind: d.RectShape, Size: d.Vec2{3, 4}},
		})
		equal(t, "class", c.Entities[1].Class, "player_start")
		for i, want := range []d.Shape{
			{Kind: d.PointShape}, {Kind: d.EllipseShape, Size: d.Vec2{8, 6}}, {Kind: d.CapsuleShape, Size: d.Vec2{8, 6}},
			{Kind: d.PolygonShape, Points: []d.Vec2{{0, 0}, {4.5, 0}, {0, -3}}}, {Kind: d.PathShape, Points: []d.Vec2{{0, 0}, {9, 9}}},
			{Kind: d.TextShape, Size: d.Vec2{50, 20}, Text: &d.Text{
				Content: "Pier 4", Font: "Serif", Size: 9, Color: d.Color{R: 0x11, G: 0x22, B: 0x33, A: 255},
				Wrap: true, Bold: true, AlignX: d.AlignJustify, AlignY: d.AlignEnd,
			}}, {}, {},
		} {
			equal(t, c.Entities[i+1].Name, c.Entities[i+1].Shape, want)
		}
		equal(t, "sign", c.Entities[6].Extra, extras("id", "16", "text.kerning", "0"))
		equal(t, "barrel", c.Entities[7].Sprite, d.Sprite{
			Tile: d.TileCell(c.Sheets[1].Key, 7).WithOrient(d.FlipY), Size: d.Vec2{10, 20}, Anchor: d.Vec2{0.5, 0.5},
		})
		equal(t, "rock", c.Entities[8].Sprite, d.Sprite{Tile: d.TileCell(c.Sheets[0].Key, 1), Size: d.Vec2{32, 16}, Anchor: d.Vec2{0, 1}})
	})
}

func TestTemplatesFillInWhatObjectsLeaveOut(t *testing.T) {
	harbour(t, func(t *testing.T, _ *d.Level, c content, x string) {
		plain := c.Entities[9]
		changed := c.Entities[10]
		floats := c.Sheets[2]
		bell := d.Field{Name: "bell", Value: d.Value{Kind: d.FileValue, File: asset("parts/bell.ogg")}}
		equal(t, "names", []string{plain.Name, plain.Class, changed.Name, changed.Class}, []string{"buoy", "prop", "red buoy", "prop"})
		equal(t, "position", plain.Pos, d.Vec3{108, -210, 0})
		equal(t, "sprite", plain.Sprite, d.Sprite{Tile: d.TileCell(floats.Key, 1), Size: d.Vec2{12, 14}, Anchor: d.Vec2{0, 1}})
		equal(t, "own sprite", changed.Sprite, d.Sprite{Tile: d.TileCell(c.Sheets[0].Key, 2), Size: d.Vec2{12, 99}, Anchor: d.Vec2{0, 1}})
		equal(t, "fields", []d.Fields{plain.Fields, changed.Fields}, []d.Fields{{flag("lit", true), bell}, {flag("lit", false), bell}})
		equal(t, "extra", changed.Extra,
			extras("id", "20", "override", "width", "override", "gid", "template@file", string(asset("parts/buoy.t"+x))))
		equal(t, "the template's tileset", floats.Extra, extras("source@file", string(asset("parts/floats.ts"+x))))
	})
}

func TestTilesets(t *testing.T) {
	harbour(t, func(t *testing.T, _ *d.Level, c content, x string) {
		name, shore, warnings, err := tiled.ReadTileset("testdata/parts/shore.ts" + x)
		if name != "shore" || err != nil || len(warnings) > 0 {
			t.Fatal(name, err, warnings)
		}
		wave := d.TileAt(1, 1)
		order := map[string]d.Extras{"x": extras("order", "4097 3")}[x]
		equal(t, "shore", shore, &d.Tileset{
			Image: asset("parts/shore.png"), ImageSize: image.Pt(256, 65), TileSize: image.Pt(31, 31), Margin: 1, Spacing: 1,
			ColorKey: d.Color{G: 255, B: 255, A: 255}, Offset: d.Vec2{-2, 3},
			Transformations: d.Transformations{FlipX: true},
			Extra:           slices.Concat(order, extras("class", "outdoor", "version", "1.10", "tiledversion", "")),
			Tiles: []d.Tile{{
				ID: wave, Class: "wave", Weight: 0.25, Collision: d.ShapedSolid, Fields: d.Fields{flag("wet", true)},
				Animation: d.Animation{Frames: []d.Frame{{Tile: wave, Millis: 100}, {Tile: 2, Millis: 50}}},
				Shapes: []d.TileShape{{
					Name: "crest", Class: "foam", Pos: d.Vec2{1, 2}, Roll: 90,
					Shape: d.Shape{Kind: d.EllipseShape, Size: d.Vec2{3, 4}}, Extra: extras("id", "1"),
				}},
				Extra: extras("objectgroup.id", "2"),
			}},
			Terrains: []d.AutotileSet{{
				Name: "beach", Extra: extras("order", "4096 0", "icon", "4096"),
				Terrains: []d.Autotile{
					{Name: "sand", Color: d.Color{R: 255, G: 0xcc, A: 255}, Weight: 1},
					{Name: "sea", Color: d.Color{B: 255, A: 255}, Weight: 0.5, Fields: d.Fields{flag("deep", true)}},
				},
				Marks: []d.AutotileMark{
					{Wang: d.Wang{0, 1, 0, 1, 0, 1, 0, 1}}, {Tile: d.TileAt(0, 1), Wang: d.Wang{0, 1, 0, 2, 0, 2, 0, 2}},
				},
			}},
		})
		equal(t, "shore in the map", c.Sheets[0].Tileset, shore)
		equal(t, "its origin", c.Sheets[0].Extra, extras("firstgid", "1", "source@file", string(asset("parts/shore.ts"+x))))
		equal(t, "props", c.Sheets[1].Tileset, &d.Tileset{
			TileSize: image.Pt(40, 30), FitGrid: true, KeepAspect: true, Extra: extras("objectalignment", "center"),
			Tiles: []d.Tile{
				{Image: asset("props.png"), ImageSize: image.Pt(40, 30), Weight: 1},
				{ID: 7, Image: asset("props.png"), ImageSize: image.Pt(40, 30), Rect: image.Rect(8, 2, 18, 22), Weight: 1},
			},
		})
	})
}

func TestOlderTerrainForms(t *testing.T) {
	const xml = `<tileset tilewidth="8" tileheight="8"><image source="a.png" width="16" height="16"/>%s</tileset>`
	const json = `{"tilewidth":8, "tileheight":8, "image":"a.png", "imagewidth":16, "imageheight":16, %s}`
	types, wang := d.Wang{7: 1, 1: 2, 3: 1}, d.Wang{1, 2, 0, 3, 0, 0, 0, 0}
	for _, c := range []struct {
		frame, text, terrains string
		kind                  d.AutotileSetKind
		want                  d.Wang
	}{
		{
			xml, `<terraintypes><terrain name="a" tile="-1"/><terrain name="b"/></terraintypes><tile id="2" terrain="0,1,,0"/>`, "ab",
			d.CornerAutotile, types,
		},
		{json, `"terrains":[{"name":"a"},{"name":"b"}], "tiles":[{"id":2, "terrain":[0, 1, -1, 0]}]`, "ab", d.CornerAutotile, types},
		{json, `"terrains":[{"name":"a"},{"name":"b"}], "tiles":{"2":{"terrain":[0, 1, -1, 0]}}`, "ab", d.CornerAutotile, types},
		{xml, `<wangsets><wangset><wangcornercolor name="b"/><wangcornercolor name="c"/><wangedgecolor name="a"/>
			<wangtile tileid="2" wangid="0x2011"/></wangset></wangsets>`, "abc", d.MixedAutotile, wang},
		{json, `"wangsets":[{"cornercolors":[{"name":"b"},{"name":"c"}], "edgecolors":[{"name":"a"}],
			"wangtiles":[{"tileid":2, "hflip":false, "wangid":[1,1,0,2,0,0,0,0]}]}]`, "abc", d.MixedAutotile, wang},
	} {
		name, ts, warnings, err := tiled.ReadTileset(write(t, t.TempDir(), "old.txt", strings.Replace(c.frame, "%s", c.text, 1)))
		if err != nil || len(warnings)+len(ts.Tiles) > 0 || name != "old" || ts.Terrains[0].Kind != c.kind {
			t.Fatal(c.text, err, warnings, name, ts)
		}
		terrains := ""
		for _, terrain := range ts.Terrains[0].Terrains {
			terrains += terrain.Name
		}
		equal(t, c.text, terrains, c.terrains)
		equal(t, c.text, ts.Terrains[0].Marks, []d.AutotileMark{{Tile: d.TileAt(0, 1), Wang: c.want}})
	}
}

func TestKeyedPropertiesOfOldJSON(t *testing.T) {
	_, ts, _, err := tiled.ReadTileset(write(t, t.TempDir(), "old.json", `{"tilewidth":8, "tileheight":8,
		"properties":{"size":2}, "propertytypes":{"size":"float"},
		"tileproperties":{"4":{"hot":true}}, "tilepropertytypes":{"4":{"hot":"bool"}}, "tiles":{"4":{"type":"lava"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "fields", ts.Fields, d.Fields{{Name: "size", Value: d.Value{Kind: d.FloatValue, Float: 2}}})
	equal(t, "tiles", ts.Tiles, []d.Tile{{ID: 4, Class: "lava", Weight: 1, Fields: d.Fields{flag("hot", true)}}})
}

func TestZigzagGrids(t *testing.T) {
	for text, want := range map[string]d.Grid{
		`<map orientation="staggered" staggeraxis="x" staggerindex="odd" width="1" height="1" tilewidth="8" tileheight="4"/>`: {
			Kind: d.Staggered, StaggerX: true,
		},
		`{"orientation":"hexagonal", "hexsidelength":2, "staggeraxis":"y", "staggerindex":"even",
			"width":1, "height":1, "tilewidth":8, "tileheight":4, "layers":[]}`: {Kind: d.Hexagonal, HexSide: 2, StaggerEven: true},
	} {
		want.Cell = image.Pt(8, 4)
		equal(t, text, open(t, write(t, t.TempDir(), "a", text)).Settings().Grid, want)
	}
}

func TestIsometricObjectsAndImagesLieWhereTiledShowsThem(t *testing.T) {
	c := contentOf(open(t, write(t, t.TempDir(), "a.tmx",
		`<map orientation="isometric" width="9" height="5" tilewidth="32" tileheight="16">`+
			tinySet+`<imagelayer offsetx="3" offsety="4"/><objectgroup offsetx="1"><object gid="1" x="48" y="16"/></objectgroup></map>`)))
	equal(t, "image", c.Layers[0].Origin, d.Vec3{3 - 5*16, -4, 0})
	topOfCell := c.Settings.Grid.Corner(image.Pt(3, 1)).Add(d.Vec2{16 + 1, 0})
	equal(t, "object", c.Entities[0].Pos, d.Floor.ToWorld(topOfCell))
	equal(t, "anchor", c.Entities[0].Sprite.Anchor, d.Vec2{0.5, 1})
}

func TestIDsDoNotDependOnTheFolder(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	here, there := open(t, "testdata/harbour.tmx"), open(t, filepath.Join(dir, "harbour.tmx"))
	for o := range here.Walk(d.ID{}) {
		if twin := there.Object(o.Head().ID); twin == nil {
			t.Errorf("%s has another ID", d.Describe(o))
		} else {
			equal(t, d.Describe(o), twin.Head().Name, o.Head().Name)
		}
	}
	equal(t, "cells", contentOf(there).CellSums, contentOf(here).CellSums)
}

func TestAnObliqueMapIsShearedAndSavedAsItWas(t *testing.T) {
	dir := t.TempDir()
	for _, skew := range []string{` skewx="16" skewy="-7"`, ""} {
		file := write(t, dir, "a.tmx", `<map orientation="oblique" width="4" height="4" tilewidth="32" tileheight="24"`+skew+`>
			<objectgroup id="1"><object id="1" x="64" y="24" opacity="0.3"/><object id="2" x="10.1" y="33.3"/></objectgroup></map>`)
		level := open(t, file)
		first := level.Entity(level.Children(level.Layers()[0].ID)[0])
		grid := level.Settings().Grid
		equal(t, "the object's place", d.Floor.ToPicture(first.Pos), grid.AppendOutline(nil, image.Pt(2, 1))[0])
		equal(t, "oblique", grid.Oblique(), skew != "")
		var saved strings.Builder
		if err := tiled.WriteMap(&saved, level, d.PathOf(file)); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{`orientation="oblique"`, skew, `x="64" y="24" opacity="0.3"`, `x="10.1" y="33.3"`} {
			if !strings.Contains(saved.String(), want) {
				t.Errorf("%s is not in %s", want, &saved)
			}
		}
	}
}
