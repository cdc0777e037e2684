package recovery

import (
	"os"
	"testing"

	"github.com/klauspost/compress/snappy"
)

// FuzzJournal reads its input as a journal, and as a record whose checksums are right.
func FuzzJournal(f *testing.F) {
	journal, err := os.ReadFile("testdata/v1.journal")
	if err != nil {
		f.Fatal(err)
	}
	base, _, _ := cutRecord(journal[len(magic)+2:]) // a failure shows in the next line
	plain, err := snappy.Decode(nil, base)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(journal)
	f.Add(plain)
	f.Fuzz(func(t *testing.T, data []byte) {
		if content, err := decode(data); err == nil && content.Level.Settings() == nil {
			t.Fatal("a journal without a level was taken")
		}
		var sum replay
		if r, err := readRecord(snappy.Encode(nil, data)); err == nil &&
			sum.apply(r) == nil && sum.check() == nil && sum.Level.Settings() == nil {
			t.Fatal("a record without a level was taken")
		}
	})
}
