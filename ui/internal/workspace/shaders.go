package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/io/assets"
	"fio-editor/shaders"
)

// shaderFolder holds files that stand in for the embedded shaders.
type shaderFolder struct {
	path document.Path
	// fresh is nil once the files have been compiled.
	fresh  map[string]string
	faults []string
}

func (s shaderFolder) holds(file document.Path) bool {
	return file.Dir() == s.path && slices.Contains(shaders.Names(), file.Base())
}

// WatchShaders has the views use the shader files of a folder, unless it is "".
func (r *Reloader) WatchShaders(folder string) {
	if folder != "" {
		r.shaders.path = document.PathOf(folder)
		r.readShaders()
	}
}

func (r *Reloader) readShaders() {
	files := map[string]string{}
	for _, name := range shaders.Names() {
		file := r.shaders.path.Resolve(name)
		r.Watch(file)
		if text, err := assets.ReadFile(file); err == nil {
			files[name] = string(text)
		} else if !errors.Is(err, fs.ErrNotExist) {
			r.work.Log.Report(err)
		}
	}
	r.shaders.fresh = files
	r.work.Touch(session.Picture)
}

// CompileShaders hands the shader folder's files to compile if they are new, and
// lists its failure in Problems.
func (r *Reloader) CompileShaders(compile func(files map[string]string) error) {
	s := &r.shaders
	if s.fresh == nil {
		return
	}
	err := compile(s.fresh)
	s.fresh, s.faults = nil, nil
	if err != nil {
		s.faults = []string{keepingLastGood(fmt.Errorf("%s: %w", s.path.File(), err)).Error()}
	}
	r.due = true
	r.work.Touch(Faults)
}
