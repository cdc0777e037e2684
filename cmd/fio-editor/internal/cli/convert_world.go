package cli

import (
	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/worldcopy"
	"fio-editor/io/levelfile"
)

// world writes a world of any format as a .fioworld, with a level file for each room.
func (c converter) world() error {
	if c.registry.WorldFormat(c.in) == nil {
		return UsageError("%s: only a world can be written as one; make a world of a level in the window's World menu", c.out)
	}
	opened, err := levelfile.OpenWorld(c.in, openOptions(c.cmd, c.registry))
	if err != nil {
		return err
	}
	warn(c.cmd, opened.Warnings...)
	if err := inputs.OfLevelFileWith(c.in, openOptions(c.cmd, nil)).Check(inputs.Output{File: c.out}); err != nil {
		return err
	}
	warnings, err := worldcopy.Write(c.registry, opened.World, func(room world.Room) (*document.Level, error) {
		read, err := opened.OpenRoom(room)
		if err != nil {
			return nil, err
		}
		warn(c.cmd, read.Warnings...)
		return read.Level, nil
	}, c.out)
	warn(c.cmd, warnings...)
	return err
}
