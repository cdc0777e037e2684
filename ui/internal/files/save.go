package files

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/internal/export/inputs"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// Save writes a level, asking where if it has no file of its own, and then runs saved.
func (f *Dialogs) Save(d *workspace.Doc, saved func()) {
	switch {
	case d.World != nil:
		f.saveWorld(d.World, saved)
	case !d.Writable:
		f.SaveAs(d, saved)
	case f.work.ChangedOnDisk(d):
		f.kit.Ask("The file has changed on disk",
			"Another program has written "+d.Source+" since this level was read from it. Saving over it loses those changes.",
			kit.Answer{Title: "Save Over It", Run: action.NoError(func() { f.saveTo(d, d.Source, saved) })}, kit.Cancel(),
			kit.Answer{Title: "Save As…", Run: action.NoError(func() { f.SaveAs(d, saved) })})
	default:
		f.saveTo(d, d.Source, saved)
	}
}

// SaveEach saves those of some tabs that have changes, one after another, and then runs saved. It stops if the user cancels.
func (f *Dialogs) SaveEach(tabs []*workspace.Doc, saved func()) {
	i := slices.IndexFunc(tabs, func(d *workspace.Doc) bool { return slices.Contains(f.work.Docs(), d) && f.work.Modified(d) })
	if i < 0 {
		saved()
		return
	}
	f.Save(tabs[i], func() { f.SaveEach(tabs[i+1:], saved) })
}

// SaveEachQuietly is SaveEach for a caller that does the work of OnSaved itself, which is therefore not told.
func (f *Dialogs) SaveEachQuietly(tabs []*workspace.Doc, saved func()) {
	quiet := *f
	quiet.OnSaved = nil
	quiet.SaveEach(tabs, saved)
}

// afterSave follows each save that has succeeded. The function saved may be nil.
func (f *Dialogs) afterSave(d *workspace.Doc, saved func()) {
	f.Remember(d)
	if f.OnSaved != nil {
		f.OnSaved(d)
	}
	if saved != nil {
		saved()
	}
}

// SaveAs asks where to write a level, writes it, and then runs saved.
func (f *Dialogs) SaveAs(d *workspace.Doc, saved func()) {
	if d.World != nil {
		f.saveWorldAs(d.World)
		return
	}
	extension := ".fio"
	if d.Writable && d.Source != "" {
		extension = strings.ToLower(filepath.Ext(d.Source))
	}
	f.saveAsFormat(d, extension, saved)
}

// saveAsFormat is [Dialogs.SaveAs] with the format that is offered first.
func (f *Dialogs) saveAsFormat(d *workspace.Doc, extension string, saved func()) {
	extensions := f.saveExtensions()
	if i := slices.Index(extensions, extension); i > 0 {
		extensions = slices.Insert(slices.Delete(extensions, i, i+1), 0, extension)
	}
	f.kit.ChooseFile(kit.FileSpec{
		Title: "Save " + d.Name() + " as", Verb: "Save", Mode: kit.SaveFile, Start: d.Beside(extensions[0]), Extensions: extensions,
		Chosen: func(file string) error {
			if to := f.worldFormat(file); to != nil {
				f.saveAsWorld(d, to, file)
				return nil
			}
			save := action.NoError(func() { f.saveTo(d, file, saved) })
			if inputs.InPlace(d.Source, file) {
				return save()
			}
			return f.work.UnlessLevelUses(d, file, Checked(f.kit, "save", file, save))
		},
	})
}

// saveTo writes a level to a file, first saying what its format cannot hold.
func (f *Dialogs) saveTo(d *workspace.Doc, file string, saved func()) {
	f.ConfirmLosses(d, file, "Save", func() {
		f.write(d, file, saved)
	}, kit.Answer{Title: "Save As .fio…", Run: action.NoError(func() { f.saveAsFormat(d, ".fio", saved) })})
}

func (f *Dialogs) write(d *workspace.Doc, file string, saved func()) {
	f.kit.UnlessOverwriting(f.work.Overwrites(f.work.SavedWith(d)...), func() { f.writeAll(d, file, saved) })
}

func (f *Dialogs) writeAll(d *workspace.Doc, file string, saved func()) {
	f.work.Save(d, file, func(err error) {
		switch {
		case errors.Is(err, jobs.ErrCancelled):
		case err != nil:
			f.kit.Ask("Cannot save "+d.Name(), kit.Sentence(err.Error()), kit.Cancel(), kit.Answer{
				Title: "Save As…", Run: action.NoError(func() { f.SaveAs(d, saved) }),
			})
		default:
			f.afterSave(d, saved)
		}
	})
}

// Close closes a level, once its changes are saved or given up, and then runs closed.
func (f *Dialogs) Close(d *workspace.Doc, closed func()) {
	finish := func() {
		f.Remember(d)
		f.work.Close(d)
		if closed != nil {
			closed()
		}
	}
	f.kit.Commit()
	if !f.work.Modified(d) {
		finish()
		return
	}
	f.work.Activate(d)
	f.kit.Ask("Save changes?", "There are unsaved changes to "+strings.Join(f.work.Unsaved(d), " and ")+".",
		kit.Answer{Title: "Don't Save", Run: action.NoError(finish)}, kit.Cancel(),
		kit.Answer{Title: "Save", Run: action.NoError(func() { f.Save(d, func() { f.Close(d, closed) }) })})
}

// CloseEach closes levels one after another, until the user cancels.
func (f *Dialogs) CloseEach(docs []*workspace.Doc) {
	if len(docs) > 0 {
		f.Close(docs[0], func() { f.CloseEach(docs[1:]) })
	}
}
