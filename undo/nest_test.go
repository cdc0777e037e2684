package undo_test

import (
	"errors"
	"image"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestAnInnerEditJoinsTheOuterStepAndFailsAlone(t *testing.T) {
	p, refused := newPainter(t), errors.New("refused")
	err := p.Do("Outer", func(outer *undo.Tx) error {
		outer.SetCell(p.layer, image.Pt(0, 0), grass)
		p.paint(t, 1, "")
		if err := p.Do("Inner", func(inner *undo.Tx) error {
			inner.SetCell(p.layer, image.Pt(0, 0), 0)
			inner.SetCell(p.layer, image.Pt(2, 0), grass)
			return refused
		}); !errors.Is(err, refused) {
			t.Errorf("the inner edit gave %v", err)
		}
		drag := p.Begin("Drag")
		drag.SetCell(p.layer, image.Pt(3, 0), grass)
		drag.Reset()
		drag.SetCell(p.layer, image.Pt(4, 0), grass)
		return drag.Commit()
	})
	if err != nil || p.Len() != 1 || p.Name(0) != "Outer" || p.Busy() {
		t.Fatalf("%d steps: %v", p.Len(), err)
	}
	for x, want := range []bool{true, true, false, false, true} {
		if p.painted(x) != want {
			t.Errorf("cell %d is painted: %t", x, !want)
		}
	}
	p.Undo()
	if used := p.Level().UsedBounds(p.layer); !used.Empty() {
		t.Errorf("undo left %v", used)
	}
}

func TestAnEditThatIsInterruptedSaysSo(t *testing.T) {
	p := newPainter(t)
	err := p.Do("Outer", func(tx *undo.Tx) error {
		tx.SetCell(p.layer, image.Pt(0, 0), grass)
		p.Undo()
		return nil
	})
	if err == nil || p.painted(0) {
		t.Errorf("got %v, and painted is %t", err, p.painted(0))
	}
}

func TestAnyNestOfEditsIsOneStepThatObserversFollow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		follower := h.Level().Snapshot()
		h.Observe(undo.Observer{Changed: follower.Apply})
		same := func(want *document.Level) {
			if diff := leveltest.Diff(want, h.Level()); diff != "" {
				t.Fatal(diff)
			}
		}
		var nest func(depth int)
		nest = func(depth int) {
			before := h.Level().Snapshot()
			err := h.Do("Nest", func(*undo.Tx) error {
				for range 2 {
					if depth > 0 && rapid.Bool().Draw(t, "deeper") {
						nest(depth - 1)
					} else {
						leveltest.Edit(t, h)
					}
				}
				return rapid.SampledFrom([]error{nil, nil, errors.New("refused")}).Draw(t, "outcome")
			})
			if err != nil {
				same(before)
			}
		}
		start := h.Level().Snapshot()
		nest(2)
		same(follower)
		h.Undo()
		same(start)
	})
}

// mirrorRow keeps the second row of the painter's layer like its first.
func (p *painter) mirrorRow(tx *undo.Tx, changes document.ChangeSet) {
	for _, c := range changes.Chunks {
		for x := range 8 {
			tx.SetCell(c.Layer, image.Pt(x, 1), tx.Level().Cell(c.Layer, image.Pt(x, 0)))
		}
	}
}

func (p *painter) mirrored(x int) bool { return p.Level().Cell(p.layer, image.Pt(x, 1)) == grass }

func TestDerivedEditsFollowEachUpdateOfADragAndShareItsStep(t *testing.T) {
	p := newPainter(t)
	stop := p.Derive(p.mirrorRow)
	drag := p.Begin("Drag")
	for x := range 3 {
		drag.Reset()
		drag.SetCell(p.layer, image.Pt(x, 0), grass)
		drag.Update()
		if !p.mirrored(x) || p.mirrored(x-1) || p.boundaries != x+1 {
			t.Fatalf("at %d, after %d boundaries, the derived row lags", x, p.boundaries)
		}
	}
	if err := drag.Commit(); err != nil || p.Len() != 1 {
		t.Fatalf("%d steps: %v", p.Len(), err)
	}
	stop()
	p.Undo()
	if p.mirrored(2) {
		t.Error("undo left the derived cell")
	}
	p.Redo()
	p.paint(t, 5, "")
	if !p.mirrored(2) || p.mirrored(5) {
		t.Error("redo lost the derived cell, or a stopped deriver ran")
	}
}

func TestADeriverSeesEarlierOnesAndCanRefuseTheEdit(t *testing.T) {
	p, refused := newPainter(t), errors.New("refused")
	p.Derive(p.mirrorRow)
	p.Derive(func(tx *undo.Tx, changes document.ChangeSet) {
		if _, i := document.Locate(image.Pt(3, 1)); changes.Chunks[0].New.Cells[i] == grass {
			tx.Fail(refused)
		}
	})
	p.paint(t, 0, "")
	err := p.Do("Paint", func(tx *undo.Tx) error {
		tx.SetCell(p.layer, image.Pt(3, 0), grass)
		return nil
	})
	if !errors.Is(err, refused) || p.painted(3) || p.mirrored(3) || p.Len() != 1 {
		t.Errorf("got %v, and %d steps", err, p.Len())
	}
}

// "make test" runs this under the race detector too.
func TestASnapshotServesSeveralReadersWhileEditingGoesOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		shared, private := h.Level().Snapshot(), h.Level().Snapshot()
		read := func(l *document.Level) int {
			return len(l.Instances()) + len(l.Sheets()) + len(l.Everything().Objects) + int(l.NextOrder(document.ID{}))
		}
		var readers sync.WaitGroup
		var got [4]int
		for i := range got {
			readers.Go(func() { got[i] = read(shared) })
		}
		leveltest.Edit(t, h)
		readers.Wait()
		if want := read(private); got != [4]int{want, want, want, want} {
			t.Fatalf("the readers counted %v, not %d", got, want)
		}
	})
}

func TestADraftJoinsTheLevelOnlyWhenItIsCommitted(t *testing.T) {
	p := newPainter(t)
	p.Derive(func(tx *undo.Tx, _ document.ChangeSet) { tx.SetCell(p.layer, image.Pt(1, 0), grass) })
	paint := func(tx *undo.Tx) {
		if tx.Progress(1, 2) {
			tx.SetCell(p.layer, image.Pt(0, 0), grass)
		}
	}
	cancelled := errors.New("cancelled")
	draft := p.Draft("Long")
	if err := draft.Run(paint, func(float64) error { return cancelled }); !errors.Is(err, cancelled) {
		t.Errorf("a cancelled draft gave %v", err)
	}
	draft.Rollback()

	draft = p.Draft("Long")
	ran := make(chan error)
	go func() { ran <- draft.Run(paint, nil) }()
	refusal := p.Do("Short", func(*undo.Tx) error { panic("it ran") })
	if err := <-ran; err != nil || refusal == nil || p.painted(0) {
		t.Fatalf("the draft gave %v and another edit %v; painted is %t", err, refusal, p.painted(0))
	}
	if err := draft.Commit(); err != nil || p.Len() != 1 || p.Name(0) != "Long" || !p.painted(0) || !p.painted(1) || p.Busy() {
		t.Errorf("%d steps: %v; painted is %t, and derived %t", p.Len(), err, p.painted(0), p.painted(1))
	}
}

func TestADraftBringsAlongTheSharedTilesetsThatItAdds(t *testing.T) {
	p, set := newPainter(t), &document.Tileset{}
	sheet := &document.Sheet{Node: document.Node{ID: document.NewID()}, Key: 99, File: "/art/beach.fiotiles"}
	draft := p.Draft("Paste")
	err := draft.Run(func(tx *undo.Tx) {
		tx.Level().ShareTileset(sheet.File, set)
		tx.Add(sheet)
	}, nil)
	if err := errors.Join(err, draft.Commit()); err != nil || p.Level().Tileset(sheet.Key) != set {
		t.Errorf("the level has the tileset %v: %v", p.Level().Tileset(sheet.Key), err)
	}
}
