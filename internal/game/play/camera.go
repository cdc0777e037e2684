package play

import (
	"cmp"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
)

// cameraState is what behaviours have done to a player's camera. Its JSON is part of a saved game.
type cameraState struct {
	// It glides from Before to Now, starting at the tick Since.
	Now    behavior.Camera `json:"now,omitzero"`
	Before behavior.Camera `json:"before,omitzero"`
	Since  int64           `json:"since,omitempty"`
	Ticks  int64           `json:"ticks,omitempty"`

	Shake      float64 `json:"shake,omitempty"`
	ShakeSince int64   `json:"shakeSince,omitempty"`
	ShakeTicks int64   `json:"shakeTicks,omitempty"`
}

// progress returns how far something that takes some ticks has come, from 0 to 1.
func progress(since, ticks int64, now float64) float64 {
	if ticks <= 0 {
		return 1
	}
	return min(max((now-float64(since))/float64(ticks), 0), 1)
}

func (h host) Camera(p *behavior.Player) behavior.Camera {
	if h.Room != h.game.here {
		return behavior.Camera{}
	}
	return h.game.players[p.Index].camera.Now
}

func (h host) SetCamera(p *behavior.Player, to behavior.Camera, seconds float64) {
	c, now := &h.game.players[p.Index].camera, h.game.now
	if h.Room != h.game.here || to == c.Now {
		return
	}
	h.game.needsVersion2 = true
	done, ticks := progress(c.Since, c.Ticks, float64(now)), behavior.Ticks(seconds)
	c.Since, c.Ticks = now, ticks
	if to == c.Before { // it turns back from where it has come to
		c.Since -= int64(math.Round((1 - done) * float64(ticks)))
	}
	if to == c.Before || done >= 0.5 {
		c.Before = c.Now
	}
	c.Now = to
}

func (h host) Shake(p *behavior.Player, strength, seconds float64) {
	c := &h.game.players[p.Index].camera
	c.Shake = strength
	c.ShakeSince, c.ShakeTicks = h.game.now, behavior.Ticks(seconds)
}

// Shot is a [behavior.Camera] with its actors looked up.
type Shot struct {
	// Pos counts if Placed is set.
	Placed bool
	Pos    document.Vec3
	// Within is the box that a 2D camera keeps within, if Confined is set.
	Confined bool
	Within   document.Box
	Zoom     float64
}

// Framing is where a player's camera is at some moment: a part of the way from one shot to another.
type Framing struct {
	From, To Shot
	Part     float64
	// Shake is how far to shift it, right and up.
	Shake document.Vec2
}

// Framing returns that of a player, at a part of the way from the tick before to the last one.
func (g *Game) Framing(index int, between float64) Framing {
	c, now := &g.players[index].camera, float64(g.now-1)+between
	part := progress(c.Since, c.Ticks, now)
	reach := c.Shake * (1 - progress(c.ShakeSince, c.ShakeTicks, now))
	return Framing{
		From: g.shot(c.Before, between), To: g.shot(c.Now, between), Part: part * part * (3 - 2*part),
		Shake: document.Vec2{math.Sin(1.9 * now), math.Sin(2.6*now + 1)}.Mul(reach),
	}
}

func (g *Game) shot(c behavior.Camera, between float64) Shot {
	r := g.here
	s := Shot{Placed: c.Placed, Pos: c.Pos, Zoom: min(max(cmp.Or(c.Zoom, 1), behavior.MinZoom), behavior.MaxZoom)}
	if c.Follow > 0 && c.Follow <= len(r.actors) && !c.Placed {
		pose := r.actors[c.Follow-1].pose()
		s.Placed = true
		s.Pos = pose.Before.Add(pose.Pos.Sub(pose.Before).Mul(between))
	}
	if c.Within > 0 && c.Within <= len(r.actors) {
		s.Confined = true
		s.Within = r.actors[c.Within-1].outline()
	}
	return s
}

// outline returns the box around an actor in the level's coordinates, as flat as the level's plane.
func (t *actor) outline() document.Box {
	r := t.room
	box := boxes.Moved(t.volume.Bounds(), t.Pos.Mul(-1))
	if r.space.Frame.Angled {
		box.Min[2], box.Max[2] = 0, 0
	}
	at := r.worldPos(&t.Actor)
	a, b := at.Add(r.space.Frame.ToWorld(box.Min)), at.Add(r.space.Frame.ToWorld(box.Max))
	return document.Box{Min: a, Max: a}.Union(document.Box{Min: b, Max: b})
}
