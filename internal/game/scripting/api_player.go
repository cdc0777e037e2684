package scripting

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/script"
)

// maxKeys is how many keys scripts can give a player.
const maxKeys = 256

func playerDefinition() script.Class[*Runtime] {
	return script.Class[*Runtime]{
		Name: playerClass, Doc: "One who plays. Its numbers last across rooms, levels and saves.",
		Properties: slices.Concat(playerProperties(), abilityProperties()), Methods: playerMethods(),
	}
}

// ofPlayer makes a method or a property of a player.
func ofPlayer(run func(host behavior.Host, p *behavior.Player, c *script.Call) error) func(*Runtime, *script.Call) error {
	return func(rt *Runtime, c *script.Call) error { return run(rt.running.actor.Host, rt.player(c.Self()), c) }
}

func playerProperties() (list []property) {
	for axis, doc := range [3]string{"Where its feet are.", "The same.", "The same, in 3D."} {
		list = append(list, property{Name: axisNames[axis], Type: "number", Doc: doc, Get: func(rt *Runtime, c *script.Call) error {
			return c.Return(script.Number(rt.running.script.own.frame.Position(rt.playerPosition(rt.player(c.Self())))[axis]))
		}})
	}
	return append(list, property{
		Name: "number", Type: "integer", Doc: "1, or 2 for the second player.",
		Get: func(_ *Runtime, c *script.Call) error { return c.Return(script.Int(int(c.Self().ID))) },
	}, property{
		Name: "on_ground", Type: "boolean", Doc: "Whether it stands on something.",
		Get: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
			return c.Return(script.Bool(p.Body.OnGround))
		}),
	}, property{
		Name: "health", Type: "integer", Doc: "From 0 to 100. Lowering it hurts the player, and raising it does not wake the dead.",
		Get: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
			return c.Return(script.Int(int(p.Health)))
		}),
		Set: ofPlayer(func(host behavior.Host, p *behavior.Player, c *script.Call) error {
			if to := int64(bounded(c.Arg(0))); to < p.Health {
				host.Hurt(p, p.Health-to)
			} else if p.Alive() {
				p.Health = min(to, behavior.MaxHealth)
			}
			return nil
		}),
	}, property{
		Name: "coins", Type: "integer", Doc: "Its coins.",
		Get: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
			return c.Return(script.Int(int(p.Coins)))
		}),
		Set: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
			p.Coins = int64(max(c.Arg(0).Int(), 0))
			return nil
		}),
	})
}

func abilityProperties() []property {
	type abilities = *behavior.Abilities
	// number makes a property of one of a player's numbers, which is the level's own while it is 0.
	number := func(name, doc string, own func(abilities) *float64, usual func(behavior.Host) float64) property {
		return property{
			Name: name, Type: "number", Doc: doc + " Setting 0 brings back the level's own.",
			Get: ofPlayer(func(host behavior.Host, p *behavior.Player, c *script.Call) error {
				return c.Return(script.Number(cmp.Or(*own(&p.Body.Abilities), usual(host))))
			}),
			Set: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
				*own(&p.Body.Abilities) = c.Arg(0).Number()
				p.Body.Abilities = p.Body.Abilities.Bounded()
				return nil
			}),
		}
	}
	return []property{
		number("speed", "How fast it walks, in units a second.",
			func(a abilities) *float64 { return &a.Speed }, func(h behavior.Host) float64 { return h.Tuning().Speed }),
		number("jump_height", "How high it jumps, in units.",
			func(a abilities) *float64 { return &a.JumpHeight }, func(h behavior.Host) float64 { return h.Tuning().JumpHeight }),
		number("gravity", "How fast it falls faster, in units a second each second.",
			func(a abilities) *float64 { return &a.Gravity }, func(h behavior.Host) float64 { return h.Tuning().Gravity }),
		{
			Name: "air_jumps", Type: "integer", Doc: "How many more times it can jump before it lands. 1 is a double jump.",
			Get: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
				return c.Return(script.Int(p.Body.Abilities.AirJumps))
			}),
			Set: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
				p.Body.Abilities.AirJumps = c.Arg(0).Int()
				p.Body.Abilities = p.Body.Abilities.Bounded()
				return nil
			}),
		},
	}
}

func playerMethods() []function {
	return []function{{
		Name: "say", Doc: "Shows it a message for three seconds.", Params: params{script.P("text", "string|number")},
		Run: ofPlayer(func(host behavior.Host, p *behavior.Player, c *script.Call) error {
			p.Say(host.Now(), behavior.Shorten(c.Arg(0).String()))
			return nil
		}),
	}, {
		Name:   "talk",
		Doc:    "Opens a dialogue, after any that it is reading. The handler goes on at once; `on_answer` is called when the dialogue closes.",
		Params: params{script.P("dialogue", "Dialogue")}, Results: params{{Name: "opened", Type: "boolean", Doc: "`false` if 16 are waiting."}},
		Run: talk,
	}, {
		Name: "hurt", Doc: "Takes some of its health.", Params: params{script.P("amount", "integer")},
		Run: ofPlayer(func(host behavior.Host, p *behavior.Player, c *script.Call) error {
			host.Hurt(p, int64(bounded(c.Arg(0))))
			return nil
		}),
	}, {
		Name: "launch", Doc: "Throws it up to a height.", Params: params{script.P("height", "number")},
		Run: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
			p.Body.Launch(launchHeight(c.Arg(0)))
			return nil
		}),
	}, {
		Name: "teleport", Doc: "Puts it at a place. An entity may be in another room.", Params: params{script.P("to", placeType)},
		Run: func(rt *Runtime, c *script.Call) error {
			c.Spend(50 * moveCost)
			if to := c.Handle(0); to.Class == entityClass {
				rt.running.actor.Host.Teleport(rt.player(c.Self()), rt.actor(to))
			} else {
				rt.running.room.PutPlayer(rt.player(c.Self()), rt.feet(c.Arg(0)))
			}
			return nil
		},
	}, {
		Name: "has_key", Doc: "Says whether it has a key, such as doors ask for.",
		Params: params{script.P("key", "string")}, Results: params{script.P("has", "boolean")},
		Run: ofPlayer(func(_ behavior.Host, p *behavior.Player, c *script.Call) error {
			return c.Return(script.Bool(slices.Contains(p.Keys, c.Arg(0).String())))
		}),
	}, {
		Name: "give_key", Doc: "Gives it a key.", Params: params{script.P("key", "string")},
		Run: ofPlayer(giveKey),
	}}
}

func giveKey(_ behavior.Host, p *behavior.Player, c *script.Call) error {
	key := c.Arg(0).String()
	switch err := checkName(key); {
	case err != nil || slices.Contains(p.Keys, key):
		return err
	case len(p.Keys) >= maxKeys:
		return fmt.Errorf("a player cannot have more than %d keys", maxKeys)
	}
	p.Keys = append(p.Keys, key)
	return nil
}

func dialogueRecord() script.Record {
	return script.Record{Name: "Dialogue", Doc: "Pages that a player turns with the use key.", Fields: params{
		{Name: "pages", Type: "string[]", Doc: "From 1 to 100 texts."},
		{Name: "speaker", Type: "string?", Doc: "The name over the text."},
		{Name: "choices", Type: "string[]?", Doc: "Up to six answers, offered on the last page."},
		{Name: "handler", Type: "string?", Doc: "The name of a global function to call in place of `on_answer`."},
	}}
}

func talk(rt *Runtime, c *script.Call) error {
	given, now := c.Table(0), rt.running
	texts := func(name string) (list []string) {
		if table, ok := rt.lua.Table(given.Get(name)); ok {
			for i := range table.Len() {
				list = append(list, table.At(i+1).String())
			}
		}
		return list
	}
	d := behavior.Dialogue{Speaker: textOf(given.Get("speaker")), Pages: texts("pages"), Choices: texts("choices")}
	if len(d.Pages) < 1 || len(d.Pages) > behavior.MaxPages || len(d.Choices) > behavior.MaxChoices {
		return fmt.Errorf("a dialogue has 1 to %d pages and up to %d choices", behavior.MaxPages, behavior.MaxChoices)
	}
	d.Tag = handlerNames[onAnswer]
	if name := given.Get("handler"); !name.IsNil() {
		d.Tag = name.String()
		if err := rt.checkFunction(now.script, d.Tag); err != nil {
			return err
		}
	}
	return c.Return(script.Bool(now.actor.Host.Talk(now.actor, rt.player(c.Self()), d)))
}
