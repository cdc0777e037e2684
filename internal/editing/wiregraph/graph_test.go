package wiregraph_test

import (
	"fmt"
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/wiregraph"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

// wired returns a level with an entity for each name, and the wires that wires makes from their IDs.
func wired(t *testing.T, names []string, wires func(from int, ids []document.ID) []document.Wire) *document.Level {
	ed, ids := tooltest.New(t), make([]document.ID, len(names))
	for i := range ids {
		ids[i] = document.NewID()
	}
	ed.Must(ed.Do("Add", func(tx *undo.Tx) {
		for i, name := range names {
			tx.Add(&document.Entity{Node: document.Node{ID: ids[i], Parent: ed.Objects, Name: name}, Class: "logic_relay", Wires: wires(i, ids)})
		}
	}))
	return ed.Level()
}

func TestWiresLeadToEntitiesNamesAndWhatIsMissing(t *testing.T) {
	level := wired(t, []string{"button", "lamp", "lamp", "bystander"}, func(from int, _ []document.ID) []document.Wire {
		if from > 0 {
			return nil
		}
		return []document.Wire{
			{Output: "A", TargetName: "lamp", Input: "On", Delay: 0.5, Once: true},
			{Output: "B", TargetName: "ghost"}, {Output: "B", Target: document.NewID()},
		}
	})
	var got []string
	for _, e := range wiregraph.Build(level, nil, 1000).Edges {
		got = append(got, fmt.Sprint(e.From.Title, " ", e.Index, " ", e.To.Title, " ", e.Label()))
	}
	leveltest.Same(t, "edges", got, []string{
		"button 0 lamp 0.5 s, once", "button 0 lamp 0.5 s, once", "button 1 ghost ", "button 2 Not in this level ",
	})
}

func TestANodeWithoutANameShowsItsVariable(t *testing.T) {
	ed, id := tooltest.New(t), document.NewID()
	ed.Must(ed.Do("Add", func(tx *undo.Tx) {
		node := document.Node{ID: id, Parent: ed.Objects, Fields: document.Fields{{Name: "variable", Value: document.Value{Text: "gate"}}}}
		tx.Add(&document.Entity{Node: node, Class: "logic_branch"})
	}))
	n := wiregraph.Build(ed.Level(), []document.ID{id}, 1000).Nodes[0]
	leveltest.Same(t, "its words", n.Title+" "+n.Class, "logic_branch gate")
}

func TestNoNodeCoversAnotherOrAWire(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		count := rapid.IntRange(1, 12).Draw(r, "entities")
		level := wired(t, make([]string, count), func(_ int, ids []document.ID) (wires []document.Wire) {
			for _, to := range rapid.SliceOfN(rapid.SampledFrom(ids), 0, 3).Draw(r, "targets") {
				port := rapid.SampledFrom([]string{"A", "B", "C"})
				wires = append(wires, document.Wire{Output: port.Draw(r, "output"), Target: to, Input: port.Draw(r, "input")})
			}
			return wires
		})
		g := wiregraph.Build(level, nil, 1000)
		for i, n := range g.Nodes {
			if !n.Box.In(image.Rectangle{Max: g.Size}) || g.NodeAt(n.Box.Min) != n {
				r.Fatalf("node %d lies at %v in %v", i, n.Box, g.Size)
			}
			for _, other := range g.Nodes[:i] {
				if n.Box.Overlaps(other.Box) {
					r.Fatalf("%v covers %v", n.Box, other.Box)
				}
			}
			for _, e := range g.Edges {
				for k := 1; k < len(e.Route); k++ {
					run := image.Rectangle{Min: e.Route[k-1], Max: e.Route[k]}.Canon()
					if min(run.Dx(), run.Dy()) != 0 || run.Inset(-1).Overlaps(n.Box.Inset(1)) {
						r.Fatalf("the wire %v slants, or runs under %v", e.Route, n.Box)
					}
				}
			}
		}
	})
}
