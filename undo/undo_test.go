package undo_test

import (
	"errors"
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

var grass = document.TileCell(1, 1)

// painter is a history with one tile layer.
type painter struct {
	*undo.History
	layer      document.ID
	boundaries int
}

func newPainter(t *testing.T) *painter {
	t.Helper()
	settings := document.NewSettings(document.NewID())
	b, err := document.NewBuilder(settings)
	layer := document.NewLayer(document.NewID(), document.TileLayer, "ground", settings)
	if err := errors.Join(err, b.Add(layer)); err != nil {
		t.Fatal(err)
	}
	p := &painter{History: undo.New(b.Level()), layer: layer.ID}
	p.Observe(undo.Observer{Changed: func(document.ChangeSet) { p.boundaries++ }})
	return p
}

func (p *painter) paint(t *testing.T, x int, merge string) {
	t.Helper()
	err := p.Do("Paint", func(tx *undo.Tx) error {
		tx.MergeAs(merge)
		tx.SetCell(p.layer, image.Pt(x, 0), grass)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (p *painter) painted(x int) bool { return p.Level().Cell(p.layer, image.Pt(x, 0)) == grass }

func TestTheModifiedMarkClearsAtTheSavedState(t *testing.T) {
	p := newPainter(t)
	p.paint(t, 0, "")
	p.MarkSaved(p.State())
	p.paint(t, 1, "")
	for _, step := range []struct {
		do   func()
		want bool
	}{{func() {}, true}, {p.Undo, false}, {p.Undo, true}, {p.Redo, false}, {p.Undo, true}, {func() { p.paint(t, 5, "") }, true}} {
		step.do()
		if p.Modified() != step.want {
			t.Fatalf("at position %d Modified is %v", p.Position(), p.Modified())
		}
	}
}

func TestAGestureIsOneStepOfManyBoundaries(t *testing.T) {
	p := newPainter(t)
	tx := p.Begin("Stroke")
	for x := range 3 {
		tx.SetCell(p.layer, image.Pt(x*40, 0), grass)
		tx.Update()
	}
	if err := tx.Commit(); err != nil || p.Len() != 1 || p.Name(0) != "Stroke" || p.boundaries != 3 {
		t.Fatalf("error %v, %d steps, %d boundaries", err, p.Len(), p.boundaries)
	}
	p.Undo()
	if len(p.Level().ChunkPositions(p.layer)) != 0 {
		t.Fatal("undo left chunks behind")
	}
}

func TestAFailedEditChangesNothing(t *testing.T) {
	for name, fail := range map[string]func(*undo.Tx) error{
		"an error": func(*undo.Tx) error { return errors.New("no") },
		"a refused object": func(tx *undo.Tx) error {
			tx.Add(&document.Entity{Node: document.Node{ID: document.NewID()}})
			return nil
		},
		"a panic": func(*undo.Tx) error { panic("no") },
	} {
		p := newPainter(t)
		func() {
			defer func() { _ = recover() }()
			if err := p.Do("Paint", func(tx *undo.Tx) error {
				tx.SetCell(p.layer, image.Pt(0, 0), grass)
				tx.Update()
				return fail(tx)
			}); err == nil {
				t.Errorf("%s is not reported", name)
			}
		}()
		if p.painted(0) || p.Len() != 0 || p.Busy() {
			t.Errorf("%s left its mark", name)
		}
	}
}

func TestAnEditThatChangesNothingIsNoStep(t *testing.T) {
	p := newPainter(t)
	p.paint(t, 0, "")
	p.paint(t, 0, "")
	err := p.Do("Same", func(tx *undo.Tx) error {
		tx.Put(p.Level().Layer(p.layer).Clone())
		return nil
	})
	if err != nil || p.Len() != 1 {
		t.Fatalf("error %v, %d steps", err, p.Len())
	}
}

func TestStepsMergeButNeverAcrossASave(t *testing.T) {
	p := newPainter(t)
	p.paint(t, 0, "run")
	p.paint(t, 1, "run")
	p.MarkSaved(p.State())
	p.paint(t, 2, "run")
	p.Undo()
	if p.Len() != 2 || p.Modified() || !p.painted(1) || p.painted(2) {
		t.Fatalf("%d steps, modified %v", p.Len(), p.Modified())
	}
	p.Undo()
	if p.painted(0) {
		t.Fatal("the first two did not undo together")
	}
}

func TestJumpingToAnyPositionGivesTheLevelAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		states := map[undo.State]*document.Level{h.State(): h.Level().Snapshot()}
		for range rapid.IntRange(1, 10).Draw(t, "edits") {
			leveltest.Edit(t, h)
			states[h.State()] = h.Level().Snapshot()
		}
		for range 4 {
			h.Jump(rapid.IntRange(0, h.Len()).Draw(t, "position"))
			if want := states[h.State()]; want != nil {
				if diff := leveltest.Diff(want, h.Level()); diff != "" {
					t.Fatal(diff)
				}
			}
		}
	})
}
