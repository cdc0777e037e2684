package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
)

// These are the methods of [scripting.Physics].

func (s scriptRoom) Position(a *behavior.Actor) document.Vec3 {
	r := actorOf(a).room
	if r == s.room {
		return r.worldPos(a)
	}
	return r.worldPos(a).Add(r.Shift()).Sub(s.room.Shift())
}

func (s scriptRoom) Locate(pos document.Vec3) document.Vec3  { return s.room.space.Locate(pos) }
func (s scriptRoom) ToWorld(pos document.Vec3) document.Vec3 { return s.room.space.Frame.ToWorld(pos) }

func (s scriptRoom) Feet(p *behavior.Player) document.Vec3 { return p.Body.Pos.Add(s.room.fromHere()) }

func (s scriptRoom) PutPlayer(p *behavior.Player, feet document.Vec3) {
	g := s.room.game
	g.here.putPlayer(g.players[p.Index], feet.Sub(s.room.fromHere()))
}

// bodyOf returns the box in which an actor slides. In 2D it is no deeper than a player.
func (t *actor) slidingBox() collide.Box {
	r := t.room
	box := t.volume.Bounds()
	switch r.tuning.Controller {
	case document.Platformer:
		box.Min[1], box.Max[1] = t.Pos[1]-1, t.Pos[1]+1
	case document.TopDown:
		box.Min[2], box.Max[2] = t.Pos[2]+r.tuning.Height/4, t.Pos[2]+r.tuning.Height
	}
	return boxes.Grown(box, -collide.Skin) // so that one which was placed against a wall starts clear of it
}

func (s scriptRoom) Slide(a *behavior.Actor, way document.Vec3) (blocked bool) {
	r, t := s.room, actorOf(a)
	if t.gone {
		return false
	}
	box, moved := t.slidingBox(), document.Vec3{}
	if t.blocking {
		r.space.Remove(t.volume)
	}
	for range 3 {
		hit := r.space.Sweep(boxes.Moved(box, moved), way, collide.Solid)
		moved = moved.Add(way.Mul(hit.Fraction))
		if !hit.Blocked() {
			break
		}
		blocked = true
		way = way.Mul(1 - hit.Fraction)
		way = way.Sub(hit.Normal.Mul(way.Dot(hit.Normal)))
	}
	return !(host{r}).Push(a, t.Pos.Add(moved)) || blocked
}

func (s scriptRoom) Walk(a *behavior.Actor, velocity document.Vec3) {
	r, t := s.room, actorOf(a)
	if t.gone {
		return
	}
	if t.blocking {
		r.space.Remove(t.volume)
	}
	if !a.Placed {
		a.Placed = true
		a.Body.Yaw = a.Yaw
		a.Body.Place(a.Feet())
	}
	a.Body.Surface()
	a.Body.Walk(velocity)
	a.FollowBody()
	if t.blocking {
		r.relocate(t, t.Pos)
		r.unstickPlayers()
	}
}

func (s scriptRoom) Work() int64 {
	if here := s.room.game.here; here != s.room && here != nil {
		return s.room.space.Work() + here.space.Work()
	}
	return s.room.space.Work()
}

func (s scriptRoom) Ray(from, way document.Vec3) (float64, *behavior.Actor) {
	hit := s.room.space.Sweep(collide.Box{Min: from, Max: from}, way, collide.Solid)
	if t := s.room.actorWith(hit.Body); t != nil {
		return hit.Fraction, &t.Actor
	}
	return hit.Fraction, nil
}
