package patch_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/geom/patch"
)

type v3 = document.Vec3

var bounds = document.Box{Min: v3{-32, 0, 16}, Max: v3{96, 64, 272}}

func drawSpec(t *rapid.T, shapes ...patch.Shape) patch.Spec {
	sign := rapid.SampledFrom([]float64{-1, 1})
	spec := patch.Spec{Shape: rapid.SampledFrom(shapes).Draw(t, "shape"), Bounds: bounds, Rows: 3, Columns: 5}
	spec.Axis[rapid.IntRange(0, 2).Draw(t, "axis")] = sign.Draw(t, "way")
	spec.Heading = v3{sign.Draw(t, "x"), sign.Draw(t, "y"), sign.Draw(t, "z")}
	return spec
}

// facesAwayFrom reports whether the front of a patch is everywhere turned away from a point.
func facesAwayFrom(p *document.Patch, point v3) bool {
	mesh := p.Mesh(4)
	for i, at := range mesh.Positions {
		if mesh.Normals[i].Dot(at.Sub(point)) < -1e-6 {
			return false
		}
	}
	return true
}

func TestShapesFillTheirBoxAndFaceOutwards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spec := drawSpec(t, patch.Plane, patch.Cylinder, patch.Bevel, patch.EndCap, patch.Cone)
		p := patch.Build(spec)
		if err := p.Check(); err != nil || spec.Shape != patch.Plane && p.Bounds() != bounds {
			t.Fatalf("it fills %v: %v", p.Bounds(), err)
		}
		if !facesAwayFrom(p, bounds.Center()) || facesAwayFrom(patch.Flipped(p), bounds.Center()) {
			t.Fatal("it faces inwards, or does not when it is flipped")
		}
	})
}

func TestABevelRoundsTheCornerThatItIsDraggedFrom(t *testing.T) {
	p := patch.Build(patch.Spec{Shape: patch.Bevel, Bounds: bounds, Axis: v3{0, 0, 1}, Heading: v3{1, -1, 0}})
	if corner := p.Points[1].Pos; corner != (v3{-32, 64, 272}) {
		t.Errorf("its corner is %v", corner)
	}
}

func TestInsertingKeepsTheSurfaceAndRemovingUndoesIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := patch.Natural(patch.Build(drawSpec(t, patch.Cylinder, patch.Bevel, patch.EndCap)), document.Vec2{64, 64})
		l := rapid.SampledFrom([]patch.Lines{patch.Rows, patch.Columns}).Draw(t, "lines")
		more, err := patch.Insert(p, l, rapid.IntRange(patch.Anywhere, l.Count(p)-1).Draw(t, "near"))
		if err != nil || l.Count(more) != l.Count(p)+2 {
			t.Fatal(err)
		}
		old := p.Mesh(4)
		for _, at := range more.Mesh(2).Positions {
			if !slices.ContainsFunc(old.Positions, func(was v3) bool { return was.Sub(at).Len() < 1e-4 }) {
				t.Fatalf("%v is not on the old surface", at)
			}
		}
		back, err := patch.Remove(more, l, patch.Anywhere)
		same := func(a, b document.PatchPoint) bool { return a.Pos.Sub(b.Pos).Len()+a.UV.Sub(b.UV).Len() < 1e-4 }
		if err != nil || !slices.EqualFunc(back.Points, p.Points, same) {
			t.Fatalf("got %v, %v; want %v", back, err, p)
		}
	})
}

func TestTheNumberOfRowsStaysWithinItsLimits(t *testing.T) {
	p := patch.Build(patch.Spec{Bounds: bounds, Axis: v3{0, 0, 1}, Rows: 3, Columns: document.MaxPatchSide})
	if _, err := patch.Remove(p, patch.Rows, patch.Anywhere); err == nil {
		t.Error("one row is left")
	}
	if _, err := patch.Insert(p, patch.Columns, patch.Anywhere); err == nil {
		t.Error("there are too many columns")
	}
}

func TestCapsCloseBothEndsAndFaceAway(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spec, inverted := drawSpec(t, patch.Cylinder, patch.Bevel, patch.EndCap), rapid.Bool().Draw(t, "inverted")
		caps, err := patch.Caps(patch.Build(spec), inverted)
		if err != nil {
			t.Fatal(err)
		}
		area := 0.0
		for _, c := range caps {
			mesh := c.Mesh(16)
			for _, corners := range mesh.Triangles {
				a := mesh.Positions[corners[0]]
				area += mesh.Positions[corners[1]].Sub(a).Cross(mesh.Positions[corners[2]].Sub(a)).Len() / 2
			}
			if !facesAwayFrom(c, bounds.Center()) {
				t.Fatal("a cap faces inwards")
			}
		}
		size, share := bounds.Size(), 5.0/6 // of its box, under a parabola
		if inverted {
			share = 1 - share
		}
		if want := 2 * share * size[0] * size[1] * size[2] / math.Abs(size.Dot(spec.Axis)); math.Abs(area/want-1) > 0.01 {
			t.Fatalf("the caps have the area %v, want %v", area, want)
		}
	})
	if _, err := patch.Caps(patch.Build(patch.Spec{Bounds: bounds, Axis: v3{0, 0, 1}, Rows: 3, Columns: 3}), false); err == nil {
		t.Error("a plane was capped")
	}
}

func TestMaterialsAreLaidNaturallyFittedAndProjected(t *testing.T) {
	wall := patch.Build(patch.Spec{Bounds: bounds, Axis: v3{0, -1, 0}, Rows: 3, Columns: 5})
	size := document.Vec2{32, 64}
	for name, c := range map[string]struct {
		patch       *document.Patch
		first, last document.Vec2
	}{
		"natural":   {patch.Natural(wall, size), document.Vec2{0, 0}, document.Vec2{4, 4}},
		"fitted":    {patch.Fitted(wall), document.Vec2{0, 0}, document.Vec2{1, 1}},
		"projected": {patch.Projected(wall, size), document.Vec2{-1, -4.25}, document.Vec2{3, -0.25}},
	} {
		if first, last := c.patch.Points[0].UV, c.patch.Points[14].UV; first != c.first || last != c.last {
			t.Errorf("%s: from %v to %v", name, first, last)
		}
	}
}
