package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/play/behave"
)

// senderIndex knows which things have wires to an entity.
type senderIndex struct {
	byTarget map[behave.Link]map[sender]struct{}
	// counts has the answers that have been given since any wire came or went. A gate asks at every signal.
	counts map[document.ID]senderCount
}

type sender struct {
	thing *thing
	input string
}

// senderCount is how many things have a wire to one of the inputs of an entity while it has the name.
type senderCount struct {
	name   string
	inputs []string
	count  int
}

func newSenderIndex() senderIndex {
	return senderIndex{byTarget: map[behave.Link]map[sender]struct{}{}}
}

func (x *senderIndex) add(t *thing) {
	for _, w := range t.wires {
		target := linkOf(w)
		if target == (behave.Link{}) {
			continue
		}
		if x.byTarget[target] == nil {
			x.byTarget[target] = map[sender]struct{}{}
		}
		x.byTarget[target][sender{t, w.Input}] = struct{}{}
		x.counts = nil
	}
}

func (x *senderIndex) remove(t *thing) {
	for _, w := range t.wires {
		delete(x.byTarget[linkOf(w)], sender{t, w.Input})
		x.counts = nil
	}
}

// count returns how many things have a wire to one of an entity's inputs.
func (x *senderIndex) count(e *document.Entity, inputs []string) int {
	if known, ok := x.counts[e.ID]; ok && known.name == e.Name && slices.Equal(known.inputs, inputs) {
		return known.count
	}
	found := map[*thing]bool{}
	for _, target := range [2]behave.Link{{ID: e.ID}, {Name: e.Name}} {
		for s := range x.byTarget[target] {
			if spelling(inputs, s.input) != "" {
				found[s.thing] = true
			}
		}
	}
	if x.counts == nil {
		x.counts = map[document.ID]senderCount{}
	}
	x.counts[e.ID] = senderCount{e.Name, inputs, len(found)}
	return len(found)
}
