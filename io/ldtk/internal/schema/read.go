package schema

import (
	"fmt"

	"fio-editor/internal/base/textfile"
)

// maxSize is the most bytes that a project and its level files may have together.
const maxSize = 512 << 20

// Reader reads the files of one project. The zero Reader is ready.
type Reader struct{ used int64 }

// Project reads an .ldtk file.
func (r *Reader) Project(file string) (*Project, error) {
	p, err := read[Project](r, file)
	if err == nil && (p.JSONVersion == "" || p.Defs == nil) {
		return nil, fmt.Errorf(`%s: it is not an LDtk project, which has a "jsonVersion" and "defs"`, file)
	}
	return p, err
}

// Level reads an .ldtkl file.
func (r *Reader) Level(file string) (*Level, error) {
	l, err := read[Level](r, file)
	if err == nil && l.LayerInstances == nil {
		return nil, fmt.Errorf(`%s: it is not an LDtk level, which has "layerInstances"`, file)
	}
	return l, err
}

func read[T Project | Level](r *Reader, file string) (*T, error) {
	data, err := textfile.Read(file, maxSize)
	if err != nil {
		return nil, err
	}
	r.used += int64(len(data))
	if r.used > maxSize {
		return nil, fmt.Errorf("%s: with it, the project's files are larger than %d MiB", file, maxSize>>20)
	}
	v := new(T)
	if err := textfile.DecodeJSON(data, file, v); err != nil {
		return nil, err
	}
	return v, nil
}
