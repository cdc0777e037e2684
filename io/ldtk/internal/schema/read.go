package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"fio-editor/internal/textfile"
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
	if r.used += int64(len(data)); r.used > maxSize {
		return nil, fmt.Errorf("%s: with it, the project's files are larger than %d MiB", file, maxSize>>20)
	}
	data = textfile.JSON(data)
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")) }
	v := new(T)
	err = json.Unmarshal(data, v)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: it is not valid JSON: %w", file, line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s:%d: %q must be %s, not this %.40s", file, line(e.Offset), e.Field, noun(e.Type.Kind()), e.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return v, nil
}

func noun(kind reflect.Kind) string {
	switch kind {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a text"
	case reflect.Float64:
		return "a number"
	case reflect.Int, reflect.Int32:
		return "a whole number of at most 9 digits"
	case reflect.Slice, reflect.Array:
		return "a list"
	}
	return "an object"
}
