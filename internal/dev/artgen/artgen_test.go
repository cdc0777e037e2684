package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/dev/artgen/levels"
	"fio-editor/internal/dev/artgen/undercroft"
	"fio-editor/internal/testkit/pixeltest"
	"fio-editor/io/levelfile"
)

const stale = "%s is not what the generator makes; run: go run ./internal/dev/artgen"

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheCommittedArtIsCurrent(t *testing.T) {
	t.Chdir("../../..")
	files, err := pictures()
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range files {
		if got, err := png.Decode(bytes.NewReader(read(t, file))); err != nil || !pixeltest.Alike(got, want) {
			t.Errorf(stale, file)
		}
	}
}

func TestTheCommittedExamplesAreCurrentAndOpenCleanly(t *testing.T) {
	t.Chdir("../../..")
	dir := t.TempDir()
	examples, err := levels.All(document.PathOf(filepath.Join(dir, "art")))
	if err != nil {
		t.Fatal(err)
	}
	for name, level := range examples {
		fresh, committed := filepath.Join(dir, name), filepath.Join(examplesDir, name)
		if err := levelfile.Save(level, fresh); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(read(t, fresh), read(t, committed)) {
			t.Errorf(stale, committed)
		}
		opened, err := levelfile.Open(committed)
		if err != nil {
			t.Fatal(err)
		}
		if len(opened.Warnings) > 0 {
			t.Errorf("%s: %q", committed, opened.Warnings)
		}
		for _, sheet := range opened.Level.Sheets() {
			read(t, sheet.Tileset.Image.File())
		}
		for _, layer := range opened.Level.Layers() {
			if layer.Kind == document.ImageLayer {
				read(t, layer.Image.File())
			}
		}
	}
}

func TestTheCommittedWorldIsCurrent(t *testing.T) {
	t.Chdir("../../..")
	files, err := undercroft.Files(document.PathOf(examplesDir))
	if err != nil {
		t.Fatal(err)
	}
	for name, write := range files {
		var fresh bytes.Buffer
		if err := write(&fresh); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(fresh.Bytes(), read(t, filepath.Join(examplesDir, name))) {
			t.Errorf(stale, name)
		}
	}
}
