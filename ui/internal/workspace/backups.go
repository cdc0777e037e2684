package workspace

import (
	"path/filepath"

	"fio-editor/internal/project/recovery"
	"fio-editor/io/levelfile"
)

// backUp runs on a worker, before a file is replaced. Its failure does not stop the save.
func (r *Recovery) backUp(file string) {
	if !r.Enabled() {
		return
	}
	if err := r.store.BackUp(file); err != nil {
		r.work.Jobs.Post(func() { r.work.Log.Warnf("No backup of %s could be kept: %v", filepath.Base(file), err) })
	}
}

// Backups lists what a file held before its last saves, the newest first.
func (r *Recovery) Backups(file string) []recovery.Backup { return r.store.Backups(file) }

// OpenBackup reads a backup on a worker and opens it as a level that has no
// file, so that the original stays as it is. Then it calls done.
func (r *Recovery) OpenBackup(b recovery.Backup, done func(*Doc, error)) {
	r.work.Jobs.Run("Opening a backup of "+filepath.Base(b.Of), func() func() {
		opened, err := levelfile.OpenCopy(b.Copy, b.Of)
		return func() {
			if err != nil {
				done(nil, err)
			} else {
				done(r.work.addUntitled("Backup of", filepath.Base(b.Of), b.Of, opened), nil)
			}
		}
	})
}
