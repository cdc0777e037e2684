package bundle_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"go/build"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

const (
	fixture  = "../../testdata/v1/mill.fiogame"
	manifest = `{"format": "fio-game", "version": 1, "levels": [{"file": "a.json", "native": "a.json"}]}`
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func levelWith(keys string) string { return `{"format": "fio-game-level", "version": 1, ` + keys + `}` }

// archive returns a bundle of a manifest and one level, and whatever more adds.
func archive(manifest, level string, more func(*zip.Writer)) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	must(must(w.Create("game.json")).Write([]byte(manifest)))
	must(must(w.Create("a.json")).Write([]byte(level)))
	if more != nil {
		more(w)
	}
	must(0, w.Close())
	return data.Bytes()
}

func read(data []byte, o bundle.Options) (*bundle.Bundle, error) {
	return bundle.Read(bytes.NewReader(data), int64(len(data)), "x.fiogame", o)
}

func firstLevel(data []byte) (*bundle.Level, error) {
	b, err := read(data, bundle.Options{MaxFileSize: 64 << 20})
	if err != nil {
		return nil, err
	}
	return b.Level(b.Levels[0].File)
}

func TestItNeedsOnlyTheStandardLibrary(t *testing.T) {
	pkg := must(build.ImportDir(".", 0))
	for _, path := range pkg.Imports {
		if first, _, _ := strings.Cut(path, "/"); path == "C" || first == "net" || first == "fio-editor" || strings.Contains(first, ".") {
			t.Errorf("it imports %s", path)
		}
	}
}

func TestABundleIsAFileSystem(t *testing.T) {
	b := must(bundle.Open(fixture, bundle.Options{}))
	if err := fstest.TestFS(b, "game.json", "assets/sound/bell.wav", "assets/models/wheel data.bin"); err != nil {
		t.Error(err)
	}
	must(0, b.Close())
}

func TestAnEntryThatLeavesTheArchiveIsRefused(t *testing.T) {
	for _, name := range []string{"../x", "assets/../../x", "/x", `..\x`, "C:/x", "C:x", "a//b", "./x", "..", "../"} {
		_, err := read(archive(manifest, "", func(w *zip.Writer) { must(w.Create(name)) }), bundle.Options{})
		leveltest.WantError(t, err, "x.fiogame: ", "leaves the archive", name[:2])
	}
	_, err := read(archive(manifest, "", func(w *zip.Writer) {
		link := &zip.FileHeader{Name: "link"}
		link.SetMode(fs.ModeSymlink)
		must(w.CreateHeader(link))
	}), bundle.Options{})
	leveltest.WantError(t, err, `"link" is a link`)
	_, err = read(archive(manifest, "", func(w *zip.Writer) { must(w.Create("a.json")) }), bundle.Options{})
	leveltest.WantError(t, err, `"a.json" is there twice`)
	_, err = read(archive(manifest, "", func(w *zip.Writer) { must(w.Create("assets/")) }), bundle.Options{})
	if err != nil {
		t.Errorf("a folder, as other programs write one, gives %v", err)
	}
}

func TestAnEntryThatInflatesPastTheLimitIsRefused(t *testing.T) {
	var zeros bytes.Buffer
	deflater := must(flate.NewWriter(&zeros, 1))
	must(deflater.Write(make([]byte, 1<<20)))
	must(0, deflater.Close())
	declaring := func(size uint64) []byte {
		return archive(manifest, "", func(w *zip.Writer) {
			header := &zip.FileHeader{Name: "big", Method: zip.Deflate, CompressedSize64: uint64(zeros.Len()), UncompressedSize64: size}
			must(must(w.CreateRaw(header)).Write(zeros.Bytes()))
		})
	}
	_, err := read(declaring(1<<30+1), bundle.Options{})
	leveltest.WantError(t, err, `"big" inflates to 1073741825 bytes, past the limit`)
	_, err = read(declaring(1<<20), bundle.Options{MaxFileSize: 1 << 19})
	leveltest.WantError(t, err, "past the limit of 524288")
	_, err = read(declaring(1<<20), bundle.Options{MaxTotalSize: 1 << 20})
	leveltest.WantError(t, err, "past the limit of 1048576 bytes in all")
	_, err = must(read(declaring(100), bundle.Options{})).ReadFile("big")
	leveltest.WantError(t, err, "big", "inflates past the size that it declares")
}

func TestABadBundleSaysWhatIsWrongAndWhere(t *testing.T) {
	layer := func(keys string) string { return levelWith(`"layers": [{"name": "L", ` + keys + `}]`) }
	cells := strings.Repeat(",0", 1023)
	for _, c := range []struct{ manifest, level, want string }{
		{`{"format": "fio-level", "version": 1}`, "", `game.json: it lacks "format": "fio-game"`},
		{strings.Replace(manifest, "1", "3", 1), "", "version 3 of the format"},
		{manifest, levelWith(`"layers": [{"entities": [{"wires": [{"targetName": "lamp"}]}]}]`), "a name that the level does not list"},
		{`{"format": "fio-game", "version": 1}`, "", "it lists no level"},
		{strings.Replace(manifest, "a.json", "../a.json", 1), "", `it names "../a.json", which is not in the bundle`},
		{manifest, "{\n\n,", "a.json:3: invalid character"},
		{manifest, strings.Repeat("[", 601), "nest more than 600 deep"},
		{manifest, layer(`"entities": [` + strings.Repeat("{},", 1<<23) + `{}]`), "objects, and the limit is"},
		{
			manifest, levelWith(`"fields": {"n": {"kind": "int", "value": "7"}}`),
			"a field of the kind int: expected a whole number, found text",
		},
		{manifest, levelWith(`"fields": {"n": 7}`), "a field: expected an object, found a number"},
		{manifest, levelWith("\n" + `"layers": [{"name": []}]`), `a.json:2: "name": expected text, found a list`},
		{manifest, layer(`"chunks": [{"cells": [-1]}]`), `"cells": expected a whole number in its range, found -1`},
		{`{"format": "fio-game", "version": "1"}`, "", `game.json:1: "version": expected a whole number, found text`},
		{manifest, levelWith(`"fields": {"n": {"kind": "int"}}`), "has no value"},
		{manifest, layer(`"chunks": [{"cells": [0]}]`), `the layer "L": a chunk does not have 32×32 cells`},
		{manifest, layer(`"chunks": [{"cells": [1` + cells + `]}]`), "a tile that the layer does not list"},
		{manifest, layer(`"chunks": [{"row": 32, "cells": [0` + cells + `]}, {"cells": [0` + cells + `]}]`), "not in order"},
		{manifest, layer(`"stacked": [{}]`), "a stacked tile"},
		{manifest, layer(`"image": {"image": "/sky.png"}`), `it names "/sky.png"`},
		{manifest, layer(`"image": {"palette": 1}`), "a palette that the level does not list"},
		{manifest, layer(`"meshes": [{"indices": [0, 1, 2]}]`), "index is out of range"},
		{manifest, layer(`"entities": [{"colliders": [{"faces": [[-1]]}]}]`), "a point that it does not have"},
	} {
		_, err := firstLevel(archive(c.manifest, c.level, nil))
		leveltest.WantError(t, err, "x.fiogame: ", c.want)
	}
	whole := []byte(leveltest.ReadFile(t, fixture))
	_, err := firstLevel(whole[:len(whole)/2])
	leveltest.WantError(t, err, "it is not a bundle, or it is cut short")
	for file, want := range map[string]string{"none.fiogame": "none.fiogame: ", ".": "not a regular file"} {
		_, err = bundle.Open(file, bundle.Options{})
		leveltest.WantError(t, err, want)
	}
}

func TestWhatALaterVersionMayAddIsPassedOver(t *testing.T) {
	level := must(firstLevel(archive("\ufeff"+manifest,
		levelWith(`"weather": 1, "layers": [{"kind": "fog"}], "fields": {"c": {"kind": "curve", "value": [1]}}`), nil)))
	leveltest.Same(t, "a field of a new kind", level.Fields["c"], bundle.Value{Kind: "curve"})
}

// use does all that a game may do with a level that was let in.
func use(level *bundle.Level) {
	for _, l := range level.Layers {
		for at, tile := range l.Cells() {
			if l.Cell(at) != tile {
				panic("Cell and Cells disagree")
			}
			if tile.Sprite != nil {
				tile.Sprite.At(1)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(leveltest.ReadFile(f, fixture)))
	f.Add(archive(manifest, levelWith(`"name": "a"`), nil))
	f.Fuzz(func(_ *testing.T, data []byte) {
		if level, err := firstLevel(data); err == nil {
			use(level)
		}
	})
}

func FuzzLevel(f *testing.F) {
	b := must(bundle.Open(fixture, bundle.Options{}))
	defer func() { _ = b.Close() }()
	for _, l := range b.Levels { // without its files, which would end the checks early
		f.Add(strings.ReplaceAll(string(must(b.ReadFile(l.File))), `"image":"`, `"x":"`))
	}
	f.Fuzz(func(_ *testing.T, text string) {
		if level, err := firstLevel(archive(manifest, text, nil)); err == nil {
			use(level)
		}
	})
}
