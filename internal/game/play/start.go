package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// startRank is the rank of an actor while it can serve as a start.
func (t *actor) startRank() classes.StartRank {
	if t.gone || t.Disabled {
		return classes.NotAStart
	}
	return classes.ReadOwn(t.room.level, t.Entity).StartRank()
}

// findStart returns the start of a player: each has its own while there are enough.
func (r *Room) findStart(index int) *actor {
	var best []*actor
	var bestRank classes.StartRank
	for _, t := range r.actors {
		switch rank := t.startRank(); {
		case rank == classes.NotAStart:
		case best == nil || rank < bestRank:
			best, bestRank = []*actor{t}, rank
		case rank == bestRank:
			best = append(best, t)
		}
	}
	if best == nil {
		return nil
	}
	return best[index%len(best)]
}

// respawn brings a player back in full health: at the last checkpoint, else at the start
// of the room that it is in, else where the game began. It joins a partner who lives in another room than that.
func (g *Game) respawn(p *player) {
	p.Health = behavior.MaxHealth
	p.Vel = document.Vec3{}
	p.Pitch = 0
	p.Crouched = false
	checkpoint, to := g.checkpoint, g.rooms[0]
	if checkpoint != nil {
		to = checkpoint.room
	} else if g.here != to && g.here.findStart(p.Index) != nil {
		to = g.here
	}
	partner := g.players[len(g.players)-1-p.Index]
	if to != g.here && partner != p && partner.Alive() {
		g.here.putPlayer(p, partner.Pos)
		return
	}
	g.moveTo(to, p, func() {
		if checkpoint != nil {
			to.standAt(p, &checkpoint.Actor)
		} else {
			to.putAtStart(p)
		}
	})
}

// putAtStart puts a player at its start in the room. That is another once a wire has disabled the last.
func (r *Room) putAtStart(p *player) {
	if p.start == nil || p.start.room != r || p.start.gone || p.start.Disabled {
		p.start = r.findStart(p.Index)
	}
	var feet document.Vec3
	switch s := r.game.options.Start; {
	case s != nil && r == r.game.rooms[0]:
		feet, p.Yaw = r.space.Locate(s.Pos), s.Yaw
		if r.tuning.Controller == document.FirstPerson {
			p.Pitch = s.Pitch
			if s.Eye {
				feet = feet.Sub(p.Eye().Sub(p.Pos))
			}
		}
	case p.start != nil:
		feet, p.Yaw = p.start.Feet(), p.start.Yaw
	default:
		feet = r.middle()
		if p.deaths == 0 && p.Index == 0 {
			r.warn(document.ID{}, "the level has no player start; play starts in its middle")
		}
	}
	r.putPlayer(p, feet)
}

// middle returns a spot over the middle of the level.
func (r *Room) middle() document.Vec3 {
	bounds := document.EmptyBox()
	for _, body := range r.scenery {
		bounds = bounds.Union(body.Bounds())
	}
	if !bounds.Empty() {
		return bounds.Center()
	}
	for _, l := range r.level.Layers() {
		if used := r.level.UsedBounds(l.ID); !used.Empty() {
			lo, hi := l.Grid.Extent(used)
			return r.space.Locate(r.level.Placement(l).ToWorld(lo.Add(hi).Mul(0.5)))
		}
	}
	return document.Vec3{}
}
