package play

import (
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// senderIndex knows which actors have wires to an entity.
type senderIndex struct {
	byTarget map[behavior.Link]map[sender]struct{}
	// found and counts have the answers that have been given since any wire came or went.
	// A gate asks at every signal, and many may share a name.
	found  map[senderQuery]map[*actor]bool
	counts map[[2]senderQuery]int
}

type sender struct {
	actor *actor
	input string
}

// senderQuery asks for the actors with a wire to a target at one of some inputs, which are joined by spaces.
type senderQuery struct {
	target behavior.Link
	inputs string
}

func newSenderIndex() senderIndex {
	return senderIndex{byTarget: map[behavior.Link]map[sender]struct{}{}}
}

func (x *senderIndex) add(t *actor) {
	for _, w := range t.wires {
		target := linkOf(w)
		if target == (behavior.Link{}) {
			continue
		}
		if x.byTarget[target] == nil {
			x.byTarget[target] = map[sender]struct{}{}
		}
		x.byTarget[target][sender{t, w.Input}] = struct{}{}
		x.found, x.counts = nil, nil
	}
}

func (x *senderIndex) remove(t *actor) {
	for _, w := range t.wires {
		delete(x.byTarget[linkOf(w)], sender{t, w.Input})
		x.found, x.counts = nil, nil
	}
}

// count returns how many actors have a wire to one of an entity's inputs.
func (x *senderIndex) count(e *document.Entity, inputs []string) int {
	joined := strings.Join(inputs, " ")
	queries := [2]senderQuery{{behavior.Link{ID: e.ID}, joined}, {behavior.Link{Name: e.Name}, joined}}
	if count, known := x.counts[queries]; known {
		return count
	}
	if x.counts == nil {
		x.found, x.counts = map[senderQuery]map[*actor]bool{}, map[[2]senderQuery]int{}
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

func (x *senderIndex) find(q senderQuery, inputs []string) map[*actor]bool {
	if actors, known := x.found[q]; known {
		return actors
	}
	actors := map[*actor]bool{}
	for s := range x.byTarget[q.target] {
		if spelling(inputs, s.input) != "" {
			actors[s.actor] = true
		}
	}
	x.found[q] = actors
	return actors
}
