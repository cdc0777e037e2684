package scene

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// The kinds of body, as [Extras.Body] names them. Only the first two block the way.
const (
	solidBody   = "solid"
	oneWayBody  = "one_way"
	triggerBody = "trigger"
	waterBody   = "water"
	ladderBody  = "ladder"
	hazardBody  = "hazard"
)

// addBody gives n a child that is a body. Godot's importer acts on the hints of those that block, and on no others.
func addBody(n *Node, kind string, mesh *Mesh, convex bool) *Node {
	word, hint := "Area", "-"+kind
	if kind == solidBody || kind == oneWayBody {
		word, hint = "Body", "-colonly"
		if convex {
			hint = "-convcolonly"
		}
	}
	body := n.addUnturned(n.Name+" "+word, document.Vec3{})
	body.Mesh = mesh
	body.Extras = &Extras{Body: kind, Convex: convex}
	body.hint = hint
	return body
}

// newInvisible returns the material of bodies, all of which is cut out, so that an engine that knows no hints draws nothing.
func newInvisible() *Material {
	return &Material{Name: "collision", Alpha: asset.CutOut, Surface: "collision"}
}

// shell gathers the triangles of a body or an occluder, which share their corners.
type shell struct {
	// origin is the point of the level from which the corners are measured.
	origin document.Vec3
	part   Part
	known  map[[3]float32]uint32
}

func (s *shell) corner(p document.Vec3) uint32 {
	pos := narrow(metres(p.Sub(s.origin)))
	i, ok := s.known[pos]
	if !ok {
		if s.known == nil {
			s.known = map[[3]float32]uint32{}
		}
		i = uint32(len(s.part.Vertices))
		s.known[pos] = i
		s.part.Vertices = append(s.part.Vertices, Vertex{Pos: pos})
	}
	return i
}

// add adds convex polygons that run counter-clockwise from outside.
func (s *shell) add(polygons ...[]document.Vec3) {
	for _, polygon := range polygons {
		for i := 2; i < len(polygon); i++ {
			a, b, c := s.corner(polygon[0]), s.corner(polygon[i-1]), s.corner(polygon[i])
			if a != b && b != c && c != a {
				s.part.Indices = append(s.part.Indices, a, b, c)
			}
		}
	}
}

// addTriangle adds its back too if asked, since engines let things pass through a triangle from behind.
func (s *shell) addTriangle(a, b, c document.Vec3, twoSided bool) {
	s.add([]document.Vec3{a, b, c})
	if twoSided {
		s.add([]document.Vec3{a, c, b})
	}
}

// mesh returns nil if there is no triangle.
func (s *shell) mesh(name string, material *Material) *Mesh {
	if len(s.part.Indices) == 0 {
		return nil
	}
	return &Mesh{Name: name, Bare: true, Parts: []*Part{{Material: material, Vertices: s.part.Vertices, Indices: s.part.Indices}}}
}

func facesOf(s document.Solid) (faces [][]document.Vec3) {
	for i := range s.Faces() {
		faces = append(faces, s.Polygon(i))
	}
	return faces
}

func facesOfBox(b document.Box) (faces [][]document.Vec3) {
	for axis := range 3 {
		u, v := 1<<((axis+1)%3), 1<<((axis+2)%3)
		low := []document.Vec3{b.Corner(0), b.Corner(v), b.Corner(u | v), b.Corner(u)}
		high := slices.Clone(low)
		slices.Reverse(high)
		for i := range high {
			high[i][axis] = b.Max[axis]
		}
		faces = append(faces, low, high)
	}
	return faces
}
