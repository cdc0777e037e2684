package engines_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
)

func TestASpotPointsAtWhatItIsAimedAt(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(document.ObjectLayer).ID
	s.Box(layer, "red", vec{}, vec{32, 32, 32})
	drawtest.Add(s, layer, &document.Entity{Node: document.Node{Name: "mark"}, Pos: vec{20, 30, -60}})
	drawtest.Change(s, s.Thing(layer, "light", vec{}, "cone", "90", "softness", "0.5", "aim", "mark"), func(e *document.Entity) { e.Yaw = 70 })
	drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Lighting.SunStrength = 3 })
	file, _ := export(t, staged(s), t.TempDir(), "a.glb")
	root := decode[struct {
		Extensions map[string]struct {
			Lights []struct {
				Type      string
				Intensity float64
				Spot      struct{ InnerConeAngle, OuterConeAngle float64 }
			}
		}
		Nodes []struct {
			Name     string
			Rotation [4]float64
		}
	}](t, file)
	lights := root.Extensions["KHR_lights_punctual"].Lights
	if l := lights[0]; l.Type != "spot" || math.Abs(l.Spot.OuterConeAngle-math.Pi/4)+math.Abs(l.Spot.InnerConeAngle-math.Pi/8) > 1e-6 ||
		lights[1].Intensity != 3 {
		t.Errorf("the lights are %+v", lights)
	}
	turn := mgl64.QuatIdent()
	for _, n := range root.Nodes {
		if n.Name == "light" || n.Name == "light Spot" {
			turn = turn.Mul(mgl64.Quat{W: n.Rotation[3], V: vec(n.Rotation[:3])})
		}
	}
	if got := turn.Rotate(vec{0, 0, -70}); got.Sub(vec{20, -60, -30}).Len() > 1e-3 {
		t.Errorf("it points along %v", got)
	}
}
