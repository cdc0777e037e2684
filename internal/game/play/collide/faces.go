package collide

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// CellVolumes returns what a cell of a layer puts in the way, measured from the cell's corner.
func (w *World) CellVolumes(on document.ID, cell document.Cell) []Convex {
	i := slices.IndexFunc(w.cells.layers, func(l *layer) bool { return l.ID == on })
	if i < 0 || cell.Empty() {
		return nil
	}
	return w.cells.volumes(w.cells.layers[i], cell)
}

// Faces returns the sides of the part of c that is within a box, each counter-clockwise
// from outside. A volume without thickness has two.
func (c *Convex) Faces(within Box) (faces [][]Vec3) {
	const boxPlanes, leastArea = 6, 1e-3
	for i := range 3 {
		within.Min[i], within.Max[i] = max(within.Min[i], c.Bounds.Min[i]), min(within.Max[i], c.Bounds.Max[i])
	}
	planes := slices.Concat(NewBox(within, 0).planes, c.planes[boxPlanes:])
	for _, plane := range planes {
		face := squareOn(plane, within.Center(), within.Size().Len())
		for _, other := range planes {
			face = partUnder(face, other)
		}
		if AreaVector(face).Len() > leastArea {
			faces = append(faces, rounded(face))
		}
	}
	return faces
}

// AreaVector returns the normal of a flat polygon, as long as twice its area.
func AreaVector(polygon []Vec3) (sum Vec3) {
	for i := 2; i < len(polygon); i++ {
		sum = sum.Add(polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0])))
	}
	return sum
}

// squareOn returns a square of a plane that reaches so far round the point nearest to another.
func squareOn(plane geom.Plane, near Vec3, reach float64) []Vec3 {
	middle, across := near.Sub(plane.Normal.Mul(plane.Height(near))), axes[0]
	if math.Abs(plane.Normal[0]) > 0.5 {
		across = axes[1]
	}
	u := plane.Normal.Cross(across).Normalize().Mul(2 * reach)
	v := plane.Normal.Cross(u)
	return []Vec3{middle.Add(u), middle.Add(v), middle.Sub(u), middle.Sub(v)}
}

func partUnder(polygon []Vec3, plane geom.Plane) (under []Vec3) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		from, to := plane.Height(a), plane.Height(b)
		if from <= slack {
			under = append(under, a)
		}
		if min(from, to) < -slack && max(from, to) > slack {
			under = append(under, a.Add(b.Sub(a).Mul(from/(from-to))))
		}
	}
	return under
}

// rounded takes the noise of cutting from the corners, so that faces which meet have the same ones.
func rounded(polygon []Vec3) []Vec3 {
	for i := range polygon {
		for axis, v := range polygon[i] {
			polygon[i][axis] = math.Round(v*1024)/1024 + 0
		}
	}
	return polygon
}
