package solve

import (
	"cmp"
	"container/heap"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

// task is some moves that are yet to be tried from a node.
type task struct {
	node  *node
	moves moveSet
	// aim is the way to go, for aimedMoves.
	aim document.Vec3
	verdict
	taken bool
}

// queue gives the task of the highest rank first, then that of the lowest order, and then the oldest.
type queue []queued

type queued struct {
	task   *task
	rank   int32
	order  float32
	serial int
}

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q queue) Less(i, j int) bool {
	a, b := &q[i], &q[j]
	return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(a.order, b.order), cmp.Compare(a.serial, b.serial)) < 0
}

func (q *queue) Push(x any) {
	entry, _ := x.(queued) // nothing else is pushed
	*q = append(*q, entry)
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	entry := (*q)[last]
	*q = (*q)[:last]
	return entry
}

// first returns the first task that has not been taken from another queue, or nil.
func (q *queue) first() *task {
	for len(*q) > 0 && (*q)[0].task.taken {
		heap.Pop(q)
	}
	if len(*q) == 0 {
		return nil
	}
	return (*q)[0].task
}

// target is something in a room that is worth going to, and that has not been reached.
type target struct {
	id     document.ID
	bounds document.Box
}

// frontier holds the tasks. It has a queue for each tier, and one for each target, by the distance from it.
// The queues take turns, so a guide that misleads costs only its share, and no queue starves.
type frontier struct {
	byTier   [tiers]queue
	byTarget map[document.ID]*queue
	// guides has the queues of byTarget in the order of their coming, and nextGuide is the one whose turn it is.
	guides    []*queue
	nextGuide int
	serial    int
	// waiting counts the tasks that have not been taken, by tier.
	waiting [tiers]int
}

// guided stands for the queues of the targets among the turns.
const guided = tiers

// turns is who picks each task of a batch.
var turns = [...]tier{
	guided, unseenTier, placeTier, guided, phaseTier, placeTier, guided, airTier,
	guided, unseenTier, placeTier, guided, phaseTier, unseenTier, airTier, lastTier,
}

// detours is how many cells farther from a target a task counts as, by tier.
var detours = [tiers]float64{0, 0, 2, 8, 16}

const (
	// maxGuides is how many of the nearest targets a task is queued for.
	maxGuides = 8
	// closeCells is how near a target must be for a task of the last tier to be queued for it.
	closeCells = 6
)

func (f *frontier) push(q *queue, t *task, rank int, order float64) {
	f.serial++
	heap.Push(q, queued{t, int32(rank), float32(order), f.serial})
}

// add queues a task. The targets are those of the task's room.
func (f *frontier) add(t *task, targets []target) {
	n := t.node
	f.waiting[t.tier]++
	if t.tier != lastTier {
		f.push(&f.byTier[t.tier], t, n.stage.rank(), float64(n.cost))
	}
	if t.tier == lastTier || t.newPlace { // without the rank, since the last stage may be a dead end without limits
		f.push(&f.byTier[lastTier], t, 0, float64(n.cost))
	}
	for _, to := range targets {
		cells := boxes.Nearest(to.bounds, n.pos).Sub(n.pos).Len() / n.cell
		if t.tier == lastTier && cells > closeCells {
			continue
		}
		if f.byTarget[to.id] == nil {
			f.byTarget[to.id] = &queue{}
			f.guides = append(f.guides, f.byTarget[to.id])
		}
		f.push(f.byTarget[to.id], t, n.stage.rank(), cells+detours[t.tier])
	}
}

// take returns a task for a turn, from another queue if that one is empty. It is nil if all are.
func (f *frontier) take(turn tier) *task {
	var t *task
	if turn == guided {
		t = f.nearestToATarget()
	} else {
		t = f.byTier[turn].first()
	}
	for i := 0; t == nil && i < len(f.byTier); i++ {
		t = f.byTier[i].first()
	}
	if t != nil {
		t.taken = true
		f.waiting[t.tier]--
	}
	return t
}

// nearestToATarget takes turns among the targets that the latest stages still lack.
func (f *frontier) nearestToATarget() *task {
	rank := 0
	for i := range f.byTier[:lastTier] {
		if t := f.byTier[i].first(); t != nil {
			rank = max(rank, t.node.stage.rank())
		}
	}
	for range f.guides {
		f.nextGuide = (f.nextGuide + 1) % len(f.guides)
		if t := f.guides[f.nextGuide].first(); t != nil && t.node.stage.rank() >= rank {
			return t
		}
	}
	return nil
}

// hasOnlyLastTier reports whether every place that the usual moves lead to has been explored.
func (f *frontier) hasOnlyLastTier() bool {
	return !slices.ContainsFunc(f.waiting[:lastTier], func(n int) bool { return n > 0 })
}
