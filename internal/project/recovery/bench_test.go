package recovery_test

import (
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/project/recovery"
	"fio-editor/undo"
)

// BenchmarkStore times an edit's way to the disk, less the delay, on four million cells of noise.
func BenchmarkStore(b *testing.B) {
	h, stored := field(b, 2048*2048/(document.ChunkSide*document.ChunkSide)), make(chan undo.State, 16)
	store := recovery.New(b.TempDir(), recovery.Options{Delay: time.Nanosecond, Stored: func(s undo.State) { stored <- s }})
	defer store.Close()
	store.Track(h, recovery.Info{})
	edit := func(b *testing.B) {
		paint(b, h, uint32(1000+h.Len()))
		for <-stored != h.State() {
			continue
		}
	}
	edit(b)
	b.Run("the whole level", func(b *testing.B) {
		for b.Loop() {
			other := store.Track(h, recovery.Info{})
			<-stored
			other.Close()
		}
	})
	b.Run("first edit after a save", func(b *testing.B) {
		for b.Loop() {
			h.MarkSaved(h.State())
			edit(b)
		}
	})
	b.Run("later edit", func(b *testing.B) {
		for b.Loop() {
			edit(b)
		}
	})
}
