package scripting

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/script"
)

// moveCost is the instructions that a move or a ray counts as, beside one for each unit of its way.
const moveCost = 40

func motionProperties() (list []property) {
	for axis, doc := range [3]string{"Its position, as the inspector shows it. Setting it ignores walls.", "The same.", "The same, in 3D."} {
		list = append(list, property{
			Name: axisNames[axis], Type: "number", Doc: doc,
			Get: func(rt *Runtime, c *script.Call) error {
				now := &rt.running
				return c.Return(script.Number(now.script.own.frame.Position(now.room.Position(rt.self(c)))[axis]))
			},
			Set: func(rt *Runtime, c *script.Call) error {
				c.Spend(moveCost)
				a, frame := rt.self(c), rt.running.script.own.frame
				var way document.Vec3
				way[axis] = bounded(c.Arg(0)) - frame.Position(rt.running.room.Position(a))[axis]
				a.Placed = false
				a.Host.Move(a, a.Pos.Add(a.Host.FromWorld(frame.WorldOffset(way))))
				return nil
			},
		})
	}
	return append(list, property{
		Name: "yaw", Type: "number", Doc: "The way that it faces, in degrees counter-clockwise from east. It turns a model.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.Number(rt.self(c).Yaw)) },
		Set: func(rt *Runtime, c *script.Call) error {
			a := rt.self(c)
			a.Yaw = math.Mod(c.Arg(0).Number(), 360)
			a.Host.Changed(a)
			return nil
		},
	}, property{
		Name: "on_ground", Type: "boolean", Doc: "Whether its last `walk` ended on the ground.",
		Get: func(rt *Runtime, c *script.Call) error {
			a := rt.self(c)
			return c.Return(script.Bool(a.Body.Motion != nil && a.Body.OnGround))
		},
	})
}

func motionMethods() []function {
	return []function{{
		Name: "move", Doc: "Moves it by a distance, without gravity. It slides along solids, and if it is solid it carries what stands on it.",
		Params:  params{script.P("dx", "number"), script.P("dy", "number"), script.P("dz", "number?")},
		Results: params{script.P("blocked", "boolean")},
		Run: func(rt *Runtime, c *script.Call) error {
			a, way := rt.self(c), document.Vec3{bounded(c.Arg(0)), bounded(c.Arg(1)), bounded(c.Arg(2))}
			c.Spend(moveCost + int(way.Len()))
			a.Placed = false
			return c.Return(script.Bool(roomOf(a).Slide(a, a.Host.FromWorld(rt.running.script.own.frame.WorldOffset(way)))))
		},
	}, {
		Name: "walk",
		Doc: "Walks one tick's way towards a place, at so many units a second. It falls and takes stairs as a player does, " +
			"in a body of the player's size. Call it in every tick; with a speed of 0 it only falls.",
		Params: params{script.P("to", placeType), script.P("speed", "number")}, Results: params{script.P("arrived", "boolean")},
		Run: withScript(func(a *behavior.Actor, _ *scripted, c *script.Call) error { return walk(a, c, false) }),
	}, {
		Name: "navigate", Doc: "Is `walk` along a path that it finds as a monster does, round walls, hazards and drops.",
		Params: params{script.P("to", placeType), script.P("speed", "number")}, Results: params{script.P("arrived", "boolean")},
		Run: withScript(func(a *behavior.Actor, _ *scripted, c *script.Call) error { return walk(a, c, true) }),
	}, {
		Name: "launch", Doc: "Throws an entity that walks up to a height.", Params: params{script.P("height", "number")},
		Run: withScript(func(a *behavior.Actor, _ *scripted, c *script.Call) error {
			a.Body.Launch(launchHeight(c.Arg(0)))
			return nil
		}),
	}, {
		Name: "distance", Doc: "Returns how far its position is from a place.",
		Params: params{script.P("to", placeType)}, Results: params{script.P("distance", "number")},
		Run: func(rt *Runtime, c *script.Call) error {
			frame := rt.running.script.own.frame
			way := frame.Offset(rt.position(c.Arg(0)).Sub(rt.running.room.Position(rt.self(c))))
			if frame.IsFlat() {
				way[2] = 0
			}
			return c.Return(script.Number(way.Len()))
		},
	}}
}

func launchHeight(v script.Value) float64 { return min(max(v.Number(), 0), 1e5) }

func walk(a *behavior.Actor, c *script.Call, findPath bool) error {
	const fastest = 1e4
	c.Spend(4 * moveCost)
	room, controller := roomOf(a), a.Host.Tuning().Controller
	rt := room.Runtime()
	// A point of a path is drawn from the entity's position, which need not be at its feet.
	goal := rt.feet(c.Arg(0))
	if c.Arg(0).Kind() == script.TableKind {
		goal = goal.Add(a.FootOffset)
	}
	detour := false
	if findPath && a.Placed {
		goal, detour = a.Host.Steer(a, goal)
	}
	left := func() document.Vec3 {
		way := flatten(goal.Sub(a.Feet()), controller)
		way[2] = 0
		return way
	}
	room.Walk(a, behavior.Limit(left().Mul(1/behavior.TickSeconds), min(max(c.Arg(1).Number(), 0), fastest)))
	a.SetMirrored(a.Body.FacesLeft(controller, a.Look.Mirrored))
	return c.Return(script.Bool(!detour && left().Len() < a.Host.Tuning().Width/32))
}
