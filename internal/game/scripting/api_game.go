package scripting

import (
	"errors"
	"fmt"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/script"
)

// maxVariables is how many variables, and how many kinds of item, scripts can make.
const maxVariables = 4096

func (rt *Runtime) progress() *behavior.Progress { return rt.running.actor.Host.Progress() }

func gameFunctions() []function {
	item, count := script.P("item", "string"), script.Param{Name: "count", Type: "integer?", Doc: "1 if left out."}
	return []function{{
		Name: "game.get", Doc: "Returns a variable of the game. A table comes as a copy, which `game.set` must put back.",
		Params: params{script.P("name", "string")}, Results: params{script.P("value", "any")},
		Run: func(rt *Runtime, c *script.Call) error {
			return c.Return(rt.toLua(c, rt.progress().Variables.Get(c.Arg(0).String())))
		},
	}, {
		Name: "game.set", Doc: "Sets a variable, which lasts across rooms, levels and saves. `nil` clears it.",
		Params: params{script.P("name", "string"), script.P("value", "any")},
		Run:    setVariable,
	}, {
		Name: "game.give", Doc: "Puts items in the inventory, which all players share.", Params: params{item, count},
		Run: func(rt *Runtime, c *script.Call) error {
			name := c.Arg(0).String()
			if name == "" {
				return errors.New("the item's name is empty")
			}
			if err := rt.makeRoom(c, rt.progress().Items, name, behavior.Number(1)); err != nil {
				return err
			}
			rt.progress().Give(name, int64(numberOr(c.Arg(1), 1)))
			return nil
		},
	}, {
		Name: "game.take", Doc: "Takes items out of the inventory, if it has that many.",
		Params: params{item, count}, Results: params{script.P("taken", "boolean")},
		Run: func(rt *Runtime, c *script.Call) error {
			c.Spend(len(rt.progress().Items))
			return c.Return(script.Bool(rt.progress().Take(c.Arg(0).String(), int64(numberOr(c.Arg(1), 1)))))
		},
	}, {
		Name: "game.count", Doc: "Returns how many of an item the inventory has.",
		Params: params{item}, Results: params{script.P("count", "integer")},
		Run: func(rt *Runtime, c *script.Call) error {
			return c.Return(script.Int(int(rt.progress().Count(c.Arg(0).String()))))
		},
	}, {
		Name: "game.player", Doc: "Returns the first player, or the one with a number if it plays.",
		Params: params{script.P("number", "integer?")}, Results: params{script.P("player", playerClass+"?")},
		Run: func(rt *Runtime, c *script.Call) error {
			return c.Return(rt.playerValue(rt.running.actor.Host.Player(int(numberOr(c.Arg(0), 1)) - 1)))
		},
	}, {
		Name: "game.time", Doc: "Returns the seconds that have been played.", Results: params{script.P("seconds", "number")},
		Run: func(rt *Runtime, c *script.Call) error {
			return c.Return(script.Number(float64(rt.running.actor.Host.Now()) * behavior.TickSeconds))
		},
	}}
}

func setVariable(rt *Runtime, c *script.Call) error {
	name := c.Arg(0).String()
	data, size, err := rt.toData(c.Arg(1))
	c.Spend(size / bytesPerInstruction)
	if err == nil {
		err = rt.makeRoom(c, rt.progress().Variables, name, data)
	}
	if err == nil {
		rt.progress().Set(name, data)
	}
	return err
}

// makeRoom checks that a name among the variables or the items can be given a value.
func (rt *Runtime) makeRoom(c *script.Call, table behavior.Table, name string, value behavior.Data) error {
	c.Spend(len(table))
	old := table.Get(name)
	if old.Kind() != behavior.NoData || value.Kind() == behavior.NoData {
		return rt.grow(value.Size() - old.Size())
	}
	if len(table) >= maxVariables {
		return fmt.Errorf("a game cannot have more than %d variables, or kinds of item", maxVariables)
	}
	if err := checkName(name); err != nil {
		return err
	}
	return rt.grow(value.Size() + behavior.Text(name).Size())
}

func cameraFunctions() []function {
	seconds := script.Param{Name: "seconds", Type: "number?", Doc: "How long it takes to glide there; 0 if left out."}
	return []function{{
		Name: "camera.move_to",
		Doc: "Centres a 2D camera on a place, and follows it if it is an entity. In first person the player is seen from there. " +
			"A player brings the usual camera back.",
		Params: params{script.P("to", placeType), seconds},
		Run: func(rt *Runtime, c *script.Call) error {
			to := behavior.Camera{}
			if h := c.Handle(0); h.Class == entityClass && roomOf(rt.actor(h)) == rt.running.room {
				to.Follow = rt.actor(h).Index + 1
			} else if h.Class != playerClass {
				to.Placed, to.Pos = true, rt.position(c.Arg(0))
			}
			return rt.changeCameras(c.Arg(1), func(old behavior.Camera) behavior.Camera {
				to.Zoom = old.Zoom
				return to
			})
		},
	}, {
		Name: "camera.zoom", Doc: "Makes things appear so many times larger than usual, from 0.25 to 8.",
		Params: params{script.P("factor", "number"), seconds},
		Run: func(rt *Runtime, c *script.Call) error {
			return rt.changeCameras(c.Arg(1), func(to behavior.Camera) behavior.Camera {
				to.Zoom = min(max(c.Arg(0).Number(), behavior.MinZoom), behavior.MaxZoom)
				return to
			})
		},
	}, {
		Name: "camera.reset", Doc: "Undoes `move_to` and `zoom`, as leaving the room does.", Params: params{seconds},
		Run: func(rt *Runtime, c *script.Call) error {
			return rt.changeCameras(c.Arg(0), func(behavior.Camera) behavior.Camera { return behavior.Camera{} })
		},
	}, {
		Name: "camera.shake", Doc: "Shakes the camera by so many units, less and less over some time.",
		Params: params{script.P("strength", "number"), script.P("seconds", "number")},
		Run: func(rt *Runtime, c *script.Call) error {
			host := rt.running.actor.Host
			for _, p := range host.Players() {
				host.Shake(p, bounded(c.Arg(0)), bounded(c.Arg(1)))
			}
			return nil
		},
	}}
}

// changeCameras changes the camera of each player in the room of the running script.
func (rt *Runtime) changeCameras(seconds script.Value, change func(behavior.Camera) behavior.Camera) error {
	host := rt.running.actor.Host
	for _, p := range host.Players() {
		host.SetCamera(p, change(host.Camera(p)), bounded(seconds))
	}
	return nil
}
