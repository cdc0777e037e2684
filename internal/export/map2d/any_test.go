package map2d_test

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

func TestAnyLevelGivesAFileThatCanBeReadOrSaysWhyNot(t *testing.T) {
	dir := t.TempDir()
	blank := func(*document.Level, image.Rectangle) (*image.RGBA, []string, error) {
		return image.NewRGBA(image.Rect(0, 0, 1, 1)), nil, nil
	}
	rapid.Check(t, func(r *rapid.T) {
		job := format.Job{
			Level: leveltest.Level(r), Assets: assets.New(), Draw: blank,
			File:    filepath.Join(dir, rapid.SampledFrom([]string{"a.lua", "a.tscn", "a.json"}).Draw(r, "file")),
			Options: preset.Options{Collision: true, Repack: rapid.Bool().Draw(r, "repack")},
		}
		switch _, err := tryExport(job); {
		case err != nil:
			if text := err.Error(); !strings.Contains(text, "cannot be read") && !strings.Contains(text, "the most is") {
				r.Fatal(err)
			}
		case filepath.Ext(job.File) == ".lua":
			evaluate(t, job.File)
		case filepath.Ext(job.File) == ".tscn":
			readScene(t, job.File)
		}
	})
}
