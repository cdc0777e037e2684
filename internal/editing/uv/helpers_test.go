package uv_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/uv"
	"fio-editor/internal/geom/solid"
)

type (
	vec2 = document.Vec2
	vec3 = document.Vec3
)

const trim = document.Path("name:trim")

var imageSize = vec2{64, 128}

func sizeOf(document.Path) vec2 { return imageSize }

// side returns the face of the hull of some points that faces a way most nearly.
func side(t rapid.TB, facing vec3, points ...vec3) uv.Face {
	s, err := solid.Hull(points)
	if err != nil {
		t.Fatal(err)
	}
	s = s.WithMaterials(func(document.Path) document.Path { return trim })
	i := solid.Facing(s, facing)
	return uv.Face{Face: s.Faces()[i], Polygon: s.Polygon(i)}
}

// panel returns the south side of a box that stands at 0 and is 40 high.
func panel(t rapid.TB, left, width float64) uv.Face {
	box := document.Box{Min: vec3{left, 0, 0}, Max: vec3{left + width, 16, 40}}
	var corners []vec3
	for i := range 8 {
		corners = append(corners, box.Corner(i))
	}
	return side(t, vec3{0, -1, 0}, corners...)
}

// bend is a ring of brushes, or a part of one, that lies on the ground.
type bend struct {
	segments      int
	degrees       float64
	radius, width float64
	height        float64
}

func drawBend(t *rapid.T) bend {
	b := bend{segments: rapid.IntRange(2, 8).Draw(t, "segments"), radius: rapid.Float64Range(64, 512).Draw(t, "radius")}
	b.degrees = rapid.Float64Range(10, min(90, 330/float64(b.segments))).Draw(t, "degrees")
	b.width, b.height = rapid.Float64Range(8, 48).Draw(t, "width"), rapid.Float64Range(8, 128).Draw(t, "height")
	return b
}

// faces returns the tops of the brushes, which meet in mitres, or else their inner sides.
func (b bend) faces(t rapid.TB, tops bool) (faces []uv.Face) {
	outward := func(step float64) vec3 {
		sin, cos := math.Sincos(mgl64.DegToRad(step * b.degrees))
		return vec3{cos, sin, 0}
	}
	for i := range b.segments {
		var points []vec3
		for _, step := range []float64{float64(i), float64(i + 1)} {
			for _, r := range []float64{b.radius, b.radius + b.width} {
				points = append(points, outward(step).Mul(r), outward(step).Mul(r).Add(vec3{0, 0, b.height}))
			}
		}
		facing := outward(float64(i) + 0.5).Mul(-1)
		if tops {
			facing = vec3{0, 0, 1}
		}
		faces = append(faces, side(t, facing, points...))
	}
	return faces
}

func wearing(faces []uv.Face, looks []uv.Look) (out []uv.Face) {
	for i, f := range faces {
		f.Material, f.Mapping = looks[i].Material, looks[i].Mapping
		out = append(out, f)
	}
	return out
}

func drawPoint(t *rapid.T, name string) vec2 {
	return vec2{rapid.Float64Range(-200, 200).Draw(t, name+" x"), rapid.Float64Range(-200, 200).Draw(t, name+" y")}
}

func sceneOf(faces ...uv.Face) uv.Scene {
	s := uv.Scene{Layout: uv.Unfold(faces, false), Guides: uv.Guides{Size: imageSize}, Zoom: 2}
	s.Pivot = s.FirstCorner()
	return s
}

// drawDrag returns what a drag of any handle, to any place, does.
func drawDrag(t *rapid.T, s uv.Scene) (uv.Handle, uv.Affine) {
	from := rapid.SampledFrom([]vec2{
		drawPoint(t, "from"), s.Arm(0), s.Arm(1), s.Pivot.Add(vec2{uv.RingRadius / s.Zoom, 0}),
		s.Texels().Inverse().At(vec2{imageSize[0], 17}), s.Texels().Inverse().At(imageSize),
	}).Draw(t, "press")
	d := uv.Drag{Scene: s, Handle: s.HandleAt(from, rapid.Bool().Draw(t, "shear")), From: from}
	return d.Handle, d.To(drawPoint(t, "to"), uv.Keys{Free: rapid.Bool().Draw(t, "free"), Constrain: rapid.Bool().Draw(t, "constrain")})
}

func near(t rapid.TB, what string, got, want vec2, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Fatalf("%s is %v, and not %v", what, got, want)
	}
}
