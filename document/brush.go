package document

import (
	"math"
	"slices"
)

// Brush is a convex solid. Its parent is an object layer, a group, or the
// entity that owns it.
type Brush struct {
	Node
	Solid   Solid
	Surface Surface
}

// Clone implements [Object].
func (b *Brush) Clone() Object { return shallow(b) }

// Face is one side of a solid.
type Face struct {
	// Points are three points of its plane, counter-clockwise from outside. They
	// are kept as authored, so that saving does not drift.
	Points   [3]Vec3
	Material Path
	Mapping  Mapping
	Extra    Extras
}

// Plane returns the outward unit normal n and the distance d of the face; inside
// is where n·p <= d.
func (f Face) Plane() (n Vec3, d float64) {
	n = f.Points[1].Sub(f.Points[0]).Cross(f.Points[2].Sub(f.Points[0])).Normalize()
	return n, n.Dot(f.Points[0])
}

// Mapping lays a material on a face.
type Mapping struct {
	U, V   Vec3 // world directions of the image's right and down
	Offset Vec2 // texels
	Scale  Vec2 // units a texel
	// Rotation is the angle in degrees that U and V already include.
	Rotation float64
}

// DefaultMapping projects a material upright along the axis nearest to normal,
// one texel a unit.
func DefaultMapping(normal Vec3) Mapping {
	m := Mapping{U: Vec3{1, 0, 0}, V: Vec3{0, 0, -1}, Scale: Vec2{1, 1}}
	switch x, y, z := math.Abs(normal[0]), math.Abs(normal[1]), math.Abs(normal[2]); {
	case z >= x && z >= y:
		m.V = Vec3{0, -1, 0}
	case x >= y:
		m.U = Vec3{0, 1, 0}
	}
	return m
}

// Texel returns the position in the material of the world point p.
func (m Mapping) Texel(p Vec3) Vec2 {
	return Vec2{p.Dot(m.U) / m.Scale[0], p.Dot(m.V) / m.Scale[1]}.Add(m.Offset)
}

// NewBox returns the solid that fills b.
func NewBox(b Box, material Path) (Solid, error) {
	sides := [6][3]int{{0, 4, 2}, {1, 3, 5}, {0, 1, 4}, {2, 6, 3}, {0, 2, 1}, {4, 5, 6}}
	faces := make([]Face, len(sides))
	for i, s := range sides {
		var normal Vec3
		normal[i/2] = 1
		faces[i] = Face{
			Points:   [3]Vec3{b.Corner(s[0]), b.Corner(s[1]), b.Corner(s[2])},
			Material: material, Mapping: DefaultMapping(normal),
		}
	}
	return NewSolid(faces)
}

// Moved returns s displaced by d, with its materials held in place on it.
func (s Solid) Moved(d Vec3) Solid {
	out := Solid{faces: slices.Clone(s.faces), polygons: make([][]Vec3, len(s.polygons))}
	out.bounds = Box{s.bounds.Min.Add(d), s.bounds.Max.Add(d)}
	count := 0
	for _, polygon := range s.polygons {
		count += len(polygon)
	}
	corners := make([]Vec3, count)
	for i := range out.faces {
		f := &out.faces[i]
		translate(f.Points[:], f.Points[:], d)
		f.Mapping.Offset = f.Mapping.Offset.Sub(f.Mapping.Texel(d).Sub(f.Mapping.Offset))
		n := len(s.polygons[i])
		out.polygons[i], corners = corners[:n:n], corners[n:]
		translate(out.polygons[i], s.polygons[i], d)
	}
	return out
}

// translate adds d to points in place of [Vec3.Add], which copies its arrays and takes several times as long.
func translate(to, from []Vec3, d Vec3) {
	for i := range from {
		to[i][0] = from[i][0] + d[0]
		to[i][1] = from[i][1] + d[1]
		to[i][2] = from[i][2] + d[2]
	}
}

// WithMaterials returns s with the material of each face replaced by change's answer.
func (s Solid) WithMaterials(change func(Path) Path) Solid {
	s.faces = slices.Clone(s.faces)
	for i := range s.faces {
		s.faces[i].Material = change(s.faces[i].Material)
	}
	return s
}
