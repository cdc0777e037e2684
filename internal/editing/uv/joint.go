package uv

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

// touch is the distance, in units, within which faces meet.
const touch = 0.02

// Face is a side of a brush, with its corners counter-clockwise from outside.
type Face struct {
	document.Face
	Polygon []document.Vec3
}

func (f Face) normal() vec3 {
	n, _ := f.Plane()
	return n
}

func (f Face) middle() (sum vec3) {
	for _, p := range f.Polygon {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(f.Polygon)))
}

// Reach returns a box that every face which meets f reaches into.
func (f Face) Reach() document.Box {
	box := document.EmptyBox()
	for _, p := range f.Polygon {
		box = box.Add(p)
	}
	return boxes.Grown(box, touch)
}

func (f Face) edge(i int) segment { return segment{f.Polygon[i], f.Polygon[(i+1)%len(f.Polygon)]} }

type segment [2]vec3

func (s segment) vector() vec3 { return s[1].Sub(s[0]) }
func (s segment) middle() vec3 { return s[0].Add(s[1]).Mul(0.5) }

// holds reports whether p lies on the line through s.
func (s segment) holds(p vec3) bool { return p.Sub(s[0]).Cross(s.vector().Normalize()).Len() < 2*touch }

// clip returns the part of a segment that lies on f, which may have no length.
func (f Face) clip(s segment) segment {
	n, d := f.Plane()
	if math.Abs(n.Dot(s[0])-d) > touch || math.Abs(n.Dot(s[1])-d) > touch {
		return segment{}
	}
	for i := range f.Polygon {
		edge := f.edge(i)
		outward := edge.vector().Cross(n).Normalize()
		a, b := outward.Dot(s[0].Sub(edge[0])), outward.Dot(s[1].Sub(edge[0]))
		switch {
		case max(a, b) <= touch:
		case min(a, b) >= 0:
			return segment{}
		case a > b:
			s[0] = s[0].Add(s.vector().Mul(a / (a - b)))
		default:
			s[1] = s[0].Add(s.vector().Mul(a / (a - b)))
		}
	}
	return s
}

// meeting returns the line along which two faces meet: the longest part of an edge of one that lies on the other.
// So a wall also meets one that runs on behind it. Faces that are back to back do not meet.
func meeting(a, b Face) (longest segment, meet bool) {
	if a.normal().Dot(b.normal()) < -0.999 {
		return segment{}, false
	}
	for _, pair := range [2][2]Face{{a, b}, {b, a}} {
		for i := range pair[0].Polygon {
			if s := pair[1].clip(pair[0].edge(i)); s.vector().Len() > longest.vector().Len()+1e-9 {
				longest = s
			}
		}
	}
	return longest, longest.vector().Len() > 5*touch
}

// maxBend is the greatest angle, in degrees, between the faces of one curved surface. It takes in an octagon.
const maxBend = 50

// Continues reports whether two faces meet as parts of one flat or curved surface do, and not at a sharp corner.
func Continues(a, b Face) bool {
	if a.normal().Dot(b.normal()) < math.Cos(maxBend*math.Pi/180) {
		return false
	}
	_, meet := meeting(a, b)
	return meet
}

// joint is where a face meets the one with an index.
type joint struct {
	other int
	line  segment
}

// jointsOf lists the joints of each face.
func jointsOf(faces []Face) [][]joint {
	joints, reach := make([][]joint, len(faces)), make([]document.Box, len(faces))
	for i, f := range faces {
		reach[i] = f.Reach()
		for j := range i {
			if !boxes.Meet(reach[i], reach[j]) {
				continue
			}
			if line, meet := meeting(faces[j], f); meet {
				joints[i] = append(joints[i], joint{j, line})
				joints[j] = append(joints[j], joint{i, line})
			}
		}
	}
	return joints
}
