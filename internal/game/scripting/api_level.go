package scripting

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/script"
)

// spawnCost is the instructions that making an entity counts as.
const spawnCost = 1000

func levelFunctions() []function {
	entities := params{script.P("entities", entityClass+"[]")}
	return []function{{
		Name: "level.find", Doc: "Returns the first entity of this room that has a name.",
		Params: params{script.P("name", "string")}, Results: params{script.P("entity", entityClass+"?")},
		Run: func(rt *Runtime, c *script.Call) error {
			return c.Return(rt.entityValue(rt.running.actor.Host.Find(behavior.Link{Name: c.Arg(0).String()})))
		},
	}, {
		Name: "level.all", Doc: "Lists the entities of a class in this room.", Params: params{script.P("class", "string")}, Results: entities,
		Run: func(rt *Runtime, c *script.Call) error {
			var found []*behavior.Actor
			class := c.Arg(0).String()
			for a := range rt.running.room.Actors() {
				c.Spend(1)
				if a.Entity.Class == class && rt.running.room.WithID(a.Entity.ID) == a {
					found = append(found, a)
				}
			}
			return c.Return(rt.entityList(c, found))
		},
	}, {
		Name: "level.near", Doc: "Lists the entities other than `self` that reach within a distance of a place, the nearest first.",
		Params: params{script.P("place", placeType), script.P("distance", "number"), script.P("class", "string?")}, Results: entities,
		Run: near,
	}, {
		Name: "level.spawn", Doc: "Makes an entity of a class at a place. Its `on_start` runs at once.",
		Params: params{script.P("class", "string"), script.P("place", placeType)}, Results: params{script.P("entity", entityClass)},
		Run: func(rt *Runtime, c *script.Call) error {
			c.Spend(spawnCost)
			now, class := rt.running, c.Arg(0).String()
			if now.room.Level().Class(class) == nil {
				return fmt.Errorf("there is no class %.60q", class)
			}
			made, err := now.room.SpawnAt(class, now.actor, rt.position(c.Arg(1)))
			if err != nil {
				return err
			}
			return c.Return(rt.entityValue(made))
		},
	}, {
		Name: "level.ray",
		Doc: "Casts a ray from one place to another, and returns where it first meets something solid, with the entity if it is one. " +
			"It returns `nil` if the way is clear. An entity or a player stands for its middle.",
		Params:  params{script.P("from", placeType), script.P("to", placeType)},
		Results: params{script.P("hit", "Point?"), script.P("entity", entityClass+"?")},
		Run:     ray,
	}}
}

func (rt *Runtime) entityList(c *script.Call, actors []*behavior.Actor) script.Value {
	c.Spend(4 * len(actors))
	list := rt.lua.NewTable()
	for _, a := range actors {
		list.Append(rt.entityValue(a))
	}
	return list.Value()
}

func near(rt *Runtime, c *script.Call) error {
	now, at := rt.running, rt.sightPoint(c.Arg(0))
	reach, class := max(bounded(c.Arg(1)), 0), textOf(c.Arg(2))
	distance := func(a *behavior.Actor) float64 {
		return flatten(boxes.Nearest(a.Host.Bounds(a), at).Sub(at), a.Host.Tuning().Controller).Len()
	}
	found := now.room.Near(boxes.Grown(document.Box{Min: at, Max: at}, reach))
	c.Spend(moveCost + 16*len(found))
	found = slices.DeleteFunc(found, func(a *behavior.Actor) bool {
		return a == now.actor || class != "" && a.Entity.Class != class || distance(a) > reach
	})
	slices.SortFunc(found, func(a, b *behavior.Actor) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), a.Index-b.Index) })
	return c.Return(rt.entityList(c, found))
}

func ray(rt *Runtime, c *script.Call) error {
	room, tuning := rt.running.room, rt.running.actor.Host.Tuning()
	from := rt.sightPoint(c.Arg(0))
	way := rt.sightPoint(c.Arg(1)).Sub(from)
	c.Spend(moveCost + int(way.Len()))
	fraction, hit := room.Ray(from, way)
	if fraction == 1 {
		return nil
	}
	at := from.Add(way.Mul(fraction))
	if tuning.Controller == document.TopDown {
		at[2] -= tuning.Height / 2
	}
	return c.Return(rt.pointValue(c, room.ToWorld(at)), rt.entityValue(hit))
}
