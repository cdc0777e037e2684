package workspace

import (
	"path/filepath"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/jobs"
)

func (w *Workspace) roomOptions() levelfile.OpenOptions {
	return levelfile.OpenOptions{LinkTilesets: true, Formats: w.Formats}
}

// showInWorld brings the open world to the front that is a file, or has it as a room.
func (w *Workspace) showInWorld(file document.Path) *World {
	for _, wd := range w.Worlds() {
		i := slices.IndexFunc(wd.World().Rooms, func(r world.Room) bool { return r.File == file })
		if wd.File != file && i < 0 {
			continue
		}
		w.Activate(wd.front)
		if wd.File != file {
			wd.Open(wd.World().Rooms[i].ID)
		}
		return wd
	}
	return nil
}

// firstRoomTries is how many rooms are tried, when a world opens, before it opens with none in hand.
const firstRoomTries = 8

// openWorld is [Workspace.Open] for a world. Of its rooms it reads only the one that it starts in.
func (w *Workspace) openWorld(file string, done func(*Doc, error)) {
	path := document.PathOf(file)
	w.Jobs.RunCancellable("Opening "+filepath.Base(file), func(*jobs.Job) func() {
		content := digestOf(file)
		atomicfile.Sweep(filepath.Dir(file))
		var opened *levelfile.OpenedWorld
		var first readRoom
		err := panics.Catch(func() (err error) {
			opened, err = levelfile.OpenWorld(file, w.roomOptions())
			if err == nil {
				first = w.readFirstRoom(opened)
			}
			return err
		})
		err = namingFile(path, err)
		return func() {
			if err != nil {
				w.Log.Failf("%v", err)
				done(nil, err)
				return
			}
			wd := w.showInWorld(path)
			if wd == nil {
				wd = w.newWorld(path, opened)
				wd.content = content
				wd.start(first)
			}
			done(wd.front, nil)
		}
	}, func() { done(nil, jobs.ErrCancelled) })
}

func (w *Workspace) readFirstRoom(opened *levelfile.OpenedWorld) (read readRoom) {
	start, ok := opened.World.StartRoom()
	if !ok {
		return read
	}
	others := opened.World.Rooms[:min(len(opened.World.Rooms), firstRoomTries)]
	for _, room := range slices.Concat([]world.Room{start}, others) {
		read = w.readRoom(opened, room)
		if read.err == nil {
			break
		}
	}
	return read
}

// start gives a world that has just been read its tab. Its rooms that are open in tabs of their own join it.
func (wd *World) start(first readRoom) {
	w := wd.work
	for _, room := range wd.World().Rooms {
		wd.rooms.adopt(room)
	}
	if first.opened != nil {
		wd.rooms.arrive(first)
	}
	front := wd.rooms.docs[first.room.ID]
	if front == nil {
		front = wd.rooms.anyDoc()
	}
	w.Activate(front)
	w.Log.Infof("Opened %s", wd.File.File())
	for _, warning := range wd.opened.Warnings {
		w.Log.Warnf("%s", warning)
	}
	wd.survey.all()
}
