package uv_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/uv"
)

func TestALayoutKeepsLengthsAndShowsTheTexelsOfItsFaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		faces := drawBend(t).faces(t, rapid.Bool().Draw(t, "tops"))
		for _, p := range uv.Unfold(faces, rapid.Bool().Draw(t, "straight")).Pieces {
			for i, corner := range p.Polygon {
				near(t, "the texel", p.Texels().At(p.Outline[i]), p.Mapping.Texel(corner), 1e-2)
				near(t, "the distance", vec2{p.Outline[i].Sub(p.Outline[0]).Len()}, vec2{corner.Sub(p.Polygon[0]).Len()}, 1e-2)
			}
			if !p.Has(p.Outline[0].Add(p.Outline[2]).Mul(0.5)) {
				t.Fatal("the piece is mirrored")
			}
		}
	})
}

func TestADragCarriesEachTexelAlongAndKeepsThePivot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		faces := drawBend(t).faces(t, rapid.Bool().Draw(t, "tops"))
		scene := sceneOf(faces...)
		handle, by := drawDrag(t, scene)
		if !by.Invertible() || by.Linear.Det() < 0 {
			t.Fatalf("%+v collapses or mirrors the material: %v", handle, by)
		}
		if handle.Action != uv.Move {
			near(t, "the pivot", by.At(scene.Pivot), scene.Pivot, 1e-6)
		}
		for i, now := range uv.Unfold(wearing(faces, scene.Moved(by)), false).Pieces {
			for _, corner := range now.Outline {
				near(t, "the texel", now.Texels().At(by.At(corner)), scene.Pieces[i].Texels().At(corner), 1e-4)
			}
		}
	})
}

func TestAWrappedWallHasNoSeamAfterAnyDrag(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		faces := rapid.Permutation(drawBend(t).faces(t, false)).Draw(t, "order")
		looks, err := uv.Unfold(faces, false).Wrapped(rapid.IntRange(0, len(faces)-1).Draw(t, "lead"))
		if err != nil {
			t.Fatal(err)
		}
		faces = wearing(faces, looks)
		_, by := drawDrag(t, sceneOf(faces...))
		faces = wearing(faces, uv.Unfold(faces, false).Moved(by))
		shared := 0
		for i, a := range faces {
			for _, b := range faces[:i] {
				for _, p := range a.Polygon {
					for _, q := range b.Polygon {
						if p.Sub(q).Len() < 0.01 {
							shared++
							near(t, "the texel of a shared corner", a.Mapping.Texel(p), b.Mapping.Texel(p), 0.1)
						}
					}
				}
			}
		}
		if seams := uv.Unfold(faces, false).Seams(sizeOf); shared != 2*(len(faces)-1) || len(seams) > 0 {
			t.Fatalf("%d faces share %d corners, and have the seams %v", len(faces), shared, seams)
		}
	})
}

func TestAFittedStripFollowsABendFromEdgeToEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		faces := rapid.Permutation(drawBend(t).faces(t, rapid.Bool().Draw(t, "tops"))).Draw(t, "order")
		strip := document.TrimStrip{Material: trim, Start: rapid.IntRange(0, 32).Draw(t, "start")}
		strip.Size = rapid.IntRange(4, 32).Draw(t, "size")
		strip.Vertical = rapid.Bool().Draw(t, "vertical")
		faces = wearing(faces, uv.Unfold(faces, true).Fitted(strip, imageSize))
		for _, f := range faces {
			for _, corner := range f.Polygon {
				across := f.Mapping.Texel(corner)[uv.AcrossAxis(strip)] - float64(strip.Start)
				if min(math.Abs(across), math.Abs(across-float64(strip.Size))) > 0.05 {
					t.Fatalf("a corner is %g texels into a strip of %d", across, strip.Size)
				}
			}
			if n, _ := f.Plane(); f.Mapping.V.Cross(f.Mapping.U).Dot(n)*f.Mapping.Scale[0]*f.Mapping.Scale[1] < 0 {
				t.Fatal("the strip is mirrored")
			}
		}
		if seams := uv.Unfold(faces, true).Seams(sizeOf); len(seams) > 0 {
			t.Fatalf("it has the seams %v", seams)
		}
	})
}
