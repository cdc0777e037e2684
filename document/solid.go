package document

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
)

// WorldLimit is how far from the origin a solid may reach, in units.
const WorldLimit = 1 << 26

const (
	planeEpsilon = 1e-4 // a point this near to a plane lies on it
	healLength   = 0.01 // the ends of a shorter edge are one corner
)

var (
	errSolidEmpty      = errors.New("the faces enclose nothing")
	errSolidOpen       = errors.New("the faces do not close, or reach past the edge of the world")
	errSolidDegenerate = errors.New("the faces lie too nearly on one another to make a solid")
)

// Solid is a closed convex body. Only [NewSolid] makes one, so it is always valid.
type Solid struct {
	faces    []Face
	polygons [][]Vec3
	bounds   Box
}

// NewSolid returns the body that lies inside all the faces. Faces that do not
// touch it are left out, as is the later of two on one plane; faces that enclose
// nothing, or do not close, are an error. Given a solid's own faces, it makes the
// same solid again.
func NewSolid(faces []Face) (Solid, error) {
	c := carvers.Get().(*carver)
	defer carvers.Put(c)
	for {
		s, err := c.solid(faces, planeEpsilon)
		if err != nil || len(s.faces) == len(faces) {
			return s, err
		}
		// A face that is left out must leave no trace, for it is not saved. One
		// that is narrower than the tolerance may still end a knife edge, and stays.
		if rest, err := c.solid(s.faces, planeEpsilon); err != nil || !rest.behind(faces) {
			if fine, err := c.solid(faces, planeEpsilon/1000); err == nil {
				s = fine
			}
		} else if len(rest.faces) == len(s.faces) {
			return rest, nil
		}
		if len(s.faces) == len(faces) {
			return s, nil
		}
		faces = s.faces
	}
}

func (s Solid) behind(faces []Face) bool {
	for i := range faces {
		by := planeOf(&faces[i])
		for _, polygon := range s.polygons {
			if slices.ContainsFunc(polygon, func(p Vec3) bool { return by.height(p) > 10*planeEpsilon }) {
				return false
			}
		}
	}
	return true
}

// Faces returns the sides of s. The caller must not write to them.
func (s Solid) Faces() []Face { return s.faces }

// Polygon returns the corners of face i, counter-clockwise from outside. Faces
// that meet at a corner give exactly the same point for it, which is within 0.01
// of their planes. The caller must not write to them.
func (s Solid) Polygon(i int) []Vec3 { return s.polygons[i] }

// Bounds returns the box around s.
func (s Solid) Bounds() Box { return s.bounds }

// Volume returns the space that s fills.
func (s Solid) Volume() float64 {
	inside, sum := s.bounds.Center(), 0.0
	for _, polygon := range s.polygons {
		a := polygon[0].Sub(inside)
		for i := 2; i < len(polygon); i++ {
			sum += a.Dot(polygon[i-1].Sub(inside).Cross(polygon[i].Sub(inside)))
		}
	}
	return sum / 6
}

var carvers = sync.Pool{New: func() any { return new(carver) }}

func (c *carver) solid(faces []Face, epsilon float64) (Solid, error) {
	c.planes = c.planes[:0]
	near := EmptyBox()
	for i := range faces {
		f := &faces[i]
		p, m := planeOf(f), &f.Mapping
		switch {
		case !finiteSum(p.n[0], p.n[1], p.n[2], p.d) || p.n == Vec3{}:
			return Solid{}, fmt.Errorf("face %d has no plane: its points lie on one line", i+1)
		case m.Scale[0] == 0 || m.Scale[1] == 0:
			return Solid{}, fmt.Errorf("face %d has a material scale of zero", i+1)
		case !finiteSum(m.U.LenSqr(), m.V.LenSqr(), m.Offset[0], m.Offset[1], m.Scale[0], m.Scale[1], m.Rotation):
			return Solid{}, fmt.Errorf("face %d has a material alignment that is not a number", i+1)
		}
		c.planes = append(c.planes, p)
		for j := range f.Points {
			growBox(&near, &f.Points[j])
		}
	}
	if len(faces) < 4 {
		return Solid{}, errSolidOpen
	}
	// The smaller the block, the smaller the rounding errors, and a solid mostly
	// lies among the points of its faces.
	err := c.carve(near, epsilon)
	if err != nil {
		const far = 2 * WorldLimit
		err = c.carve(Box{Vec3{-far, -far, -far}, Vec3{far, far, far}}, epsilon)
		if err == nil {
			err = c.carve(c.bounds(), epsilon)
		}
	}
	if err != nil {
		return Solid{}, err
	}
	c.heal()
	s := c.result(faces)
	if b := s.bounds; min(b.Min[0], b.Min[1], b.Min[2]) < -WorldLimit || max(b.Max[0], b.Max[1], b.Max[2]) > WorldLimit {
		return Solid{}, errSolidOpen
	}
	if len(s.faces) < 4 || s.Volume() < planeEpsilon*planeEpsilon {
		return Solid{}, errSolidEmpty
	}
	return s, nil
}

// result copies the carved body out of the carver's buffers.
func (c *carver) result(faces []Face) Solid {
	for _, v := range c.live {
		for axis, x := range &c.points[v] {
			// Rounding noise goes; adding zero turns a negative zero positive.
			if r := math.RoundToEven(x*1024) / 1024; math.Abs(r-x) < 1e-6 {
				c.points[v][axis] = r + 0
			}
		}
	}
	s := Solid{make([]Face, 0, len(c.sides)), make([][]Vec3, 0, len(c.sides)), c.bounds()}
	corners := make([]Vec3, 0, len(c.corners))
	for _, side := range c.sides {
		from := len(corners)
		for _, v := range c.loop(side) {
			corners = append(corners, c.points[v])
		}
		if len(corners)-from >= 3 {
			s.faces, s.polygons = append(s.faces, faces[side.plane]), append(s.polygons, slices.Clip(corners[from:]))
		}
	}
	return s
}

type plane struct {
	n    Vec3
	d    float64
	axis int // that n lies along, or -1
}

func (p *plane) height(v Vec3) float64 { return p.n.Dot(v) - p.d }

// planeOf is exact for a face that is square to an axis.
func planeOf(f *Face) plane {
	n, d := f.Plane()
	for axis := range 3 {
		if n[axis] != 0 && n[(axis+1)%3] == 0 && n[(axis+2)%3] == 0 {
			n[axis] = math.Copysign(1, n[axis])
			return plane{n, n[axis] * f.Points[0][axis], axis}
		}
	}
	return plane{n, d, -1}
}

func finiteSum(numbers ...float64) bool {
	sum := 0.0
	for _, x := range numbers {
		sum += x
	}
	return math.Abs(sum) <= math.MaxFloat64
}

// growBox is [Box.Add] in place, and several times as fast.
func growBox(b *Box, p *Vec3) {
	for axis, x := range p {
		if x < b.Min[axis] {
			b.Min[axis] = x
		}
		if x > b.Max[axis] {
			b.Max[axis] = x
		}
	}
}
