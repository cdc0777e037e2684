package cli

import (
	"crypto/sha256"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/project/watch"
)

// runWatching exports after every change until it is interrupted. A failed export is
// reported and leaves the last good bundle.
func (e *exporter) runWatching() error {
	if _, err := textfile.Stat(e.file); err != nil {
		return err
	}
	ended, stop := signal.NotifyContext(e.cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	changed := make(chan struct{}, 1)
	watcher := watch.New(watch.Options{Changed: func([]string) {
		select {
		case changed <- struct{}{}:
		default:
		}
	}})
	defer watcher.Close()
	var reading sync.Mutex
	options := pack.Options{Progress: ended.Err, OnRead: func(p document.Path) {
		watcher.Add(p.File())
		reading.Lock()
		defer reading.Unlock()
		e.used.AddRead(p)
	}}
	e.cmd.PrintErrf("Watching %s and all that it uses; Ctrl+C ends it\n", e.file)
	// The bundle may lie in a watched folder of materials, so one that is as it was is not written again.
	var written [sha256.Size]byte
	for {
		game, err := e.build(options)
		var digest [sha256.Size]byte
		if err == nil {
			digest, err = game.Digest()
		}
		if _, gone := os.Stat(e.files().Bundle); err == nil && (digest != written || gone != nil) {
			err = e.write(game)
		}
		written = digest
		if err != nil && ended.Err() == nil {
			written = [sha256.Size]byte{} // so that mending it is answered
			e.cmd.PrintErrln(err)
		}
		select {
		case <-ended.Done():
			return nil
		case <-changed:
		}
	}
}
