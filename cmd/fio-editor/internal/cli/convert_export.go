package cli

import (
	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/worldcopy"
	"fio-editor/io/levelfile"
)

// exportWorld writes a world, or a level as a world of one room, in another editor's format of worlds.
func (c converter) exportWorld(f *format.Format) error {
	read := c.readAsWorld
	if c.registry.WorldFormat(c.in) != nil {
		read = c.readWorld
	}
	job, err := read()
	if err != nil {
		return err
	}
	outputs, losses, err := f.ExportWorld(job)
	if err != nil {
		return err
	}
	var files []inputs.Output
	for _, o := range outputs {
		files = append(files, inputs.Output{File: o.File.File()})
	}
	if !inputs.InPlace(c.in, c.out) {
		if err := inputs.OfLevelFileWith(c.in, openOptions(c.cmd, nil)).Check(files...); err != nil {
			return err
		}
	}
	warn(c.cmd, format.About(c.out, losses)...)
	for _, o := range outputs {
		if err := o.Write(); err != nil {
			return err
		}
	}
	return nil
}

func (c converter) readAsWorld() (format.WorldJob, error) {
	opened, err := open(c.cmd, c.registry, c.in)
	if err != nil {
		return format.WorldJob{}, err
	}
	warn(c.cmd, opened.Warnings...)
	return worldcopy.OneRoom(opened.Level, c.in, c.out), nil
}

func (c converter) readWorld() (format.WorldJob, error) {
	opened, err := levelfile.OpenWorld(c.in, openOptions(c.cmd, c.registry))
	if err != nil {
		return format.WorldJob{}, err
	}
	warn(c.cmd, opened.Warnings...)
	job, err := worldcopy.AllRooms(opened.World, func(room world.Room) (*document.Level, error) {
		read, err := opened.OpenRoom(room)
		if err != nil {
			return nil, err
		}
		warn(c.cmd, read.Warnings...)
		return read.Level, nil
	}, c.out)
	job.Store = opened.Store
	return job, err
}
