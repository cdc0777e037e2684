package obj

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/io/model/internal/mesh"
)

// area returns a polygon's normal, with the length of twice its area.
func area(corners []mesh.Corner) (sum mgl64.Vec3) {
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(corners[i-1].Pos.Sub(corners[0].Pos).Cross(corners[i].Pos.Sub(corners[0].Pos)))
	}
	return sum
}

// addPolygon cuts a polygon, which may be concave, into triangles by taking off
// ears. One that crosses itself runs out of ears, and the rest is cut as it comes.
func addPolygon(b *mesh.Builder, part int, corners []mesh.Corner) error {
	normal := area(corners)
	for i := range corners {
		if lacksNormal(corners[i]) {
			corners[i].Normal = normal
		}
	}
	// The allowance keeps the time linear in a file's size, whatever its polygons.
	allowance := 2000 * len(corners)
	for i, misses := 1, 0; len(corners) >= 3; {
		n := len(corners)
		i %= n
		ear := [3]mesh.Corner{corners[(i+n-1)%n], corners[i], corners[(i+1)%n]}
		allowance -= n
		if n > 3 && misses < n && allowance > 0 && !isEar(ear, corners, normal) {
			i, misses = i+1, misses+1
			continue
		}
		if err := b.Add(part, ear); err != nil {
			return err
		}
		corners, misses = slices.Delete(corners, i, i+1), 0
	}
	return nil
}

// isEar reports whether a triangle turns the way of its polygon and holds no other corner of it.
func isEar(t [3]mesh.Corner, polygon []mesh.Corner, normal mgl64.Vec3) bool {
	a, b, c := t[0].Pos, t[1].Pos, t[2].Pos
	left := func(from, to, p mgl64.Vec3) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(normal) >= 0 }
	return left(a, b, c) && !slices.ContainsFunc(polygon, func(other mesh.Corner) bool {
		p := other.Pos
		return p != a && p != b && p != c && left(c, a, p) && left(a, b, p) && left(b, c, p)
	})
}

// smoother gives the faces of a smoothing group the normals that they lack.
type smoother struct {
	faces []face
	sums  map[meeting]mgl64.Vec3
}

type face struct {
	corners []mesh.Corner
	part    int
	group   string
	line    int
}

// meeting is a point that faces of one group share.
type meeting struct {
	pos   mgl64.Vec3
	group string
}

func (s *smoother) add(f face) {
	if s.sums == nil {
		s.sums = map[meeting]mgl64.Vec3{}
	}
	s.faces = append(s.faces, f)
	normal := area(f.corners)
	for _, c := range f.corners {
		at := meeting{c.Pos, f.group}
		s.sums[at] = s.sums[at].Add(normal)
	}
}

// finish adds the faces to b. An error comes with the line of its face.
func (s *smoother) finish(b *mesh.Builder) (line int, err error) {
	for _, f := range s.faces {
		for i, c := range f.corners {
			if lacksNormal(c) {
				f.corners[i].Normal = s.sums[meeting{c.Pos, f.group}]
			}
		}
		if err := addPolygon(b, f.part, f.corners); err != nil {
			return f.line, err
		}
	}
	return 0, nil
}
