package fiomap

import (
	"cmp"
	"slices"
	"strings"

	"fio-editor/document"
)

// doorDirections names the ways of a door, in the order of [tags].
var doorDirections = []string{"east", "west", "up", "down", "north", "south"}

func (r *reader) brush(it item) {
	it.drop("_rot_angle", "rotation_yaw")
	sides, solid, err := r.shape(it.record)
	flat := !slices.ContainsFunc(sides, func(s side) bool { return !slices.Contains([]string{"", defaultTexture, "caulk.jpg"}, s.texture) })
	if err == nil {
		solid, err = r.applyTextures(solid, sides, it.flag("texture_tiling", false), flat)
	}
	if err != nil {
		r.c.Warnf("the brush is left out: %v", err)
		return
	}
	n := document.Node{ID: it.id, Parent: r.layer, Name: it.name, Hidden: it.flag("hidden", false), Locked: it.flag("lock", false)}
	b := &document.Brush{Node: n, Solid: solid, Surface: r.surface(it.record, sides, flat)}
	e := &entity{r, it.record, &document.Entity{Node: n, Pos: solid.Bounds().Center()}}
	switch door, mover := it.flag("is_door", false), it.flag("is_mover", false); {
	case door:
		e.door()
	case mover:
		e.mover()
	case it.flag("is_trigger", false):
		e.trigger()
		b.Surface = document.Surface{Kind: document.TriggerSurface}
	case len(it.connections) > 0 || r.targets[it.id]:
		e.out.Class = "brush" // only entities have wires
	default:
		b.Fields = it.fields
		r.add(b)
		return
	}
	e.finish(it)
	b.Node = document.Node{ID: it.id.Derive("brush"), Parent: it.id}
	r.add(b)
}

func (r *reader) surface(b *record, sides []side, flat bool) (s document.Surface) {
	shader := strings.ToLower(b.text("shader", ""))
	colour := b.color("colour", 1, document.Vec3{0.8, 0.8, 0.8})
	if b.has("tint") {
		s.Color = b.color("tint", 255, document.Vec3{1, 1, 1})
	} else if flat {
		s.Color = colour
	}
	seeThrough := func(kind document.SurfaceKind, key string, usual document.Vec3, opacity float64) {
		s = document.Surface{Kind: kind, Color: b.color(key, 1, usual)}
		s.Color.A = max(1, channel(opacity))
	}
	watery := r.version < 4 && slices.ContainsFunc(sides, func(s side) bool {
		return strings.Contains(strings.ToLower(s.texture), "water")
	})
	switch {
	case b.flag("is_water", false) || shader == "water" || watery:
		seeThrough(document.WaterSurface, "water_tint", document.Vec3{0, 0.4, 0.6}, b.number("water_opacity", 0.5))
	case b.flag("is_fog", false) || shader == "fog":
		seeThrough(document.FogSurface, "fog_color", document.Vec3{0.5, 0.6, 0.7}, 0.5)
	case shader == "glass":
		seeThrough(document.GlassSurface, "glass_color", document.Vec3{0.7, 0.85, 0.95}, b.number("glass_opacity", 0.3))
	case shader == "glow":
		s.Kind = document.GlowSurface
	case !slices.Contains([]string{"", "<none>", "default"}, shader):
		r.c.Warnf("the shader %.40q is unknown; the brush is plain", shader)
	}
	if strings.EqualFold(b.text("operation", ""), "subtract") {
		r.c.Warnf("a subtract brush carves nothing; it is shown as red glass")
		b.fields = b.fields.With("operation", document.Value{Text: "subtract"})
		s = document.Surface{Kind: document.GlassSurface, Color: document.Color{R: 255, A: 96}}
	}
	return s
}

func (e *entity) door() {
	e.out.Class = "door"
	way := slices.Index(doorDirections, e.pick("door_direction", "up", "down", "north", "south", "east", "west"))
	e.vector("travel", tags[way].normal.Mul(e.in.number("door_distance", 128)-e.in.number("door_lip", 0)))
	e.number("speed", "door_speed", 64)
	e.number("wait", "open_time", 3)
	e.flag("locked", "door_locked", false)
	e.flag("auto_open", "door_auto_open", false)
	if e.in.flag("door_needs_key", false) {
		e.text("key", cmp.Or(e.in.text("door_key_name", ""), usualKey))
	}
}

func (e *entity) mover() {
	e.out.Class = "mover"
	direction := e.in.vector("direction", document.Vec3{0, 1, 0})
	if direction.Len() > 1e-9 {
		direction = direction.Normalize()
	}
	e.vector("travel", direction.Mul(e.in.number("distance", 128)))
	e.number("speed", "speed", 64)
	e.flag("start_on", "start_on", false)
	e.flag("once", "move_once", false)
	e.ref("path", "path_target")
}

func (e *entity) trigger() {
	e.out.Class = "trigger"
	e.set("once", document.Value{Kind: document.BoolValue, Bool: e.pick("trigger_type", "multiple", "once") == "once"})
	e.text("activation", e.pick("trigger_activation", "touch", "use"))
	action := e.pick("trigger_action", "target", "hurt", "teleport")
	switch action {
	case "target":
		action = "fire"
	case "hurt":
		e.whole("damage", "hurt_amount", e.in.number("damage", 10))
	}
	e.text("action", action)
	e.ref("destination", "target_node")
}
