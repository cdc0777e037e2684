package models

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

type vec = document.Vec3

// material is the look of some polygons.
type material struct {
	name, picture string
	color         uint32
	glows         bool
}

// meshPart is the polygons that share a material.
type meshPart struct {
	material
	polygons [][]vec
}

// shape adds to a model, in level units with the front to the east. Its methods
// that return a shape add to the same model.
type shape struct {
	parts *[]meshPart
	place mgl64.Mat4
}

func (s shape) under(m mgl64.Mat4) shape { return shape{s.parts, s.place.Mul4(m)} }

func (s shape) at(x, y, z float64) shape { return s.under(mgl64.Translate3D(x, y, z)) }

func (s shape) scaled(x, y, z float64) shape { return s.under(mgl64.Scale3D(x, y, z)) }

func (s shape) turned(degrees float64) shape {
	return s.under(mgl64.HomogRotate3DZ(mgl64.DegToRad(degrees)))
}

// tipped leans what is upright towards the front.
func (s shape) tipped(degrees float64) shape {
	return s.under(mgl64.HomogRotate3DY(mgl64.DegToRad(degrees)))
}

// sides returns s and its mirror image, for what a figure has two of.
func (s shape) sides() []shape { return []shape{s, s.scaled(1, -1, 1)} }

// polygon adds corners that run counter-clockwise. They are rounded, so that the
// files are the same on every machine.
func (s shape) polygon(p material, corners ...vec) {
	for i, c := range corners {
		c = mgl64.TransformCoordinate(c, s.place)
		corners[i] = vec{rounded(c[0], 25), rounded(c[1], 25), rounded(c[2], 25)}
	}
	corners = slices.Compact(corners)
	if s.place.Det() < 0 {
		slices.Reverse(corners)
	}
	i := slices.IndexFunc(*s.parts, func(c meshPart) bool { return c.material == p })
	if i < 0 {
		i, *s.parts = len(*s.parts), append(*s.parts, meshPart{material: p})
	}
	if len(corners) >= 3 {
		(*s.parts)[i].polygons = append((*s.parts)[i].polygons, corners)
	}
}

// rounded leans a little upwards, so that no plain fraction lies on the brink.
func rounded(v, steps float64) float64 { return math.Floor(v*steps+0.5137) / steps }

// lathe turns a profile, given as pairs of radius and height from the foot up.
func (s shape) lathe(p material, sides int, profile ...float64) {
	s.rough(p, sides, 0, profile...)
}

// rough is lathe with each corner pushed in or out by up to a share of its radius.
func (s shape) rough(p material, sides int, share float64, profile ...float64) {
	corner := func(ring, side int) vec {
		sin, cos := math.Sincos(math.Pi * float64(2*side+1) / float64(sides))
		r := profile[ring] * (1 + share*float64(kit.Hash(ring, side%sides, int(profile[2]))%21-10)/10)
		return vec{r * cos, r * sin, profile[ring+1]}
	}
	for ring := 2; ring < len(profile); ring += 2 {
		for side := range sides {
			a := corner(ring-2, side)
			b := corner(ring-2, side+1)
			c := corner(ring, side+1)
			d := corner(ring, side)
			if share == 0 {
				s.polygon(p, a, b, c, d)
			} else {
				s.polygon(p, a, b, c)
				s.polygon(p, a, c, d)
			}
		}
	}
}

// block stands on the origin, and narrows to taper times its size at the top.
func (s shape) block(p material, length, width, height, taper float64) {
	s.scaled(length/math.Sqrt2, width/math.Sqrt2, 1).lathe(p, 4, 0, 0, 1, 0, taper, height, 0, height)
}

// lump is a rough ball about the origin.
func (s shape) lump(p material, r float64) {
	s.rough(p, 7, 0.12, 0, -0.8*r, 0.7*r, -0.6*r, r, -0.05*r, 0.75*r, 0.55*r, 0, 0.85*r)
}

// texels lays a picture upright on a polygon, one texel a unit.
func texels(polygon []vec) (at []document.Vec2) {
	normal := polygon[1].Sub(polygon[0]).Cross(polygon[2].Sub(polygon[0])).Normalize()
	right := vec{1, 0, 0}
	if math.Abs(normal[2]) < 0.999 {
		right = vec{0, 0, 1}.Cross(normal).Normalize()
	}
	down := right.Cross(normal)
	for _, p := range polygon {
		at = append(at, document.Vec2{rounded(p.Dot(right), 4), rounded(p.Dot(down), 4)})
	}
	return at
}
