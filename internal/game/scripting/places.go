package scripting

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/script"
)

// placeType is that of an argument which stands for a position.
const placeType = "Point|Entity|Player"

// farthest bounds the numbers of a position that a script gives.
const farthest = 1e8

func bounded(v script.Value) float64 { return min(max(v.Number(), -farthest), farthest) }

// is2D reports whether the inspector shows a level's positions as 2D. Finding out may walk through the whole level.
func (rt *Runtime) is2D(level *document.Level) bool {
	if rt.asked != level {
		rt.asked, rt.flat = level, coords.Is2D(level)
	}
	return rt.flat
}

// playerPosition returns where a player's feet are, in the level of the running script.
func (rt *Runtime) playerPosition(p *behavior.Player) document.Vec3 {
	room := rt.running.room
	return room.ToWorld(room.Feet(p))
}

// position returns a place in the level of the running script.
func (rt *Runtime) position(place script.Value) document.Vec3 {
	switch h, _ := rt.lua.Handle(place); h.Class {
	case entityClass:
		return rt.running.room.Position(rt.actor(h))
	case playerClass:
		return rt.playerPosition(rt.player(h))
	}
	point, _ := rt.lua.Table(place)
	var p document.Vec3
	for axis, name := range axisNames {
		p[axis] = bounded(point.Get(name))
	}
	return rt.running.script.own.frame.WorldPosition(p)
}

// feet returns a place in the simulation's space. For an entity or a player, that is where it stands.
func (rt *Runtime) feet(place script.Value) document.Vec3 {
	room := rt.running.room
	switch h, _ := rt.lua.Handle(place); {
	case h.Class == entityClass && roomOf(rt.actor(h)) == room:
		return rt.actor(h).Feet()
	case h.Class == playerClass:
		return room.Feet(rt.player(h))
	}
	return room.Locate(rt.position(place))
}

// sightPoint returns the point of a place from which, or at which, a ray is cast.
func (rt *Runtime) sightPoint(place script.Value) document.Vec3 {
	at, tuning := rt.feet(place), rt.running.actor.Host.Tuning()
	switch h, _ := rt.lua.Handle(place); {
	case h.Class == entityClass && tuning.Controller != document.TopDown:
		a := rt.actor(h)
		at[2] += a.Host.Bounds(a).Size()[2] / 2
	case h.Class == playerClass || tuning.Controller == document.TopDown:
		at[2] += tuning.Height / 2
	}
	return at
}

// pointValue returns a position in the level as a Point.
func (rt *Runtime) pointValue(c *script.Call, pos document.Vec3) script.Value {
	return rt.toLua(c, rt.pointData(rt.running.script.own.frame.Position(pos)))
}

// flatten drops the part of a way in the simulation that a 2D picture does not show.
func flatten(way document.Vec3, controller document.Controller) document.Vec3 {
	switch controller {
	case document.Platformer:
		way[1] = 0
	case document.TopDown:
		way[2] = 0
	}
	return way
}
