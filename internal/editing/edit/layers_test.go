package edit_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// stack is a level of two tile layers and an object layer.
type stack struct {
	*undo.History
	lower, upper, objects document.ID
}

var dirt, moss = document.TileCell(1, 1), document.TileCell(1, 2)

func newStack(t *testing.T) *stack {
	s := &stack{History: undo.New(document.NewLevel(document.NewSettings(document.NewID())))}
	s.edit(t, func(tx *undo.Tx) {
		s.lower = edit.AddLayer(tx, document.TileLayer, document.ID{})
		s.objects = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		s.upper = edit.AddLayer(tx, document.TileLayer, s.lower)
	})
	return s
}

func (s *stack) try(change func(*undo.Tx)) error {
	return s.Do("edit", func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
}

func (s *stack) edit(t *testing.T, change func(*undo.Tx)) {
	t.Helper()
	if err := s.try(change); err != nil {
		t.Fatal(err)
	}
}

func (s *stack) names() string {
	var names []string
	for _, l := range s.Level().Layers() {
		names = append(names, l.Name)
	}
	return strings.Join(names, ", ")
}

func TestLayersAreAddedDuplicatedAndRestackedInPlace(t *testing.T) {
	s := newStack(t)
	var copied document.ID
	s.edit(t, func(tx *undo.Tx) {
		tx.SetCell(s.lower, image.Pt(-40, 3), dirt)
		copied = edit.Duplicate(tx, []document.ID{s.lower}, document.Vec3{})[0]
		edit.Restack(tx, s.objects, -1)
		edit.Restack(tx, s.lower, 1)
		tx.SetCell(s.lower, image.Pt(-40, 3), moss)
	})
	if got := s.names(); got != "Tiles copy, Tiles, Objects, Tiles 2" || s.Level().Cell(copied, image.Pt(-40, 3)) != dirt {
		t.Fatalf("got %s, and %x on the copy", got, s.Level().Cell(copied, image.Pt(-40, 3)))
	}
}

func TestPlacingIntoOneGapNeverRunsOutOfRoom(t *testing.T) {
	s := newStack(t)
	for i := range 200 {
		moving := []document.ID{s.objects, s.upper}[i%2]
		s.edit(t, func(tx *undo.Tx) { edit.Place(tx, []document.ID{moving}, document.ID{}, s.lower) })
		if got := s.Level().Children(document.ID{}); got[0] != s.lower || got[1] != moving {
			t.Fatalf("move %d gave %s", i, s.names())
		}
	}
}

func TestMergeDown(t *testing.T) {
	s := newStack(t)
	if err := s.try(func(tx *undo.Tx) { edit.MergeDown(tx, s.objects) }); err == nil || !strings.Contains(err.Error(), "different kinds") {
		t.Fatalf("got %v", err)
	}
	s.edit(t, func(tx *undo.Tx) {
		tx.SetCell(s.lower, image.Pt(0, 0), dirt)
		tx.SetCell(s.lower, image.Pt(1, 0), dirt)
		tx.SetCell(s.upper, image.Pt(1, 0), moss)
		edit.MergeDown(tx, s.upper)
	})
	if l := s.Level(); l.Cell(s.lower, image.Pt(0, 0)) != dirt || l.Cell(s.lower, image.Pt(1, 0)) != moss || l.Layer(s.upper) != nil {
		t.Fatal("the layers were not merged")
	}
}

func TestCroppingKeepsObjectsOnTheirTiles(t *testing.T) {
	s, id := newStack(t), document.NewID()
	s.edit(t, func(tx *undo.Tx) {
		tx.SetCell(s.lower, image.Pt(41, -3), dirt)
		tx.SetCell(s.upper, image.Pt(39, -3), moss)
		tx.Add(&document.Entity{Node: document.Node{ID: id, Parent: s.objects}, Pos: document.Vec3{41*16 + 8, 3*16 - 8, 0}})
		edit.Reframe(tx, image.Rect(40, -5, 50, 0))
	})
	l := s.Level()
	if l.Cell(s.lower, image.Pt(1, 2)) != dirt || !l.UsedBounds(s.upper).Empty() || l.Entity(id).Pos != (document.Vec3{24, -40, 0}) ||
		l.Settings().Bounds != image.Rect(0, 0, 10, 5) || l.Layer(s.lower).Bounds != l.Settings().Bounds {
		t.Fatalf("painted %v and %v, entity at %v", l.UsedBounds(s.lower), l.UsedBounds(s.upper), l.Entity(id).Pos)
	}
}

func TestReplacingATileKeepsOrientationAndHeight(t *testing.T) {
	s, count := newStack(t), 0
	s.edit(t, func(tx *undo.Tx) {
		tx.SetCell(s.lower, image.Pt(0, 0), dirt.WithHeight(3).WithOrient(document.FlipY))
		tx.SetCell(s.upper, image.Pt(99, 0), dirt)
		count = edit.ReplaceTile(tx, s.Level().Layers(), dirt, moss)
	})
	if got := s.Level().Cell(s.lower, image.Pt(0, 0)); count != 2 || got != moss.WithHeight(3).WithOrient(document.FlipY) {
		t.Fatalf("%d replaced, got %x", count, got)
	}
}

func TestRegionsCombineAsSets(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(-40, 40).Draw(t, "x"), rapid.IntRange(-2, 2).Draw(t, "y"))
	})
	rapid.Check(t, func(t *rapid.T) {
		a := edit.RegionOf(edit.Rectangle(edit.Span(point.Draw(t, "from"), point.Draw(t, "to"))))
		b := edit.RegionOf(slices.Values(rapid.SliceOf(point).Draw(t, "points")))
		for how, want := range map[edit.Combination]func(x, y bool) bool{
			edit.Unite: func(x, y bool) bool { return x || y }, edit.Subtract: func(x, y bool) bool { return x && !y },
			edit.Intersect: func(x, y bool) bool { return x && y },
		} {
			got, count := a.Combined(how, b), 0
			for p := range edit.Rectangle(image.Rect(-40, -2, 41, 3)) {
				if got.Has(p) != want(a.Has(p), b.Has(p)) {
					t.Fatalf("combination %d is wrong at %v", how, p)
				} else if got.Has(p) {
					count++
				}
			}
			if got.Len() != count || len(slices.Collect(got.All())) != count {
				t.Fatalf("it counts %d cells and has %d", got.Len(), count)
			}
		}
	})
}

func TestALineOfHexagonsHasNoGap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := document.Grid{Kind: document.Hexagonal, Cell: image.Pt(28, 32), HexSide: 16, StaggerX: rapid.Bool().Draw(t, "columns")}
		end := image.Pt(rapid.IntRange(-20, 20).Draw(t, "x"), rapid.IntRange(-20, 20).Draw(t, "y"))
		line := edit.Line(g, image.Point{}, end)
		for i := 1; i < len(line); i++ {
			if !slices.Contains(g.AppendNeighbors(nil, line[i-1]), line[i]) || line[len(line)-1] != end {
				t.Fatalf("got %v", line)
			}
		}
	})
}
