// Package engines has the formats that other engines and tools read, and that the
// editor does not open as levels.
package engines

import (
	"cmp"
	"io"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/engines/glb"
	"fio-editor/internal/export/engines/godotimport"
	"fio-editor/internal/export/engines/layercsv"
	"fio-editor/internal/export/engines/obj"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/export/engines/scene"
)

// GLB returns the format of binary glTF.
func GLB() format.Format {
	return format.Format{
		FileType:     format.FileType{Name: "glb", Title: "glTF binary (GLB)", Extensions: []string{".glb"}},
		Kind:         format.Export,
		For:          format.Levels3D,
		Summary:      "binary glTF, with entities and lights",
		BakesTerrain: true,
		Options:      append(meshOptions(), preset.Collision, preset.LightmapUVs, preset.Occluders, preset.GodotScript),
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			to := output.Of(w, job)
			s, err := buildScene(to, job)
			if err != nil {
				return nil, err
			}
			err = glb.Write(to, s, to.Progress)
			if err == nil && job.Options.GodotScript {
				err = godotimport.Write(to)
			}
			return s.Warnings, err
		},
		Companions: func(job format.Job) []string {
			if job.Options.GodotScript {
				return godotimport.Files()
			}
			return nil
		},
	}
}

// OBJ returns the format of Wavefront meshes.
func OBJ() format.Format {
	return format.Format{
		FileType:     format.FileType{Name: "obj", Title: "Wavefront OBJ", Extensions: []string{".obj"}},
		Kind:         format.Export,
		For:          format.Levels3D,
		Summary:      "meshes, with OUT.mtl and the folder OUT_textures",
		BakesTerrain: true,
		Options:      meshOptions(),
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			to := output.Of(w, job)
			s, err := buildScene(to, job)
			if err != nil {
				return nil, err
			}
			warnings, err := obj.Write(to, s)
			return slices.Concat(s.Warnings, warnings), err
		},
		Companions: func(job format.Job) []string { return obj.Companions(output.Files{Name: job.File}) },
	}
}

// CSV returns the format of a table for each layer.
func CSV() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "csv", Title: "CSV for each layer", Extensions: []string{".csv"}},
		Kind:     format.Export,
		For:      format.TileLevels,
		Summary:  "the cells of its layer; of several, OUT_LAYER.csv each and a list in OUT.csv",
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			return layercsv.Write(output.Of(w, job), job.Level, job.Assets)
		},
		Companions: func(job format.Job) []string {
			return layercsv.Companions(output.Files{Name: job.File}, job.Level, job.Assets)
		},
	}
}

func buildScene(to output.Files, job format.Job) (*scene.Scene, error) {
	home := cmp.Or(job.Source, job.File)
	return scene.Build(job.Level, scene.Options{
		Name: output.Files{Name: home}.Stem(), Folder: document.PathOf(home).Dir(), Assets: job.Assets, Progress: to.Progress,
		Export: job.Options,
	})
}

func meshOptions() []*preset.Option {
	return []*preset.Option{preset.Scale, preset.Up, preset.SplitBy, preset.CellSize, preset.Smooth}
}
