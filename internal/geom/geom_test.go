package geom

import (
	"testing"

	"fio-editor/document"
)

func TestTrianglesCoverAConcavePolygonOnce(t *testing.T) {
	// A U of area 7, with a corner in the middle of a straight edge.
	triangles := Triangulate([]document.Vec2{{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}})
	area := 0.0
	for i := 0; i < len(triangles); i += 3 {
		turn := Turn(triangles[i], triangles[i+1], triangles[i+2])
		if turn <= 0 {
			t.Errorf("%v is flat or runs the wrong way", triangles[i:i+3])
		}
		area += turn / 2
	}
	if area != 7 {
		t.Errorf("the triangles cover %g, want 7", area)
	}
}

func TestLargerPatchesTakeFewerSteps(t *testing.T) {
	for side, want := range map[int]int{3: 8, 33: 4, document.MaxPatchSide: 1} {
		if got := PatchSteps(&document.Patch{Rows: side, Columns: side}, 8); got != want {
			t.Errorf("%d points a side take %d steps, want %d", side, got, want)
		}
	}
}
