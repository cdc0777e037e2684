package pack

import (
	"io"
	"maps"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/terrain"
	"fio-editor/io/bundle"
)

// Format returns the format of bundles.
func Format() format.Format {
	return format.Format{
		FileType:     format.FileType{Name: "game", Title: "Game bundle", Extensions: []string{bundle.Extension}},
		Kind:         format.Bundle,
		BakesTerrain: true,
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			game, err := BuildJob(job, nil, func(float64) error {
				_, err := w.Write(nil)
				return err
			})
			if err != nil {
				return nil, err
			}
			return game.Warnings, game.Write(w)
		},
	}
}

// BuildJob is [Build] for a level that is in memory, or for its world unless open is nil.
// It tells progress what share of a terrain layer is baked, and ends if that returns an error.
func BuildJob(job format.Job, open *OpenWorld, progress func(baked float64) error) (*Package, error) {
	var file document.Path
	if job.Source != "" {
		file = document.PathOf(job.Source)
	}
	baked := 0.0
	o := Options{
		Open:       map[document.Path]*document.Level{},
		Parts:      job.Parts,
		World:      open,
		Controller: move.Choice(job.Controller),
		Progress:   func() error { return progress(baked) },
		OnBake:     func(done, total int) { baked = float64(done) / float64(total) },
	}
	maps.Copy(o.Open, job.Open)
	if open == nil {
		o.Open[file] = job.Level
	} else {
		file = open.File
	}
	if provider, ok := job.Assets.(terrain.Provider); ok {
		o.Client = provider.Terrain().Sources.Client
	}
	return Build(file, o)
}
