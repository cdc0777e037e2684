package files

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/project/recovery"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

const whenLayout = "2 Jan 2006 15:04:05"

// StartRecovery keeps unsaved edits and backups in the user's own folder, until stop is called.
func (f *Dialogs) StartRecovery() (stop func()) {
	folder, err := recovery.DefaultFolder()
	if err != nil {
		f.work.Log.Warnf("Unsaved edits would not survive a crash, and no backups are kept: %v", err)
		return func() {}
	}
	return f.work.Recovery.Start(folder)
}

// OfferRecovery offers back what editors that died had not saved. If the user
// asked for it, finding nothing, or what cannot be read, is said too.
func (f *Dialogs) OfferRecovery(asked bool) {
	if !f.work.Recovery.Enabled() {
		return
	}
	f.work.Recovery.FindCrashed(func(entries []*recovery.Entry, unreadable error) {
		if asked && unreadable != nil {
			f.kit.Alert("Some unsaved work cannot be recovered", unreadable)
		} else if asked && len(entries) == 0 {
			f.work.Log.Infof("There is no unsaved work to recover")
		}
		f.offerWork(groupEntries(entries))
	})
}

// unsavedWork is the entries of one level, or of one world.
type unsavedWork struct {
	entries []*recovery.Entry
	chosen  bool
}

func groupEntries(entries []*recovery.Entry) (all []*unsavedWork) {
	for _, e := range entries {
		i := slices.IndexFunc(all, func(w *unsavedWork) bool { return e.World != "" && w.entries[0].World == e.World })
		if i < 0 {
			i, all = len(all), append(all, &unsavedWork{chosen: true})
		}
		all[i].entries = append(all[i].entries, e)
	}
	return all
}

func (w *unsavedWork) name() string {
	if e := w.entries[0]; e.World != "" {
		return e.World.Base()
	}
	return w.entries[0].Name
}

func (w *unsavedWork) describe() string {
	e := w.entries[0]
	text := cmp.Or(e.World.File(), e.Source, "Never saved") + ". The last change is from " + e.When.Local().Format(whenLayout) + "."
	if slices.ContainsFunc(w.entries, workspace.ChangedSince) {
		text += "\nThe file has changed since, and the recovered level lacks those changes. The file stays as it is until you save."
	}
	return text
}

// offerWork asks once about everything. What is not ticked is kept for later, as all is by Esc.
func (f *Dialogs) offerWork(all []*unsavedWork) {
	if len(all) == 0 {
		return
	}
	form, title := f.kit.Form(), "Recover "+all[0].name()+"?"
	form.Add(kit.Note(func() string { return "The editor ended with unsaved changes." }, kit.Style{}))
	for _, w := range all {
		if len(all) > 1 {
			title = "Recover unsaved work?"
			form.Add(f.kit.Check(w.name(), kit.Bind(&w.chosen)))
		}
		form.Note(w.describe())
	}
	spec := kit.DialogSpec{Title: title, Size: fyne.NewSize(500, 0), Body: form.Object}
	if mostInSight := 5; len(all) > mostInSight {
		spec.Size.Height, spec.Body = 460, form.Scrolling()
	}
	then := func() { f.recoverWork(all, false) }
	answer := func(title string, act func()) kit.Answer {
		return kit.Answer{Title: title, Run: func() error {
			if !slices.ContainsFunc(all, func(w *unsavedWork) bool { return w.chosen }) {
				return errors.New("nothing is ticked")
			}
			then = act
			return nil
		}}
	}
	spec.Answers = []kit.Answer{
		answer("Discard…", func() { f.confirmDiscard(all) }), {Title: "Later"}, answer("Recover", func() { f.recoverWork(all, true) }),
	}
	f.kit.Dialog(spec).AfterClosing(func() { then() })
}

// recoverWork opens what is ticked, if it is wanted now, and lets go of the rest.
func (f *Dialogs) recoverWork(all []*unsavedWork, now bool) {
	for _, w := range all {
		switch {
		case !now || !w.chosen:
			for _, e := range w.entries {
				e.Release()
			}
		case w.entries[0].World != "":
			f.work.Recovery.RecoverWorld(w.entries, f.Remember)
		default:
			f.work.Recovery.Recover(w.entries[0], f.Remember)
		}
	}
}

// confirmDiscard deletes what is ticked if the user is sure, and offers again whatever is left.
func (f *Dialogs) confirmDiscard(all []*unsavedWork) {
	var names []string
	for _, w := range all {
		if w.chosen {
			names = append(names, w.name())
		}
	}
	discard := func() {
		all = slices.DeleteFunc(all, func(w *unsavedWork) bool {
			if !w.chosen {
				w.chosen = true
				return false
			}
			for _, e := range w.entries {
				f.work.Log.Report(e.Discard())
			}
			return true
		})
	}
	f.kit.Ask("Discard the changes?", "The unsaved changes to "+strings.Join(names, ", ")+" cannot be had back.",
		kit.Answer{Title: "Discard", Run: action.NoError(discard)}, kit.Cancel(),
	).AfterClosing(func() { f.offerWork(all) })
}

// BackupItems lists the backups of the level in front, or without one those of
// the recent files, so that a file that no longer opens can be had back.
func (f *Dialogs) BackupItems() (items []kit.Item) {
	var backups []recovery.Backup
	if d := f.work.Doc(); d != nil && d.Source != "" {
		backups = f.work.Recovery.Backups(d.Source)
		if wd := d.World; wd != nil && !wd.Traits().OwnFiles && wd.File.File() != d.Source {
			backups = append(backups, f.work.Recovery.Backups(wd.File.File())...)
		}
	} else {
		for _, r := range f.prefs.Recent {
			backups = append(backups, f.work.Recovery.Backups(r.File)...)
		}
	}
	for _, b := range backups {
		items = append(items, kit.Item{Title: filepath.Base(b.Of), Detail: b.When.Format(whenLayout), Run: func() {
			if to := f.worldFormat(b.Of); to != nil {
				f.restoreWorld(b, to)
				return
			}
			f.work.Recovery.OpenBackup(b, func(_ *workspace.Doc, err error) {
				if err != nil {
					f.kit.Alert("Cannot open the backup", err)
				}
			})
		}})
	}
	if len(items) == 0 {
		return []kit.Item{{Title: "No Backups Yet", Disabled: true}}
	}
	return items
}
