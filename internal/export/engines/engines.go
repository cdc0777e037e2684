// Package engines writes a level in the formats that other engines and tools read,
// and that the editor does not open as levels.
package engines

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/glb"
	"fio-editor/internal/export/engines/layercsv"
	"fio-editor/internal/export/engines/obj"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/export/engines/scene"
	"fio-editor/internal/export/exported"
)

// Extensions lists the formats that [Write] knows.
func Extensions() []string { return []string{".glb", ".obj", ".csv"} }

// Export is a level on its way to a file.
type Export struct {
	Level  *document.Level
	Assets asset.Source
	// Source is the level's own file, which a new level lacks. File is the one to
	// write, and ends in one of [Extensions].
	Source, File string
}

// Write writes the content of e.File to w, and replaces the files that go beside
// it. While it has nothing to write it writes nothing now and then, so that w can
// end the work with an error. Each warning starts with the file.
func Write(w io.Writer, e Export) (warnings []string, err error) {
	to := output.Files{Writer: w, Name: e.File}
	level, omitted := exported.Level(e.Level)
	if extension := strings.ToLower(filepath.Ext(e.File)); extension == ".csv" {
		warnings, err = layercsv.Write(to, level, e.Assets)
	} else {
		warnings, err = e.writeScene(to, level, extension)
	}
	warnings = slices.Concat(omitted, warnings)
	for i, warning := range warnings {
		warnings[i] = e.File + ": " + warning
	}
	return warnings, err
}

// InTheWay names the files and folders beside e.File that [Write] would write over, or into.
func InTheWay(e Export) []string {
	switch to := (output.Files{Name: e.File}); strings.ToLower(filepath.Ext(e.File)) {
	case ".obj":
		return to.Existing(obj.Companions(to))
	case ".csv":
		level, _ := exported.Level(e.Level) // Write gives the warnings
		return to.Existing(layercsv.Companions(to, level, e.Assets))
	}
	return nil
}

func (e Export) writeScene(to output.Files, level *document.Level, extension string) ([]string, error) {
	home := e.Source
	if home == "" {
		home = e.File
	}
	s, err := scene.Build(level, scene.Options{
		Name: output.Files{Name: home}.Stem(), Folder: document.PathOf(home).Dir(), Assets: e.Assets, Progress: to.Progress,
	})
	if err != nil {
		return nil, err
	}
	if extension == ".glb" {
		return s.Warnings, glb.Write(to, s, to.Progress)
	}
	warnings, err := obj.Write(to, s)
	return slices.Concat(s.Warnings, warnings), err
}
