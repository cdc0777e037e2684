package files

import (
	"cmp"
	"path/filepath"
	"slices"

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
		f.offerEntries(entries)
	})
}

// offerEntries asks about one entry after another. Esc is Later, and Enter is Recover.
func (f *Dialogs) offerEntries(entries []*recovery.Entry) {
	if len(entries) == 0 {
		return
	}
	e := entries[0]
	together, rest := withItsWorld(entries)
	next := func() { f.offerEntries(rest) }
	act := func() {
		for _, e := range together {
			e.Release()
		}
		next()
	}
	message := "The editor ended with unsaved changes to " +
		cmp.Or(e.World.File(), e.Source, e.Name) + ". The last is from " + e.When.Local().Format(whenLayout) + "."
	if slices.ContainsFunc(together, workspace.ChangedSince) {
		message += "\nThe file has changed since, and the recovered level lacks those changes. The file stays as it is until you save."
	}
	f.kit.Ask("Recover "+entryName(e)+"?", message,
		kit.Answer{Title: "Discard…", Run: action.NoError(func() { act = func() { f.confirmDiscard(entries) } })},
		kit.Answer{Title: "Later"},
		kit.Answer{Title: "Recover", Run: action.NoError(func() {
			act = func() {
				if e.World != "" {
					f.work.Recovery.RecoverWorld(together, f.Remember)
				} else {
					f.work.Recovery.Recover(e, f.Remember)
				}
				next()
			}
		})},
	).AfterClosing(func() { act() })
}

// withItsWorld parts the first entry, and the others of its world if it has one, from the rest.
func withItsWorld(entries []*recovery.Entry) (together, rest []*recovery.Entry) {
	for i, e := range entries {
		if i == 0 || e.World != "" && e.World == entries[0].World {
			together = append(together, e)
		} else {
			rest = append(rest, e)
		}
	}
	return together, rest
}

func entryName(e *recovery.Entry) string {
	if e.World != "" {
		return e.World.Base()
	}
	return e.Name
}

// confirmDiscard deletes the first entry if the user is sure, and otherwise offers it again.
func (f *Dialogs) confirmDiscard(entries []*recovery.Entry) {
	together, rest := withItsWorld(entries)
	f.kit.Ask("Discard the changes to "+entryName(entries[0])+"?", "They cannot be had back.",
		kit.Answer{Title: "Discard", Run: action.NoError(func() {
			for _, e := range together {
				f.work.Log.Report(e.Discard())
			}
			entries = rest
		})}, kit.Cancel(),
	).AfterClosing(func() { f.offerEntries(entries) })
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
