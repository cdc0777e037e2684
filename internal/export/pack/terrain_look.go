package pack

import (
	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/io/bundle"
)

func (r *jsonBuilder) terrainMaterials(materials []document.TerrainMaterial, at terrain.Rendering) (out []bundle.TerrainMaterial) {
	z := func(meters float64) float64 { return at.ToWorld(document.Vec2{}, meters)[2] }
	for _, m := range materials {
		made := bundle.TerrainMaterial{Slot: m.Slot, Name: m.Name, Size: m.Size * at.UnitsPerMeter, Tint: color(m.Tint)}
		if r.decoded[m.Image] != nil {
			made.Image = r.file(m.Image)
		}
		if rule := m.Rule; rule.On {
			made.Rule = &bundle.TerrainRule{
				Heights: bundle.Vec2{z(rule.Heights[0]), z(rule.Heights[1])}, HeightBlend: rule.HeightBlend * at.Rise(),
				Slopes: rule.Slopes, SlopeBlend: rule.SlopeBlend,
			}
		}
		out = append(out, made)
	}
	return out
}

func rampOf(ramp document.ColorRamp, at terrain.Rendering) (out []bundle.RampStop) {
	for _, stop := range ramp.Stops {
		meters := ramp.Heights[0] + stop.At*(ramp.Heights[1]-ramp.Heights[0])
		out = append(out, bundle.RampStop{Z: at.ToWorld(document.Vec2{}, meters)[2], Level: color(stop.Level), Steep: color(stop.Steep)})
	}
	return out
}
