package ldtk

import (
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/ldtk/internal/schema"
)

// levelFiles reads the .ldtkl files of a project. It remembers each without its cells, which is
// all that a save needs of a room that has not changed. Any goroutine may use it.
type levelFiles struct {
	mu    sync.Mutex
	known map[document.Path]bareLevel
}

// bareLevel is one version of a file, without its cells.
type bareLevel struct {
	size, modified int64
	level          schema.Level
}

// read returns the level in a file. Unless its cells are wanted, it may lack them.
func (f *levelFiles) read(file document.Path, cells bool) (*schema.Level, error) {
	info, err := textfile.Stat(file.File())
	if err != nil {
		return nil, err
	}
	now := bareLevel{size: info.Size(), modified: info.ModTime().UnixNano()}
	f.mu.Lock()
	was, known := f.known[file]
	f.mu.Unlock()
	if known && !cells && was.size == now.size && was.modified == now.modified {
		return &was.level, nil
	}
	level, err := new(schema.Reader).Level(file.File())
	if err != nil {
		return nil, err
	}
	now.level = *level
	now.level.LayerInstances = schema.WithoutCells(level.LayerInstances)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.known == nil {
		f.known = map[document.Path]bareLevel{}
	}
	f.known[file] = now
	return level, nil
}

// forget is for a file that is being replaced, perhaps within one tick of the disk's clock.
func (f *levelFiles) forget(file document.Path) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.known, file)
}
