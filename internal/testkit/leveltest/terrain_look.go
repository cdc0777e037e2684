package leveltest

import "fio-editor/document"

func (s *generator) terrainLook() document.TerrainLook {
	look := document.TerrainLook{
		NoShadow: s.flip(), Radius: oneOf[float64](s, 2, 0), Detail: oneOf(s, 2.5, 0), Thresholds: oneOf(s, []float64{0, 900}, nil),
		Ramp: document.ColorRamp{Heights: oneOf(s, document.Vec2{700, 2200}, document.Vec2{})},
	}
	for i := range s.between(0, 2) {
		look.Ramp.Stops = append(look.Ramp.Stops, document.RampStop{At: 0.25 + float64(i)/2, Level: s.color(), Steep: s.color()})
	}
	for i := range s.between(0, 2) {
		ruled := document.TerrainRule{On: s.flip(), Heights: document.Vec2{5, 80}, Slopes: document.Vec2{30, 60}, HeightBlend: 3, SlopeBlend: 4}
		look.Materials = append(look.Materials, document.TerrainMaterial{
			Slot: 7 - 3*i, Name: s.text(), Image: s.picture(), Size: oneOf(s, 4, 0.5), Tint: maybe(s, s.color),
			Rule: oneOf(s, ruled, document.NewTerrainRule()),
		})
	}
	return look
}
