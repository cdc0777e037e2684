package play

import (
	"strings"

	"fio-editor/document"
	"fio-editor/internal/game/play/behave"
)

// senderIndex knows which things have wires to an entity.
type senderIndex struct {
	byTarget map[behave.Link]map[sender]struct{}
	// found and counts have the answers that have been given since any wire came or went.
	// A gate asks at every signal, and many may share a name.
	found  map[senderQuery]map[*thing]bool
	counts map[[2]senderQuery]int
}

type sender struct {
	thing *thing
	input string
}

// senderQuery asks for the things with a wire to a target at one of some inputs, which are joined by spaces.
type senderQuery struct {
	target behave.Link
	inputs string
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
		x.found, x.counts = nil, nil
	}
}

func (x *senderIndex) remove(t *thing) {
	for _, w := range t.wires {
		delete(x.byTarget[linkOf(w)], sender{t, w.Input})
		x.found, x.counts = nil, nil
	}
}

// count returns how many things have a wire to one of an entity's inputs.
func (x *senderIndex) count(e *document.Entity, inputs []string) int {
	joined := strings.Join(inputs, " ")
	queries := [2]senderQuery{{behave.Link{ID: e.ID}, joined}, {behave.Link{Name: e.Name}, joined}}
	if count, known := x.counts[queries]; known {
		return count
	}
	if x.counts == nil {
		x.found, x.counts = map[senderQuery]map[*thing]bool{}, map[[2]senderQuery]int{}
	}
	byName := x.find(queries[1], inputs)
	count := len(byName)
	for t := range x.find(queries[0], inputs) {
		if !byName[t] {
			count++
		}
	}
	x.counts[queries] = count
	return count
}

func (x *senderIndex) find(q senderQuery, inputs []string) map[*thing]bool {
	if things, known := x.found[q]; known {
		return things
	}
	things := map[*thing]bool{}
	for s := range x.byTarget[q.target] {
		if spelling(inputs, s.input) != "" {
			things[s.thing] = true
		}
	}
	x.found[q] = things
	return things
}
