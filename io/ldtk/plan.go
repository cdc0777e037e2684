package ldtk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
	"fio-editor/io/assets"
	"fio-editor/io/ldtk/internal/generate"
	"fio-editor/io/ldtk/internal/jsonpatch"
	"fio-editor/io/ldtk/internal/schema"
)

const levelExtension = ".ldtkl"

// plan is what saving a world would do.
type plan struct {
	// before is the project as it was read, and after as it is now.
	before, after *generate.Output
	definitions   *document.Level // as they are now
	losses        []string
	// departing has the levels of the rooms that the project loses.
	departing map[document.ID]*document.Level

	// outputs has the files whose content changes. The project is last, so that it never names one that is not there.
	outputs []format.Output
	project []byte
	// isCopy is set if the project goes to another file than its own.
	isCopy bool
}

// export returns the files of a project that holds a world, and what they leave out. A
// world that was opened from a project keeps all that the editor has no notion of.
func export(job format.WorldJob) (outputs []format.Output, losses []string, err error) {
	file := document.PathOf(job.File)
	if s, ok := job.Store.(*store); ok && !s.opened.old {
		s.saving.RLock()
		defer s.saving.RUnlock()
		job.Changes.World = job.World
		planned, err := s.plan(job.Changes, file)
		if err != nil {
			return nil, nil, err
		}
		return planned.outputs, planned.losses, nil
	}
	start, _ := job.World.StartRoom()
	in := generate.Input{World: job.World, Levels: job.Levels, Definitions: job.Levels[start.ID], File: file}
	if in.Definitions == nil || len(job.Levels) < len(job.World.Rooms) {
		return nil, nil, fmt.Errorf("%s: a project needs at least one room, and all of them readable", job.File)
	}
	out, err := generate.Project(in)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", job.File, err)
	}
	outputs, err = artFiles(out.Art)
	return append(outputs, format.Output{File: file, Data: jsonpatch.Usual.Print(out.Project)}), out.Losses, err
}

// generate returns a plan that has no outputs yet. If file is another than the project's own, the result is a copy there.
func (s *store) generate(c world.Changes, file document.Path) (*plan, error) {
	p := s.project
	if p.isOld() {
		return nil, fmt.Errorf("%s: %s", p.file.File(), tooOld)
	}
	edited := s.editedDefinitions(c)
	everywhere := edited != nil && reachCells(s.Share(edited, p.definitions))
	old := s.asRead(func(room world.Room) bool {
		now, stays := c.World.Room(room.ID)
		return everywhere || c.Levels[room.ID] != nil || !stays || now.Rect.Size() != room.Rect.Size()
	})
	now, err := s.asEdited(old, c, edited, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	planned := &plan{definitions: now.Definitions, departing: maps.Clone(old.Levels), isCopy: file != p.file}
	planned.before, planned.after, err = generate.Versions(old, now)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	for _, room := range c.World.Rooms {
		delete(planned.departing, room.ID)
	}
	// What the editor could not hold when it read the project stays in the file's text.
	planned.losses = slices.DeleteFunc(planned.after.Losses, func(line string) bool { return slices.Contains(planned.before.Losses, line) })
	return planned, nil
}

// reachCells reports whether some edits of the definitions may change the cells of any room. Those of entity classes cannot.
func reachCells(edits document.ChangeSet) bool {
	return slices.ContainsFunc(edits.Objects, func(c document.ObjectChange) bool {
		class, ok := cmp.Or(c.New, c.Old).(*document.Class)
		return !ok || class.Kind != document.EntityClass
	})
}

// plan generates the project as it was read and as it is now, and patches its files with the difference.
func (s *store) plan(c world.Changes, file document.Path) (*plan, error) {
	planned, err := s.generate(c, file)
	if err != nil {
		return nil, err
	}
	p, before, after := s.project, planned.before, planned.after
	planned.outputs, err = artFiles(after.Art)
	if err != nil {
		return nil, err
	}
	for _, room := range c.World.Rooms {
		if err := planned.addLevelFile(p, before.Levels[room.ID], after.Levels[room.ID]); err != nil {
			return nil, err
		}
	}
	planned.project, err = patch(p.data, before.Project, after.Project)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.file.File(), err)
	}
	if planned.isCopy || isMissing(file) || !bytes.Equal(planned.project, p.data) {
		planned.outputs = append(planned.outputs, format.Output{File: file, Data: planned.project})
	}
	return planned, nil
}

// asRead returns the world that the disk has, with the cells of only those rooms that need them.
// A room that cannot be read keeps its entry.
func (s *store) asRead(needsCells func(world.Room) bool) generate.Input {
	p := s.project
	in := generate.Input{
		World: p.world, Levels: map[document.ID]*document.Level{}, Definitions: p.definitions, Unchanged: map[document.ID]bool{},
		AsRead: true, File: p.file, LevelFiles: p.levelFiles(p.world, p.file),
		Source: generate.Source{
			Project: p.Project, Dir: p.file.Dir(), Worlds: p.worlds, Levels: maps.Clone(p.levels),
			Definitions: p.definitions, Opened: s.opened.definitions, Keys: p.keys, IIDs: map[document.ID]string{},
		},
	}
	for _, room := range p.world.Rooms {
		in.Unchanged[room.ID] = !needsCells(room)
		if read, err := p.readRoom(room, &s.files, !in.Unchanged[room.ID]); err == nil {
			in.Levels[room.ID], in.Source.Levels[room.ID] = read.level, read.source
			maps.Copy(in.Source.IIDs, read.iids)
		}
	}
	return in
}

// asEdited returns the world with some changes, in which all rooms have the definitions of edited,
// unless that is nil. It adds to the Unchanged of old, which the result shares.
func (s *store) asEdited(old generate.Input, c world.Changes, edited *document.Level, file document.Path) (generate.Input, error) {
	now := old
	now.World, now.Levels = c.World, map[document.ID]*document.Level{}
	now.AsRead, now.File = false, file
	now.LevelFiles = s.project.levelFiles(c.World, file)
	var err error
	if edited != nil {
		now.Definitions, err = s.Shared(edited, old.Definitions)
	}
	for _, room := range c.World.Rooms {
		was, known := old.World.Room(room.ID)
		level := cmp.Or(c.Levels[room.ID], old.Levels[room.ID], s.departed[room.ID])
		switch {
		case err != nil:
		case level == nil && (!known || file != s.project.file && room.File != s.project.file):
			err = fmt.Errorf("the room %q cannot be read", room.Name)
		case level != nil && edited != nil:
			now.Levels[room.ID], err = s.Shared(edited, level)
		case level != nil:
			now.Levels[room.ID] = level
		}
		if now.Levels[room.ID] == old.Levels[room.ID] && room.Rect.Size() == was.Rect.Size() {
			old.Unchanged[room.ID] = true
		}
	}
	return now, err
}

// editedDefinitions returns the first level among some changes whose definitions are not the project's, or nil.
func (s *store) editedDefinitions(c world.Changes) *document.Level {
	levels := []*document.Level{c.Definitions}
	for _, room := range c.World.Rooms {
		levels = append(levels, c.Levels[room.ID])
	}
	for _, level := range levels {
		if level == nil {
			continue
		}
		if shared, err := s.Shared(level, s.project.definitions); err != nil || shared != s.project.definitions {
			return level
		}
	}
	return nil
}

// levelFiles returns the rooms' own files, for a project that is saved as file. Those of a copy go beside it.
func (p *project) levelFiles(w *world.World, file document.Path) map[document.ID]document.Path {
	files := map[document.ID]document.Path{}
	for _, room := range w.Rooms {
		switch {
		case room.File == p.file:
		case file == p.file:
			files[room.ID] = room.File
		default:
			files[room.ID] = levelFolder(file).Resolve(room.File.Base())
		}
	}
	return files
}

func (planned *plan) addLevelFile(p *project, before, after generate.LevelFile) error {
	if after.Path == "" {
		return nil
	}
	if slices.ContainsFunc(planned.outputs, func(o format.Output) bool { return o.File == after.Path }) {
		return fmt.Errorf("%s: it is the file of two levels", after.Path.File())
	}
	if before.Path == "" {
		style := jsonpatch.StyleOf(textfile.Text(p.data))
		planned.outputs = append(planned.outputs, format.Output{File: after.Path, Data: style.Print(after.JSON)})
		return nil
	}
	if !planned.isCopy && after.Path == before.Path && bytes.Equal(before.JSON, after.JSON) {
		return nil
	}
	source, err := new(schema.Reader).Bytes(before.Path.File())
	if err != nil {
		return err
	}
	data, err := patch(source, before.JSON, after.JSON)
	if err != nil {
		return fmt.Errorf("%s: %w", before.Path.File(), err)
	}
	if planned.isCopy || after.Path != before.Path || !bytes.Equal(data, source) {
		planned.outputs = append(planned.outputs, format.Output{File: after.Path, Data: data})
	}
	return nil
}

// patch is [jsonpatch.Apply] for the content of a file. One in UTF-16 that changes becomes UTF-8.
func patch(data, before, after []byte) ([]byte, error) {
	if bytes.Equal(before, after) {
		return data, nil
	}
	text := textfile.Text(data)
	patched, err := jsonpatch.Apply(text, before, after, generate.Identities)
	if mark, ok := bytes.CutSuffix(data, text); ok {
		patched = slices.Concat(mark, patched)
	}
	return patched, err
}

func isMissing(file document.Path) bool {
	_, err := os.Lstat(file.File())
	return errors.Is(err, os.ErrNotExist)
}

// artFiles returns the copies of built-in pictures that are not on the disk yet.
func artFiles(art map[document.Path]document.Path) (outputs []format.Output, err error) {
	library := assets.New()
	for _, file := range slices.Sorted(maps.Keys(art)) {
		if !isMissing(file) {
			continue
		}
		picture, err := library.Image(art[file])
		if err != nil {
			return nil, err
		}
		var data bytes.Buffer
		if err := png.Encode(&data, picture.RGBA); err != nil {
			return nil, fmt.Errorf("%s: %w", file.File(), err)
		}
		outputs = append(outputs, format.Output{File: file, Data: data.Bytes()})
	}
	return outputs, nil
}
