package prefab_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

// village has n more huts, which are still to be made from their prefab.
func village(t testing.TB, n int) *fixture {
	y := newFixture(t, t.TempDir())
	y.hut()
	y.do(func(tx *undo.Tx) {
		for i := range n {
			at := cells(i%60*4, i/60*2)
			tx.Add(&document.Group{
				Node:     document.Node{ID: document.NewID(), Parent: y.things},
				Instance: &document.Instance{Prefab: document.PathOf(y.file("hut")), Transform: mgl64.Translate3D(at.Elem())},
			})
		}
	})
	return y
}

func TestUpdatingInstancesCostsTheirNumber(t *testing.T) {
	leveltest.WantLinear(t, "bytes allocated", 100, func(n int) int {
		y := village(t, n)
		return leveltest.Allocated(func() { must(t, y.library.Refresh(y.History)) })
	})
}

func BenchmarkUpdateInstances(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			y := village(b, n)
			for b.Loop() {
				must(b, y.library.Refresh(undo.New(y.Level().Snapshot())))
			}
		})
	}
}

func TestInstancesAreFoundByPlaceAfterAnyEdit(t *testing.T) {
	y, _ := fresh(t)
	rapid.Check(t, func(t *rapid.T) {
		place := rapid.IntRange(-12, 12)
		if rapid.IntRange(0, 3).Draw(t, "edit") == 0 && y.Position() > 3 {
			y.Undo()
		} else {
			y.placeHut(place.Draw(t, "column"), place.Draw(t, "row"))
		}
		area := image.Rect(place.Draw(t, "left"), place.Draw(t, "top"), place.Draw(t, "right"), place.Draw(t, "bottom"))
		want := slices.DeleteFunc(y.Level().Instances(), func(g *document.Group) bool { return !g.Instance.Tiles[0].Bounds.Overlaps(area) })
		if got := y.Level().InstancesOver(y.ground, area); !slices.Equal(got, want) {
			t.Fatalf("%d instances are found over %v, not %d", len(got), area, len(want))
		}
	})
}

func TestAnOverrideOfARepeatedFieldKeepsAllItsValues(t *testing.T) {
	y, hut := fresh(t)
	tags := func(values ...float64) (fields document.Fields) {
		for _, v := range values {
			fields = append(fields, document.Field{Name: "tag", Value: number(v)})
		}
		return fields
	}
	lamp := func(level *document.Level, under document.ID) *document.Entity { return named(level, under, "lamp") }
	set := func(under document.ID, fields document.Fields) func(*undo.Tx) {
		return func(tx *undo.Tx) {
			edit.Change(tx, lamp(tx.Level(), under).ID, func(e *document.Entity) { e.Fields = fields })
		}
	}
	y.revise("hut", set(document.ID{}, tags(1, 2)))
	y.do(set(hut, tags(1, 3, 4)))
	y.revise("hut", set(document.ID{}, tags(5, 6)))
	leveltest.Same(t, "after an update", lamp(y.Level(), hut).Fields, tags(1, 3, 4))
	g := document.Find[*document.Group](y.Level(), hut)
	y.do(func(tx *undo.Tx) { prefab.Reset(tx, g, prefab.Overrides(y.Level(), g)[0]) })
	leveltest.Same(t, "after a reset", lamp(y.Level(), hut).Fields, tags(5, 6))
}
