//go:build linux

package main

import (
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

func newBench(t *testing.T) *bench {
	b := &bench{folder: t.TempDir(), screen: &screen{}}
	t.Cleanup(func() {
		if b.err != nil {
			t.Error(b.err)
		}
	})
	return b
}

func TestGeneratedLevelsHoldWhatTheyShould(t *testing.T) {
	b := newBench(t)
	open := func(l level) *document.Level {
		opened, err := levelfile.Open(b.file(l))
		if err != nil {
			t.Fatal(err)
		}
		return opened.Level
	}
	for _, e := range []encoding{asCSV, asZlib} {
		level := open(noiseMap(128, e))
		leveltest.Same(t, "layers", len(level.Layers()), 3)
		for i, layer := range level.Layers() {
			share := 0.0
			for range level.Cells(layer.ID) {
				share += 1.0 / (128 * 128)
			}
			if want := math.Pow(0.25, float64(i)); math.Abs(share-want) > want/10 {
				t.Errorf("%s: %s is %.3f full, not %.3f", e.name, layer.Name, share, want)
			}
		}
	}
	for _, l := range []level{entityMap(400), brushMap(400)} {
		level := open(l)
		leveltest.Same(t, l.name, len(level.Children(level.Layers()[0].ID)), 400)
	}
}

func TestUndoMemoryFollowsTheStroke(t *testing.T) {
	b := newBench(t)
	small := b.undoMemory(64, strokeCells)
	large := b.undoMemory(512, strokeCells)
	long := b.undoMemory(512, 10*strokeCells)
	if small <= 0 || large > 2*small || long < 3*large {
		t.Errorf("a stroke keeps %d bytes on a small map and %d on a large one, and a long stroke %d", small, large, long)
	}
}

func TestOnlyLinesWithTargetsHaveVerdicts(t *testing.T) {
	got := table([]line{{work: "a", ours: "1"}, {work: "b", target: "2", holds: true}, {work: "c", target: "3"}})
	leveltest.Same(t, "table", got, `| Work | Tiled | fio-editor | To reach | Holds |
|---|---|---|---|---|
| a |  | 1 |  |  |
| b |  |  | 2 | yes |
| c |  |  | 3 | **no** |
`)
}

func TestAPatternThatMatchesNoTrialIsRefused(t *testing.T) {
	chosen, err := choose("^convert")
	if _, refusal := choose("nothing"); len(chosen) != 2 || err != nil || refusal == nil {
		t.Errorf("chose %d trials (%v), and the refusal is %v", len(chosen), err, refusal)
	}
}
