// Package classes defines the entity classes that every level knows, and reads
// any entity as the built-in class whose part it takes.
package classes

import (
	"slices"
	"strings"

	"fio-editor/document"
)

// Builtin returns the built-in classes, in the order of the entity browser.
func Builtin() []*document.Class { return slices.Concat(things(), volumes(), logic()) }

type defs = []document.FieldDef

func things() []*document.Class {
	return []*document.Class{
		marker("player_start", "Where the player enters the level.", 0x5fd38a, nil, "", "OnPlayerSpawn OnPlayerDeath"),
		marker("light", "A point of light.", 0xffd35c, defs{
			colour("color", "Colour of the light", 0xffffff),
			number("intensity", "Brightness; 1 is normal", 1, 0, 16),
			number("radius", "How far it reaches, in units", 256, 0, far),
			flag("on", "Whether it shines at the start", true),
			flag("shadows", "Whether it casts shadows", false),
		}, "TurnOn TurnOff Toggle FadeIn FadeOut SetBrightness SetColor Use", "OnTurnedOn OnTurnedOff"),
		standing(marker("prop", "Scenery: give it a sprite or a model.", 0xc49a6c, defs{
			model(),
			flag("solid", "Whether it blocks the way", false),
		}, "", "")),
		marker("pickup", "A coin, health or a key to collect.", 0x5cc8ff, defs{
			choice("item", "What the player gets", "coin", "health", "key"),
			whole("amount", "How many coins, or how much health", 1, 1, 1000),
			text("key", "Name of the key, for doors to ask for", "key"),
			number("respawn", "Seconds until it is back; 0 for never", 0, 0, hour),
			model(),
		}, "Collect Respawn", "OnCollected OnRespawn"),
		standing(marker("monster", "An enemy that patrols, and chases a player whom it sees.", 0xff6b6b, defs{
			whole("health", "Damage that it takes to kill; the player deals 50", 100, 1, 100000),
			whole("damage", "Damage of one attack", 10, 0, 100000),
			number("speed", "Units a second; 0 for half the player's", 0, 0, fast),
			number("sight", "How far it sees, in units; 0 for six times the player's height", 0, 0, far),
			reference("patrol", "First path node of its patrol"),
			file("attack_sprite", "Its picture while it attacks", ".png"),
			file("dead_sprite", "Its picture once dead; without one it vanishes", ".png"),
			model(),
		}, "Wake Sleep SetHealth Respawn Use", "OnSeePlayer OnLostPlayer OnAttack OnDamaged OnDeath OnRespawn")),
		marker("path_node", "A stop on the path of a monster or a mover.", 0xb48cff, defs{
			reference("next", "The next stop"),
			number("wait", "Seconds to stay", 0, 0, hour),
		}, "", "OnArrived"),
		marker("portal", "An upright window, centred on its position, that leads out of the front of another.", 0xe07cff, defs{
			reference("target", "The portal at the other end"),
			number("width", "In units", 64, 1, far),
			number("height", "In units", 96, 1, far),
			flag("active", "Whether it is open at the start", true),
			choice("direction", "Forward leads only to the target, reverse only from it", "both", "forward", "reverse"),
			colour("color", "Colour of the rim and of the fade", 0x7fb4ff),
			flag("rim", "Whether it has a glowing edge", true),
			number("fade", "How much its colour veils the view, from 0 to 1", 0, 0, 1),
		}, "Toggle SetTarget Use", "OnTeleport OnEnabled OnDisabled"),
		marker("speaker", "A sound, louder the nearer the player is.", 0x8fe0a8, defs{
			file("sound", "The sound", ".wav"),
			number("radius", "Distance at which it falls silent, in units", 512, 1, far),
			number("volume", "From 0 to 1", 1, 0, 1),
			flag("global", "Whether it is as loud everywhere", false),
			flag("loop", "Whether it repeats until stopped", false),
			flag("autoplay", "Whether it plays at the start", false),
		}, "PlaySound StopSound Toggle SetVolume Use", "OnSoundStarted OnSoundStopped"),
		marker("level_changer", "The exit: to another level, or to the end of the game. Players see it only if it has a sprite.",
			0xf2f2f2, defs{
				file("level", "The next level; without one, the game is finished", ".fio", ".map", ".tmx", ".tmj", ".ldtk", ".json"),
				number("radius", "How near the player must come, unless it has brushes or a shape; 0 for wires only", 16, 0, far),
			}, "ChangeLevel Use", "OnUse"),
	}
}

func volumes() []*document.Class {
	return []*document.Class{
		solid("trigger", "A volume that acts when the player enters or uses it: a switch, a hazard or a teleport.", 0xff4fd8, defs{
			flag("once", "Whether it acts only the first time", false),
			choice("activation", "What sets it off", "touch", "use"),
			choice("action", "What it does beside firing OnTrigger", "fire", "hurt", "teleport"),
			whole("damage", "Damage of hurt, each second", 10, 0, 100000),
			reference("destination", "Where teleport leads"),
			text("message", "Words to show the player", ""),
		}, "Toggle Use", "OnTrigger OnStartTouch OnEndTouch OnTeleport"),
		solid("button", "A switch that the player presses.", 0xff8fb3, defs{
			choice("activation", "What presses it", "use", "touch"),
			vector("travel", "How far it sinks on each axis", document.Vec3{}),
			number("speed", "Units a second", 40, 1, fast),
			number("wait", "Seconds until it comes out again; 0 for never", 1, 0, hour),
			flag("locked", "Whether it needs unlocking by a wire", false),
		}, "Press Lock Unlock Use", "OnPressed OnReleased OnLockedUse"),
		solid("door", "Something that slides open.", 0x6ee0d2, defs{
			vector("travel", "How far it slides on each axis", document.Vec3{0, 0, 96}),
			number("speed", "Units a second", 64, 1, fast),
			number("wait", "Seconds until it shuts again; 0 for never", 3, 0, hour),
			flag("locked", "Whether it needs unlocking, by a wire or by its key", false),
			text("key", "Name of the key that the player must hold", ""),
			flag("auto_open", "Whether it opens when the player comes near", false),
			choice("by_hand", "When the player can open it. A door that a wire opens is left to that wire, unless it has a key",
				"unless wired", "always", "never"),
			reversed(),
		}, "Open Close Toggle Lock Unlock SetSpeed Use", "OnOpen OnClose OnFullyOpen OnFullyClosed OnLockedUse"),
		solid("mover", "A platform or a lift, which carries what stands on it.", 0x7fa8ff, defs{
			vector("travel", "How far it goes on each axis, unless it has a path", document.Vec3{0, 0, 128}),
			number("speed", "Units a second", 64, 1, fast),
			number("wait", "Seconds to stay at each end", 1, 0, hour),
			flag("start_on", "Whether it runs to and fro from the start", false),
			flag("once", "Whether it stops for good at the far end, or after one round of its path", false),
			flag("ride", "Whether it makes a trip when the player steps on it", false),
			reference("path", "First path node to follow"),
			reversed(),
		}, "Start Stop Open Close Toggle SetSpeed Use", "OnFullyOpen OnFullyClosed OnPathNodeReached"),
	}
}

func logic() []*document.Class {
	const color = 0xaab4c8
	return []*document.Class{
		marker("logic_relay", "Passes a signal on, so that many wires can be switched as one.", color, defs{
			flag("once", "Whether it fires only the first time", false),
		}, "Trigger Toggle Reset CancelPending Use", "OnTrigger"),
		marker("logic_gate", "Combines switches, one for each entity that is wired to it.", color, defs{
			choice("type", "How the switches are combined", "AND", "OR", "XOR", "NAND", "NOR"),
		}, "Trigger ClearInput ToggleInput Reset Evaluate", "OnTrigger OnFalse"),
		marker("logic_timer", "Fires again and again.", color, defs{
			number("interval", "Seconds between two signals", 1, 0, hour),
			flag("start_on", "Whether it runs from the start", false),
			flag("once", "Whether it stops after one signal", false),
		}, "Start Stop Toggle FireTimer SetTime ResetTimer Use", "OnTimer OnFinished"),
		marker("logic_counter", "Counts signals, and fires on reaching its goal.", color, defs{
			whole("value", "What it counts from", 0, -1e9, 1e9),
			whole("count", "Its goal", 2, -1e9, 1e9),
		}, "Add Subtract SetValue Reset Use", "OnChanged OnReached"),
		marker("logic_spawner", "Makes new entities.", color, defs{
			text("class", "Class of what it makes", "monster"),
			reference("at", "Where they appear; without one, at the spawner"),
			whole("limit", "How many it makes in all; 0 for no limit", 0, 0, 100000),
		}, "Spawn Use", "OnSpawn OnMaxReached"),
	}
}

func marker(name, description string, color uint32, fields defs, inputs, outputs string) *document.Class {
	c := &document.Class{
		Node:        document.Node{ID: document.ID{}.Derive("class " + name), Name: name},
		Description: description, Color: rgb(color), Marker: true, Defs: fields,
		Sprite: document.Sprite{
			Image: document.Path(document.BuiltinPrefix + "icons/" + name + ".png"),
			Size:  document.Vec2{16, 16}, Anchor: document.Vec2{0.5, 0.5},
		},
		Inputs: strings.Fields(inputs + " Enable Disable Show Hide Kill"),
	}
	c.Outputs = append(c.Outputs, strings.Fields(outputs)...)
	return c
}

// standing puts a class's icon above its position, which is at the feet of its model or sprite.
func standing(c *document.Class) *document.Class {
	c.Sprite.Anchor[1] = 1
	return c
}

func solid(name, description string, color uint32, fields defs, inputs, outputs string) *document.Class {
	c := marker(name, description, color, fields, inputs, outputs)
	c.Solid = true
	return c
}
