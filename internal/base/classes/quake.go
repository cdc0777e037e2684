package classes

import (
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
)

// QuakeBehavior returns the built-in class whose part a class of the Quake
// family of games takes in play, or "" if there is none.
func QuakeBehavior(className string) string {
	name := strings.ToLower(className)
	switch name {
	case "info_player_start", "info_player_start2", "info_player_deathmatch", "info_player_coop", "testplayerstart":
		return "player_start"
	case "func_door", "func_door_secret":
		return "door"
	case "func_button":
		return "button"
	case "func_plat", "func_train":
		return "mover"
	case "path_corner", "path_track":
		return "path_node"
	case "trigger_once", "trigger_multiple", "trigger_secret", "trigger_hurt", "trigger_teleport":
		return "trigger"
	case "trigger_changelevel":
		return "level_changer"
	case "trigger_relay":
		return "logic_relay"
	case "trigger_counter":
		return "logic_counter"
	case "item_key1", "item_key2", "item_health":
		return "pickup"
	case "light_environment": // the sun, which is no point
		return ""
	}
	if name == "light" || strings.HasPrefix(name, "light_") {
		return "light"
	}
	return ""
}

// key returns one of Quake's keys, from the entity or its FGD class.
func (r Reader) key(name string) string {
	v, ok := r.entity.Fields.Get(name)
	if !ok {
		def, _ := r.class.Def(name)
		v = def.Default
	}
	text, _ := spell(v)
	return text
}

// keyOr returns a number; as in the games, 0 asks for the usual one.
func (r Reader) keyOr(name string, usual float64) float64 {
	if n := numbers(r.key(name)); len(n) > 0 && n[0] != 0 {
		return n[0]
	}
	return usual
}

func (r Reader) spawnflag(bit int) bool { return int(r.keyOr("spawnflags", 0))&bit != 0 }

func (r Reader) is(class string) bool { return strings.EqualFold(r.entity.Class, class) }

func given(text string) (document.Value, bool) { return document.Value{Text: text}, text != "" }

// translate derives a built-in field from Quake's keys and its rules.
func (r Reader) translate(field string) (document.Value, bool) {
	switch r.builtin.Name {
	case "light":
		return r.quakeLight(field)
	case "door":
		return r.quakeDoor(field)
	case "button":
		return r.quakeButton(field)
	case "mover":
		return r.quakeMover(field)
	case "trigger":
		return r.quakeTrigger(field)
	case "pickup":
		return r.quakePickup(field)
	}
	switch field {
	case "next":
		return given(r.key("target"))
	case "level":
		return document.Value{Text: r.key("map") + ".map"}, r.key("map") != ""
	}
	return document.Value{}, false
}

func (r Reader) quakeLight(field string) (document.Value, bool) {
	switch field {
	case "color":
		if len(numbers(r.key("_light"))) >= 3 {
			return given(r.key("_light"))
		}
		return given(r.key("_color"))
	case "radius":
		if n := numbers(r.key("_light")); len(n) == 1 || len(n) == 4 {
			return floatValue(math.Abs(n[len(n)-1])), true
		}
		return floatValue(r.lightReach()), r.key("light")+r.key("wait")+r.key("delay") != "" || !r.is("light")
	case "on":
		return boolValue(false), r.spawnflag(1) && r.entity.Name != ""
	case "cone", "softness", "aim":
		return r.quakeSpot(field)
	case "flicker":
		return r.quakeFlicker()
	}
	return document.Value{}, false
}

// lightReach returns how far a light carries. It falls off by one level a unit,
// unless "wait" scales distances or "delay" picks a curve. The curves never reach
// zero, so they end where they grow faint.
func (r Reader) lightReach() float64 {
	const faint, farthest = 20, 2048
	level, scale := math.Abs(r.keyOr("light", usualLevel)), math.Abs(r.keyOr("wait", 1))
	switch r.keyOr("delay", 0) {
	case 1: // inverse
		return min(curveUnit*level/(2*faint)/scale, farthest)
	case 2: // inverse square
		return min(curveUnit*math.Sqrt(level/faint)/scale, farthest)
	case 5: // inverse square, from a unit further back
		return min(curveUnit*max(math.Sqrt(level/faint)-1, 0)/scale, farthest)
	}
	return min(level/scale, document.WorldLimit)
}

func (r Reader) quakeDoor(field string) (document.Value, bool) {
	secret := r.is("func_door_secret")
	switch field {
	case "travel":
		return vectorValue(r.slide(8)), true
	case "speed":
		return floatValue(r.keyOr("speed", 100)), true
	case "wait":
		if !secret && r.spawnflag(8|16|32) { // one with a key, or that toggles
			return floatValue(0), true
		}
		return floatValue(max(r.keyOr("wait", 3), 0)), true
	case "auto_open":
		return boolValue(r.entity.Name == "" && !secret && r.keyOr("health", 0) == 0), true
	case "by_hand":
		return document.Value{Text: "never"}, r.entity.Name != ""
	case "reversed":
		return boolValue(!secret && r.spawnflag(1)), true
	case "key":
		if r.spawnflag(8) {
			return document.Value{Text: "gold"}, !secret
		}
		return document.Value{Text: "silver"}, !secret && r.spawnflag(16)
	}
	return document.Value{}, false
}

func (r Reader) quakeButton(field string) (document.Value, bool) {
	switch field {
	case "travel":
		return vectorValue(r.slide(4)), true
	case "speed":
		return floatValue(r.keyOr("speed", 40)), true
	case "wait":
		return floatValue(max(r.keyOr("wait", 1), 0)), true
	case "activation":
		return document.Value{Text: "touch"}, r.keyOr("health", 0) == 0
	}
	return document.Value{}, false
}

// quakeMover reads a train, or a platform, which is drawn at the top of its travel.
func (r Reader) quakeMover(field string) (document.Value, bool) {
	train, free := r.is("func_train"), r.entity.Name == ""
	switch {
	case field == "speed" && train:
		return floatValue(r.keyOr("speed", 100)), true
	case field == "speed":
		return floatValue(r.keyOr("speed", 150)), true
	case field == "path" && train:
		return given(r.key("target"))
	case field == "start_on":
		return boolValue(train && free), true
	case field == "travel" && train:
		return vectorValue(document.Vec3{}), true
	case field == "travel":
		return vectorValue(document.Vec3{0, 0, -r.keyOr("height", r.size()[2]-r.keyOr("lip", 8))}), true
	case field == "ride", field == "reversed":
		return boolValue(!train && free), true
	case field == "wait":
		return floatValue(3), true
	}
	return document.Value{}, false
}

func (r Reader) quakeTrigger(field string) (document.Value, bool) {
	switch {
	case field == "once":
		return boolValue(r.is("trigger_once") || r.is("trigger_secret") || r.keyOr("wait", 0) < 0), true
	case field == "action" && r.is("trigger_hurt"):
		return given("hurt")
	case field == "action" && r.is("trigger_teleport"):
		return given("teleport")
	case field == "damage":
		return floatValue(r.keyOr("dmg", 5)), true
	case field == "destination" && r.is("trigger_teleport"):
		return given(r.key("target"))
	}
	return document.Value{}, false
}

func (r Reader) quakePickup(field string) (document.Value, bool) {
	switch {
	case field == "item" && r.is("item_health"):
		return given("health")
	case field == "item":
		return given("key")
	case field == "key" && r.is("item_key2"):
		return given("gold")
	case field == "key":
		return given("silver")
	}
	return floatValue(25), field == "amount"
}

// slide returns the way of a door or button: its own length along its facing, less the lip.
func (r Reader) slide(usualLip float64) document.Vec3 {
	facing, _, ok := quakemap.FieldFacing(r.entity)
	if !ok {
		facing, _ = quakemap.ParseFacing(r.entity.Class, quakemap.AngleKey, quakemap.FormatNumbers(r.keyOr(quakemap.AngleKey, 0)))
	}
	way := facing.Axes().Col(0)
	for i := range way {
		way[i] = math.Round(way[i]*1e9)/1e9 + 0
	}
	length := r.size().Dot(document.Vec3{math.Abs(way[0]), math.Abs(way[1]), math.Abs(way[2])})
	return way.Mul(length - r.keyOr("lip", usualLip))
}

func (r Reader) size() document.Vec3 {
	box := document.EmptyBox()
	for o := range r.level.Walk(r.entity.ID) {
		if b, ok := o.(*document.Brush); ok {
			box = box.Union(b.Solid.Bounds())
		}
	}
	if box.Empty() {
		return document.Vec3{}
	}
	return box.Size()
}

// quakeOutputs names the moment at which each class uses its targets.
var quakeOutputs = map[string]string{
	"trigger": "OnTrigger", "button": "OnPressed", "door": "OnOpen", "pickup": "OnCollected",
	"logic_relay": "OnTrigger", "logic_counter": "OnReached", "level_changer": "OnUse",
}

func (r Reader) quakeWires() (wires []document.Wire) {
	output := quakeOutputs[r.builtin.Name]
	for _, link := range [2]struct{ key, input string }{{"killtarget", "Kill"}, {"target", "Use"}} {
		name := r.key(link.key)
		if output == "" || name == "" || link.key == "target" && r.is("trigger_teleport") {
			continue
		}
		wires = append(wires, document.Wire{
			ID: r.entity.ID.Derive(link.key), Output: output, TargetName: name, Input: link.input,
			Delay: max(r.keyOr("delay", 0), 0),
		})
	}
	return wires
}
