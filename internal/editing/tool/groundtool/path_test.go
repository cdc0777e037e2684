package groundtool_test

import (
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/camera"
)

func TestAPathGoesThroughTheGroundThatWasClickedAndIsNotBuried(t *testing.T) {
	f := newField(t, hills)
	f.Look(camera.Perspective)
	f.Use(entitytool.DrawShape)
	entitytool.ShapeKind.Set(f.Controller, document.PathShape)
	var clicked []vec
	for _, pixel := range []document.Vec2{{0.3, 0.9}, {0.5, 0.7}, {0.7, 0.8}} {
		p := f.PointerAt(vec{})
		p.Pos = document.Vec2{pixel[0] * float64(p.View.Camera.Size.X), pixel[1] * float64(p.View.Camera.Size.Y)}
		hit, ok := p.View.Surface(p.Pos)
		leveltest.Same(t, "on the terrain", ok && hit.ID == f.land, true)
		clicked = append(clicked, hit.Point)
	}
	f.With(tool.Ctrl, func() {
		for _, at := range append(clicked, clicked[2]) {
			f.Drag(at)
		}
	})
	paths := command.RoadPaths(f.Level(), f.Selection.IDs())
	if len(paths) != 1 || len(paths[0]) != 3 || math.Abs(clicked[0][2]-clicked[1][2]) < 2 {
		t.Fatalf("clicks at %.0f made %.0f", clicked, paths)
	}
	for i, corner := range paths[0] {
		if corner.Sub(clicked[i]).Vec2().Len() > 1 || corner[2] < clicked[i][2]-1 {
			t.Errorf("a click at %.1f made a corner at %.1f", clicked[i], corner)
		}
	}
}
