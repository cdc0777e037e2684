package leveltest

import (
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"fio-editor/document"
	"fio-editor/internal/terrain/edits"
)

// content is what a level holds, in a form that cmp can compare and print.
type content struct {
	Settings  *document.Settings
	Resources map[string][]document.Object // by noun: their order counts only within one kind
	Tree      []document.Object
	Cells     map[place]document.Cell
	Loose     map[place][]document.LooseTile
	Pinned    map[place]document.CellMask
	Ground    map[place]edits.Node
	Scattered map[place][]document.Scattered
}

type place struct {
	Layer document.ID
	At    image.Point
}

// Diff describes how two levels differ, and is empty when they hold the same.
// Objects are compared in sequence, not by the numbers in Order, and solids by
// their faces. Shared tilesets and classes are not part of a level.
func Diff(want, got *document.Level) string {
	return cmp.Diff(contentOf(want), contentOf(got), cmpopts.EquateEmpty(),
		cmpopts.IgnoreFields(document.Node{}, "Order"),
		cmp.Transformer("faces", document.Solid.Faces),
		cmp.Transformer("id", document.ID.String))
}

func contentOf(level *document.Level) content {
	c := content{
		Settings: level.Settings(), Resources: map[string][]document.Object{},
		Cells: map[place]document.Cell{}, Loose: map[place][]document.LooseTile{}, Pinned: map[place]document.CellMask{},
		Ground: map[place]edits.Node{}, Scattered: map[place][]document.Scattered{},
	}
	for o := range level.Walk(document.ID{}) {
		id := o.Head().ID
		if level.LayerOf(id) == nil {
			c.Resources[document.Noun(o)] = append(c.Resources[document.Noun(o)], o)
			continue
		}
		c.Tree = append(c.Tree, o)
		for p, cell := range level.Cells(id) {
			c.Cells[place{id, p}] = cell
		}
		for _, at := range level.ChunkPositions(id) {
			c.Loose[place{id, at.Cell(0)}] = level.Chunk(id, at).Loose
			c.Pinned[place{id, at.Cell(0)}] = level.Chunk(id, at).Pinned
			c.Scattered[place{id, at.Cell(0)}] = level.Chunk(id, at).Scattered
			ground := level.Ground(id, at)
			for i := 0; ground != nil && i < len(ground.Offsets); i++ {
				if node := edits.NodeOf(ground, i); node != (edits.Node{}) {
					c.Ground[place{id, at.Cell(i)}] = node
				}
			}
		}
	}
	return c
}

// Same fails the test unless got equals want in all its exported parts.
func Same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
