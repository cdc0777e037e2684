package cli

import (
	"image"
	"os"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/mapimage"
)

func writeMap(t *testing.T, ids ...uint16) {
	t.Helper()
	if err := mapimage.Write("map.png", &mapimage.Grid{Size: image.Pt(len(ids)/2, 2), IDs: ids}); err != nil {
		t.Fatal(err)
	}
}

func wantMap(t *testing.T, ids ...uint16) {
	t.Helper()
	g, err := mapimage.Read("out.png")
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "ids", g.IDs, ids)
}

func TestImportedMapExportsToTheSameIDs(t *testing.T) {
	inSample(t)
	ids := []uint16{4369, 4371, 8738, 0, 0, 65535}
	writeMap(t, ids...)
	succeed(t, "import-map map.png --catalog menu.fiocat -o map.fio")
	contains(t, leveltest.ReadFile(t, "map.fio"), `"cell": [8, 8]`, `"0 0: fr0@1 fr1/xd@1 fr0/x@1"`, `"1 0: .*2 cv2.1/y"`)

	leveltest.Same(t, "warnings", succeed(t, "export-map map.fio -o out.png").stderr, "")
	wantMap(t, ids...)
	leveltest.Same(t, "catalog", leveltest.ReadFile(t, "out.fiocat"), strings.ReplaceAll(leveltest.ReadFile(t, "menu.fiocat"), "\r", ""))
}

func TestMapWithNoCatalogIsAValueLayer(t *testing.T) {
	inSample(t)
	writeMap(t, 0, 1, 1, 300)
	succeed(t, "import-map map.png -o map.fio")
	contains(t, leveltest.ReadFile(t, "map.fio"), `"valueLayer"`, `{"value": 300, "name": "300"`, `"1 0: 1 300"`)
	succeed(t, "export-map map.fio --layer map -o out.png")
	wantMap(t, 0, 1, 1, 300)
	if _, err := os.Stat("out.fiocat"); err == nil {
		t.Error("a value layer got a catalog")
	}
}

func TestUnknownIDSaysWhereItIs(t *testing.T) {
	inSample(t)
	writeMap(t, 0, 0, 0, 5)
	r := run("import-map map.png --catalog menu.fiocat -o map.fio")
	leveltest.Same(t, "result", []any{r.code, r.stderr}, []any{exitFault, "map.png: id 5 at column 1, row 1 is not in catalog \"menu\"\n"})
}

func TestExportKeepsTheIDsOfACatalogWrittenByHand(t *testing.T) {
	inSample(t)
	const catalog = `{"format": "fio-catalog", "version": 1,
		"tilesets": [{"name": "rock", "tileset": {"image": "a.png", "tileSize": [8, 8]}},
			{"name": "font", "key": "aa", "tileset": {"image": "font.png", "tileSize": [8, 8]}}],
		"palettes": [{"name": "dusk", "colors": ["#102030"]}],
		"entries": [{"id": 1, "sheet": "font", "tile": [0, 0]}, {"id": 500, "sheet": "rock", "tile": [0, 0], "palette": "dusk"}]}`
	exportCells := func(cells string) result {
		leveltest.WriteFile(t, ".", "a.fio", `{"format": "fio-level", "version": 1,
			"tilesets": [{"name": "stone", "key": "aa", "tileset": {"image": "a.png", "tileSize": [8, 8]}}],
			"palettes": [{"name": "night", "key": 9, "colors": ["#102030"]}],
			"layers": [{"type": "tileLayer", "cells": ["0 0: `+cells+`"]}]}`)
		return succeed(t, "export-map a.fio -o out.png --catalog hand.fiocat")
	}
	leveltest.WriteFile(t, ".", "hand.fiocat", catalog)
	exportCells("aa0@9*2")
	wantMap(t, 500, 500)
	leveltest.Same(t, "catalog that needs no change", leveltest.ReadFile(t, "hand.fiocat"), catalog)

	contains(t, exportCells("aa0@9 aa0^1").stderr, "warning: out.png: heights are left out")
	wantMap(t, 500, 2)
	contains(t, leveltest.ReadFile(t, "hand.fiocat"), `"font.png"`, `{"id": 1, "sheet": "font", "tile": [0, 0]}`,
		`{"id": 2, "sheet": "stone", "tile": [0, 0]}`)
}

func TestLayersOfOneNameAreToldApartByFolder(t *testing.T) {
	inSample(t)
	layer := func(folder, value string) string {
		return `{"type": "folder", "name": "` +
			folder + `", "children": [{"type": "valueLayer", "name": "a", "cells": ["0 0: ` + value + `"]}]}`
	}
	leveltest.WriteFile(t, ".", "a.fio", `{"format": "fio-level", "version": 1, "layers": [`+layer("Up", "1")+","+layer("Down", "2")+`]}`)
	contains(t, run("export-map a.fio --layer a -o out.png").stderr, "several layers", `"Up/a"`)
	succeed(t, "export-map a.fio --layer Down/a -o out.png")
	wantMap(t, 2)
}
