package loadertest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Frozen returns the bundles of a folder of fixtures.
func Frozen(t testing.TB, dir string) (cases []Case) {
	t.Helper()
	for _, file := range must(filepath.Glob(filepath.Join(dir, "*.fiogame"))) {
		cases = append(cases, Sound(t, "frozen-"+filepath.Base(file), must(os.ReadFile(file))))
	}
	if len(cases) == 0 {
		t.Fatalf("%s has no bundle", dir)
	}
	return cases
}

// Entries is the content of each entry of an archive.
type Entries map[string]string

// Zip deflates all entries but pictures.
func (e Entries) Zip() []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(e)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasSuffix(name, ".png") {
			header.Method = zip.Store
		}
		must(must(archive.CreateHeader(header)).Write([]byte(e[name])))
	}
	must(0, archive.Close())
	return data.Bytes()
}

// With returns a copy in which an entry is added or replaced.
func (e Entries) With(name, content string) Entries {
	changed := maps.Clone(e)
	changed[name] = content
	return changed
}

// Small returns a bundle with the corners that exports seldom reach: cells left of the origin, wires to a name,
// odd names of fields, escapes, a byte order mark and CRLF.
func Small() Entries {
	level := `{"format": "fio-game-level", "version": 2, "id": "level", "later": [null, {"key": 1e-7}],
"names": {"lamps": ["a", "b"]},
"fields": {"__proto__": {"kind": "bool", "value": false}, "text": {"kind": "text", "value": "\u00e9\u20ac\ud83d\ude00\ud83d \"\\\/ дом"}},
"layers": [
{"id": "cells", "name": "Cells", "kind": "values", "plane": "floor", "origin": [1, 2, 3], "tiles": [{"value": 5}, {"value": 6}],
	"grid": {"first": [0, 0], "columnStep": [16, 0], "rowStep": [0, 8], "oddColumn": [0, 3], "oddRow": [8, 0]},
	"chunks": [{"column": -32, "row": -32, "cells": [` + strings.Repeat("0,1,2,", 341) + `1]}],
	"cellFields": [{"column": -31, "row": -32, "fields": {"depth": {"kind": "float", "value": -2.5E+1}}}]},
{"id": "things", "kind": "objects", "origin": [0, 0, 0],
	"meshes": [{"positions": [0, 0, 0], "normals": [0, 0, 1], "uvs": [0, 0], "indices": [0, 0, 0]}],
	"entities": [{"id": "a", "pos": [1, 2, 3], "looks": {"open": {"image": "heights.png"}},
		"wires": [{"output": "OnUse", "targetName": "lamps", "input": "Toggle"}, {"output": "OnUse", "input": "Open"}]}]},
{"id": "land", "kind": "terrain", "origin": [0, 0, 0], "terrain": {"encoding": "grey", "base": -3, "rise": 100,
	"baked": {"min": [-40, -30], "max": [50, 60]}, "tiles": [{"min": [-40, -30], "max": [50, 60], "heights": "heights.png"}]}}]}`
	return Entries{
		"game.json":   `{"format": "fio-game", "version": 1, "name": "Small", "levels": [{"file": "a.json", "native": "a.fio"}]}`,
		"a.json":      "\ufeff" + strings.ReplaceAll(level, "\n", " \r\n") + "\r\n",
		"a.fio":       "",
		"heights.png": encoded(noise(image.NewGray16(image.Rect(0, 0, 11, 9)))),
	}
}

func encoded(m image.Image) string {
	var data strings.Builder
	must(0, png.Encode(&data, m))
	return data.String()
}

// canvas is a picture that can be drawn on.
type canvas interface {
	image.Image
	Set(x, y int, c color.Color)
}

// noise fills a picture with colours that differ from pixel to pixel.
func noise(m canvas) image.Image {
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			m.Set(x, y, color.RGBA64{R: uint16(x * y * 2749), G: uint16(x*x*911 + y*3001), B: uint16(y*y*1777 + x), A: 0xffff})
		}
	}
	return m
}

// Made returns [Small], and copies of it that are damaged in the ways that every loader must notice.
func Made(t testing.TB) []Case {
	t.Helper()
	small := Small()
	whole := small.Zip()
	cases := []Case{
		Sound(t, "small.fiogame", whole),
		Damaged(t, "cut.fiogame", whole[:len(whole)/2], "it is not a bundle, or it is cut short"),
		Damaged(t, "other.fiogame", Entries{"readme.txt": "Hello"}.Zip(), "game.json: it is not in the bundle"),
		Damaged(t, "picture.fiogame", small.With("heights.png", "GIF89a").Zip(), "heights.png: it is not a PNG"),
		Damaged(t, "thin.fiogame", small.With("heights.png", encoded(image.NewGray(image.Rect(0, 0, 8194, 2)))).Zip(), "8194×2 is not between"),
	}
	for i, damage := range []struct{ entry, old, new, words string }{
		{"game.json", `"version": 1`, `"version": 3`, "it is in version 3 of the format, and this loader reads up to version 2"},
		{"game.json", `"fio-game"`, `"other"`, `it lacks "format": "fio-game"`},
		{"game.json", `"a.json"`, `"../a.json"`, `it names "../a.json", which is not in the bundle`},
		{"game.json", `"levels"`, `"rooms"`, "it lists no level"},
		{"game.json", `"name"`, `"world": {"rooms": [{"name": "Hall", "level": "b.json"}]}, "name"`, `the room "Hall" has a level that is not`},
		{"a.json", `"version": 2`, `"version": 3`, "it is in version 3"},
		{"a.json", `"id": "level",`, `"id": "level"`, "it is not JSON"},
		{"a.json", `null`, strings.Repeat("[", 601) + strings.Repeat("]", 601), "nest more than 600 deep"},
		{"a.json", `"cells": [0,`, `"cells": [3,`, `the layer "Cells": a cell names a tile that the layer does not list`},
		{"a.json", `"cells": [0,`, `"cells": [`, "a chunk does not have 32×32 cells"},
		{"a.json", `"column": -32`, `"column": -30`, "a chunk does not start at a multiple of 32"},
		{"a.json", `"tiles": [{"value": 5}, {"value": 6}]`, `"tiles": 7`, `"tiles": expected`},
		{"a.json", `"indices": [0,`, `"indices": [1,`, "a mesh's index is out of range"},
		{"a.json", `"targetName": "lamps"`, `"targetName": "toString"`, "a wire leads to a name that the level does not list"},
		{"a.json", `"image": "heights.png"`, `"image": "gone.png"`, `it names "gone.png", which is not in the bundle`},
		{"a.json", `"bool", "value": false`, `"bool"`, "a field has no value"},
		{"a.json", `"grey"`, `"mapbox"`, "its terrain has an unknown encoding"},
	} {
		changed := small.With(damage.entry, strings.Replace(small[damage.entry], damage.old, damage.new, 1))
		cases = append(cases, Damaged(t, fmt.Sprint("damaged-", i, ".fiogame"), changed.Zip(), damage.entry+": ", damage.words))
	}
	return cases
}
