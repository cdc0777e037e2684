package tool_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/tool"
	"fio-editor/viewport/camera"
)

func TestAMaterialGoesToTheSelectedFaceAndFollowsTheArrowKeys(t *testing.T) {
	d, id := cube(t, camera.Front, tool.Select)
	front := solid.Facing(d.Level().Brush(id).Solid, vec{0, -1, 0})
	d.SelectFaces(tool.FaceRef{Brush: id, Face: front})
	d.must(d.UseMaterial("name:brick"))
	d.must(d.Nudge(d.camera, vec{1, 0, 0}))
	d.must(d.Nudge(d.camera, vec{0, 1, 0}))
	for i, f := range d.Level().Brush(id).Solid.Faces() {
		if (f.Material == "name:brick") != (i == front) {
			t.Errorf("face %d wears %q", i, f.Material)
		}
	}
	if got := d.Level().Brush(id).Solid.Faces()[front].Mapping.Texel(vec{16, 0, 16}); got != (document.Vec2{}) {
		t.Fatalf("the texel one step right and up is %v, not the first", got)
	}
}
