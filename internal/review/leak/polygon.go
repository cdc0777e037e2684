package leak

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

type vec = document.Vec3

// polygon is the corners of a flat, convex figure.
type polygon []vec

// onPlane is how near to a plane a corner counts as lying in it. A brush's own corners are within 0.01 of theirs.
const onPlane = 0.02

// split returns the parts of a polygon before a plane and behind it. One that lies in the plane has neither.
func (p polygon) split(plane geom.Plane) (front, back polygon) {
	switch low, high := plane.Span(p); {
	case low >= -onPlane && high <= onPlane:
		return nil, nil
	case low >= -onPlane:
		return p, nil
	case high <= onPlane:
		return nil, p
	}
	front, back = make(polygon, 0, len(p)+1), make(polygon, 0, len(p)+1)
	for i, a := range p {
		b := p[(i+1)%len(p)]
		from, to := plane.Height(a), plane.Height(b)
		if from >= -onPlane {
			front = append(front, a)
		}
		if from <= onPlane {
			back = append(back, a)
		}
		if from > onPlane && to < -onPlane || from < -onPlane && to > onPlane {
			crossing := a.Add(b.Sub(a).Mul(from / (from - to)))
			front, back = append(front, crossing), append(back, crossing)
		}
	}
	return front, back
}

func (p polygon) center() (sum vec) {
	for _, corner := range p {
		sum = sum.Add(corner)
	}
	return sum.Mul(1 / float64(len(p)))
}

func (p polygon) area() float64 {
	var twice vec
	for i := 2; i < len(p); i++ {
		twice = twice.Add(p[i-1].Sub(p[0]).Cross(p[i].Sub(p[0])))
	}
	return twice.Len() / 2
}

// width returns about how wide the polygon is at its narrowest: exactly so for a long slit, and half of it for a square.
func (p polygon) width() float64 {
	around := 0.0
	for i, a := range p {
		around += a.Sub(p[(i+1)%len(p)]).Len()
	}
	return 2 * p.area() / around
}

// wall is a side of a cell of space.
type wall struct {
	corners polygon
	// plane has its normal pointing out of the cell, and outer is set on the rim of all that is looked at.
	plane geom.Plane
	outer bool
}

// cell is a convex part of space.
type cell []wall

func boxCell(box document.Box) (c cell) {
	for axis := range 3 {
		u, v := 1<<((axis+1)%3), 1<<((axis+2)%3)
		for side, sign := range [2]float64{-1, 1} {
			first := side << axis
			w := wall{corners: polygon{box.Corner(first), box.Corner(first | u), box.Corner(first | u | v), box.Corner(first | v)}, outer: true}
			w.plane.Normal[axis] = sign
			w.plane.Distance = w.plane.Normal.Dot(w.corners[0])
			c = append(c, w)
		}
	}
	return c
}

func (c cell) center() (sum vec) {
	for _, w := range c {
		sum = sum.Add(w.corners.center())
	}
	return sum.Mul(1 / float64(len(c)))
}

// section returns the polygon in which a plane cuts the cell, or nil.
func (c cell) section(plane geom.Plane) polygon {
	middle, reach := c.center(), 1.0
	for _, w := range c {
		for _, corner := range w.corners {
			reach = max(reach, 2*corner.Sub(middle).Len())
		}
	}
	middle = middle.Sub(plane.Normal.Mul(plane.Height(middle)))
	lengths := []float64{math.Abs(plane.Normal[0]), math.Abs(plane.Normal[1]), math.Abs(plane.Normal[2])}
	var aside vec
	aside[slices.Index(lengths, slices.Min(lengths))] = 1
	u := plane.Normal.Cross(aside).Normalize().Mul(reach)
	v := plane.Normal.Cross(u)
	p := polygon{middle.Add(u).Add(v), middle.Sub(u).Add(v), middle.Sub(u).Sub(v), middle.Add(u).Sub(v)}
	for _, w := range c {
		_, p = p.split(w.plane)
		if p == nil {
			break
		}
	}
	return p
}

// split cuts the cell along a plane, of which section is the part inside it.
func (c cell) split(plane geom.Plane, section polygon) (front, back cell) {
	for _, w := range c {
		before, behind := w.corners.split(plane)
		if before != nil {
			front = append(front, wall{before, w.plane, w.outer})
		}
		if behind != nil {
			back = append(back, wall{behind, w.plane, w.outer})
		}
	}
	turned := geom.Plane{Normal: plane.Normal.Mul(-1), Distance: -plane.Distance}
	return append(front, wall{corners: section, plane: turned}), append(back, wall{corners: section, plane: plane})
}
