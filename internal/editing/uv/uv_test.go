package uv_test

import (
	"errors"
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/uv"
	"fio-editor/internal/testkit/leveltest"
)

// dragged returns the texels of the first face after a drag.
func dragged(s uv.Scene, from, to vec2, keys uv.Keys) uv.Affine {
	by := uv.Drag{Scene: s, Handle: s.HandleAt(from, false), From: from}.To(to, keys)
	piece := s.Pieces[0]
	piece.Mapping = piece.Moved(by)
	return piece.Texels()
}

func TestAMoveGoesByWholeTexelsAndSnapsGuidesToCorners(t *testing.T) {
	s := sceneOf(panel(t, 0, 100)) // its top left shows the texel 0, -40
	s.Guides.Strips = []document.TrimStrip{{Start: 64, Size: 10}}
	from := s.Pivot.Add(vec2{50, 30})
	for name, c := range map[string]struct {
		way  vec2
		keys uv.Keys
		want vec2
	}{
		"whole texels":                   {vec2{10.3, -8.2}, uv.Keys{}, vec2{-10, -32}},
		"the image's edge to the right":  {vec2{34, -8}, uv.Keys{}, vec2{-36, -32}},
		"a strip's edge to the top":      {vec2{10, 22}, uv.Keys{}, vec2{-10, -64}},
		"no snapping":                    {vec2{34.5, 22}, uv.Keys{Free: true}, vec2{-34.5, -62}},
		"only along the longer movement": {vec2{20, 6}, uv.Keys{Constrain: true}, vec2{-20, -40}},
	} {
		near(t, name, dragged(s, from, from.Add(c.way), c.keys).At(s.Pivot), c.want, 1e-9)
	}
}

func TestDraggingALineToACornerScalesTheImageToTheFace(t *testing.T) {
	s := sceneOf(panel(t, 0, 100))
	from, right := s.Pivot.Add(vec2{65, 20}), s.Pivot.Add(vec2{100, 0})
	near(t, "the top right", dragged(s, from, from.Add(vec2{34, 3}), uv.Keys{}).At(right), vec2{64, -40}, 1e-9)
	both := dragged(s, from, from.Add(vec2{34, 3}), uv.Keys{Constrain: true})
	near(t, "the scale in proportion", both.Linear.Diag(), vec2{0.64, 0.64}, 1e-9)
}

func TestTurningAndShearingSnapToASlopingEdge(t *testing.T) {
	ramp := side(t, vec3{0, -1, 0}, vec3{0, 0, 0}, vec3{100, 0, 0}, vec3{100, 0, 37}, vec3{0, 16, 0}, vec3{100, 16, 0}, vec3{100, 16, 37})
	s, slope := sceneOf(ramp), vec2{100, -37}
	almost := s.Pivot.Add(vec2{100, -34})

	turned := dragged(s, s.Pivot.Add(vec2{uv.RingRadius / s.Zoom, 0}), almost, uv.Keys{})
	near(t, "the slope in the turned image", turned.Linear.Mul2x1(slope), vec2{slope.Len(), 0}, 1e-6)

	sheared := dragged(s, s.Arm(0), s.Arm(0).Add(vec2{0, -0.34 * uv.ArmLength / s.Zoom}), uv.Keys{})
	near(t, "the slope in the sheared image", sheared.Linear.Mul2x1(slope), vec2{100, 0}, 1e-6)
	near(t, "its upright", sheared.Linear.Mul2x1(vec2{0, 1}), vec2{0, 1}, 1e-6)
}

func TestThePivotSnapsToCornersBeforeEdges(t *testing.T) {
	s := sceneOf(panel(t, 0, 100))
	for at, want := range map[vec2]vec2{{98, 1}: {100, 0}, {30, 2}: {30, 0}, {51, 21}: {50, 20}, {30, 10}: {30, 10}} {
		near(t, "the pivot", s.SnapPivot(s.Pivot.Add(at)).Sub(s.Pivot), want, 1e-9)
	}
}

func TestAStripMeetsItselfRoundAClosedRing(t *testing.T) {
	for _, tops := range []bool{false, true} {
		faces := bend{segments: 12, degrees: 30, radius: 100, width: 20, height: 24}.faces(t, tops)
		if !tops && len(uv.Unfold(faces, true).Seams(sizeOf)) == 0 {
			t.Fatal("it has no seams to begin with")
		}
		faces = wearing(faces, uv.Unfold(faces, true).Fitted(document.TrimStrip{Material: trim, Size: 16}, imageSize))
		leveltest.Same(t, "seams", uv.Unfold(faces, true).Seams(sizeOf), nil)
	}
}

func TestAMaterialRunsOnPastADoorwayAndRoundAWallThatPassesBehind(t *testing.T) {
	wall := panel(t, 0, 100)
	beyond := panel(t, 150, 30)
	wing := side(t, vec3{-1, 0, 0},
		vec3{80, 0, 0}, vec3{80, 0, 40}, vec3{80, -50, 0}, vec3{80, -50, 40},
		vec3{96, 0, 0}, vec3{96, 0, 40}, vec3{96, -50, 0}, vec3{96, -50, 40})
	looks, err := uv.Unfold([]uv.Face{wall, beyond, wing}, false).Wrapped(0)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "beyond the doorway", looks[1].Mapping.Texel(vec3{150, 0, 0}), vec2{150, 0}, 1e-9)
	near(t, "the end of the wing", looks[2].Mapping.Texel(vec3{80, -50, 40}), vec2{130, -40}, 1e-9)
}

func TestASmearedMaterialIsRefusedButCanBeFitted(t *testing.T) {
	f := panel(t, 0, 100)
	f.Mapping = document.DefaultMapping(vec3{0, 0, 1})
	layout := uv.Unfold([]uv.Face{f}, true)
	if _, err := layout.Wrapped(0); !errors.Is(err, uv.ErrSmeared) {
		t.Errorf("wrapping gives %v", err)
	}
	m := layout.Fitted(document.TrimStrip{Size: 20}, imageSize)[0].Mapping
	near(t, "the scale", vec2{math.Abs(m.Scale[0]), math.Abs(m.Scale[1])}, vec2{2, 2}, 1e-9)
}

func TestANameStandsForItsFileInAnyCase(t *testing.T) {
	for pair, want := range map[[2]document.Path]bool{
		{"name:Brick", "name:brick"}: true, {"name:e1/brick", "/textures/e1/Brick.png"}: true, {"/a/brick.png", "/a/brick.png"}: true,
		{"name:brick", "/a/redbrick.png"}: false, {"/a/brick.png", "/b/brick.png"}: false, {"name:brick", "name:e1/brick"}: false,
		{"", "name:"}: false,
	} {
		if uv.SameMaterial(pair[0], pair[1]) != want || uv.SameMaterial(pair[1], pair[0]) != want {
			t.Errorf("%v should give %v", pair, want)
		}
	}
}

func TestMostOfTheViewMovesTheMaterialHoweverCloseItsLinesAre(t *testing.T) {
	s := sceneOf(panel(t, 0, 100))
	s.Guides.Size = vec2{32, 32}
	s.Zoom = (uv.LineSpacing + 1) / 32.0
	moves := 0
	for i := range 32 * 32 {
		if s.HandleAt(vec2{1000.5 + float64(i%32), 1000.5 + float64(i/32)}, false).Action == uv.Move {
			moves++
		}
	}
	if moves < 32*32/2 || moves == 32*32 {
		t.Errorf("%d of the %d texels of the image move it", moves, 32*32)
	}
}
