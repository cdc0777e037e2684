package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/worldcopy"
	"fio-editor/internal/project/editorscript"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

// outputOf returns the file that the result for an input goes to, or nothing.
func (r *scriptRun) outputOf(file string) string {
	switch {
	case r.inPlace:
		return file
	case r.out != "" && len(r.files) > 1:
		return filepath.Join(r.out, filepath.Base(file))
	}
	return r.out
}

func (r *scriptRun) checkOutputs() error {
	switch info, err := os.Stat(r.out); {
	case r.inPlace && (r.out != "" || len(r.files) == 0):
		return UsageError("--in-place needs FILEs, and no -o")
	case r.out != "" && len(r.files) > 1 && (err != nil || !info.IsDir()):
		return UsageError("%s: with several FILEs, -o names a folder that exists", r.out)
	}
	taken := map[document.Path]bool{}
	for _, file := range r.files {
		if out := r.outputOf(file); out != "" {
			if taken[document.PathOf(out)] {
				return UsageError("%s: two of the FILEs would be written to it", out)
			}
			taken[document.PathOf(out)] = true
		}
	}
	return nil
}

// formatIn returns the script's own format for the output, if it has one.
func (r *scriptRun) formatIn(run *scriptapi.Run) (scriptapi.Entry, bool) {
	for _, entry := range scriptapi.OfKind(run.Entries(), scriptapi.Format) {
		if len(r.files) <= 1 && entry.Extension == extension(r.out) {
			return entry, true
		}
	}
	return scriptapi.Entry{}, false
}

// guard refuses outputs that would replace the script, another FILE, or what a level uses.
func (r *scriptRun) guard(used *inputs.Set, file string, outputs ...inputs.Output) error {
	used.AddRead(document.PathOf(r.script.Path))
	for _, other := range r.files {
		if other != file {
			used.AddRead(document.PathOf(other))
		}
	}
	return used.Check(outputs...)
}

func (r *scriptRun) warnUnsaved(where string) {
	warn(r.cmd, where+": the script's changes are not saved; add -o OUT or --in-place")
}

// onLevel runs the script on a level, or with no file on an empty one. It returns what writes the result, or nil.
func (r *scriptRun) onLevel(file string) (write func() error, err error) {
	out := r.outputOf(file)
	var opened *levelfile.Opened
	if file == "" {
		opened = levelfile.Complete(document.NewLevel(document.NewSettings(document.NewID())), cmp.Or(out, "new.fio"), nil)
	} else if opened, err = openAndWarn(r.cmd, file); err != nil {
		return nil, err
	}
	where := cmp.Or(file, "a new level")
	result, err := r.apply(opened.Level, cmp.Or(file, out), "", where)
	switch {
	case err != nil:
		return nil, err
	case out == "" && result.changed:
		r.warnUnsaved(where)
		return nil, nil
	case out == "":
		return nil, nil
	}
	f, err := r.outputFormat(result, out)
	if err != nil {
		return nil, err
	}
	job := format.Job{Level: result.level, Assets: assets.New(), Source: file, File: out}
	saves := f.Kind == format.Level
	if saves && file != "" && inputs.InPlace(file, out) {
		if !result.changed {
			return nil, nil
		}
	} else if err := r.guard(inputs.OfLevel(file, opened), file, inputs.ForLevel(f, job)...); err != nil {
		return nil, err
	}
	if saves {
		return func() error { return save(r.cmd, r.registry, job.Level, out) }, nil
	}
	return func() error { return converter{cmd: r.cmd, registry: r.registry, in: file, out: out}.export(f, job) }, nil
}

func (r *scriptRun) outputFormat(result scripted, out string) (*format.Format, error) {
	if entry, ok := r.formatIn(result.run); ok {
		return new(editorscript.FormatOf(entry, func(w io.Writer, job format.Job) error {
			result.target.Level = job.Level
			result.run.Read(result.target)
			return editorscript.Export(result.run, entry, w)
		})), nil
	}
	if f := r.registry.ForSaving(out); f != nil {
		return f, nil
	}
	return outputFormat(r.registry.Writable(format.Level, format.Export), out)
}

// onWorld runs the script on each room of a world. A world that is exported is joined into one level first, as by convert.
func (r *scriptRun) onWorld(file string) (write func() error, err error) {
	out := r.outputOf(file)
	inPlace := out != "" && inputs.InPlace(file, out)
	if out != "" && !inPlace && r.registry.WorldFormat(out) == nil && extension(out) != world.Extension {
		return r.onLevel(file)
	}
	if out != "" && !inPlace && extension(out) != world.Extension {
		return nil, UsageError("%s: a world is saved in place, or written as %s", out, world.Extension)
	}
	opened, err := levelfile.OpenWorld(file, openOptions(r.cmd, r.registry))
	if err != nil {
		return nil, err
	}
	warn(r.cmd, opened.Warnings...)
	changes, err := r.onRooms(opened, file)
	switch {
	case err != nil:
		return nil, err
	case out == "" && len(changes.Levels) > 0:
		r.warnUnsaved(file)
		return nil, nil
	case out == "" || inPlace && len(changes.Levels) == 0:
		return nil, nil
	case inPlace:
		return func() error {
			warn(r.cmd, opened.Store.Losses(changes)...)
			_, err := opened.Store.Save(changes)
			return err
		}, nil
	}
	used := inputs.OfLevelFileWith(file, openOptions(r.cmd, nil))
	return func() error { return r.copyWorld(opened, changes, out) }, r.guard(used, file, inputs.Output{File: out})
}

func (r *scriptRun) onRooms(opened *levelfile.OpenedWorld, file string) (world.Changes, error) {
	changes := world.Changes{World: opened.World, Levels: map[document.ID]*document.Level{}}
	for _, room := range opened.World.Rooms {
		read, err := opened.OpenRoom(room)
		if err != nil {
			return changes, err
		}
		warn(r.cmd, read.Warnings...)
		result, err := r.apply(read.Level, room.File.File(), room.Name, fmt.Sprintf("%s, room %s", file, room.Name))
		if err != nil {
			return changes, err
		}
		if result.changed {
			changes.Levels[room.ID] = result.level
		}
	}
	return changes, nil
}

func (r *scriptRun) copyWorld(opened *levelfile.OpenedWorld, changes world.Changes, out string) error {
	warnings, err := worldcopy.Write(r.registry, opened.World, func(room world.Room) (*document.Level, error) {
		if level := changes.Levels[room.ID]; level != nil {
			return level, nil
		}
		read, err := opened.OpenRoom(room)
		if err != nil {
			return nil, err
		}
		return read.Level, nil
	}, out)
	warn(r.cmd, warnings...)
	return err
}
