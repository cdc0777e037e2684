package workspace

import (
	"image"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/index"
	"fio-editor/internal/review/check"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// survey reads the rooms that are not loaded, one after another on one worker, for the
// index and for Problems. It keeps none of their levels, and nothing waits for it.
type survey struct {
	world   *World
	reports map[document.ID]roomReport
	running bool
}

// roomReport is what reading a room has found.
type roomReport struct {
	// file is the one that was read.
	file     document.Path
	fault    error
	problems []check.Problem

	frame   image.Rectangle
	entries []index.Entry
}

// surveyTurn is how long the worker reads before it hands over what it has found.
const surveyTurn = 250 * time.Millisecond

// all reads the rooms of which nothing is known yet.
func (s *survey) all() {
	wd := s.world
	if s.running || wd.closed {
		return
	}
	waiting := slices.DeleteFunc(slices.Clone(wd.World().Rooms), func(r world.Room) bool {
		return s.reports[r.ID].file == r.File || wd.rooms.docs[r.ID] != nil
	})
	if len(waiting) == 0 {
		return
	}
	s.running = true
	from, w := wd.opened, wd.work
	versions := make([]int, len(waiting))
	for i, room := range waiting {
		versions[i] = wd.versions[room.ID]
	}
	go func() {
		files := check.Files{Source: w.Assets, Prefabs: prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab)}
		var reports []roomReport
		for began := time.Now(); len(reports) < len(waiting) && time.Since(began) < surveyTurn; {
			room := waiting[len(reports)]
			w.Reloader.Watch(room.File)
			reports = append(reports, surveyRoom(from, room, files))
		}
		w.Jobs.Post(func() {
			s.running = false
			for i, report := range reports {
				if id := waiting[i].ID; !wd.closed && wd.versions[id] == versions[i] && wd.rooms.docs[id] == nil {
					s.note(id, report)
				}
			}
			s.all()
			if !s.running {
				wd.touch(Faults | session.Picture | session.Objects)
			}
		})
	}()
}

func surveyRoom(from *levelfile.OpenedWorld, room world.Room, files check.Files) roomReport {
	report := roomReport{file: room.File}
	opened, err := openRoom(from, room)
	if err == nil {
		err = namingFile(room.File, panics.Catch(func() error {
			report.frame, report.entries = world.Frame(opened.Level), index.Scan(opened.Level)
			context := check.Context{Warnings: opened.Warnings, Folder: room.File.Dir(), ShortPaths: true}
			for _, p := range check.New(opened.Level, files, context).Problems() {
				report.problems = append(report.problems, p.WithoutFixes())
			}
			return nil
		}))
	}
	report.fault = err
	return report
}

func (s *survey) note(room document.ID, report roomReport) {
	wd := s.world
	if before := s.reports[room].file; report.fault != nil || before != "" && before != report.file {
		wd.versions[room]++ // what has been drawn of it is out of date
	}
	if report.fault == nil {
		wd.Index.Set(room, report.entries)
		wd.NoteFrame(room, report.frame)
	} else {
		wd.touch(Faults | session.Picture)
	}
	report.entries = nil
	s.reports[room] = report
}

// again reads a room anew.
func (s *survey) again(room document.ID) {
	delete(s.reports, room)
	s.all()
}

// filesChanged has the rooms that are not loaded follow their files.
func (s *survey) filesChanged(files []document.Path) {
	wd := s.world
	for _, room := range wd.World().Rooms {
		if wd.rooms.docs[room.ID] == nil && slices.Contains(files, room.File) {
			wd.versions[room.ID]++
			delete(s.reports, room.ID)
			wd.touch(session.Picture)
		}
	}
	s.all()
}
