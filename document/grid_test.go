package document_test

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
)

func anyGrid(t *rapid.T) document.Grid {
	g := document.Grid{
		Kind:     document.GridKind(rapid.IntRange(0, 3).Draw(t, "kind")),
		Cell:     image.Pt(2*rapid.IntRange(6, 32).Draw(t, "width"), 2*rapid.IntRange(6, 32).Draw(t, "height")),
		StaggerX: rapid.Bool().Draw(t, "x"), StaggerEven: rapid.Bool().Draw(t, "even"),
	}
	g.HexSide = 2 * rapid.IntRange(1, 4).Draw(t, "side")
	return g
}

func anyCell(t *rapid.T) image.Point {
	return image.Pt(rapid.IntRange(-70, 70).Draw(t, "column"), rapid.IntRange(-70, 70).Draw(t, "row"))
}

func TestPointsInsideACellsOutlineBelongToIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, c := anyGrid(t), anyCell(t)
		for _, corner := range g.AppendOutline(nil, c) {
			if p := corner.Mul(0.97).Add(g.Center(c).Mul(0.03)); g.CellAt(p) != c {
				t.Fatalf("%v, just inside cell %v, is given to %v", p, c, g.CellAt(p))
			}
		}
	})
}

func TestNeighborsAreTheCellsAcrossEachEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, c := anyGrid(t), anyCell(t)
		outline, neighbors := g.AppendOutline(nil, c), g.AppendNeighbors(nil, c)
		if len(outline) != len(neighbors) {
			t.Fatalf("%d edges, %d neighbours", len(outline), len(neighbors))
		}
		for i, a := range outline {
			if beyond := g.CellAt(a.Add(outline[(i+1)%len(outline)]).Sub(g.Center(c))); !slices.Contains(neighbors, beyond) {
				t.Fatalf("%v is across an edge of %v, and not among %v", beyond, c, neighbors)
			}
		}
	})
}

func TestALatticeStepIsTheSameDisplacementEverywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGrid(t)
		a := anyCell(t)
		b := anyCell(t)
		d := anyCell(t)
		if g.FromLattice(g.ToLattice(a)) != a {
			t.Fatalf("%v does not come back from the lattice", a)
		}
		if x, y := g.Center(g.Step(a, d)).Sub(g.Center(a)), g.Center(g.Step(b, d)).Sub(g.Center(b)); x != y {
			t.Fatalf("the step %v is %v from %v and %v from %v", d, x, a, y, b)
		}
	})
}
