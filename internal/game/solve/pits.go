package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"fio-editor/internal/game/play"
)

// foothold is a place where the player has stood, climbed or swum.
type foothold struct {
	// best is the node there that has achieved most.
	best *node
	// from has the footholds that a move leads here from.
	from map[*foothold]bool
	// expanded is set once the moves from it have been tried.
	expanded bool
	// wayOut is set if it is the start, or a move leads from it to harm or to the end of the game.
	wayOut bool
	// safe is set if it leads to a way out, or to a foothold that is yet to be expanded.
	safe bool
	// reported is set if it is in a pit that has been found, or leads only into one.
	reported bool
}

// footholds is the graph of the places of a search, whatever the stage.
type footholds struct {
	byPlace map[digest]*foothold
	list    []*foothold
}

func newFootholds() *footholds { return &footholds{byPlace: map[digest]*foothold{}} }

// at returns the foothold of a node that is not in the air.
func (g *footholds) at(n *node) *foothold {
	f := g.byPlace[n.place]
	if f == nil {
		f = &foothold{best: n, from: map[*foothold]bool{}}
		g.byPlace[n.place] = f
		g.list = append(g.list, f)
	}
	if n.stage.rank() > f.best.stage.rank() {
		f.best = n
	}
	return f
}

func (g *footholds) absorb(t *task, out *outcome, children []*node) {
	from := g.byPlace[t.node.foothold]
	if t.node.footing != inAir {
		from = g.at(t.node)
		from.expanded = from.expanded || t.moves == usualMoves
	}
	if from != nil && (out.ends || t.node.parent == nil) {
		from.wayOut = true
	}
	for _, n := range children {
		switch {
		case n.footing == inAir:
		case from == nil: // the player has fallen from the start
			g.at(n).wayOut = true
		default:
			g.at(n).from[from] = true
		}
	}
}

// spreadSafety marks a foothold as safe, with all that lead to it.
func spreadSafety(to *foothold) {
	to.safe = true
	for stack := []*foothold{to}; len(stack) > 0; {
		last := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for f := range last.from {
			if !f.safe {
				f.safe = true
				stack = append(stack, f)
			}
		}
	}
}

// findPits looks into each foothold that leads to no safe one, the lowest first. The graph lacks
// the moves that the search has dropped as repeats, so a search of its own decides each case.
func (g *footholds) findPits(ctx context.Context, p pool, b *budget) (pits []Finding) {
	for _, f := range g.list {
		f.safe, f.reported = false, false
	}
	for _, f := range g.list {
		if f.wayOut || !f.expanded {
			spreadSafety(f)
		}
	}
	suspects := slices.DeleteFunc(slices.Clone(g.list), func(f *foothold) bool { return f.safe })
	slices.SortStableFunc(suspects, func(a, b *foothold) int { return cmp.Compare(a.best.pos[2], b.best.pos[2]) })
	for _, f := range suspects {
		if f.safe || f.reported {
			continue
		}
		p[0].goTo(f.best)
		pit := pitAt(p[0].game)
		inside, escapes, isNew := g.tryToLeave(ctx, newSearch(p, b, p[0].game.Snapshot()))
		if escapes {
			f.wayOut = true
			spreadSafety(f)
			continue
		}
		f.reported = true
		for _, other := range inside {
			other.reported = true
		}
		if isNew && 2*len(inside) < len(g.list) { // most of a level is no pit, even with no way back
			pits = append(pits, pit)
		}
	}
	return pits
}

// tryToLeave returns the footholds that a search comes to. One that is cut short counts as an escape.
// It stops at a pit that has been reported, and isNew is then false.
func (g *footholds) tryToLeave(ctx context.Context, s *search) (inside []*foothold, escapes, isNew bool) {
	isNew = true
	met := map[*foothold]bool{}
	s.onOutcome = func(_ *task, out *outcome, children []*node) {
		escapes = escapes || out.ends
		for _, n := range children {
			if f := g.byPlace[n.place]; f != nil && !met[f] {
				met[f] = true
				inside = append(inside, f)
				escapes = escapes || f.safe && f.expanded
				isNew = isNew && !f.reported
			}
		}
	}
	for more := true; more && !escapes && isNew; {
		var err error
		more, err = s.advance(ctx)
		escapes = escapes || err != nil
	}
	return inside, escapes, isNew
}

func pitAt(g *play.Game) Finding {
	at := g.Player(0).Pos
	return Finding{
		Kind: Pit, Room: g.Here().Place(), Pos: at,
		Message: fmt.Sprintf("the player can get into a pit at %s, but can neither leave it nor die there", spell(g.Here().Level(), at)),
	}
}
