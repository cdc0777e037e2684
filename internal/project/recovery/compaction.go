package recovery

import (
	"os"
	"path/filepath"

	"fio-editor/internal/base/panics"
)

const compactionName = "draft"

// compaction is a new base that is written beside the journal, on a goroutine of its
// own, so that edits go on reaching the journal meanwhile.
type compaction struct {
	file string
	done chan compactionResult
	// since is what has changed after the level was taken.
	since dirtySet
}

type compactionResult struct {
	size int
	err  error
}

// finished never delivers for a nil compaction.
func (d *compaction) finished() <-chan compactionResult {
	if d == nil {
		return nil
	}
	return d.done
}

func (w *writer) startCompaction() {
	d, all := &compaction{file: filepath.Join(w.slot.folder, compactionName), done: make(chan compactionResult, 1)}, w.whole()
	w.compaction = d
	go func() {
		var size int
		err := panics.Catch(func() (err error) {
			size, err = all.writeBase(d.file)
			return err
		})
		d.done <- compactionResult{size, err}
	}()
}

// finishCompaction brings the finished base up to date and puts it in the journal's place.
// If that fails, the journal is still whole, and grows on.
func (w *writer) finishCompaction(base compactionResult) {
	d := w.compaction
	growth := 0
	err := base.err
	w.compaction = nil
	if err == nil {
		growth, err = update{d.since.drain(w.level), w.info, w.saved}.appendTo(d.file)
	}
	if err == nil {
		err = os.Rename(d.file, w.slot.journal())
	}
	w.growth = 0
	if err != nil {
		_ = os.Remove(d.file) // it may never have been made
		return
	}
	w.base, w.growth = base.size, growth
	if folder, err := os.Open(w.slot.folder); err == nil {
		_ = folder.Sync() // not every system can
		_ = folder.Close()
	}
}

func (w *writer) abandonCompaction() {
	if d := w.compaction; d != nil {
		<-d.done
		_ = os.Remove(d.file) // it may never have been made
		w.compaction = nil
	}
}
