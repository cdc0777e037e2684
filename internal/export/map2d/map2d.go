// Package map2d has the formats in which a 2D level goes to other engines, and the options of Tiled's maps.
// The pictures of each export lie in a folder of its own: its file's whole name, followed by ".art".
package map2d

import (
	"bytes"
	"io"
	"slices"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/export/map2d/flat"
	"fio-editor/internal/export/map2d/layerpng"
	"fio-editor/internal/export/map2d/luamap"
	"fio-editor/internal/export/map2d/outline"
	"fio-editor/internal/export/map2d/repack"
	"fio-editor/internal/export/map2d/tscn"
)

// AddOptions gives the format of TMX or TMJ its options. Without any it writes what it did.
func AddOptions(tiled *format.Format) {
	write, companions := tiled.Write, tiled.Companions
	tiled.Options = []*preset.Option{preset.EmbedTilesets, preset.CopyArt, preset.Repack, preset.Extrude, preset.Collision}
	tiled.Write = func(w io.Writer, job format.Job) (warnings []string, err error) {
		if job.Options.Collision {
			outlines, lacks, err := outline.Of(job.Level, outline.Options{Filled: true, Progress: output.Of(w, job).Progress})
			if err != nil {
				return nil, err
			}
			job.Level, warnings = outline.WithLayer(job.Level, outlines), lacks
		}
		job, dropped := repacked(job)
		if err := output.Of(w, job).Progress(); err != nil {
			return nil, err
		}
		written, err := write(w, job)
		return slices.Concat(warnings, dropped, written), err
	}
	tiled.Companions = func(job format.Job) []string {
		if job.Options == (preset.Options{}) {
			return companions(job)
		}
		return artFolder(job)
	}
}

// Lua returns the format of a Lua table, which holds what tmj does once that has its options.
func Lua(tmj *format.Format) format.Format {
	return format.Format{
		FileType: format.FileType{Name: "lua", Title: "Lua table for LÖVE and Defold", Extensions: []string{".lua"}},
		Kind:     format.Export,
		For:      format.TileLevels,
		Summary:  "a table as Tiled exports it, for LÖVE and Defold",
		Options:  []*preset.Option{preset.CopyArt, preset.Repack, preset.Extrude, preset.Collision},
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			job.Options.EmbedTilesets = true
			text := heldText{to: output.Of(w, job)}
			warnings, err := tmj.Write(&text, job)
			if err != nil {
				return nil, err
			}
			losses := tmj.Losses(job.Level, job.File+tmj.Extensions[0])
			return slices.Concat(losses, warnings), luamap.Write(w, text.held.Bytes())
		},
		Companions: artFolder,
	}
}

// Layers returns the format of a picture for each layer, with JSON.
func Layers() format.Format {
	return format.Format{
		FileType:   format.FileType{Name: "layers", Title: "PNG for each layer, with JSON", Extensions: []string{".json"}, ChosenByName: true},
		Kind:       format.Export,
		For:        format.TileLevels,
		Summary:    "entities and values, with a picture of each layer",
		Options:    []*preset.Option{preset.Collision},
		Write:      layerpng.Write,
		Companions: artFolder,
	}
}

// Godot returns the format of a 2D scene of Godot 4.
func Godot() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "tscn", Title: "Godot 4 scene (TSCN)", Extensions: []string{".tscn"}},
		Kind:     format.Export,
		For:      format.TileLevels,
		Summary:  "a 2D scene of Godot 4, with tiles, collision and entities",
		Options:  []*preset.Option{preset.Repack, preset.Extrude},
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			job, dropped := repacked(job)
			warnings, err := tscn.Write(w, job)
			return slices.Concat(dropped, warnings), err
		},
		Companions: artFolder,
	}
}

// heldText keeps what is written to it, and fails once the export is given up.
type heldText struct {
	to   output.Files
	held bytes.Buffer
}

func (t *heldText) Write(p []byte) (int, error) {
	if err := t.to.Progress(); err != nil {
		return 0, err
	}
	return t.held.Write(p)
}

func artFolder(job format.Job) []string { return []string{flat.ArtFolder(job.File)} }

// repacked returns a job with new sheets, if its options ask for them.
func repacked(job format.Job) (_ format.Job, warnings []string) {
	if !job.Options.Repack && job.Options.Extrude == 0 {
		return job, nil
	}
	r := repack.Level(job.Level, job.Assets, int(job.Options.Extrude))
	job.Level, job.Assets = r.Level, r.Assets
	job.Options.CopyArt = true
	return job, r.Warnings
}
