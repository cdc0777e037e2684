package map2d_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

// awkward is text that would end a string, or run, in a language that took it as it is.
const awkward = "\"]] .. os.exit() --\\\n\r\t\x01 7 é [node]"

func tryExport(job format.Job) (warnings string, err error) {
	registry := formats.Builtin()
	f := registry.ByExtension(job.File)
	if f == nil {
		f = registry.ByName("layers")
	}
	lines, err := formats.WriteFile(registry, f, job, func() error { return nil })
	return strings.Join(lines, "\n"), err
}

// export writes a level into a new folder.
func export(t *testing.T, level *document.Level, art asset.Source, name string, o preset.Options) (file, warnings string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), name)
	warnings, err := tryExport(format.Job{Level: level, Assets: art, File: file, Options: o})
	if err != nil {
		t.Fatal(err)
	}
	return file, warnings
}

func open(t *testing.T, file string) *document.Level {
	t.Helper()
	opened, err := levelfile.Open(file)
	if err != nil || len(opened.Warnings) > 0 {
		t.Fatal(err, opened)
	}
	return opened.Level
}

// moved returns where a file is once its folder has gone elsewhere.
func moved(t *testing.T, file string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "far", "away")
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(file))); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(filepath.Dir(file)); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, filepath.Base(file))
}

func readImage(t *testing.T, file string) *image.NRGBA {
	t.Helper()
	m, err := assets.New().Image(document.PathOf(file))
	if err != nil {
		t.Fatal(err)
	}
	return m.RGBA
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}

// lopsided returns a picture that every flip and turn changes.
func lopsided(w, h int) *asset.Image {
	colors := []document.Color{drawtest.Red, drawtest.Green, {}, drawtest.Blue, drawtest.Yellow}
	return drawtest.Picture(w, h, func(x, y int) document.Color { return colors[(x/2+y/3*2+x*y/7)%len(colors)] })
}

func textField(name, text string) document.Field {
	return document.Field{Name: name, Value: document.Value{Text: text}}
}
