package schema

import (
	"fmt"

	"fio-editor/internal/base/textfile"
)

// maxSize is the most bytes that a project and its level files may have together.
const maxSize = 512 << 20

// Reader reads the files of one project. The zero Reader is ready.
type Reader struct{ used int64 }

// Project is [DecodeProject] for a file that counts towards the limit.
func (r *Reader) Project(data []byte, file string) (*Project, error) {
	r.used += int64(len(data))
	return DecodeProject(data, file)
}

// Level reads an .ldtkl file.
func (r *Reader) Level(file string) (*Level, error) {
	data, err := r.Bytes(file)
	if err != nil {
		return nil, err
	}
	return DecodeLevel(data, file)
}

// Bytes returns the content of one of the project's files.
func (r *Reader) Bytes(file string) ([]byte, error) {
	data, err := textfile.Read(file, maxSize)
	if err != nil {
		return nil, err
	}
	r.used += int64(len(data))
	if r.used > maxSize {
		return nil, fmt.Errorf("%s: with it, the project's files are larger than %d MiB", file, maxSize>>20)
	}
	return data, nil
}

// DecodeProject reads the content of an .ldtk file.
func DecodeProject(data []byte, file string) (*Project, error) {
	p := new(Project)
	if err := textfile.DecodeJSON(data, file, p); err != nil {
		return nil, err
	}
	if p.JSONVersion == "" || p.Defs == nil {
		return nil, fmt.Errorf(`%s: it is not an LDtk project, which has a "jsonVersion" and "defs"`, file)
	}
	return p, nil
}

// DecodeLevel reads the content of an .ldtkl file.
func DecodeLevel(data []byte, file string) (*Level, error) {
	l := new(Level)
	if err := textfile.DecodeJSON(data, file, l); err != nil {
		return nil, err
	}
	if l.LayerInstances == nil {
		return nil, fmt.Errorf(`%s: it is not an LDtk level, which has "layerInstances"`, file)
	}
	return l, nil
}
