package solve

import (
	"slices"

	"fio-editor/internal/game/play"
)

// node is a state that the search has come to, and the keys that lead there.
type node struct {
	observation
	parent *node
	// keys lead from the parent to it.
	keys []keys
	// snapshot is kept for only some nodes. The others are reached by playing on from an ancestor.
	snapshot *play.Snapshot
	stage    *stage
	// ticks and cost are counted from the start. swum is the part of the cost that was spent on moves from or into water.
	ticks, cost, swum int32
	// foothold is the last place on the way here that was not in the air, or 0.
	foothold digest
	// waited is set if it was reached by a wait that went on past it.
	waited bool
}

func (n *node) lastKeys() keys {
	if len(n.keys) == 0 {
		return keys{}
	}
	return n.keys[len(n.keys)-1]
}

// path lists the nodes from the start to n.
func (n *node) path() (nodes []*node) {
	for ; n != nil; n = n.parent {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}

// stage is a set of facts. The level is explored anew in each stage, as after finding a key.
type stage struct {
	facts []digest // sorted
	sum   digest
	// situations has those that have been met in it, up to a limit.
	situations map[digest]bool
}

// rank is how much has been achieved.
func (s *stage) rank() int { return len(s.facts) }

// includes reports whether s has all the facts of other.
func (s *stage) includes(other *stage) bool {
	if s == other || s.rank() <= other.rank() {
		return s == other
	}
	rest := s.facts
	for _, fact := range other.facts {
		i, found := slices.BinarySearch(rest, fact)
		if !found {
			return false
		}
		rest = rest[i+1:]
	}
	return true
}

// stages has one stage for each sum of facts.
type stages map[digest]*stage

// child returns the node that an arrival from a parent makes. The parent is nil at the start.
func (all stages) child(parent *node, a *arrival) *node {
	n := &node{observation: a.observation, parent: parent, keys: a.keys, stage: all[a.progress], waited: a.waited}
	if n.stage == nil {
		n.stage = &stage{facts: a.facts, sum: a.progress, situations: map[digest]bool{}}
		all[a.progress] = n.stage
	}
	if parent != nil {
		n.ticks = parent.ticks + int32(len(a.keys))
		n.cost = parent.cost + costOf(parent.lastKeys(), a.keys) + int32(max(parent.health-n.health, 0))
		n.foothold = parent.foothold
		n.swum = parent.swum
		if parent.footing == inWater || n.footing == inWater {
			n.swum += n.cost - parent.cost
		}
	}
	if n.footing != inAir {
		n.foothold = n.place
	}
	return n
}
