package merge_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

func text(t rapid.TB, level *document.Level) string {
	t.Helper()
	var b bytes.Buffer
	if err := fio.Encode(&b, level, leveltest.Folder); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// saved returns the level as it reads back from a file.
func saved(t rapid.TB, level *document.Level) *document.Level {
	t.Helper()
	level, warnings, err := fio.Decode([]byte(text(t, level)), leveltest.Folder.Resolve("a.fio"))
	if err != nil {
		t.Fatal(err, warnings)
	}
	return level
}

func merged(t rapid.TB, base, ours, theirs *document.Level) (*document.Level, []merge.Conflict) {
	t.Helper()
	level, conflicts, err := merge.Levels(base, ours, theirs)
	if err != nil {
		t.Fatal(err)
	}
	return level, conflicts
}

func wantClean(t rapid.TB, want, base, ours, theirs *document.Level) {
	t.Helper()
	got, conflicts := merged(t, base, ours, theirs)
	if len(conflicts) > 0 {
		t.Fatalf("conflict: %s", conflicts[0].What)
	}
	if text(t, got) != text(t, want) {
		t.Fatalf("the merge differs (-want +got):\n%s", leveltest.Diff(want, got))
	}
}

// branch makes random edits. Edits draw their IDs from the length of the
// history, so padding it keeps two branches from drawing the same.
func branch(t *rapid.T, base *document.Level, padding int) *document.Level {
	h := undo.New(base.Snapshot())
	for range 2 * padding {
		tx := h.Begin("Pad")
		edit.Change(tx, base.Settings().ID, func(s *document.Settings) { s.Locked = !s.Locked })
		_ = tx.Commit()
	}
	for range rapid.IntRange(1, 6).Draw(t, "edits") {
		leveltest.Edit(t, h)
	}
	return saved(t, h.Level())
}

func TestAnUnchangedSideGivesTheOthersBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := saved(t, leveltest.Level(t))
		changed := branch(t, base, 0)
		wantClean(t, changed, base, base, changed)
		wantClean(t, changed, base, changed, base)
		wantClean(t, changed, base, changed, changed)
		wantClean(t, changed, nil, changed, changed)
	})
}

func TestDisjointEditsCommute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := saved(t, leveltest.Level(t))
		// Each edit goes to one of the two sides, and to the level that is wanted.
		var txs [3]*undo.Tx
		for i := range txs {
			txs[i] = undo.New(base.Snapshot()).Begin("Edit")
		}
		deal := func(change func(*undo.Tx)) {
			if side := rapid.IntRange(0, 2).Draw(t, "side"); side < 2 {
				change(txs[side])
				change(txs[2])
			}
		}
		for o := range base.Walk(document.ID{}) {
			id := o.Head().ID
			changes := []func(document.Object){
				func(o document.Object) { o.Head().Name += "!" },
				func(o document.Object) { o.Head().Hidden = !o.Head().Hidden },
			}
			for i := range o.Head().Fields {
				changes = append(changes, func(o document.Object) {
					n := o.Head()
					n.Fields = append(document.Fields{}, n.Fields...)
					n.Fields[i].Value = document.Value{Text: fmt.Sprint("new ", i)}
				})
			}
			for _, change := range changes {
				deal(func(tx *undo.Tx) { edit.Change(tx, id, change) })
			}
			for p := range base.Cells(id) {
				deal(func(tx *undo.Tx) { tx.SetCell(id, p, 0) })
			}
			if layer := base.Layer(id); layer != nil && layer.Kind == document.TileLayer {
				for x := range 4 {
					if p := image.Pt(100+x, 0); base.Cell(id, p).Empty() {
						deal(func(tx *undo.Tx) { tx.SetCell(id, p, document.TileCell(1, 2)) })
					}
				}
			}
		}
		for _, tx := range txs {
			if err := tx.Commit(); err != nil {
				t.Fatal(err)
			}
		}
		a := saved(t, txs[0].Level())
		b := saved(t, txs[1].Level())
		want := txs[2].Level()
		wantClean(t, want, base, a, b)
		wantClean(t, want, base, b, a)
	})
}

// settle resolves every recorded conflict, each in a step of its own.
func settle(t rapid.TB, level *document.Level, takeTheirs bool) *document.Level {
	t.Helper()
	h := undo.New(level.Snapshot())
	for _, o := range level.Everything().Objects {
		for _, c := range merge.Recorded(o.ID, o.New.Head().Extra) {
			tx := h.Begin("Settle")
			if takeTheirs {
				c.TakeTheirs(tx, leveltest.Folder)
			} else {
				c.KeepOurs(tx)
			}
			if err := tx.Commit(); err != nil {
				t.Fatalf("%s: %v", c.What, err)
			}
		}
	}
	return h.Level()
}

func TestAnyTwoBranchesGiveALevelThatCanBeSettled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := saved(t, leveltest.Level(t))
		a, b := branch(t, base, 0), branch(t, base, 8)
		before := text(t, base) + text(t, a) + text(t, b)
		ab, conflicts := merged(t, base, a, b)
		ba, mirrored := merged(t, base, b, a)
		if before != text(t, base)+text(t, a)+text(t, b) {
			t.Fatal("the merge changed its input")
		}
		if (len(conflicts) == 0) != (len(mirrored) == 0) {
			t.Fatalf("%d conflicts one way and %d the other", len(conflicts), len(mirrored))
		}
		for _, takeTheirs := range []bool{false, true} {
			for _, level := range []*document.Level{ab, ba} {
				if left := recorded(saved(t, settle(t, saved(t, level), takeTheirs))); len(left) > 0 {
					t.Fatalf("still there: %s", left)
				}
			}
		}
	})
}

func recorded(level *document.Level) (list []string) {
	for _, o := range level.Everything().Objects {
		for _, c := range merge.Recorded(o.ID, o.New.Head().Extra) {
			list = append(list, document.Describe(o.New)+": "+c.What)
		}
	}
	return list
}
