package keymap

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
)

// FileName is that of the file, which lies beside the editor's settings.
const FileName = "keys.json"

const (
	format  = "fio-keys"
	version = 1
	maxSize = 64 << 10
)

type stored struct {
	Format  string        `json:"format"`
	Version int           `json:"version"`
	Keys    map[ID]string `json:"keys"`
}

// UserFile returns where this user's keys are kept.
func UserFile() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "fio-editor", FileName), err
}

// Load reads a file of keys; a missing one gives the defaults. After an error it returns
// the defaults too, and the file is never written over.
func Load(file string) (*Map, error) {
	m := &Map{}
	data, err := textfile.Read(file, maxSize)
	if err == nil {
		err = m.decode(data, file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return &Map{}, fmt.Errorf("%w; using the default keys, and leaving the file as it is", err)
	}
	m.file = file
	return m, nil
}

func (m *Map) decode(data []byte, file string) error {
	var s stored
	err := textfile.DecodeJSON(data, file, &s)
	switch {
	case s.Version > version:
		return fmt.Errorf("%s: version %d is newer than this program, which reads up to %d", file, s.Version, version)
	case err != nil:
		return err
	case s.Format != format:
		return fmt.Errorf("%s: it is not a file of keys", file)
	}
	m.changed = map[ID]Key{}
	for _, id := range slices.Sorted(maps.Keys(s.Keys)) { // an unknown ID is a later version's, and is kept
		m.changed[id], err = parseKey(s.Keys[id])
		if err != nil {
			return fmt.Errorf("%s: the key of %.40s: %w", file, id, err)
		}
	}
	return nil
}

// Save writes the keys to the file that they came from, if any.
func (m *Map) Save() error {
	if m.file == "" {
		return nil
	}
	s := stored{format, version, map[ID]string{}}
	for id, key := range m.changed {
		s.Keys[id] = string(key)
	}
	if err := os.MkdirAll(filepath.Dir(m.file), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(m.file, func(w io.Writer) error {
		e := json.NewEncoder(w)
		e.SetIndent("", "  ")
		return e.Encode(s)
	})
}
