package pack_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

func TestAFileThatHoldsSomeOfALevelIsWatchedAndMissed(t *testing.T) {
	const head = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">`
	files := map[string]string{
		"land.world": `{"maps": [{"fileName": "bay.tmx"}, {"fileName": "cape.tmx", "x": 16}]}`,
		"cape.tmx":   head + `<objectgroup><object id="1" type="gull"/></objectgroup></map>`,
		"bay.tmx": head + `<tileset firstgid="1" source="sea.tsx"/><tileset firstgid="9" source="unused.tsx"/>
			<layer width="2" height="1"><data encoding="csv">1,2</data></layer>
			<objectgroup><object id="1" template="buoy.tx"/></objectgroup></map>`,
		"buoy.tx": `<template><object name="buoy"/></template>`,
		"sea.tsx": `<tileset tilewidth="8" tileheight="8" columns="2"><image source="sea.png" width="16" height="8"/></tileset>`,
		"sea.png": pngOf(16, 8),
		"cave.ldtk": `{"jsonVersion": "1.5.3", "defs": {},
			"levels": [{"identifier": "Hall", "pxWid": 8, "pxHei": 8, "externalRelPath": "hall.ldtkl"}]}`,
		"hall.ldtkl":      `{"layerInstances": []}`,
		"project.fioproj": `{"format": "fio-project", "version": 1, "fgds": ["birds.fgd"]}`,
		"birds.fgd":       `@PointClass = gull []`,
	}
	for _, c := range [][2]string{
		{"bay.tmx", "buoy.tx"}, {"bay.tmx", "sea.tsx"}, {"land.world", "cape.tmx"}, {"land.world", "buoy.tx"},
		{"land.world", "sea.tsx"}, {"cave.ldtk", "hall.ldtkl"}, {"cape.tmx", "birds.fgd"},
	} {
		t.Run(c[0]+" without "+c[1], func(t *testing.T) {
			dir := t.TempDir()
			for name, content := range files {
				leveltest.WriteFile(t, dir, name, content)
			}
			level := document.PathOf(filepath.Join(dir, c[0]))
			part := filepath.Join(dir, c[1])
			heard := map[string]bool{}
			must(pack.Build(level, pack.Options{OnRead: func(p document.Path) { heard[p.File()] = true }}))
			leveltest.Same(t, "a watch hears of it", heard[part], true)
			must(0, os.Remove(part))
			_, err := pack.Build(level, pack.Options{})
			leveltest.WantError(t, err, "1 asset is missing", c[1])
		})
	}
}

func TestAMissingWADIsNamedBeforeItsMaterials(t *testing.T) {
	dir := mill(t)
	for _, file := range must(filepath.Glob(filepath.Join(dir, "*.wad"))) {
		must(0, os.Remove(file))
	}
	_, err := pack.Build(yardOf(dir), pack.Options{})
	leveltest.WantError(t, err, "cellar.wad: ", `the material "`)
}

func TestAnUnsettledMergeConflictIsAWarning(t *testing.T) {
	dir := t.TempDir()
	var files []string
	for _, name := range []string{"base", "ours", "theirs"} {
		files = append(files, leveltest.WriteFile(t, dir, name+".fio",
			`{"format": "fio-level", "version": 1, "id": "00000000-0000-4000-8000-000000000001", "name": "`+name+`"}`))
	}
	must(merge.Files(files[0], files[1], files[2]))
	if warnings := build(t, document.PathOf(files[1])).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "merge conflict") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestTheTileOfAClassIsPackedForTheEntitiesThatWearIt(t *testing.T) {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "a.png", pngOf(8, 8))
	file := leveltest.WriteFile(t, dir, "a.ldtk", `{"jsonVersion": "1.5.3", "defs": {
		"tilesets": [{"uid": 1, "identifier": "Art", "relPath": "a.png", "pxWid": 8, "pxHei": 8, "tileGridSize": 8}],
		"entities": [{"uid": 2, "identifier": "Chest", "width": 8, "height": 8, "renderMode": "Tile",
			"tileRect": {"tilesetUid": 1, "w": 8, "h": 8}}]},
		"levels": [{"identifier": "Hall", "pxWid": 8, "pxHei": 8}]}`)
	level := must(levelfile.Open(file)).Level
	must(0, undo.New(level).Do("Place", func(tx *undo.Tx) error {
		tx.Add(&document.Entity{
			Node: document.Node{ID: document.NewID(), Parent: edit.AddLayer(tx, document.ObjectLayer, document.ID{})}, Class: "Chest",
		})
		return nil
	}))
	p := must(pack.Build(document.PathOf(file), pack.Options{Open: map[document.Path]*document.Level{document.PathOf(file): level}}))
	leveltest.Same(t, "files", p.Files(), []string{"game.json", "assets/a.png", "levels/a.fio", "levels/a.json"})
	game := export(t, p)
	wantWhole(t, must(game.Load(game.First())))
}
