package workspace

import (
	"path/filepath"
	"strings"

	"fio-editor/internal/project/recovery"
	"fio-editor/io/levelfile"
)

// backUp runs on a worker, before a file is replaced. Its failure does not stop the save.
func (w *Workspace) backUp(file string) {
	if !w.KeepsSafe() {
		return
	}
	if err := w.safe.store.BackUp(file); err != nil {
		w.post(func() { w.Say(Warning, "No backup of %s could be kept: %v", filepath.Base(file), err) })
	}
}

// Backups lists what a file held before its last saves, the newest first.
func (w *Workspace) Backups(file string) []recovery.Backup { return w.safe.store.Backups(file) }

// OpenBackup reads a backup on a worker and opens it as a level that has no
// file, so that the original stays as it is. Then it calls done.
func (w *Workspace) OpenBackup(b recovery.Backup, done func(*Doc, error)) {
	w.Work("Opening a backup of "+filepath.Base(b.Of), func() func() {
		opened, err := levelfile.OpenCopy(b.Copy, b.Of)
		return func() {
			if err != nil {
				done(nil, err)
			} else {
				done(w.adoptLoose("Backup of", filepath.Base(b.Of), b.Of, opened), nil)
			}
		}
	})
}

// adoptLoose opens a level that has no file, in the project of the one that it
// came from, if any. Its title is the prefix and the name that it had.
func (w *Workspace) adoptLoose(prefix, name, from string, opened *levelfile.Opened) *Doc {
	if from != "" {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	d := &Doc{untitled: prefix + " " + strings.TrimPrefix(name, prefix+" "), Warnings: opened.Warnings}
	w.adopt(d, opened.Level)
	w.enter(d, from, opened.Project)
	return d
}
