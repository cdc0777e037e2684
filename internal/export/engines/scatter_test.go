package engines_test

import (
	"strings"
	"testing"

	"fio-editor/internal/base/format"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

func TestScatteredThingsAreNodesOnTheGroundThatShareAMesh(t *testing.T) {
	job := format.Job{Level: open(t, "../../../testdata/v2/grove.fio"), Assets: assets.New()}
	glb, warnings := export(t, job, t.TempDir(), "grove.glb")
	leveltest.Same(t, "warnings", warnings, "")
	type node struct {
		Name               string
		Mesh               *int
		Translation, Scale [3]float64
	}
	var pines []node
	for _, n := range decode[struct{ Nodes []node }](t, glb).Nodes {
		if n.Name == "pine" && n.Mesh != nil {
			pines = append(pines, n)
		}
	}
	if len(pines) != 4 || *pines[0].Mesh != *pines[3].Mesh {
		t.Fatalf("the pines are %+v", pines)
	}
	leveltest.Same(t, "the first", [2][3]float64{pines[0].Translation, pines[0].Scale}, [2][3]float64{{-32, 0, -8}, {0.75, 0.75, 0.75}})
	obj, _ := export(t, job, t.TempDir(), "grove.obj")
	leveltest.Same(t, "objects of the wood in an OBJ", strings.Count(string(read(t, obj)), "\no Wood"), 5)
}
