package obj

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/internal/geom"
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
	turn := func(a, b, c mgl64.Vec3) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(normal) }
	isEar := func(a, b, c mesh.Corner) bool {
		allowance -= len(corners)
		if len(corners) == 3 || allowance <= 0 {
			return true
		}
		inside := func(p mesh.Corner) bool { return geom.InTriangle(a.Pos, b.Pos, c.Pos, p.Pos, turn) }
		return turn(a.Pos, b.Pos, c.Pos) >= 0 && !slices.ContainsFunc(corners, inside)
	}
	for i := 1; len(corners) >= 3; {
		i, _ = geom.FindEar(corners, i, isEar)
		var ear [3]mesh.Corner
		ear, corners = geom.ClipEar(corners, i)
		if err := b.Add(part, ear); err != nil {
			return err
		}
	}
	return nil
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
