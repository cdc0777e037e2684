package workspace

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/export/worldcopy"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/jobs"
)

// Join makes one level of all rooms as they are now, on a worker, and gives it to done. It has
// no tab, and its Source is the world's file. A room that cannot be read is left out, with a warning.
func (wd *World) Join(done func(*Doc), failed func(error)) {
	w, file := wd.work, wd.File.File()
	layout, read := wd.Snapshot()
	w.Jobs.RunCancellable("Joining the rooms of "+wd.Name(), func(job *jobs.Job) func() {
		d := &Doc{Source: file}
		err := panics.Catch(func() error {
			level, warnings, err := joinRooms(layout, read, job)
			if err == nil {
				opened := levelfile.Complete(level, file, nil)
				d.Controller, d.Project = w.NewController(level), opened.Project
			}
			w.Jobs.PostWarnings(warnings)
			return err
		})
		return func() {
			if err != nil {
				failed(namingFile(wd.File, err))
			} else {
				done(d)
			}
		}
	}, func() {})
}

func joinRooms(w *world.World, read func(world.Room) (*document.Level, error), job *jobs.Job) (*document.Level, []string, error) {
	levels := map[document.ID]*document.Level{}
	var warnings []string
	for i, room := range w.Rooms {
		level, err := read(room)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%v; the room %q is left out", err, room.Name))
		} else {
			levels[room.ID] = level
		}
		if err := job.SetProgress(float64(i) / float64(len(w.Rooms))); err != nil {
			return nil, nil, err
		}
	}
	if len(levels) == 0 {
		return nil, warnings, errors.New("none of its rooms can be read")
	}
	level, err := rooms.Join(w, levels)
	return level, warnings, err
}

// AddJoined gives the result of [World.Join] a tab, as a level that has no file yet.
func (w *Workspace) AddJoined(d *Doc) {
	from := d.Source
	name := document.PathOf(from).Base()
	d.Source, d.untitled = "", strings.TrimSuffix(name, path.Ext(name))
	w.addTab(d, d.Level())
	w.Projects.assign(d, from, d.Project)
	d.History.MarkSaved(neverSaved)
}

// SaveCopy writes the world as it is now to a .fioworld file, with a level file for each room, on a worker.
func (wd *World) SaveCopy(file string, done func(), failed func(error)) error {
	w := wd.work
	if slices.ContainsFunc(w.Worlds(), func(other *World) bool { return other.File == document.PathOf(file) }) {
		return fmt.Errorf("%s: it is open in another tab; close that first", file)
	}
	layout, read := wd.Snapshot()
	w.Jobs.Run("Saving "+document.PathOf(file).Base(), func() func() {
		w.Recovery.backUp(file)
		err := panics.Catch(func() error {
			warnings, err := worldcopy.Write(w.Formats, layout, read, file)
			w.Jobs.PostWarnings(warnings)
			return err
		})
		return func() {
			if err != nil {
				failed(err)
			} else {
				done()
			}
		}
	})
	return nil
}
