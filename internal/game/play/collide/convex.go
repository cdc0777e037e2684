// Package collide sweeps boxes through a level's brushes, patches, cells, terrain
// and solid entities. It works in the space of a [Frame], in which Z is up for every
// controller, so that one sweep serves 2D and 3D.
package collide

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/geom"
)

// Vec3 is a point or direction in the space of a [Frame].
type Vec3 = document.Vec3

// Box is an axis-aligned part of that space.
type Box = document.Box

// Contents says what a volume is filled with.
type Contents uint8

// The contents.
const (
	Solid  Contents = 1 << iota
	OneWay          // stops only what comes from above
	Water
	Ladder
	Hazard
)

const (
	// Skin is the gap that a sweep leaves to what it hits.
	Skin = behavior.Skin
	// Walkable is the least upward part of the normal of a floor.
	Walkable = 0.7
	// slack lets a box that only touches a face count as outside.
	slack = 1e-6
)

// Convex is a convex volume. Beside its faces it holds every plane that can
// separate it from a box, so that sweeps are exact at its edges too.
type Convex struct {
	Bounds   Box
	Contents Contents
	planes   []geom.Plane
}

var axes = [3]Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// NewBox returns the volume that fills b.
func NewBox(b Box, contents Contents) Convex {
	c := Convex{Bounds: b, Contents: contents, planes: make([]geom.Plane, 0, 6)}
	for i, axis := range slices.Backward(axes[:]) { // floors first: they win a tie with a wall
		c.planes = append(c.planes, geom.Plane{Normal: axis, Distance: b.Max[i]}, geom.Plane{Normal: axis.Mul(-1), Distance: -b.Min[i]})
	}
	return c
}

// NewConvex returns the volume with the given faces, which may be a single one.
func NewConvex(faces [][]Vec3, contents Contents) Convex {
	points, bounds := slices.Concat(faces...), document.EmptyBox()
	for _, p := range points {
		bounds = bounds.Add(p)
	}
	c := NewBox(bounds, contents)
	for _, face := range faces {
		var normal Vec3
		for i := 2; i < len(face); i++ {
			normal = normal.Add(face[i-1].Sub(face[0]).Cross(face[i].Sub(face[0])))
		}
		c.support(points, normal, face[0])
	}
	for _, face := range faces {
		for i, p := range face {
			for _, axis := range axes {
				c.support(points, face[(i+1)%len(face)].Sub(p).Cross(axis), p)
			}
		}
	}
	return c
}

// support adds the plane through p, facing either way, that has all points behind it.
func (c *Convex) support(points []Vec3, direction, p Vec3) {
	const tolerance = 0.05 // a solid's corners are within 0.01 of its planes
	if direction.Len() < 1e-6 {
		return
	}
	unit := direction.Normalize()
sides:
	for _, n := range [2]Vec3{unit, unit.Mul(-1)} {
		if slices.ContainsFunc(c.planes, func(o geom.Plane) bool { return o.Normal.Dot(n) > 1-1e-10 }) {
			continue
		}
		through := n.Dot(p)
		dist := through
		for _, q := range points {
			dist = max(dist, n.Dot(q))
			if dist > through+tolerance {
				continue sides
			}
		}
		c.planes = append(c.planes, geom.Plane{Normal: n, Distance: dist})
	}
}

// planeGap returns how far a box is in front of the plane.
func planeGap(p *geom.Plane, center, half Vec3) float64 {
	n := &p.Normal
	return n[0]*center[0] + n[1]*center[1] + n[2]*center[2] - p.Distance + slack -
		(math.Abs(n[0])*half[0] + math.Abs(n[1])*half[1] + math.Abs(n[2])*half[2])
}

func (c *Convex) overlaps(center, half Vec3) bool {
	for i := range c.planes {
		if planeGap(&c.planes[i], center, half) > 0 {
			return false
		}
	}
	return true
}

// sweep returns the part of its way at which a box meets c. A box that starts
// inside meets nothing, so that it can leave.
func (c *Convex) sweep(center, half, way Vec3) (fraction float64, normal Vec3, hit bool) {
	enter, leave := math.Inf(-1), 1.0
	for i := range c.planes {
		p := &c.planes[i]
		from := planeGap(p, center, half)
		to := from + p.Normal.Dot(way)
		switch {
		case from > 0 && to > 0 && (to >= Skin || to >= from-1e-9):
			return 0, normal, false
		case from > 0:
			if f := (from - Skin) / (from - to); f > enter {
				enter = f
				normal = p.Normal
				hit = true
			}
		case to > 0:
			leave = min(leave, from/(from-to))
		}
	}
	hit = hit && enter < leave && (c.Contents&Solid != 0 || normal[2] >= Walkable)
	return max(enter, 0), normal, hit
}
