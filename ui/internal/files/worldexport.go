package files

import (
	"path/filepath"
	"strings"

	"fio-editor/internal/base/format"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/project/recovery"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// worldFormat returns the format of a file that is written as a whole world, such as an LDtk project, or nil.
func (f *Dialogs) worldFormat(file string) *format.Format {
	if found := f.work.Formats.ByExtension(file); found != nil && found.ExportWorld != nil {
		return found
	}
	return nil
}

// saveExtensions lists those of the formats that Save As offers for a level.
func (f *Dialogs) saveExtensions() []string {
	return format.Extensions(append(f.work.Formats.Writable(format.Level), f.work.Formats.WorldExports()...))
}

// ExportWorld writes a level's world, or else the level as a world of one room, first saying what the format cannot hold.
func (f *Dialogs) ExportWorld(d *workspace.Doc, to *format.Format, file string) {
	f.work.PrepareWorld(d, to, file, f.worldWriter(d, "Export", func() { f.work.Log.Infof("Wrote %s", file) }))
}

// saveAsWorld is [Dialogs.ExportWorld], and then opens the result.
func (f *Dialogs) saveAsWorld(d *workspace.Doc, to *format.Format, file string) {
	f.work.PrepareWorld(d, to, file, f.worldWriter(d, "Save", func() { f.Open(file) }))
}

// restoreWorld asks where to write the backup of a world, which needs a file to be edited as one, and opens it there.
func (f *Dialogs) restoreWorld(b recovery.Backup, to *format.Format) {
	extension := filepath.Ext(b.Of)
	f.kit.ChooseFile(kit.FileSpec{
		Title: "Open the backup of " + filepath.Base(b.Of) + " as a new project", Verb: "Save and Open", Mode: kit.SaveFile,
		Extensions: to.Extensions, Start: strings.TrimSuffix(b.Of, extension) + b.When.Format("-2006-01-02-1504") + extension,
		Chosen: func(file string) error {
			f.work.PrepareBackup(b, to, file, f.worldWriter(f.work.Doc(), "Save", func() { f.Open(file) }))
			return nil
		},
	})
}

// worldWriter returns what writes prepared files, unless the level d uses one of them, and then runs written. The level may be nil.
func (f *Dialogs) worldWriter(d *workspace.Doc, verb string, written func()) func(workspace.WorldFiles, error) {
	return func(files workspace.WorldFiles, err error) {
		var checked workspace.CheckedWrite
		write := func() {
			f.work.WriteWorld(files, func(err error) {
				if err != nil {
					checked.Failed(err)
				} else {
					written()
				}
			})
		}
		checked = Checked(f.kit, strings.ToLower(verb), files.File, action.NoError(func() {
			f.askAboutLosses(lossQuestion{file: files.File, verb: verb, losses: files.Losses, write: write})
		}))
		var outputs []inputs.Output
		for _, o := range files.Outputs {
			outputs = append(outputs, inputs.Output{File: o.File.File()})
		}
		switch {
		case err != nil:
		case d == nil:
			err = checked.Write()
		default:
			err = f.work.UnlessUsed(d, d.Inputs(), outputs, checked)
		}
		if err != nil {
			checked.Failed(err)
		}
	}
}
