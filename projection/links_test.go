package projection_test

import (
	"cmp"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/projection"
)

// lamps has n entities of one name, each with a wire to that name.
func lamps(t *testing.T, n int) *projection.EntityTable {
	s := drawtest.New(t)
	layer := s.Layer(document.ObjectLayer).ID
	for range n {
		drawtest.Add(s, layer, &document.Entity{Node: document.Node{Name: "lamp"}, Wires: []document.Wire{{TargetName: "lamp"}}})
	}
	return &s.Tables.Entities
}

func TestOfManyLinksThoseOfTheSelectionShow(t *testing.T) {
	e := lamps(t, 4)
	leveltest.Same(t, "all", len(e.Links()), 12)
	leveltest.Same(t, "of few", e.AppendShownLinks(nil, 12), e.Links())
	e.State[1] |= projection.Selected
	e.State[2] |= projection.Selected
	got := e.AppendShownLinks(nil, 11)
	slices.SortFunc(got, func(a, b projection.Link) int { return int(cmp.Or(a.To-b.To, a.From-b.From)) })
	want := slices.DeleteFunc(slices.Clone(e.Links()), func(l projection.Link) bool { return l.From%3 == 0 && l.To%3 == 0 })
	leveltest.Same(t, "of many", got, want)
}

func TestLinksThatDoNotShowCostNoMoreThanTheirWires(t *testing.T) {
	leveltest.WantLinear(t, "bytes allocated", 100, func(n int) int {
		e := lamps(t, n)
		e.State[0] |= projection.Selected
		return leveltest.Allocated(func() { e.AppendShownLinks(nil, 64) })
	})
}
