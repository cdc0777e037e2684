package translate

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/quakemap"
)

// light keeps the reach: Quake's light falls off by "wait" levels a unit.
func (e *entity) light() string {
	const startsOff = 1
	has := func(key string) bool {
		_, ok := e.out.Fields.Get(key)
		return ok
	}
	e.match("color", "intensity", "radius", "on", "shadows")
	if !slices.ContainsFunc([]string{"light", "_light", "wait", "delay"}, has) {
		intensity := max(e.Float("intensity"), 0.01)
		setNumbers(e.out, "light", max(math.Round(e.Float("radius")*intensity), 1))
		if intensity != 1 {
			setNumbers(e.out, "wait", intensity)
		}
	}
	if c := e.Color("color"); c.R&c.G&c.B != 255 && !has("_color") && !has("_light") {
		setNumbers(e.out, "_color", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
	}
	if !e.Bool("on") {
		e.needsName = e.needsName || len(e.inputs) == 0
		setNumbers(e.out, "spawnflags", startsOff)
	}
	return "light"
}

// isEditedLightField reports whether a field of a map's light was set as one of the editor's, and not read as a key.
func (e *entity) isEditedLightField(f document.Field) bool {
	def, _ := e.Builtin().Def(f.Name)
	switch f.Name {
	case "cone", "softness", "aim":
		return f.Value.Kind == def.Default.Kind
	case "flicker":
		return slices.Contains(def.Choices, f.Value.Text)
	}
	return false
}

func (e *entity) isEditedLight() bool {
	return e.Behavior() == "light" && slices.ContainsFunc(e.in.Fields, e.isEditedLightField)
}

// convertEditedLight gives a light of a map, which otherwise keeps its keys, those of a beam or a flicker that it has been given.
func (t *translation) convertEditedLight(e *entity) {
	if e.isEditedLight() {
		e.out.Fields = slices.DeleteFunc(slices.Clone(e.out.Fields), e.isEditedLightField)
		t.beamAndFlicker(e)
	}
}

func (t *translation) beamAndFlicker(e *entity) {
	has := func(name string) bool {
		_, ok := e.in.Fields.Get(name)
		return ok
	}
	e.match("cone", "softness", "aim", "flicker", "pattern")
	if e.own || has("cone") || has("softness") || has("aim") {
		t.beam(e)
	}
	if !has("flicker") && !has("pattern") {
		return
	}
	switch style, known := classes.QuakeStyle(e.Flicker()); {
	case !known:
		t.unmatched(e, "a light's own pattern, so it is steady")
	case style == 0:
		e.out.Fields = e.out.Fields.Without("style")
	case len(e.inputs) > 0 || !e.Bool("on"): // the compiler needs the key for the switch
		t.unmatched(e, "a light that both flickers and is switched, so it is steady")
	default:
		setNumbers(e.out, "style", float64(style))
	}
}

// beam points a spot by a mangle, or at an info_null: a name could change what the entity that it is aimed at does.
func (t *translation) beam(e *entity) {
	spot := e.Spot()
	if spot.Cone == 0 {
		if _, given := e.in.Fields.Get("cone"); given {
			e.out.Fields = e.out.Fields.Without(targetKey)
			e.forgetFacing()
		}
		return
	}
	setNumbers(e.out, quakemap.AngleKey, spot.Cone)
	setNumbers(e.out, "_softangle", max(spot.Cone*(1-spot.Softness), 1))
	to := t.referenced(e, "aim")
	if key, _ := e.in.Fields.Get(targetKey); spot.Aim == (behavior.Link{Name: key.Text}) && to != nil {
		return
	}
	e.forgetFacing()
	if to == nil {
		facing := quakemap.FacingAlong(spot.Direction)
		e.out.Yaw, e.out.Pitch = facing.Yaw, facing.Pitch
		e.out.Extra = append(e.out.Extra, document.Extra{Key: quakemap.Prefix + quakemap.MangleKey})
		return
	}
	at := to.in.Pos
	if box := t.bounds(to); !box.Empty() {
		at = box.Center()
	}
	setText(e.out, targetKey, t.add(e, "info_null", t.names.fresh("t"), at).Name)
}

func (e *entity) forgetFacing() {
	e.out.Yaw, e.out.Pitch = 0, 0
	e.out.Fields = e.out.Fields.Without(quakemap.MangleKey)
	e.out.Extra = slices.DeleteFunc(slices.Clone(e.out.Extra), func(x document.Extra) bool {
		return x.Key == quakemap.Prefix+quakemap.MangleKey || x.Key == quakemap.Prefix+quakemap.AnglesKey
	})
}

// sunSettings returns a level's settings with the keys of worldspawn that give its sun. It returns
// nil if the level leaves the sun as it is by default, or as its keys have it already.
func sunSettings(level *document.Level) *document.Settings {
	s, hasLights := level.Settings(), func() bool { return classes.HasLights(level) }
	if s.Lighting == (document.Lighting{}) {
		return nil
	}
	out := document.Copy(s)
	out.Lighting = document.Lighting{}
	want, have := classes.Lighting(s, hasLights), classes.Lighting(out, hasLights)
	if want.SunColor == have.SunColor && want.SunIntensity() == have.SunIntensity() && want.ToSun() == have.ToSun() {
		return nil
	}
	c := want.SunColor
	brightest := float64(max(c.R, c.G, c.B))
	keys := &document.Entity{Node: document.Node{Fields: s.Fields}}
	setNumbers(keys, "_sunlight", math.Round(brightest*math.Sqrt(want.SunIntensity())))
	if brightest > 0 {
		setNumbers(keys, "_sunlight_color", float64(c.R)/brightest, float64(c.G)/brightest, float64(c.B)/brightest)
		setNumbers(keys, "_sunlight_mangle", math.Mod(want.SunYaw+180, 360), -want.SunPitch, 0)
	}
	out.Fields, out.Lighting = keys.Fields, s.Lighting
	return out
}
