package ldtk

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/io/ldtk/internal/schema"
	"fio-editor/io/ldtk/internal/share"
)

// openWorld reads a project as a world whose rooms are its levels. The store reads those on
// demand, and saves them in place. Errors and warnings start with the file.
func openWorld(file string) (*world.World, world.Store, []string, error) {
	data, err := new(schema.Reader).Bytes(file)
	if err != nil {
		return nil, nil, nil, err
	}
	p, err := decodeProject(data, file)
	if err != nil {
		return nil, nil, nil, err
	}
	opened := firstState{file: p.file, definitions: p.definitions, external: p.ExternalLevels, oneWorld: len(p.worlds) == 1, old: p.isOld()}
	s := &store{project: p, opened: opened, departed: map[document.ID]*document.Level{}}
	return p.world, s, p.reader.warnings, nil
}

// decodeBackup reads the bytes of a backup as if they lay in file. A project becomes one level, as
// with [Read], and an .ldtkl file its room, with the definitions that its project has now.
func decodeBackup(data []byte, file string) (*document.Level, []string, error) {
	if !strings.EqualFold(filepath.Ext(file), levelExtension) {
		return readProject(data, file, ReadOptions{})
	}
	w, opened, _, err := openWorld(filepath.Dir(file) + ".ldtk")
	if err != nil {
		return nil, nil, fmt.Errorf("%s: its project cannot be read: %w", file, err)
	}
	own, err := schema.DecodeLevel(data, file)
	if err != nil {
		return nil, nil, err
	}
	for _, room := range w.Rooms {
		if room.File == document.PathOf(file) {
			read, err := opened.(*store).project.decodeRoom(room, own, true)
			if err != nil {
				return nil, nil, err
			}
			return read.level, read.warnings, nil
		}
	}
	return nil, nil, fmt.Errorf("%s: its project has no level in this file", file)
}

// store is the [world.Store] and [world.Sharer] of a project.
type store struct {
	share.Sharer
	opened firstState
	files  levelFiles

	// saving guards what follows. It is held throughout a save, so the window's own goroutine never takes it.
	saving  sync.RWMutex
	project *project
	// departed has the rooms that a save has taken out of the project, which undo can bring back.
	departed map[document.ID]*document.Level
}

// firstState is what a project was before any save.
type firstState struct {
	file                    document.Path
	definitions             *document.Level
	external, oneWorld, old bool
}

func (s *store) Traits() world.Traits {
	return world.Traits{Layouts: s.opened.oneWorld, Depths: true}
}

func (s *store) Read(room world.Room, _ func(file string, err error)) (*document.Level, []string, error) {
	s.saving.RLock()
	defer s.saving.RUnlock()
	if _, stored := s.project.levels[room.ID]; stored {
		read, err := s.project.readRoom(room, &s.files, true)
		if err != nil {
			return nil, nil, err
		}
		return read.level, read.warnings, nil
	}
	if level := s.departed[room.ID]; level != nil {
		return level.Snapshot(), nil, nil
	}
	return nil, nil, fmt.Errorf("%s: it has no level %q", s.project.file.File(), room.Name)
}

func (s *store) FileFor(w *world.World, name string, _ world.Room) document.Path {
	if s.opened.external {
		return format.FreeRoomFile(w, levelFolder(s.opened.file), strings.ReplaceAll(name, " ", "_"), levelExtension)
	}
	return s.opened.file
}

func (s *store) Losses(c world.Changes) []string {
	s.saving.RLock()
	defer s.saving.RUnlock()
	planned, err := s.generate(c, s.project.file)
	if err != nil {
		return nil // which Save reports
	}
	return format.About(s.project.file.File(), planned.losses)
}

func (s *store) Save(c world.Changes) (written []document.Path, err error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	p := s.project
	planned, err := s.plan(c, p.file)
	if err != nil {
		return nil, err
	}
	// Nothing is written that could not be opened again.
	next, err := p.saved(planned)
	if err != nil {
		return nil, err
	}
	for _, output := range planned.outputs {
		if c.Replacing != nil {
			c.Replacing(output.File)
		}
		s.files.forget(output.File)
		if err := output.Write(); err != nil {
			return written, err
		}
		written = append(written, output.File)
	}
	maps.Copy(s.departed, planned.departing)
	s.project = next
	return written, nil
}
