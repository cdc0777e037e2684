package solid_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
)

const east, south, top = 1, 2, 5 // faces of a box

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestADoorwayLeavesThreeBoxes(t *testing.T) {
	wall := box(vec{}, vec{256, 16, 128})
	door := box(vec{96, -8, 0}, vec{160, 24, 96}).WithMaterials(func(document.Path) document.Path { return "frame" })
	pieces := must(solid.Subtract(wall, door))
	equal(t, "pieces", len(pieces), 3)
	onGrid(t, 8, pieces...)
	equal(t, "the jamb", pieces[0].Faces()[solid.Facing(pieces[0], vec{1, 0, 0})].Material, "frame")
	equal(t, "the wall's face", pieces[0].Faces()[solid.Facing(pieces[0], vec{0, -1, 0})], wall.Faces()[south])
	equal(t, "pieces when swallowed", len(must(solid.Subtract(door, door))), 0)
	equal(t, "pieces when missed", len(must(solid.Subtract(wall, wall.Moved(vec{0, 16, 0})))), 1)

	halves := []document.Solid{box(vec{32, 0, 0}, vec{64, 16, 64}), box(vec{32, 16, 0}, vec{64, 64, 64})}
	equal(t, "pieces after two cuts in a row", len(must(solid.Subtract(cube(), halves...))), 1)
	walls := must(solid.Hollow(cube(), 8))
	equal(t, "walls", len(walls), 6)
	onGrid(t, 8, walls...)
}

func TestVertexEdits(t *testing.T) {
	s, corner := cube(), []vec{{64, 64, 64}}
	for name, c := range map[string]struct {
		got             document.Solid
		faces, vertices int
		volume          float64 // in cubes
	}{
		"a raised corner splits the top":  {must(solid.MoveVertices(s, corner, vec{0, 0, 64}, false)), 7, 8, 4.0 / 3},
		"a corner merges with another":    {must(solid.MoveVertices(s, corner, vec{0, 0, -64}, false)), 7, 7, 5.0 / 6},
		"a lowered edge makes a wedge":    {must(solid.MoveVertices(s, append(corner, vec{64, 0, 64}), vec{0, 0, -64}, true)), 5, 6, 0.5},
		"a face slides":                   {must(solid.MoveVertices(s, s.Polygon(top), vec{16, 8, 0}, true)), 6, 8, 1},
		"a corner is removed":             {must(solid.RemoveVertices(s, corner)), 7, 7, 5.0 / 6},
		"a roof is pulled out":            {must(solid.AddVertex(s, vec{32, 32, 128})), 9, 9, 4.0 / 3},
		"corners snap":                    {must(solid.SnapVertices(box(vec{1, 2, -3}, vec{61, 66, 63.5}), 8)), 6, 8, 1},
		"a face moves":                    {must(solid.MoveFace(s, east, -16)), 6, 8, 0.75},
		"a new brush grows from the face": {must(solid.Extrude(s, top, 32)), 6, 8, 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			near(t, "the volume", valid(t, c.got)/s.Volume(), c.volume, 1e-9)
			equal(t, "faces and vertices", [2]int{len(c.got.Faces()), len(solid.Vertices(c.got))}, [2]int{c.faces, c.vertices})
			onGrid(t, 8, c.got)
		})
	}
}

func TestMovedFacesKeepTheirLook(t *testing.T) {
	s := must(solid.WithFace(cube(), top, func(f *document.Face) { f.Material = "grass" }))
	delta := vec{16, 8, 32}
	out := must(solid.MoveVertices(s, s.Polygon(top), delta, true))
	equal(t, "the untouched floor", out.Faces()[4], s.Faces()[4])
	equal(t, "the top", out.Faces()[top].Material, "grass")
	for i, f := range s.Faces() {
		for _, p := range s.Polygon(i) {
			sameTexel(t, out.Faces()[i].Mapping.Texel(p.Add(delta.Mul(p[2]/64))), f.Mapping.Texel(p))
		}
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	s, bounds := cube(), cube().Bounds()
	why := func(_ any, err error) error { return err }
	_, _, clip := solid.Clip(s, [3]vec{{}, {1, 1, 1}, {2, 2, 2}})
	pyramid := must(solid.Build(solid.Spec{Shape: solid.Cone, Bounds: bounds, Sides: 4}))[0]
	_, stump, _ := solid.Clip(pyramid, [3]vec{{0, 0, 32}, {1, 0, 32}, {0, 1, 32}})
	for _, c := range []struct {
		want string
		err  error
	}{
		{"one line", clip},
		{"vanish inside", why(solid.MoveVertices(s, []vec{{}}, vec{32, 32, 32}, false))},
		{"flat", why(solid.MoveVertices(s, s.Polygon(top), vec{0, 0, -64}, false))},
		{"edge of the world", why(solid.MoveVertices(s, []vec{{}}, vec{math.NaN(), 0, 0}, false))},
		{"flat", why(solid.RemoveVertices(s, solid.Vertices(s)))},
		{"flat", why(solid.SnapVertices(s, 256))},
		{"flat", why(solid.Transform(s, solid.Scaling(vec{}, vec{1, 0, 1}), true))},
		{"too large", why(solid.Transform(s, solid.Scaling(vec{}, vec{1, 1e9, 1}), true))},
		{"not a move", why(solid.Transform(s, solid.Rotation(vec{}, vec{}, 10), true))},
		{"far side", why(solid.MoveFace(s, top, -64))},
		{"shrink to nothing", why(solid.MoveFace(*stump, solid.Facing(*stump, vec{0, 0, 1}), 40))},
		{"no face 7", why(solid.Extrude(s, 6, 8))},
		{"no room", why(solid.Hollow(s, 32))},
		{"do not overlap", why(solid.Intersect(s, s.Moved(vec{64, 0, 0})))},
		{"scale of zero", why(solid.WithFace(s, 0, func(f *document.Face) { f.Mapping.Scale = vec2{} }))},
		{"needs a width", why(solid.Build(solid.Spec{}))},
		{"sides", why(solid.Build(solid.Spec{Shape: solid.Cone, Bounds: bounds, Sides: 2}))},
		{"steps", why(solid.Build(solid.Spec{Shape: solid.Stairs, Bounds: bounds, StepHeight: 1e-9}))},
		{"thick", why(solid.Build(solid.Spec{Shape: solid.Arch, Bounds: bounds, Thickness: 32}))},
		{"across the axis", why(solid.Build(solid.Spec{Shape: solid.Wedge, Bounds: bounds, Direction: solid.Up}))},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
}

func TestQuarterTurnsAndFlipsAreExact(t *testing.T) {
	s := box(vec{3, 5, 7}, vec{52, 16, 106})
	turn, mirror := solid.Rotation(vec{1, 2, 3}, vec{0, 0, 49}, 90), solid.Mirror(vec{9, 9, 9}, vec{0, 49, 0})
	out := must(solid.Transform(s, turn, true))
	equal(t, "bounds", out.Bounds(), document.Box{Min: vec{-13, 4, 7}, Max: vec{-2, 53, 106}})
	equal(t, "the top's rotation", out.Faces()[top].Mapping.Rotation, 90)
	for range 3 {
		out = must(solid.Transform(out, turn, true))
	}
	equal(t, "after four turns", out.Faces(), s.Faces())
	equal(t, "after two flips", must(solid.Transform(must(solid.Transform(s, mirror, true)), mirror, true)).Faces(), s.Faces())
	equal(t, "resized", must(solid.Transform(s, solid.BoxToBox(s.Bounds(), cube().Bounds()), false)).Faces(), cube().Faces())
	for _, f := range must(solid.Transform(s, turn, false)).Faces() {
		equal(t, "an unlocked mapping", f.Mapping, solid.WorldAligned(f))
	}
}

func TestShapes(t *testing.T) {
	bounds := document.Box{Max: vec{128, 32, 64}}
	for name, c := range map[string]struct {
		spec          solid.Spec
		solids, faces int
		in, out       vec
	}{
		"a wedge climbs the long way": {solid.Spec{Shape: solid.Wedge}, 1, 5, vec{120, 2, 50}, vec{8, 30, 50}},
		"a wedge climbs south":        {solid.Spec{Shape: solid.Wedge, Direction: solid.South}, 1, 5, vec{8, 2, 50}, vec{120, 30, 50}},
		"a cylinder lies along X":     {solid.Spec{Shape: solid.Cylinder, Axis: solid.AxisX}, 1, 10, vec{1, 1, 32}, vec{64, 1, 1}},
		"a cone":                      {solid.Spec{Shape: solid.Cone, Sides: 12}, 1, 13, vec{64, 16, 64}, vec{60, 16, 64}},
		"a sphere":                    {solid.Spec{Shape: solid.Sphere}, 1, 80, vec{64, 16, 63}, vec{8, 8, 8}},
		"a fine sphere":               {solid.Spec{Shape: solid.Sphere, Detail: 3}, 1, 320, vec{64, 16, 63}, vec{8, 8, 8}},
		"stairs climb west":           {solid.Spec{Shape: solid.Stairs, Direction: solid.West}, 4, 6, vec{127, 8, 16}, vec{97, 8, 17}},
		"an arch":                     {solid.Spec{Shape: solid.Arch}, 8, 6, vec{64, 1, 49}, vec{1, 1, 63}},
		"an arch in a doorway":        {solid.Spec{Shape: solid.Arch, Segments: 5, FillCorners: true}, 9, 6, vec{1, 1, 63}, vec{64, 1, 47}},
	} {
		t.Run(name, func(t *testing.T) {
			c.spec.Bounds = bounds
			parts := must(solid.Build(c.spec))
			equal(t, "solids and faces", [2]int{len(parts), len(parts[0].Faces())}, [2]int{c.solids, c.faces})
			for p, want := range map[vec]bool{c.in: true, c.out: false} {
				if slices.ContainsFunc(parts, func(s document.Solid) bool { return solid.Contains(s, p) }) != want {
					t.Errorf("holding %v should be %v", p, want)
				}
			}
			if c.spec.Detail == 0 {
				onGrid(t, 1, parts...)
			}
		})
	}
}

func TestTouching(t *testing.T) {
	// Two edges cross with a gap that no face's plane, and no bounding box, shows.
	tilt := solid.Rotation(vec{}, vec{1, 2, 3}, 50)
	ridge := func(points ...vec) document.Solid {
		return must(solid.Transform(must(solid.Hull(points)), tilt, false))
	}
	below := ridge(vec{-9, 0, 0}, vec{9, 0, 0}, vec{0, -9, -9}, vec{0, 9, -9})
	for z, want := range map[float64][2]bool{1: {false, false}, 0: {true, false}, -1: {true, true}} {
		above := ridge(vec{0, -9, z}, vec{0, 9, z}, vec{-9, 0, 9}, vec{9, 0, 9})
		equal(t, "touches, overlaps", [2]bool{solid.Touches(below, above), solid.Overlaps(below, above)}, want)
	}
	equal(t, "inside itself", solid.Inside(cube(), cube()), true)
	equal(t, "inside when poking out", solid.Inside(cube().Moved(vec{1, 0, 0}), cube()), false)
}

func TestRaysHitTheNearFace(t *testing.T) {
	hit, _ := solid.Ray(cube(), vec{8, 8, 100}, vec{0, 0, -2})
	equal(t, "the hit", hit, solid.Hit{Face: top, Point: vec{8, 8, 64}, Distance: 18})
	for _, ray := range [][2]vec{
		{{8, 8, 100}, {0, 0, 1}}, {{80, 8, 100}, {0, 0, -1}}, {{8, 8, 8}, {0, 0, 1}}, {{8, 8, 100}, {9, 0, -1}}, {},
	} {
		if _, ok := solid.Ray(cube(), ray[0], ray[1]); ok {
			t.Errorf("%v hits", ray)
		}
	}
}

func TestAlignment(t *testing.T) {
	s := box(vec{10, 0, 20}, vec{110, 8, 70})
	f := s.Faces()[south]
	polygon := s.Polygon(south)
	size := vec2{32, 16}
	topLeft := vec{10, 0, 70}
	center := solid.FaceCenter(s, south)
	bottomRight := vec{110, 0, 20}
	inImage := func(m document.Mapping, p vec) vec2 {
		texel := m.Texel(p)
		return vec2{texel[0] - 32*math.Floor(texel[0]/32), texel[1] - 16*math.Floor(texel[1]/16)}
	}
	fit := solid.Fit(f.Mapping, polygon, size, vec2{2, 1})
	sameTexel(t, fit.Texel(bottomRight).Sub(fit.Texel(topLeft)), vec2{64, 16})
	sameTexel(t, inImage(fit, center.Add(vec{25, 0, 0})), vec2{16, 8})
	align := func(a, b solid.Side) document.Mapping {
		return solid.Align(solid.Align(f.Mapping, polygon, size, a), polygon, size, b)
	}
	sameTexel(t, inImage(align(solid.Left, solid.Top), topLeft), vec2{})
	sameTexel(t, inImage(align(solid.Right, solid.Bottom), bottomRight), vec2{})
	sameTexel(t, inImage(align(solid.Left, solid.Center), center), vec2{16, 8})

	sameTexel(t, solid.Flip(f.Mapping, center, 0).Texel(vec{110, 0, 70}), f.Mapping.Texel(topLeft))
	turned := solid.Rotate(f, center, 90)
	equal(t, "the turned axes", [2]vec{turned.U, turned.V}, [2]vec{{0, 0, 1}, {1, 0, 0}})
	sameTexel(t, turned.Texel(center), f.Mapping.Texel(center))
	equal(t, "face-aligned on a south wall", solid.FaceAligned(f), f.Mapping)
}

func TestEqualColumnsMerge(t *testing.T) {
	var columns []solid.Column[string]
	for i := range 12 {
		columns = append(columns, solid.Column[string]{Cell: image.Pt(i%4, i/4), Top: float64(16 + i%4/3*16), Key: "grass"})
	}
	blocks := solid.FromColumns(columns)
	equal(t, "blocks", blocks, []solid.Block[string]{{image.Rect(0, 0, 3, 3), 16, "grass"}, {image.Rect(3, 0, 4, 3), 32, "grass"}})
	equal(t, "bounds", blocks[1].Bounds(document.Floor, vec{0, 0, 8}, vec2{16, 16}, 0), document.Box{
		Min: vec{48, -48, 8}, Max: vec{64, 0, 40},
	})
}

func BenchmarkEdits(b *testing.B) {
	s, fine := cube(), solid.Spec{Shape: solid.Sphere, Bounds: cube().Bounds(), Detail: 3}
	ball := must(solid.Build(fine))[0]
	for name, edit := range map[string]func(){
		"turn a box":          func() { must(solid.Transform(s, solid.Rotation(vec{}, vec{0, 0, 1}, 15), true)) },
		"move a box's vertex": func() { must(solid.MoveVertices(s, []vec{{}}, vec{0, 0, -8}, true)) },
		"build a fine sphere": func() { must(solid.Build(fine)) },
		"subtract it":         func() { must(solid.Subtract(s, ball)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				edit()
			}
		})
	}
}
