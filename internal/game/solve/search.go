package solve

import (
	"context"
	"errors"

	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// maxNodes bounds the memory of a search, at about a gigabyte.
const maxNodes = 1_500_000

// errLimit ends a search that has used up its ticks or its memory.
var errLimit = errors.New("the search has reached its limit")

// budget is the work that may be done. It is counted in ticks, so that it does not depend on the machine.
type budget struct {
	// limit is 0 for none.
	spent, limit int64
}

// search explores the states of a game, the most novel first.
type search struct {
	pool     pool
	budget   *budget
	stages   stages
	novelty  novelty
	frontier frontier
	nodes    int
	// places has each place that the player has stood in.
	places map[digest]bool
	// found is the first node that has won.
	found    *node
	farthest farthest
	// onOutcome, if set, is told of each task that has run, with a node for each of its arrivals.
	onOutcome func(t *task, out *outcome, children []*node)
}

func newSearch(p pool, b *budget, start *play.Snapshot) *search {
	s := &search{
		pool: p, budget: b, stages: stages{}, places: map[digest]bool{},
		novelty: novelty{map[digest][]visit{}}, frontier: frontier{byTarget: map[document.ID]*queue{}},
	}
	root := s.stages.child(nil, p[0].describe(start))
	root.snapshot = start
	s.farthest = farthest{start: root, byArea: map[digest]int{}}
	s.admit(root, nil)
	return s
}

// advance runs one batch of tasks, and reports whether there was any. The batches are the
// same however many workers there are, and their outcomes are taken in order.
func (s *search) advance(ctx context.Context) (more bool, err error) {
	if s.nodes > maxNodes || s.budget.limit > 0 && s.budget.spent >= s.budget.limit {
		return false, errLimit
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	tasks := s.nextBatch()
	outcomes, err := s.pool.run(tasks)
	if err != nil {
		return false, err
	}
	for i, t := range tasks {
		s.absorb(t, &outcomes[i])
	}
	return len(tasks) > 0, nil
}

func (s *search) nextBatch() (tasks []*task) {
	for len(tasks) < len(turns) {
		t := s.frontier.take(turns[len(tasks)])
		switch {
		case t == nil:
			return tasks
		case t.tier != lastTier && s.novelty.isOutdone(t.key, t.node):
			s.frontier.add(&task{node: t.node, moves: t.moves, verdict: verdict{tier: lastTier, newPlace: t.newPlace}}, nil)
		default:
			tasks = append(tasks, t)
		}
	}
	return tasks
}

func (s *search) absorb(t *task, out *outcome) {
	s.budget.spent += int64(out.ticks)
	from, children := t.node, make([]*node, len(out.arrivals))
	for i := range out.arrivals {
		children[i] = s.stages.child(from, &out.arrivals[i])
		if children[i].room == from.room {
			s.admit(children[i], out.targets)
		} else {
			s.admit(children[i], nil)
		}
	}
	if t.moves == usualMoves && t.newPlace && from.footing == onGround {
		if from.controller == document.FirstPerson {
			s.frontier.add(&task{node: from, moves: rareMoves, verdict: verdict{tier: lastTier}}, out.targets)
		}
		if out.edge {
			s.frontier.add(&task{node: from, moves: platformWait, verdict: s.novelty.judgeWait(from)}, nil)
		}
	}
	if s.onOutcome != nil {
		s.onOutcome(t, out, children)
	}
}

// admit queues a node, if anything about it is new.
func (s *search) admit(n *node, targets []target) {
	if n.won && (s.found == nil || n.cost < s.found.cost) {
		s.found = n
	}
	if n.finished {
		return
	}
	s.farthest.note(n)
	firstOfStage := n.footing != inAir && len(n.stage.situations) == 0
	v := s.novelty.judge(n)
	if v.tier == tiers {
		return
	}
	s.nodes++
	s.frontier.add(&task{node: n, verdict: v}, targets)
	if firstOfStage {
		s.frontier.add(&task{node: n, moves: longWait, verdict: verdict{tier: max(v.tier, airTier), key: v.key}}, nil)
	}
	if n.footing != inAir {
		s.places[n.place] = true
	}
}

// find searches until a node has won, or nothing is left. It calls tell after each batch.
func (s *search) find(ctx context.Context, tell func()) (err error) {
	for more := true; more && s.found == nil; {
		more, err = s.advance(ctx)
		tell()
	}
	return err
}
