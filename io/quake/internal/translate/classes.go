package translate

import (
	"path"
	"slices"
	"strings"

	"fio-editor/document"
)

// startHeight is how far the origin of Quake's player is above the feet.
const startHeight = 24

// convert gives an entity of the editor's own Quake's class and keys, or notes that there are none.
func (t *translation) convert(e *entity) {
	if !e.own {
		t.convertEditedLight(e)
		return
	}
	fields := e.out.Fields
	e.out.Fields = slices.DeleteFunc(slices.Clone(fields), func(f document.Field) bool {
		_, builtin := e.Builtin().Def(f.Name)
		return builtin
	})
	class, lack := t.classOf(e)
	if class == "" {
		e.out.Fields = fields
		t.unmatched(e, "a %s%s, which keeps its class", e.title(), lack)
		return
	}
	e.out.Class = class
	for _, def := range e.Builtin().Defs {
		if !slices.Contains(e.matched, def.Name) && e.differsFromDefault(def) {
			t.unmatched(e, "the field %q of a %s, which is left out", def.Name, e.title())
		}
	}
}

func (e *entity) differsFromDefault(def document.FieldDef) bool {
	v, usual := e.Value(def.Name), def.Default
	v.Type, usual.Type = "", ""
	return !v.Equal(usual)
}

func (e *entity) match(fields ...string) { e.matched = append(e.matched, fields...) }

// classOf sets an entity's keys and returns its class in Quake. If there is none, it may say what the entity lacks.
func (t *translation) classOf(e *entity) (class, lack string) {
	if isAny(e.Behavior(), "door", "button", "mover", "trigger") && t.bounds(e).Empty() {
		return "", " without brushes"
	}
	switch e.Behavior() {
	case "player_start":
		e.out.Pos[2] += startHeight
		return "info_player_start", ""
	case "light":
		t.beamAndFlicker(e)
		return e.light(), ""
	case "door":
		return t.door(e), ""
	case "button":
		return t.button(e), ""
	case "mover":
		return t.mover(e), ""
	case "trigger":
		return t.trigger(e), " that teleports to no entity of the level"
	case "path_node":
		return t.pathCorner(e), ""
	case "pickup":
		return t.pickup(e), " of a coin, or of a third key"
	case "level_changer":
		return t.changeLevel(e), " without a level, or that cannot be touched"
	case "logic_relay":
		return "trigger_relay", ""
	case "logic_counter":
		const silent = 1
		e.match("count", "value")
		setNumbers(e.out, "count", float64(max(e.Int("count")-e.Int("value"), 1)))
		setNumbers(e.out, "spawnflags", silent)
		return "trigger_counter", ""
	}
	return "", ""
}

func (t *translation) trigger(e *entity) string {
	e.match("action", "damage", "destination")
	switch e.Text("action") {
	case "hurt":
		setNumbers(e.out, "dmg", float64(max(e.Int("damage"), 1)))
		return "trigger_hurt"
	case "teleport":
		to := t.referenced(e, "destination")
		if to == nil {
			return ""
		}
		// Only this class lifts the player off the floor and turns the view.
		arrival := t.add(e, "info_teleport_destination", t.names.fresh("t"), to.in.Pos)
		arrival.Pos[2] -= to.OriginHeight()
		arrival.Yaw = to.in.Yaw
		setText(e.out, targetKey, arrival.Name)
		return "trigger_teleport"
	}
	e.match("once", "message")
	if message := e.Text("message"); message != "" {
		setText(e.out, "message", message)
	}
	if e.Bool("once") {
		return "trigger_once"
	}
	return "trigger_multiple"
}

func (t *translation) pathCorner(e *entity) string {
	e.match("next", "wait")
	if next := t.referenced(e, "next"); next != nil {
		e.pointAt(next)
	}
	if wait := e.Float("wait"); wait > 0 {
		setNumbers(e.out, "wait", wait)
	}
	e.needsName = e.needsName || e.in.Name == "" // Quake stops at a corner without one
	return "path_corner"
}

func (t *translation) pickup(e *entity) string {
	e.match("item", "key")
	switch e.Text("item") {
	case "health":
		if e.Int("amount") == 25 {
			e.match("amount")
		}
		return "item_health"
	case "key":
		if i, ok := t.key(e.Text("key")); ok {
			return [2]string{silver: "item_key1", gold: "item_key2"}[i]
		}
	}
	return ""
}

// changeLevel gives an exit that has only a radius a brush of that size.
func (t *translation) changeLevel(e *entity) string {
	file := e.FileAsGiven("level")
	if file == "" {
		return ""
	}
	if t.bounds(e).Empty() {
		r := e.Float("radius")
		box := document.Box{Min: e.in.Pos.Sub(document.Vec3{r, r, 0}), Max: e.in.Pos.Add(document.Vec3{r, r, 2 * r})}
		solid, err := document.NewBox(box, document.NamedMaterial("trigger"))
		if err != nil {
			return ""
		}
		t.added = append(t.added, &document.Brush{Node: document.Node{ID: e.in.ID.Derive("volume"), Parent: e.in.ID}, Solid: solid})
	}
	e.match("level", "radius")
	setText(e.out, "map", strings.TrimSuffix(file.Base(), path.Ext(file.Base())))
	return "trigger_changelevel"
}
