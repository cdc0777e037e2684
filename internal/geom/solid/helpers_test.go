package solid_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
)

type (
	vec  = document.Vec3
	vec2 = document.Vec2
)

// TestMain makes runs repeatable; -rapid.seed=0 draws fresh solids.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func box(low, high vec) document.Solid {
	return must(document.NewBox(document.Box{Min: low, Max: high}, "stone"))
}

func cube() document.Solid { return box(vec{}, vec{64, 64, 64}) }

// generator throws evenly, where rapid's own numbers favour small, degenerate ones.
type generator struct{ *rand.Rand }

func property(t *testing.T, check func(*rapid.T, generator)) {
	rapid.Check(t, func(t *rapid.T) {
		check(t, generator{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))})
	})
}

func (d generator) between(low, high float64) float64 { return low + d.Float64()*(high-low) }

func (d generator) point(reach float64) vec {
	return vec{d.between(-reach, reach), d.between(-reach, reach), d.between(-reach, reach)}
}

func (d generator) gridPoint(grid float64) vec {
	return vec{float64(d.IntN(9) - 4), float64(d.IntN(9) - 4), float64(d.IntN(9) - 4)}.Mul(grid)
}

// solid returns a hull on a grid or off it, or a primitive, sometimes turned. Each
// face has a material and an extra of its own.
func (d generator) solid() document.Solid {
	var s document.Solid
	for kind := d.IntN(3); len(s.Faces()) == 0; {
		points := make([]vec, 4+d.IntN(10))
		for i := range points {
			points[i] = d.gridPoint(16)
			if kind == 0 {
				points[i] = d.point(64)
			}
		}
		s, _ = solid.Hull(points)
		if kind == 2 {
			bounds := document.EmptyBox().Add(points[0]).Add(points[1])
			spec := solid.Spec{Shape: solid.Shape(d.IntN(5)), Bounds: bounds, Axis: solid.Axis(d.IntN(3)), Sides: 3 + d.IntN(14), Detail: 1}
			if built, err := solid.Build(spec); err == nil {
				s = built[0]
			}
		}
	}
	if d.IntN(3) == 0 {
		s = must(solid.Transform(s, solid.Rotation(vec{}, d.point(1), d.between(0, 360)), true))
	}
	for i := range s.Faces() {
		s = must(solid.WithFace(s, i, func(f *document.Face) {
			f.Material = document.Path(strconv.Itoa(i))
			f.Extra = document.Extras{{Key: "material", Value: string(f.Material)}}
			f.Mapping.Offset, f.Mapping.Scale = d.point(64).Vec2(), vec2{d.between(0.25, 2), -d.between(0.25, 2)}
		}))
	}
	return s
}

func (d generator) matrix() mgl64.Mat4 {
	m := mgl64.Translate3D(d.point(500).Elem())
	for range 1 + d.IntN(3) {
		n := d.point(1)
		m = m.Mul4([]mgl64.Mat4{
			solid.Rotation(d.point(99), n, d.between(-360, 360)),
			solid.Mirror(d.point(99), n),
			solid.Scaling(d.point(99), d.point(0.75).Add(vec{1.25, 1.25, 1.25})),
			solid.Shear(d.point(99), n, n.Cross(d.point(1))),
		}[d.IntN(4)])
	}
	return m
}

// valid checks that solids are closed and convex, load again whole, and have
// kept each extra with its material. It returns their volume.
func valid(t rapid.TB, solids ...document.Solid) (volume float64) {
	t.Helper()
	for _, s := range solids {
		vertices := solid.Vertices(s)
		edges := solid.Edges(s)
		sides := 0
		for i, f := range s.Faces() {
			sides += len(s.Polygon(i))
			n, d := f.Plane()
			for _, p := range s.Polygon(i) {
				near(t, "a corner's height over its face", n.Dot(p), d, 0.011)
			}
			for _, p := range vertices {
				if !(n.Dot(p)-d < 0.011) {
					t.Fatalf("the vertex %v is %g outside face %d", p, n.Dot(p)-d, i)
				}
			}
			if len(f.Extra) > 0 && f.Extra[0].Key == "material" && f.Extra[0].Value != string(f.Material) {
				t.Fatalf("the material %q has the extras %v", f.Material, f.Extra)
			}
		}
		for _, e := range edges {
			if e.Faces[0] == e.Faces[1] {
				t.Fatalf("the edge %v has one face", e)
			}
		}
		if sides != 2*len(edges) || len(vertices)-len(edges)+len(s.Faces()) != 2 {
			t.Fatalf("%d vertices, %d edges and %d faces with %d sides do not close", len(vertices), len(edges), len(s.Faces()), sides)
		}
		if again, err := document.NewSolid(s.Faces()); err != nil || len(again.Faces()) != len(s.Faces()) {
			t.Fatalf("%d faces load as %d: %v", len(s.Faces()), len(again.Faces()), err)
		}
		volume += s.Volume()
	}
	return volume
}

func near(t rapid.TB, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// sameVolume allows for slices too thin to cut off, and for healed edges.
func sameVolume(t rapid.TB, got float64, want document.Solid) {
	t.Helper()
	largest := 0.0
	for i := range want.Faces() {
		largest = max(largest, solid.FaceArea(want, i))
	}
	near(t, "the volume", got, want.Volume(), 0.01*largest)
}

func disjoint(t rapid.TB, solids ...document.Solid) {
	t.Helper()
	for i, a := range solids {
		for j, b := range solids[:i] {
			if solid.Overlaps(a, b) {
				t.Fatalf("pieces %d and %d overlap", j, i)
			}
		}
	}
}

func onGrid(t rapid.TB, grid float64, solids ...document.Solid) {
	t.Helper()
	for _, s := range solids {
		for _, f := range s.Faces() {
			for _, p := range f.Points {
				if math.Mod(p[0], grid) != 0 || math.Mod(p[1], grid) != 0 || math.Mod(p[2], grid) != 0 {
					t.Fatalf("the face point %v is off the grid of %g", p, grid)
				}
			}
		}
	}
}

func sameTexel(t rapid.TB, got, want vec2) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-6) {
		t.Fatalf("the texel is %v, want %v", got, want)
	}
}
