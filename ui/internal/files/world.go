package files

import (
	"errors"
	"path/filepath"
	"strings"

	"fio-editor/internal/base/world"
	"fio-editor/internal/export/inputs"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// saveWorld writes what has changed in a world, first saying what its files cannot hold, and then runs saved.
func (f *Dialogs) saveWorld(wd *workspace.World, saved func()) {
	write := func() { f.kit.UnlessOverwriting(wd.Overwrites(), func() { f.writeWorld(wd, saved) }) }
	wd.Losses(func(losses []string) {
		saveAs := kit.Answer{Title: "Save As…", Run: action.NoError(func() { f.SaveAs(wd.Front(), nil) })}
		f.askAboutLosses(lossQuestion{wd.File.File(), "Save", losses, write, []kit.Answer{saveAs}})
	})
}

func (f *Dialogs) writeWorld(wd *workspace.World, saved func()) {
	wd.Save(func(err error) {
		switch {
		case errors.Is(err, jobs.ErrCancelled):
		case err != nil:
			f.kit.Ask("Cannot save "+wd.Name(), kit.Sentence(err.Error()), kit.Cancel(), kit.Answer{
				Title: "Save As…", Run: action.NoError(func() { f.SaveAs(wd.Front(), nil) }),
			})
		default:
			f.afterSave(wd.Front(), saved)
		}
	})
}

// saveWorldAs asks where to write a copy of a world, and opens that: a .fioworld with a file for each room,
// an LDtk project, or one level.
func (f *Dialogs) saveWorldAs(wd *workspace.World) {
	own := wd.File.File()
	f.kit.ChooseFile(kit.FileSpec{
		Title: "Save a copy of " + wd.Name() + ": as a world, or joined into one level", Verb: "Save", Mode: kit.SaveFile,
		Start:      strings.TrimSuffix(own, filepath.Ext(own)) + world.Extension,
		Extensions: append([]string{world.Extension}, f.saveExtensions()...),
		Chosen: func(file string) error {
			if inputs.InPlace(own, file) {
				f.saveWorld(wd, nil)
				return nil
			}
			return f.work.UnlessLevelUses(wd.Front(), file, Checked(f.kit, "save", file, func() error { return f.writeCopy(wd, file) }))
		},
	})
}

func (f *Dialogs) writeCopy(wd *workspace.World, file string) error {
	failed := func(err error) { f.kit.Alert("Cannot save "+filepath.Base(file), err) }
	if strings.EqualFold(filepath.Ext(file), world.Extension) {
		return wd.SaveCopy(file, func() { f.Open(file) }, failed)
	}
	if to := f.worldFormat(file); to != nil {
		f.saveAsWorld(wd.Front(), to, file)
		return nil
	}
	wd.Join(func(joined *workspace.Doc) {
		f.work.AddJoined(joined)
		f.saveTo(joined, file, nil)
	}, failed)
	return nil
}
