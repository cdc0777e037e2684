package engines_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/internal/base/format"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheAnglesOfAQuakeEntityTurnItsNode(t *testing.T) {
	for keys, want := range map[string][2]vec{ // its forward and up, with Y up and north along -Z
		`"angle" "90"`: {{0, 0, -1}, {0, 1, 0}}, `"angles" "0 90 0"`: {{0, 0, -1}, {0, 1, 0}}, `"angle" "-1"`: {{0, 1, 0}, {-1, 0, 0}},
		`"angles" "90 0 0"`: {{0, -1, 0}, {1, 0, 0}}, `"mangle" "0 0 90"`: {{1, 0, 0}, {0, 0, 1}},
	} {
		dir := t.TempDir()
		text := `{"classname" "worldspawn"} {"classname" "bench" "targetname" "it" ` + keys + "}"
		level := open(t, leveltest.WriteFile(t, dir, "a.map", text))
		file, _ := export(t, format.Job{Level: level, Assets: drawtest.New(t)}, dir, "a.glb")
		var got [2]vec
		for _, n := range decode[struct {
			Nodes []struct {
				Name     string
				Rotation [4]float64
			}
		}](t, file).Nodes {
			if q := (mgl64.Quat{W: n.Rotation[3], V: vec(n.Rotation[:3])}); n.Name == "it" {
				got = [2]vec{q.Rotate(vec{1, 0, 0}), q.Rotate(vec{0, 1, 0})}
			}
		}
		if got[0].Sub(want[0]).Len()+got[1].Sub(want[1]).Len() > 1e-5 {
			t.Errorf("%s: its forward and up are %v, want %v", keys, got, want)
		}
	}
}
