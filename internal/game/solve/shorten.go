package solve

import (
	"container/heap"
	"context"
	"math"

	"fio-editor/internal/base/behavior"
)

// shortener searches again, by weighted A*, with a run that is known as its guide. The estimate
// for a node is the least cost of going straight to a node of that run, and on along it.
type shortener struct {
	pool   pool
	stages stages
	route  []*node
	// speed is the way of one tick.
	speed float64

	open   queue
	serial int
	closed map[digest]bool
	// effort counts the tasks that have run, by the estimate of their nodes.
	effort map[int]int
}

const (
	// sightCells is how long a short cut may be before it counts as unlikely. Longer ones lead into walls too often.
	sightCells = 3
	// workPerTick is how many ticks a pass may simulate for each tick of the run.
	workPerTick  = 80
	shortenBatch = 2
	greed        = 1.5
	// These are costs in ticks: of a node in the air, of doors and platforms that are not as on the route, and of unaimed moves.
	airCost, phaseCost, unaimedCost = 25, 20, 20
	// After maxEffort tasks for one stretch of so many ticks, further ones wait until all else has been tried.
	maxEffort, stretchTicks = 12, 6
	postponed               = 1 << 16
)

// shorten returns the end of the cheapest run that it finds, with work that grows with the run. That may be the one that was found.
func shorten(ctx context.Context, s *search) *node {
	for best := s.found; ; {
		sh := &shortener{pool: s.pool, stages: s.stages, route: best.path(), closed: map[digest]bool{}, effort: map[int]int{}}
		s.pool[0].goTo(sh.route[0])
		sh.speed = 1.5 * s.pool[0].game.Tuning().Speed * behavior.TickSeconds
		end := sh.run(ctx, s.budget, s.budget.spent+workPerTick*int64(best.cost))
		switch {
		case end == nil || end.cost >= best.cost:
			return best
		case end.cost > best.cost*9/10: // another pass would gain little
			return end
		}
		best = end
	}
}

func (sh *shortener) run(ctx context.Context, b *budget, limit int64) (end *node) {
	sh.add(sh.route[0])
	for end == nil && b.spent < limit && ctx.Err() == nil {
		tasks := sh.nextBatch()
		outcomes, err := sh.pool.run(tasks)
		if err != nil || len(tasks) == 0 {
			return nil
		}
		for i, t := range tasks {
			b.spent += int64(outcomes[i].ticks)
			for j := range outcomes[i].arrivals {
				n := sh.stages.child(t.node, &outcomes[i].arrivals[j])
				if n.won && (end == nil || n.cost < end.cost) {
					end = n
				}
				sh.add(n)
			}
		}
	}
	return end
}

func (sh *shortener) nextBatch() (tasks []*task) {
	for len(tasks) < shortenBatch && len(sh.open) > 0 {
		first := sh.open[0]
		heap.Pop(&sh.open)
		t := first.task
		stretch := int((float64(first.order) - float64(t.node.cost)) / greed / stretchTicks)
		switch {
		case t.moves == aimedMoves && sh.closed[t.key]:
		case first.order < postponed && sh.effort[stretch] >= maxEffort:
			sh.push(t, postponed+float64(stretch))
		default:
			sh.closed[t.key] = true
			sh.effort[stretch]++
			tasks = append(tasks, t)
			if t.moves == aimedMoves && t.node.footing != inAir {
				sh.push(&task{node: t.node, moves: usualMoves}, float64(first.order)+unaimedCost)
			}
		}
	}
	return tasks
}

func (sh *shortener) push(t *task, order float64) {
	sh.serial++
	heap.Push(&sh.open, queued{task: t, order: float32(order), serial: sh.serial})
}

func (sh *shortener) add(n *node) {
	key := n.place.flag(n.usable).and(n.phase).and(n.progress).and(n.situation)
	if n.footing == inAir {
		key = key.and(n.motion)
	}
	if sh.closed[key] || n.finished {
		return
	}
	estimate, towards := sh.estimate(n)
	if towards == nil {
		return
	}
	if n.footing == inAir {
		estimate += airCost
	}
	t := &task{node: n, moves: aimedMoves, aim: towards.pos.Sub(n.pos), verdict: verdict{key: key}}
	sh.push(t, float64(n.cost)+greed*estimate)
}

// estimate also returns the node of the route to go towards, which is nil if the route has none in the room and the stage.
func (sh *shortener) estimate(n *node) (least float64, towards *node) {
	total, least := sh.route[len(sh.route)-1].cost, math.Inf(1)
	achieved := map[*stage]bool{}
	for i, on := range sh.route {
		if _, known := achieved[on.stage]; !known {
			achieved[on.stage] = n.stage.includes(on.stage)
		}
		if !achieved[on.stage] || on.room != n.room {
			continue
		}
		next := sh.route[min(i+1, len(sh.route)-1)]
		step, part := next.pos.Sub(on.pos), 0.0
		if length := step.Len(); next.room == on.room && length > 0 && length < 3*sh.speed*float64(len(next.keys)) { // or it is a teleport
			part = min(max(n.pos.Sub(on.pos).Dot(step)/(length*length), 0), 1)
		}
		way := on.pos.Add(step.Mul(part)).Sub(n.pos)
		unlikely := max(way.Len()-sightCells*n.cell, 0) + 4*max(way[2]-n.cell, 0) // the floor above is not near
		cost := float64(total-on.cost) - part*float64(next.cost-on.cost) + (way.Len()+20*unlikely)/sh.speed
		if on.phase != n.phase && n.phase != 0 {
			cost += phaseCost
		}
		if cost <= least {
			least, towards = cost, next
		}
	}
	return least, towards
}
