package merge_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func meadow(t *testing.T) *document.Level {
	s := document.NewSettings(id("level"))
	land := document.NewLayer(id("land"), document.TerrainLayer, "land", s)
	land.Land.Generated.Side = 64
	return after(t, document.NewLevel(s), add(land))
}

// mound raises the ground within the first chunk.
func mound(x, strength float64) change {
	return func(tx *undo.Tx) {
		sculpt.NewShaper(tx, id("land"), nil).Raise(document.Vec3{x, -500, 0}, sculpt.Brush{Radius: 100, Strength: strength})
	}
}

func paintNode(x, y int) change {
	return func(tx *undo.Tx) {
		w := sculpt.NewWriter(tx, id("land"))
		node := w.Node(image.Pt(x, y))
		node.Weights[2], node.Hole = 255, true
		w.Set(image.Pt(x, y), node)
		w.Flush()
	}
}

func TestStrokesInDifferentPlacesOfOneChunkMergeCleanly(t *testing.T) {
	base := meadow(t)
	ours, theirs := mound(200, 1), all(mound(700, 0.5), paintNode(6, 16)) // they paint on our mound
	want := after(t, base, ours, theirs)
	leveltest.Same(t, "chunks", len(want.ChunkPositions(id("land"))), 1)
	wantClean(t, want, base, after(t, base, ours), after(t, base, theirs))
}

func TestStrokesInOnePlaceAreAConflictThatEitherSideCanWin(t *testing.T) {
	base := meadow(t)
	level, conflicts := merged(t, base, after(t, base, mound(200, 1)), after(t, base, mound(200, 0.5), mound(700, 1)))
	if len(conflicts) != 1 {
		t.Fatalf("%d conflicts", len(conflicts))
	}
	leveltest.Same(t, "words", conflicts[0].What, "both sides changed the ground between (128, -576) and (288, -416)")
	for want, resolve := range map[[2]int32]change{
		{320, 320}: conflicts[0].KeepOurs,
		{160, 320}: func(tx *undo.Tx) { conflicts[0].TakeTheirs(tx, leveltest.Folder) },
	} {
		resolved := after(t, level, resolve)
		ground := edits.Of(resolved, resolved.Layer(id("land")))
		leveltest.Same(t, "offsets", [2]int32{ground.Node(image.Pt(6, 16)).Offset, ground.Node(image.Pt(22, 16)).Offset}, want)
	}
}
