package pack

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/bundle"
)

// lightsVersion is the version of a level's JSON in which the sun has a strength, or a light a beam or a flicker.
const lightsVersion = 2

// noteLights gives a level's JSON the sun's strength, and the version that its lights need.
func noteLights(out *bundle.Level, level *document.Level) {
	lighting := classes.Lighting(level.Settings(), func() bool { return classes.HasLights(level) })
	if strength := lighting.SunIntensity(); strength != 1 {
		out.Lighting.SunStrength = strength
		out.Version = lightsVersion
	}
	for _, l := range out.Layers {
		if slices.ContainsFunc(l.Entities, hasBeamOrFlicker) {
			out.Version = lightsVersion
		}
	}
}

func hasBeamOrFlicker(e bundle.Entity) bool {
	return e.Behavior == "light" && (e.Fields["cone"].Float > 0 || e.Fields["pattern"].Text != "")
}

// settleLight returns a light's fields as a game can take them without knowing Quake's rules or the styles by
// name: its pattern is spelled out, and only a spot has a cone. It turns the entity the way that the spot points.
func (r *jsonBuilder) settleLight(e *bundle.Entity, reader classes.Reader, fields document.Fields) document.Fields {
	spot, pattern := reader.Spot(), reader.Flicker()
	if spot.NeedsAim && len(r.targets(spot.Aim.ID, spot.Aim.Name)) == 0 {
		spot = classes.Spot{}
	}
	turned := document.Entity{Yaw: e.Yaw, Pitch: e.Pitch}
	if spot.Cone > 0 && turned.Turn().Col(0) != spot.Direction {
		facing := quakemap.FacingAlong(spot.Direction)
		e.Yaw, e.Pitch = facing.Yaw, facing.Pitch
	}
	if _, has := fields.Get("cone"); has {
		fields = fields.With("cone", document.Value{Kind: document.FloatValue, Float: spot.Cone})
	}
	if pattern != "" {
		fields = fields.With("pattern", document.Value{Text: pattern})
	}
	return fields
}
