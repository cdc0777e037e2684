package recovery

import (
	"os"
	"path/filepath"

	"fio-editor/internal/base/panics"
)

const draftName = "draft"

// draft is a new base that is written beside the journal, on a goroutine of its
// own, so that edits go on reaching the journal meanwhile.
type draft struct {
	file string
	done chan drafted
	// since is what has changed after the level was taken.
	since places
}

type drafted struct {
	size int
	err  error
}

// finished never delivers for a nil draft.
func (d *draft) finished() <-chan drafted {
	if d == nil {
		return nil
	}
	return d.done
}

func (w *writer) startDraft() {
	d, all := &draft{file: filepath.Join(w.slot.folder, draftName), done: make(chan drafted, 1)}, w.whole()
	w.draft = d
	go func() {
		var size int
		err := panics.Catch(func() (err error) {
			size, err = all.writeBase(d.file)
			return err
		})
		d.done <- drafted{size, err}
	}()
}

// adopt brings the finished draft up to date and puts it in the journal's place.
// If that fails, the journal is still whole, and grows on.
func (w *writer) adopt(base drafted) {
	d := w.draft
	growth := 0
	err := base.err
	w.draft = nil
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

func (w *writer) abandonDraft() {
	if d := w.draft; d != nil {
		<-d.done
		_ = os.Remove(d.file) // it may never have been made
		w.draft = nil
	}
}
