package solid

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
)

// prism sweeps a profile through the box along an axis.
func prism(size vec, axis int, profile ...vec) []vec {
	points := slices.Clone(profile)
	for _, p := range profile {
		p[axis] = size[axis]
		points = append(points, p)
	}
	return points
}

// scaleToFill stretches points so that they reach from the origin to size.
func scaleToFill(size vec, points []vec) []vec {
	box := document.EmptyBox()
	for _, p := range points {
		box = box.Add(p)
	}
	m := BoxToBox(box, document.Box{Max: size})
	for i, p := range points {
		points[i] = Apply(m, p)
	}
	return points
}

// round has a flat side, rather than a corner, towards the wall of the box.
func round(size vec, sides int, pointed bool) []vec {
	ring := make([]vec, sides)
	for i := range ring {
		sin, cos := math.Sincos(math.Pi * float64(2*i+1) / float64(sides))
		ring[i] = vec{sin, -cos, 0}
	}
	ring = scaleToFill(size, ring)
	if pointed {
		return append(ring, mean(ring).Add(vec{0, 0, size[2]}))
	}
	return prism(size, 2, ring...)
}

// sphere divides an icosahedron. Its faces are triangles, which stay flat when
// their corners are rounded.
func sphere(size vec, detail int) []vec {
	var points []vec
	for i := range 12 {
		var p vec
		p[i%3], p[(i+1)%3] = float64(i/3%2*2-1), float64(i/6*2-1)*math.Phi
		points = append(points, p.Normalize())
	}
	// Neighbours are at most 1.06 apart at first, and others at least 1.7.
	for reach := 1.4; detail > 1; detail, reach = detail-1, reach/2 {
		old := points
		for i, a := range old {
			for _, b := range old[:i] {
				if a.Sub(b).Len() < reach {
					points = append(points, a.Add(b).Normalize())
				}
			}
		}
	}
	return scaleToFill(size, points)
}

// stairs are columns that stand side by side on the floor of the box.
func stairs(size vec, rise float64) (parts [][]vec, precision float64, err error) {
	steps := math.Ceil((size[2] - minDistance) / rise)
	if !finite(rise) || rise <= 0 || steps > MaxSteps {
		return nil, 0, fmt.Errorf("steps %g high do not make stairs of 1 to %d steps", rise, MaxSteps)
	}
	run := size[0] / steps
	for i := 0.0; i < steps; i++ {
		near := i * run
		far := (i + 1) * run
		top := (i + 1) * rise
		if i == steps-1 {
			top = size[2]
		}
		parts = append(parts, prism(size, 1, vec{near, 0, 0}, vec{far, 0, 0}, vec{far, 0, top}, vec{near, 0, top}))
	}
	return parts, min(run/4, precisionOf(rise)), nil
}

// precisionOf returns the coarsest binary fraction that x is a multiple of.
func precisionOf(x float64) float64 {
	precision := 1.0
	for precision > minDistance && math.Mod(x, precision) != 0 {
		precision /= 2
	}
	return precision
}

// arch is half of an elliptic ring. Filled corners are fans from the top edges of
// the box.
func arch(size vec, segments int, thickness float64, fill bool) (parts [][]vec, precision float64, err error) {
	room := min(size[1]/2, size[2])
	switch {
	case segments < 2 || segments > MaxSides:
		return nil, 0, fmt.Errorf("an arch has from 2 to %d segments, not %d", MaxSides, segments)
	case !finite(thickness) || thickness <= 0 || thickness >= room:
		return nil, 0, fmt.Errorf("an arch in this box must be between 0 and %g thick, not %g", room, thickness)
	}
	curve := func(inset float64) []vec {
		points := make([]vec, segments+1)
		for i := range points {
			sin, cos := math.Sincos(math.Pi * float64(i) / float64(segments))
			points[i] = vec{0, -cos, sin}
		}
		for i, p := range scaleToFill(vec{0, size[1] - 2*inset, size[2] - inset}, points) {
			points[i] = p.Add(vec{0, inset, 0})
		}
		return points
	}
	outer, inner := curve(0), curve(thickness)
	for i := range segments {
		parts = append(parts, prism(size, 0, outer[i], outer[i+1], inner[i+1], inner[i]))
	}
	for i := range segments {
		corner := vec{0, 0, size[2]}
		if 2*i >= segments {
			corner[1] = size[1]
		}
		if keystone := 2*i+1 == segments; fill && !keystone {
			parts = append(parts, prism(size, 0, outer[i], outer[i+1], corner))
		}
	}
	// Coarser rounding would flatten the crown, or dent the curve.
	n := float64(segments)
	return parts, min(thickness/4, precisionOf(thickness), 4*(room-thickness)/(n*n)), nil
}
