package recovery_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/project/recovery"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

var update = flag.Bool("update", false, "write the fixture of the journal, if there is none")

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

var ground = document.ID{}.Derive("ground")

// field returns a level with so many chunks of noise.
func field(t rapid.TB, chunks int) *undo.History {
	settings := document.NewSettings(document.ID{}.Derive("field"))
	b, err := document.NewBuilder(settings)
	must(t, err)
	must(t, b.Add(document.NewLayer(ground, document.ValueLayer, "ground", settings)))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range chunks * document.ChunkSide * document.ChunkSide {
		b.SetCell(ground, image.Pt(i%document.ChunkSide, i/document.ChunkSide), document.ValueCell(random.Uint32N(1000)))
	}
	return undo.New(b.Level())
}

func paint(t rapid.TB, h *undo.History, value uint32) {
	must(t, h.Do("Paint", func(tx *undo.Tx) error {
		tx.SetCell(ground, image.Point{}, document.ValueCell(value))
		return nil
	}))
}

// testEditor is a journal on a clock that the test turns.
type testEditor struct {
	t        *testing.T
	folder   string
	store    *recovery.Store
	history  *undo.History
	journal  *recovery.Journal
	failures []error
}

func newTestEditor(t *testing.T, chunks int, test func(*testEditor)) {
	synctest.Test(t, func(t *testing.T) {
		b := &testEditor{t: t, folder: t.TempDir(), history: field(t, chunks)}
		b.store = recovery.New(b.folder, recovery.Options{Failed: func(err error) { b.failures = append(b.failures, err) }})
		defer b.store.Close()
		b.journal = b.store.Track(b.history, recovery.Info{Name: "Field"})
		test(b)
	})
}

func (b *testEditor) wait() {
	time.Sleep(time.Second) // the other second is the disk's
	synctest.Wait()
}

// paint paints, and returns the journal once it is written.
func (b *testEditor) paint(value uint32) []byte {
	paint(b.t, b.history, value)
	b.wait()
	return b.content()
}

func (b *testEditor) files() []string {
	files, err := filepath.Glob(filepath.Join(b.folder, "recovery", "*", "*"))
	must(b.t, err)
	return files
}

func (b *testEditor) content() []byte {
	if len(b.files()) != 2 {
		b.t.Fatalf("the store has %v", b.files())
	}
	return []byte(leveltest.ReadFile(b.t, b.files()[0]))
}

// found returns what an editor makes of a journal, which it must leave as it is.
func found(t testing.TB, journal []byte) (*recovery.Entry, error) {
	folder := t.TempDir()
	file := leveltest.WriteFile(t, folder, "recovery/1/journal", string(journal))
	entries, faults := recovery.New(folder, recovery.Options{}).Crashed()
	if len(entries)+len(faults) != 1 || leveltest.ReadFile(t, file) != string(journal) {
		t.Fatalf("found %v and %v, or the journal has changed", entries, faults)
	}
	if len(faults) > 0 {
		leveltest.WantError(t, faults[0], file)
		return nil, faults[0]
	}
	entries[0].Release()
	return entries[0], nil
}

func painted(t *testing.T, journal []byte) uint32 {
	e, err := found(t, journal)
	must(t, err)
	return e.Level.Cell(ground, image.Point{}).Value()
}

func TestAnyRunOfEditsComesBackAsItWasCommitted(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		folder, err := os.MkdirTemp(root, "")
		must(t, err)
		stored := make(chan undo.State, 1000)
		store := recovery.New(folder, recovery.Options{Delay: time.Nanosecond, Stored: func(s undo.State) { stored <- s }})
		h := undo.New(leveltest.Level(t))
		h.MarkSaved(1 << 60)
		store.Track(h, recovery.Info{})
		<-stored // so that the edits follow a base
		for range rapid.IntRange(0, 8).Draw(t, "edits") {
			leveltest.Edit(t, h)
			if rapid.Bool().Draw(t, "jump") {
				h.Jump(rapid.IntRange(0, h.Len()).Draw(t, "to"))
			}
		}
		store.Close()
		entries, faults := store.Crashed()
		if len(entries) != 1 {
			t.Fatalf("found %v and %v", entries, faults)
		}
		entries[0].Release()
		if leveltest.Diff(h.Level(), entries[0].Level) != "" {
			t.Fatal(leveltest.Diff(h.Level(), entries[0].Level))
		}
	})
}

func TestEditingWithoutAPauseDoesNotPutWritingOff(t *testing.T) {
	newTestEditor(t, 1, func(b *testEditor) {
		for value := range uint32(40) {
			paint(b.t, b.history, value)
			time.Sleep(100 * time.Millisecond)
			synctest.Wait()
			if value >= 10 && painted(b.t, b.content()) < value-10 {
				b.t.Fatalf("edit %d is not stored after a second", value-10)
			}
		}
	})
}

func TestAGestureIsKeptOnlyOnceCommittedAndWithWhatWasAbsorbed(t *testing.T) {
	newTestEditor(t, 1, func(b *testEditor) {
		b.paint(1)
		layer := document.NewLayer(document.NewID(), document.ObjectLayer, "things", b.history.Level().Settings())
		must(b.t, b.history.Absorb(func(tx *undo.Tx) { tx.Add(layer) }))
		tx := b.history.Begin("Drag")
		tx.SetCell(ground, image.Point{}, document.ValueCell(2))
		tx.Add(&document.Entity{Node: document.Node{ID: document.NewID(), Parent: layer.ID}})
		tx.Update()
		b.journal.Describe(recovery.Info{Name: "Renamed"})
		b.wait()
		leveltest.Same(b.t, "during the drag", painted(b.t, b.content()), 1)
		must(b.t, tx.Commit())
		b.wait()
		e, err := found(b.t, b.content())
		must(b.t, err)
		leveltest.Same(b.t, "name and difference", e.Name+leveltest.Diff(b.history.Level(), e.Level), "Renamed")
	})
}

func TestAnEditAppendsLittleAndALongJournalIsCompacted(t *testing.T) {
	newTestEditor(t, 300, func(b *testEditor) {
		base := b.paint(1)
		if next := b.paint(2); !bytes.HasPrefix(next, base) || len(next)-len(base) > 16<<10 || painted(b.t, next) != 2 {
			b.t.Errorf("one cell took a journal of %d bytes to %d", len(base), len(next))
		}
	})
	newTestEditor(t, 1, func(b *testEditor) {
		for value := range uint32(60) {
			if size := len(b.paint(value)); size > 96<<10 {
				b.t.Fatalf("the journal has %d bytes after %d edits", size, value)
			}
		}
		leveltest.Same(b.t, "the cell", painted(b.t, b.content()), 59)
	})
}

func TestOnlyUnsavedWorkIsInTheStore(t *testing.T) {
	for name, end := range map[string]func(*testEditor){
		"saved":  func(b *testEditor) { b.history.MarkSaved(b.history.State()) },
		"undone": func(b *testEditor) { b.history.Undo() },
		"closed": func(b *testEditor) { b.journal.Close() },
	} {
		newTestEditor(t, 1, func(b *testEditor) {
			b.wait()
			leveltest.Same(b.t, "files before any edit", len(b.files()), 0)
			before := b.paint(1)
			b.journal.Describe(recovery.Info{Name: "Field"})
			time.Sleep(time.Hour)
			leveltest.Same(b.t, "the journal after an idle hour", b.content(), before)
			end(b)
			b.wait()
			leveltest.Same(b.t, "files once "+name, len(b.files()), 0)
		})
	}
}

func TestALargeLevelIsStoredAheadSoThatAFirstEditOnlyAppends(t *testing.T) {
	newTestEditor(t, 1100, func(b *testEditor) {
		offered := func(journal []byte) (entries, filesLeft int) {
			other := &testEditor{t: b.t, folder: b.t.TempDir()}
			leveltest.WriteFile(b.t, other.folder, "recovery/1/journal", string(journal))
			found, faults := recovery.New(other.folder, recovery.Options{}).Crashed()
			for _, e := range found {
				e.Release()
			}
			return len(found) + len(faults), len(other.files())
		}
		for value := range uint32(2) { // after opening, and after saving
			b.wait()
			ahead := b.content()
			if entries, files := offered(ahead); entries+files != 0 {
				b.t.Errorf("a crash with nothing unsaved leaves %d entries and %d files", entries, files)
			}
			if next := b.paint(value); !bytes.HasPrefix(next, ahead) || len(next)-len(ahead) > 16<<10 || painted(b.t, next) != value {
				b.t.Errorf("one cell took a journal of %d bytes to %d", len(ahead), len(next))
			}
			b.history.MarkSaved(b.history.State())
		}
		folder := b.t.TempDir()
		store := recovery.New(folder, recovery.Options{})
		store.Track(b.history, recovery.Info{})
		b.wait()
		store.Close()
		leveltest.Same(b.t, "files after quitting", len((&testEditor{t: b.t, folder: folder}).files()), 0)
	})
}

func TestWhatAnEditorHoldsIsNotOfferedToAnother(t *testing.T) {
	folder, stored := t.TempDir(), make(chan undo.State, 8)
	first := recovery.New(folder, recovery.Options{Delay: time.Nanosecond, Stored: func(s undo.State) { stored <- s }})
	offered := func(when string, want int) []*recovery.Entry {
		entries, faults := recovery.New(folder, recovery.Options{}).Crashed()
		leveltest.Same(t, "entries and faults "+when, []int{len(entries), len(faults)}, []int{want, 0})
		return entries
	}
	h := field(t, 1)
	first.Track(h, recovery.Info{})
	paint(t, h, 1)
	<-stored
	offered("while its editor runs", 0)
	first.Close()
	entries := offered("after it has ended", 1)
	offered("while it is on offer", 0)
	entries[0].Release()
	must(t, offered("after Later", 1)[0].Discard())
	offered("after Discard", 0)
}

func TestAStoreThatFailsIsReportedOnceAndTriedAgain(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open lock file cannot be deleted there")
	}
	newTestEditor(t, 1, func(b *testEditor) {
		obstacle := leveltest.WriteFile(b.t, b.folder, "recovery", "")
		for value := range uint32(3) {
			paint(b.t, b.history, value)
			b.wait()
		}
		for value := range uint32(2) { // the second time, the cache is cleared under a running editor
			must(b.t, os.RemoveAll(obstacle))
			leveltest.Same(b.t, "the cell", painted(b.t, b.paint(7+value)), 7+value)
		}
		leveltest.Same(b.t, "failures", len(b.failures), 1)
		leveltest.WantError(b.t, b.failures[0], obstacle)
	})
}

func TestATornEndIsIgnoredAndDamageIsNamed(t *testing.T) {
	newTestEditor(t, 1, func(b *testEditor) {
		one, two := len(b.paint(1)), len(b.paint(2))
		whole := b.paint(3)
		for _, size := range []int{two, two + 1, two + 12, two + 13, len(whole) - 1} {
			leveltest.Same(b.t, fmt.Sprint("cut at ", size), painted(b.t, whole[:size]), 2)
			zeroed := slices.Concat(whole[:min(size, len(whole)-50)], make([]byte, len(whole)))
			leveltest.Same(b.t, fmt.Sprint("zeros from ", size), painted(b.t, zeroed), 2)
		}
		flipped := func(at int) []byte { return slices.Concat(whole[:at], []byte{^whole[at]}, whole[at+1:]) }
		for _, c := range []struct {
			journal []byte
			want    string
		}{
			{nil, "does not begin as a journal"},
			{whole[:one-1], "no whole level"},
			{flipped(one + 3), "Field is damaged: a checksum"},
			{flipped(one + 40), "Field is damaged: a checksum"},
			{bytes.Replace(whole, []byte("recovery 1"), []byte("recovery 2"), 1), "newer editor"},
		} {
			_, err := found(b.t, c.journal)
			leveltest.WantError(b.t, err, c.want)
		}
	})
}

const fixture = "testdata/v1.journal"

func TestAJournalOfVersion1MeansWhatItDid(t *testing.T) {
	level, _, err := fio.Decode([]byte(leveltest.ReadFile(t, "../../../testdata/v1/keep.fio")), "builtin:game/levels/keep.fio")
	must(t, err)
	info := recovery.Info{Name: "keep.fio", Source: "/game/levels/keep.fio", Seen: recovery.FileStamp{Size: 12, Modified: 34},
		Tilesets: []*document.Sheet{{File: "/game/cave.fiotiles", Tileset: &document.Tileset{Margin: 2}}},
		Classes: &recovery.Classes{
			Project: "/game/project.fioproj", Classes: []*document.Class{{Solid: true}}, FGDs: []document.Path{"/game/a.fgd"},
		}}
	newTestEditor(t, 0, func(b *testEditor) {
		b.history = undo.New(level)
		b.store.Track(b.history, info)
		b.wait()
		must(b.t, b.history.Do("Edit", func(tx *undo.Tx) error {
			tx.Add(document.NewLayer(ground, document.ValueLayer, "ground", level.Settings()))
			tx.Delete(level.Palettes()[0].ID)
			return nil
		}))
		written := b.paint(5)
		if _, err := os.Stat(fixture); err != nil && *update {
			must(b.t, os.WriteFile(fixture, written, 0o666))
		}
	})
	e, err := found(t, []byte(leveltest.ReadFile(t, fixture)))
	must(t, err)
	leveltest.Same(t, "what is beside the level", e.Info, info)
	leveltest.Same(t, "the difference", leveltest.Diff(level, e.Level), "")
}

func TestTheLastFiveVersionsOfAFileAreKept(t *testing.T) {
	store, folder := recovery.New(t.TempDir(), recovery.Options{}), t.TempDir()
	file := filepath.Join(folder, "a.fio")
	must(t, store.BackUp(file))
	for n := range 24 {
		must(t, store.BackUp(leveltest.WriteFile(t, folder, "a.fio", fmt.Sprint(n/2))))
	}
	must(t, store.BackUp(leveltest.WriteFile(t, folder, "other/a.fio", "other")))
	var kept []string
	for _, b := range store.Backups(file) {
		kept = append(kept, leveltest.ReadFile(t, b.Copy))
	}
	leveltest.Same(t, "backups", kept, []string{"11", "10", "9", "8", "7"})
}
