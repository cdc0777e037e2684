package lightmap_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"fio-editor/internal/export/engines/lightmap"
)

// strip returns the quads between two curves.
func strip(steps int, at func(i, side int) mgl64.Vec3) (triangles []lightmap.Triangle) {
	corner := func(i, side int) [3]float32 {
		p := at(i, side)
		return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}
	}
	for i := range steps {
		triangles = append(triangles,
			lightmap.Triangle{corner(i, 0), corner(i, 1), corner(i+1, 1)}, lightmap.Triangle{corner(i, 0), corner(i+1, 1), corner(i+1, 0)})
	}
	return triangles
}

// spiral draws a band round an axis. It is a ramp that passes over itself, a ring, a cone or a tube.
func spiral(t *rapid.T) []lightmap.Triangle {
	number := func(name string, lo, hi int) float64 { return float64(rapid.IntRange(lo, hi).Draw(t, name)) / 4 }
	radius, width, height, rise := number("radius", 1, 40), number("width", 0, 20), number("height", 0, 8), number("rise", 0, 2)/4
	turn := mgl64.Rotate3DX(number("tilt", 0, 12))
	return strip(rapid.IntRange(1, 24).Draw(t, "steps"), func(i, side int) mgl64.Vec3 {
		r, angle := radius+width*float64(side), float64(i)*0.6
		return turn.Mul3x1(mgl64.Vec3{r * math.Cos(angle), rise*float64(i) + height*float64(side), r * math.Sin(angle)})
	})
}

func pixels(l lightmap.Layout, face int) (corners [3]mgl64.Vec2) {
	for i, uv := range l.Faces[face].UVs {
		corners[i] = mgl64.Vec2{float64(uv[0]), float64(uv[1])}.Mul(float64(l.Size))
	}
	return corners
}

// distance returns the widest gap between two triangles across any of their edges or the axes. It is negative if they overlap.
func distance(a, b [3]mgl64.Vec2) float64 {
	directions := []mgl64.Vec2{{1, 0}, {0, 1}}
	for _, t := range [2][3]mgl64.Vec2{a, b} {
		for i, p := range t {
			if edge := t[(i+1)%3].Sub(p); edge.Len() > 0 {
				directions = append(directions, mgl64.Vec2{-edge[1], edge[0]}.Normalize())
			}
		}
	}
	widest := math.Inf(-1)
	for _, d := range directions {
		lo := func(t [3]mgl64.Vec2) float64 { return min(t[0].Dot(d), t[1].Dot(d), t[2].Dot(d)) }
		hi := func(t [3]mgl64.Vec2) float64 { return max(t[0].Dot(d), t[1].Dot(d), t[2].Dot(d)) }
		widest = max(widest, lo(a)-hi(b), lo(b)-hi(a))
	}
	return widest
}

func area(t lightmap.Triangle) float64 {
	var p [3]mgl64.Vec3
	for i, c := range t {
		p[i] = mgl64.Vec3{float64(c[0]), float64(c[1]), float64(c[2])}
	}
	return p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Len() / 2
}

func TestChartsKeepApartAndHaveOneDensity(t *testing.T) {
	const pixel, noise = 0.25, 1e-3
	rapid.Check(t, func(t *rapid.T) {
		var triangles []lightmap.Triangle
		for range rapid.IntRange(1, 3).Draw(t, "shapes") {
			triangles = append(triangles, spiral(t)...)
		}
		l := lightmap.Unwrap(triangles, lightmap.Options{Pixel: pixel})
		for i, face := range l.Faces {
			p := pixels(l, i)
			for _, corner := range p {
				if !(min(corner[0], corner[1], float64(l.Size)-max(corner[0], corner[1])) >= lightmap.Gap/2-noise) {
					t.Fatalf("a corner is at %v of %d pixels", corner, l.Size)
				}
			}
			got := math.Abs(p[1].Sub(p[0]).Vec3(0).Cross(p[2].Sub(p[0]).Vec3(0))[2]) / 2
			if want := area(triangles[i]) / pixel / pixel; got < 0.94*want-0.01 || got > want+0.01 {
				t.Fatalf("triangle %d has %v pixels, want %v", i, got, want)
			}
			for j := range i {
				least := float64(lightmap.Gap)
				if l.Faces[j].Chart == face.Chart {
					least = 0
				}
				if d := distance(p, pixels(l, j)); d < least-noise {
					t.Fatalf("triangles %d and %d are %v pixels apart, want %v", j, i, d, least)
				}
			}
		}
	})
}

func TestAFlatFloorIsOneChartAndALargeOneGetsLargerPixels(t *testing.T) {
	for length, size := range map[float64]int{10: 40 + lightmap.Gap, 10_000: lightmap.MaxSize} {
		floor := strip(100, func(i, side int) mgl64.Vec3 { return mgl64.Vec3{float64(i) * length / 100, 0, float64(side) * length} })
		l := lightmap.Unwrap(floor, lightmap.Options{Pixel: 0.25})
		if l.Size != size || l.Faces[len(floor)-1].Chart != 0 {
			t.Errorf("%v m take %d pixels, and the last triangle is in chart %d", length, l.Size, l.Faces[len(floor)-1].Chart)
		}
	}
}
