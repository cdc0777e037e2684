package workspace

import (
	"errors"
	"os"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/worldcopy"
	"fio-editor/internal/project/recovery"
	"fio-editor/ui/internal/jobs"
)

// WorldFiles is a world in the format of another editor, ready to be written.
type WorldFiles struct {
	File    string
	Outputs []format.Output
	// Losses says what the files leave out.
	Losses []string
}

// PrepareWorld works out on a worker the files that hold a level's world as it is now, or else
// the level as a world of one room. The format must export worlds. Then it calls done.
func (w *Workspace) PrepareWorld(d *Doc, f *format.Format, file string, done func(WorldFiles, error)) {
	d.Cancel()
	wd := d.World
	if wd == nil {
		job := worldcopy.OneRoom(d.Level().Snapshot(), d.Beside(".fio"), file)
		w.prepareWorld(f, file, func() (format.WorldJob, error) { return job, nil }, done)
		return
	}
	layout, read := wd.Snapshot()
	store, changes := wd.opened.Store, wd.changes()
	w.prepareWorld(f, file, func() (format.WorldJob, error) {
		job, err := worldcopy.AllRooms(layout, read, file)
		job.Store, job.Changes = store, changes
		return job, err
	}, done)
}

// PrepareBackup is [Workspace.PrepareWorld] for the backup of a file in the format f.
func (w *Workspace) PrepareBackup(b recovery.Backup, f *format.Format, file string, done func(WorldFiles, error)) {
	w.prepareWorld(f, file, func() (format.WorldJob, error) {
		// Its paths lead from the original's folder, so it is read there.
		beside, err := copyBeside(b)
		if err != nil {
			return format.WorldJob{}, err
		}
		defer func() { _ = os.Remove(beside) }() // one that stays is hidden, and does no harm
		layout, store, _, err := f.OpenWorld(beside, w.Formats)
		if err != nil {
			return format.WorldJob{}, err
		}
		job, err := worldcopy.AllRooms(layout, func(room world.Room) (*document.Level, error) {
			level, _, err := store.Read(room, nil)
			return level, err
		}, file)
		job.Store = store
		return job, err
	}, done)
}

// copyBeside copies a backup to a hidden file beside its original.
func copyBeside(b recovery.Backup) (string, error) {
	data, err := textfile.Read(b.Copy, format.MaxFileSize)
	if err != nil {
		return "", err
	}
	copied, err := os.CreateTemp(filepath.Dir(b.Of), ".backup-*-"+filepath.Base(b.Of))
	if err != nil {
		return "", err
	}
	_, err = copied.Write(data)
	if err := errors.Join(err, copied.Close()); err != nil {
		return "", errors.Join(err, os.Remove(copied.Name()))
	}
	return copied.Name(), nil
}

func (w *Workspace) prepareWorld(f *format.Format, file string, read func() (format.WorldJob, error), done func(WorldFiles, error)) {
	w.Jobs.RunCancellable("Preparing "+filepath.Base(file), func(*jobs.Job) func() {
		files := WorldFiles{File: file}
		err := panics.Catch(func() error {
			job, err := read()
			if err == nil {
				files.Outputs, files.Losses, err = f.ExportWorld(job)
			}
			return err
		})
		return func() { done(files, err) }
	}, func() {})
}

// WriteWorld writes the files on a worker, each after a backup, and then calls done.
func (w *Workspace) WriteWorld(files WorldFiles, done func(error)) {
	queued := w.Jobs.Writes.AddExport(document.PathOf(files.File))
	w.Jobs.Run("Writing "+filepath.Base(files.File), func() func() {
		err := queued.Run(func() error {
			for _, o := range files.Outputs {
				w.Recovery.backUp(o.File.File())
				if err := o.Write(); err != nil {
					return err
				}
			}
			return nil
		})
		return func() {
			w.Jobs.Writes.End(queued, err)
			done(err)
		}
	})
}
