// Package array sets out copies of objects along a line, round a pivot or along a path. A [Layout]
// says where they go, and [Make] adds them. The copies are ordinary objects, with no tie to the original.
package array

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/geom/solid"
)

// MaxCount is the most items that an array may have.
const MaxCount = 1000

// Layout says where the items of an array go.
type Layout interface {
	// Placements returns the map from the original to each copy, for an array of so many
	// items. The original counts as an item if it stands on the place of the first.
	Placements(count int) []mgl64.Mat4
}

// Line puts each item one step from the last.
type Line struct{ Step document.Vec3 }

// Placements implements [Layout].
func (l Line) Placements(count int) (placements []mgl64.Mat4) {
	for i := 1; i < count; i++ {
		placements = append(placements, translation(l.Step.Mul(float64(i))))
	}
	return placements
}

// Ring spreads the items over an angle about an axis through a pivot.
type Ring struct {
	Pivot, Axis document.Vec3
	// Degrees is the angle from the first item to the last. Whole turns end one item short, so that none lies on the first.
	Degrees float64
	// Rise is how far each item lies along the axis from the last.
	Rise float64
	// Turns makes the items turn as they go round. Otherwise only Anchor, a point of the original, goes round.
	Turns  bool
	Anchor document.Vec3
}

// Placements implements [Layout].
func (r Ring) Placements(count int) (placements []mgl64.Mat4) {
	gaps := float64(count - 1)
	if math.Mod(r.Degrees, 360) == 0 {
		gaps++
	}
	for i := 1; i < count; i++ {
		m := solid.Rotation(r.Pivot, r.Axis, r.Degrees*float64(i)/gaps)
		if !r.Turns {
			m = translation(whole(solid.Apply(m, r.Anchor).Sub(r.Anchor)))
		}
		placements = append(placements, translation(r.Axis.Mul(r.Rise*float64(i))).Mul4(m))
	}
	return placements
}

// Path spaces the items evenly along a line through points.
type Path struct {
	Points []document.Vec3
	// Closed leads the line back to its first point.
	Closed bool
	// Smooth bends the line into a curve through the points.
	Smooth bool
	// Turns makes the items turn about Up as the line does.
	Turns bool
	Up    document.Vec3
	// Anchor is the point of the original that follows the line.
	Anchor document.Vec3
}

// Course returns the corners of the line that the items follow, with no two in a row alike.
func (p Path) Course() (course []document.Vec3) {
	points := p.Points
	if len(points) == 0 {
		return nil
	}
	at := func(i int) document.Vec3 {
		if p.Closed {
			return points[(i+len(points))%len(points)]
		}
		return points[min(max(i, 0), len(points)-1)]
	}
	pieces, steps := len(points)-1, 1
	if p.Closed {
		pieces++
	}
	if p.Smooth {
		steps = 16
	}
	course = append(course, points[0])
	for i := range pieces {
		// These are the control points of a Catmull-Rom spline.
		leave, arrive := at(i).Add(at(i+1).Sub(at(i-1)).Mul(1.0/6)), at(i+1).Sub(at(i+2).Sub(at(i)).Mul(1.0/6))
		for step := 1; step <= steps; step++ {
			next := mgl64.CubicBezierCurve3D(float64(step)/float64(steps), at(i), leave, arrive, at(i+1))
			if next.Sub(course[len(course)-1]).Len() > tolerance {
				course = append(course, next)
			}
		}
	}
	return course
}

// tolerance is the distance within which two places are one.
const tolerance = 1e-6

// Placements implements [Layout].
func (p Path) Placements(count int) (placements []mgl64.Mat4) {
	course := p.Course()
	if len(course) < 2 {
		return nil
	}
	leg := func(i int) document.Vec3 { return course[i+1].Sub(course[i]) }
	length := 0.0
	for i := range len(course) - 1 {
		length += leg(i).Len()
	}
	gaps := float64(max(count-1, 1))
	if p.Closed {
		gaps = float64(count)
	}
	on, passed := 0, 0.0
	for i := range count {
		distance := length * float64(i) / gaps
		for on < len(course)-2 && distance >= passed+leg(on).Len()-tolerance {
			passed += leg(on).Len()
			on++
		}
		d := course[on].Add(leg(on).Normalize().Mul(distance - passed)).Sub(p.Anchor)
		if i == 0 && d.Len() < tolerance {
			continue
		}
		m := translation(whole(d))
		if p.Turns {
			m = m.Mul4(solid.Rotation(p.Anchor, p.Up, angleAbout(p.Up, leg(0), leg(on))))
		}
		placements = append(placements, m)
	}
	return placements
}

// angleAbout returns the degrees from one direction to another, as seen along an axis.
func angleAbout(axis, from, to document.Vec3) float64 {
	radians := math.Atan2(from.Cross(to).Dot(axis), from.Dot(to)-from.Dot(axis)*to.Dot(axis))
	return math.Round(mgl64.RadToDeg(radians)*1e9) / 1e9 // quarter turns must be exact
}

// whole rounds a displacement to whole units, so that corners and pixels that were on them stay so.
func whole(d document.Vec3) document.Vec3 { return snap.To(d, 1) }

func translation(d document.Vec3) mgl64.Mat4 {
	return mgl64.Translate3D(solid.Apply(mgl64.Ident4(), d).Elem())
}
