package ui

import (
	"cmp"
	"path/filepath"

	"fio-editor/internal/project/recovery"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

const whenLayout = "2 Jan 2006 15:04:05"

// keepSafe puts the user's own store to work.
func (s *shell) keepSafe() (stop func()) {
	folder, err := recovery.DefaultFolder()
	if err != nil {
		s.work.Log.Warnf("Unsaved edits would not survive a crash, and no backups are kept: %v", err)
		return func() {}
	}
	return s.work.Recovery.Start(folder)
}

// offerRecovery offers back what editors that died had not saved. If the user
// asked for it, finding nothing, or what cannot be read, is said too.
func (s *shell) offerRecovery(asked bool) {
	if !s.work.Recovery.Enabled() {
		return
	}
	s.work.Recovery.FindCrashed(func(entries []*recovery.Entry, unreadable error) {
		if asked && unreadable != nil {
			s.kit.Alert("Some unsaved work cannot be recovered", unreadable)
		} else if asked && len(entries) == 0 {
			s.work.Log.Infof("There is no unsaved work to recover")
		}
		s.offerEntries(entries)
	})
}

// offerEntries asks about one entry after another. Esc is Later, and Enter is Recover.
func (s *shell) offerEntries(entries []*recovery.Entry) {
	if len(entries) == 0 {
		return
	}
	e := entries[0]
	next := func() { s.offerEntries(entries[1:]) }
	act := func() {
		e.Release()
		next()
	}
	message := "The editor ended with unsaved changes to " +
		cmp.Or(e.Source, e.Name) + ". The last is from " + e.When.Local().Format(whenLayout) + "."
	if workspace.ChangedSince(e) {
		message += "\nThe file has changed since, and the recovered level lacks those changes. The file stays as it is until you save."
	}
	s.kit.Ask("Recover "+e.Name+"?", message,
		kit.Answer{Title: "Discard…", Run: always(func() { act = func() { s.confirmDiscard(entries) } })},
		kit.Answer{Title: "Later"},
		kit.Answer{Title: "Recover", Run: always(func() {
			act = func() {
				s.work.Recovery.Recover(e, s.remember)
				next()
			}
		})},
	).AfterClosing(func() { act() })
}

// confirmDiscard deletes the first entry if the user is sure, and otherwise offers it again.
func (s *shell) confirmDiscard(entries []*recovery.Entry) {
	e := entries[0]
	s.kit.Ask("Discard the changes to "+e.Name+"?", "They cannot be had back.",
		kit.Answer{Title: "Discard", Run: always(func() {
			s.work.Log.Report(e.Discard())
			entries = entries[1:]
		})}, kit.Cancel(),
	).AfterClosing(func() { s.offerEntries(entries) })
}

// backupItems lists the backups of the level in front, or without one those of
// the recent files, so that a file that no longer opens can be had back.
func (s *shell) backupItems() (items []kit.Item) {
	var backups []recovery.Backup
	if d := s.work.Doc(); d != nil && d.Source != "" {
		backups = s.work.Recovery.Backups(d.Source)
	} else {
		for _, r := range s.prefs.Recent {
			backups = append(backups, s.work.Recovery.Backups(r.File)...)
		}
	}
	for _, b := range backups {
		items = append(items, kit.Item{Title: filepath.Base(b.Of), Detail: b.When.Format(whenLayout), Run: func() {
			s.work.Recovery.OpenBackup(b, func(_ *workspace.Doc, err error) {
				if err != nil {
					s.kit.Alert("Cannot open the backup", err)
				}
			})
		}})
	}
	if len(items) == 0 {
		return []kit.Item{{Title: "No Backups Yet", Disabled: true}}
	}
	return items
}
