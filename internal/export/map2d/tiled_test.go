package map2d_test

import (
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/pixeltest"
	"fio-editor/io/assets"
	"fio-editor/io/tiled"
)

func TestWithoutOptionsAMapIsWhatASaveWrites(t *testing.T) {
	level := open(t, "../../../examples/cliffs.fio")
	for _, name := range []string{"a.tmx", "a.tmj"} {
		file, _ := export(t, level, assets.New(), name, preset.Options{})
		exported := leveltest.ReadFile(t, file)
		var saved strings.Builder
		if err := os.Remove(file); err != nil {
			t.Fatal(err)
		}
		if err := tiled.WriteMap(&saved, level, document.PathOf(file)); err != nil || saved.String() != exported {
			t.Errorf("%s differs: %v", name, err)
		}
	}
}

// linkedMap writes a map with a tileset file, a template and compressed cells.
func linkedMap(t *testing.T) string {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "sheet.png", leveltest.ReadFile(t, "../../../examples/art/topdown.png"))
	leveltest.WriteFile(t, dir, "set.tsx", `<tileset name="set" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>`)
	leveltest.WriteFile(t, dir, "chest.tx", `<template><tileset firstgid="1" source="set.tsx"/>
		<object name="Chest" type="loot" gid="3" width="16" height="16">
		<properties><property name="coins" type="int" value="7"/></properties></object></template>`)
	return leveltest.WriteFile(t, dir, "map.tmx",
		`<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
		<tileset firstgid="1" source="set.tsx"/>
		<layer name="l" width="1" height="1"><data encoding="base64" compression="zlib">eJxjYmBgAAAADAAD</data></layer>
		<objectgroup name="o"><object id="1" template="chest.tx" x="0" y="16"/></objectgroup></map>`)
}

func TestAnEmbeddedMapNeedsNoTilesetNoTemplateAndNoDecompression(t *testing.T) {
	source := linkedMap(t)
	for _, name := range []string{"a.tmx", "a.tmj"} {
		file, _ := export(t, open(t, source), assets.New(), name, preset.Options{EmbedTilesets: true})
		text := leveltest.ReadFile(t, file)
		for _, word := range []string{"set.tsx", "chest.tx", "zlib", "base64"} {
			if strings.Contains(text, word) {
				t.Errorf("%s still has %q", name, word)
			}
		}
		wantIn(t, text, "sheet.png", `"Chest"`, `"loot"`, `"coins"`, "gid")
		back := open(t, file)
		leveltest.Same(t, "the cell", back.Cell(back.Layers()[0].ID, image.Point{}).Tile(), document.TileAt(1, 0))
	}
}

func TestATilesetThatCannotBeReadCannotBeEmbedded(t *testing.T) {
	source := linkedMap(t)
	if err := os.Remove(filepath.Join(filepath.Dir(source), "set.tsx")); err != nil {
		t.Fatal(err)
	}
	level, _, err := tiled.ReadMap(source)
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range []preset.Options{{EmbedTilesets: true}, {Repack: true}} {
		_, err = tryExport(format.Job{Level: level, Assets: assets.New(), File: source + ".tmj", Options: o})
		leveltest.WantError(t, err, "set.tsx cannot be read")
	}
}

// busyStage has tiles that are flipped, recoloured, keyed, stacked, animated, shaped and cut from a collection.
func busyStage(t *testing.T) (*drawtest.Stage, *document.Layer) {
	s := drawtest.New(t)
	drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Bounds = image.Rect(0, 0, 6, 2) })
	slope := document.Shape{Kind: document.PolygonShape, Points: []document.Vec2{{0, 16}, {16, 0}, {16, 16}}}
	s.Describe(document.Tile{ID: drawtest.QuarteredTile.Tile(), Weight: 1, Class: "slope", Collision: document.ShapedSolid,
		Shapes:    []document.TileShape{{Shape: slope}},
		Animation: document.Animation{Frames: []document.Frame{{Tile: 3, Millis: 100}, {Tile: drawtest.BlueTile.Tile(), Millis: 250}}},
	})
	night := drawtest.Add(s, document.ID{}, &document.Palette{Key: 1, Colors: []document.Color{{}, drawtest.White}})
	keyed := s.Lone(lopsided(16, 16), func(ts *document.Tileset) { ts.ColorKey = drawtest.Red })
	s.Images["big"] = lopsided(40, 40)
	part := document.Tile{ID: 9, Weight: 1, Image: "big", Rect: image.Rect(3, 5, 19, 21)}
	collection := s.AddSheet(&document.Tileset{Tiles: []document.Tile{{ID: 2, Weight: 1, Image: "green"}, part}})
	s.Lone(drawtest.Plain(4, 4, drawtest.Red)) // unused
	l := s.Layer(document.TileLayer)
	for x, c := range []document.Cell{
		drawtest.QuarteredTile.WithOrient(document.FlipDiagonal | document.FlipX), drawtest.QuarteredTile.WithPalette(night.Key),
		keyed, document.TileCell(collection.Key, 9),
	} {
		s.Paint(l, x, 0, c)
	}
	drawtest.Add(s, s.Layer(document.ObjectLayer).ID, &document.Entity{Sprite: document.Sprite{Tile: drawtest.HalfTile}})
	return s, l
}

// looksOf returns what a cell shows: its tile, and then its frames.
func looksOf(art asset.Source, level *document.Level, c document.Cell) []image.Image {
	looks := []image.Image{asset.TilePicture(art, level, c)}
	for _, f := range level.Tileset(c.Sheet()).Tile(c.Tile()).Animation.Frames {
		looks = append(looks, asset.TilePicture(art, level, c.WithTile(c.Sheet(), f.Tile)))
	}
	return looks
}

func TestAFolderWithCopiedOrRepackedArtStandsAloneAndShowsTheSameTiles(t *testing.T) {
	s, l := busyStage(t)
	for _, o := range []preset.Options{{CopyArt: true}, {Repack: true}, {Extrude: 2}} {
		file, _ := export(t, s.Level, s, "a.tmx", o)
		back, art := open(t, moved(t, file)), assets.New()
		for at, c := range s.Level.Cells(l.ID) {
			if !slices.EqualFunc(looksOf(s, s.Level, c), looksOf(art, back, back.Cell(back.Layers()[0].ID, at)), pixeltest.Alike) {
				t.Errorf("with %+v, the cell %v looks otherwise", o, at)
			}
		}
		object := back.Entity(back.Children(back.Layers()[1].ID)[0])
		if !pixeltest.Alike(asset.TilePicture(art, back, object.Sprite.Tile), asset.TilePicture(s, s.Level, drawtest.HalfTile)) {
			t.Errorf("with %+v, the tile object looks otherwise", o)
		}
		first := back.Cell(back.Layers()[0].ID, image.Point{})
		if tile := back.Tileset(first.Sheet()).Tile(first.Tile()); tile.Class != "slope" || len(tile.Shapes) != 1 {
			t.Errorf("with %+v, the slope is %+v", o, tile)
		}
	}
}

func TestARepackedSheetHasOnlyTheUsedTilesWithTheirEdgesAround(t *testing.T) {
	s := drawtest.New(t)
	s.Lone(drawtest.Plain(4, 4, drawtest.Red))
	s.Paint(s.Layer(document.TileLayer), 0, 0, drawtest.QuarteredTile)
	file, _ := export(t, s.Level, s, "a.tmj", preset.Options{Extrude: 3})
	back := open(t, file)
	leveltest.Same(t, "the number of sheets", len(back.Sheets()), 1)
	want := drawtest.Picture(22, 22, func(x, y int) document.Color {
		return [4]document.Color{drawtest.Red, drawtest.Green, drawtest.Blue, drawtest.Yellow}[x/11+y/11*2]
	})
	if !pixeltest.Alike(readImage(t, back.Sheets()[0].Tileset.Image.File()), want.RGBA) {
		t.Error("the sheet is not the tile with three more texels on each side")
	}
}

func TestExportsInOneFolderKeepApartAndOwnUpToTheirFiles(t *testing.T) {
	s, _ := busyStage(t)
	dir, writers := t.TempDir(), map[string]string{}
	for _, name := range []string{"a.tmx", "a.tmj", "a.lua", "a.tscn", "b.lua"} {
		job := format.Job{Level: s.Level, Assets: s, File: filepath.Join(dir, name), Options: preset.Options{Repack: true}}
		job.Replace = func(file string, write func(io.Writer) error) error {
			if writers[file] != "" {
				t.Errorf("%s is written for %s and for %s", file, writers[file], name)
			}
			writers[file] = name
			return atomicfile.Write(file, write)
		}
		if _, err := tryExport(job); err != nil {
			t.Fatal(err)
		}
		leveltest.Same(t, "the companions", formats.Replaced(formats.Builtin().ByExtension(name), job), []string{name + ".art"})
	}
	pictures, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	leveltest.Same(t, "the number of files that went through Replace", len(writers), len(pictures)+5)
}

func TestAnExportDoesNotDependOnTheOneBefore(t *testing.T) {
	s, l := busyStage(t)
	for _, name := range []string{"a.tmj", "a.lua", "a.tscn"} {
		o := preset.Options{Extrude: 1, Collision: true}
		fresh, _ := export(t, s.Level, s, name, o)
		s.Paint(l, 5, 1, drawtest.GreenTile)
		again, _ := export(t, s.Level, s, name, preset.Options{Extrude: 9})
		s.Paint(l, 5, 1, 0)
		if _, err := tryExport(format.Job{Level: s.Level, Assets: s, File: again, Options: o}); err != nil {
			t.Fatal(err)
		}
		if leveltest.ReadFile(t, fresh) != leveltest.ReadFile(t, again) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestCopiedArtTakesInBuiltInArtAndThePicturesOfFieldsAndNamesWhatItLacks(t *testing.T) {
	s, dir := drawtest.New(t), document.PathOf(t.TempDir())
	file := func(name string, p document.Path) document.Field {
		return document.Field{Name: name, Value: document.Value{Kind: document.FileValue, File: p}}
	}
	s.Images["builtin:art/hero.png"], s.Images[dir+"/walk.aseprite"] = lopsided(8, 8), lopsided(24, 8)
	s.Images[dir+"/walk.aseprite"].Animation = &asset.Animation{Millis: []int{100, 100, 100}}
	things := s.Layer(document.ObjectLayer).ID
	s.Sprite(things, "builtin:art/hero.png", document.Vec3{})
	s.Sprite(things, dir+"/gone.png", document.Vec3{})
	s.Sprite(things, dir+"/walk.aseprite", document.Vec3{}, func(e *document.Entity) {
		e.Fields = document.Fields{file("walk", dir+"/walk.aseprite"), file("sound", dir+"/step.ogg")}
	})
	out, warnings := export(t, s.Level, s, "a.tmj", preset.Options{CopyArt: true})
	wantIn(t, warnings, "a picture is not copied: "+string(dir)+"/gone.png", "the sounds, scripts and other levels that fields name")
	wantIn(t, leveltest.ReadFile(t, out), `a.tmj.art\/hero.png`, `a.tmj.art\/walk.png`, `a.tmj.art\/walk-2.png`)
	leveltest.Same(t, "the size of the first frame", readImage(t, out+".art/walk.png").Rect.Size(), image.Pt(8, 8))
	leveltest.Same(t, "the size of all frames", readImage(t, out+".art/walk-2.png").Rect.Size(), image.Pt(24, 8))
}

func TestTheOutlinesOfAMapLieOnItsCellsOnEveryGrid(t *testing.T) {
	for _, g := range grids {
		s := drawtest.New(t)
		drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Grid, s.Bounds = g, image.Rect(0, 0, 4, 4) })
		s.Paint(s.Layer(document.TileLayer, func(l *document.Layer) { l.Name = "collision" }), 2, 1, drawtest.RedTile)
		file, _ := export(t, s.Level, s, "a.tmx", preset.Options{Collision: true, CopyArt: true})
		back := open(t, file)
		l := back.Layers()[1]
		e := back.Entity(back.Children(l.ID)[0])
		if l.Name != "collision 2" || !l.Hidden || e.Class != "solid" {
			t.Errorf("the layer is %q, hidden %v, with a %q", l.Name, l.Hidden, e.Class)
		}
		want := g.AppendOutline(nil, image.Pt(2, 1))
		leveltest.Same(t, "the number of corners", len(e.Shape.Points), len(want))
		for _, p := range e.Outline(l.Grid) {
			p = p.Add(l.Plane.ToPicture(e.Pos))
			if !slices.ContainsFunc(want, func(q document.Vec2) bool { return p.Sub(q).Len() < 0.01 }) {
				t.Errorf("on %+v, %v is none of %v", g, p, want)
			}
		}
	}
}
