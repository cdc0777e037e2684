// Package uv is the geometry of the UV editor. It lays faces out flat, side by side as they meet, and
// turns a drag over that layout into a new mapping for each face. It also fits faces to the strips of
// trim sheets. It knows nothing of levels, sessions or windows.
//
// A layout is measured in units, with X to the right and Y down, and shows the faces from outside.
// One affine map of the layout moves the materials of all its faces, so whatever ran on from face
// to face before still does.
package uv

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
)

// MaxFaces is the most faces that are laid out at once.
const MaxFaces = 512

// gap parts the faces that do not meet, in units.
const gap = 8

// Piece is a face with its place in a layout.
type Piece struct {
	Face
	// Outline has the corners of the face, counter-clockwise as they are shown.
	Outline []document.Vec2

	// origin is the point of the face's plane that lies at 0,0, and x and y are the layout's axes there.
	origin, x, y vec3
	// island numbers the sets of pieces that hang together, from 1. It is 0 until the piece is placed.
	island int
}

// Flat returns where a point of the face lies in the layout.
func (p *Piece) Flat(point document.Vec3) document.Vec2 {
	d := point.Sub(p.origin)
	return vec2{d.Dot(p.x), d.Dot(p.y)}
}

// place turns the piece so that x points to the right, and shifts it so that a point of it lies at a place.
func (p *Piece) place(x, point vec3, at vec2) {
	n := p.normal()
	p.x = x.Sub(n.Mul(x.Dot(n))).Normalize()
	p.y = p.x.Cross(n)
	p.origin = point.Sub(p.x.Mul(at[0])).Sub(p.y.Mul(at[1]))
	p.Outline = make([]vec2, len(p.Polygon))
	for i, corner := range p.Polygon {
		p.Outline[i] = p.Flat(corner)
	}
}

// Has reports whether a point of the layout is on the piece.
func (p *Piece) Has(at document.Vec2) bool {
	for i, a := range p.Outline {
		if cross(p.Outline[(i+1)%len(p.Outline)].Sub(a), at.Sub(a)) > 0 {
			return false
		}
	}
	return true
}

// Texels returns the map from the layout to the texels of the piece's material.
func (p *Piece) Texels() Affine {
	m := p.Mapping
	across, down := m.U.Mul(1/m.Scale[0]), m.V.Mul(1/m.Scale[1])
	linear := mgl64.Mat2FromRows(vec2{across.Dot(p.x), across.Dot(p.y)}, vec2{down.Dot(p.x), down.Dot(p.y)})
	return Affine{linear, m.Texel(p.origin)}
}

// Moved returns the mapping of the piece after an invertible map of the layout has carried its material along.
func (p *Piece) Moved(by Affine) document.Mapping {
	if by == Identity() {
		return p.Mapping
	}
	axes := mgl64.Mat3FromCols(p.x, p.y, p.normal())
	linear := mgl64.Ident3()
	if by.Linear != mgl64.Ident2() {
		linear = axes.Mul3(by.Linear.Mat3()).Mul3(axes.Transpose())
	}
	m := linear.Mat4()
	m.SetCol(3, p.origin.Add(axes.Mul3x1(by.Shift.Vec3(0))).Sub(linear.Mul3x1(p.origin)).Vec4(1))
	return solid.TransformMapping(p.Face.Face, m)
}

// Showing returns the mapping that gives the piece the texels of an invertible map of the layout.
func (p *Piece) Showing(texels Affine) document.Mapping {
	fresh := *p
	fresh.Mapping = solid.FaceAligned(p.Face.Face)
	return fresh.Moved(fresh.Texels().Then(texels.Inverse()))
}

// Layout is faces that lie flat, side by side.
type Layout struct {
	// Pieces are in the order of the faces.
	Pieces []Piece
	// Straight is set if bends have been taken out.
	Straight bool

	joints [][]joint
}

// Unfold lays out at least one face. The first stands upright, and the others fold out along the lines where they meet.
//
// With straight, each face in a row of faces is also turned so that the row runs from left to right. The front
// of an arch, or a mitred frame, then becomes one band, whose faces meet at the middle of each joint.
func Unfold(faces []Face, straight bool) *Layout {
	l := &Layout{Pieces: make([]Piece, len(faces)), Straight: straight, joints: jointsOf(faces)}
	for i, f := range faces {
		l.Pieces[i].Face = f
	}
	islands := 0
	for i := range l.Pieces {
		if l.Pieces[i].island == 0 {
			islands++
			l.addIsland(i, islands)
		}
	}
	return l
}

// addIsland places a piece and all that hang together with it.
func (l *Layout) addIsland(first, island int) {
	earlier := l.Corners()
	p := &l.Pieces[first]
	x := solid.FaceAligned(p.Face.Face).U
	if l.Straight {
		x = l.course(first, x)
	}
	p.place(x, p.middle(), vec2{})
	// Parts of one wall keep their places, so that a material runs on past a doorway.
	inPlane := slices.IndexFunc(l.Pieces, func(q Piece) bool { return !l.Straight && q.island != 0 && sharePlane(q.Face, p.Face) })
	if inPlane >= 0 {
		q := &l.Pieces[inPlane]
		p.place(q.x, p.middle(), q.Flat(p.middle()))
	}
	p.island = island
	members := []int{first}
	for next := 0; next < len(members); next++ {
		for _, j := range l.joints[members[next]] {
			if l.Pieces[j.other].island == 0 {
				l.attach(members[next], j)
				members = append(members, j.other)
			}
		}
	}
	if len(earlier) == 0 || inPlane >= 0 {
		return
	}
	top, right := Bounds(earlier)
	low, _ := Bounds(l.cornersOf(island))
	shift := vec2{right[0] + gap, top[1]}.Sub(low)
	for _, i := range members {
		l.Pieces[i].place(l.Pieces[i].x, l.Pieces[i].origin, shift)
	}
}

func sharePlane(a, b Face) bool {
	n, d := a.Plane()
	return n.Dot(b.normal()) > 1-1e-9 && math.Abs(n.Dot(b.middle())-d) < touch
}

// attach places the piece at the far side of a joint of one that has its place.
func (l *Layout) attach(from int, j joint) {
	parent, p := &l.Pieces[from], &l.Pieces[j.other]
	hinge, middle := j.line.vector().Normalize(), j.line.middle()
	x := hinge.Mul(hinge.Dot(parent.x)).Add(p.normal().Cross(hinge).Mul(hinge.Dot(parent.y)))
	if l.Straight && len(l.joints[from]) <= 2 && len(l.joints[j.other]) <= 2 {
		onward := math.Copysign(1, middle.Sub(parent.middle()).Dot(parent.x))
		x = l.course(j.other, p.middle().Sub(middle).Mul(onward))
	}
	p.place(x, middle, parent.Flat(middle))
	p.island = parent.island
}

// course returns the direction in which a strip runs along a piece, on the side of towards.
// It is that of the edges which lead from one joint to the next, and in a face by itself that of its longest edge.
func (l *Layout) course(i int, towards vec3) vec3 {
	f, joints := l.Pieces[i].Face, l.joints[i]
	var course vec3
	switch len(joints) {
	case 0:
		course = longestEdge(f, towards)
	case 1:
		course = sidesAlong(f, joints, joints[0].line.middle().Sub(f.middle()))
	case 2:
		course = sidesAlong(f, joints, joints[0].line.middle().Sub(joints[1].line.middle()))
	}
	if course.Len() < touch {
		return solid.FaceAligned(f.Face).U
	}
	return course.Mul(math.Copysign(1, course.Dot(towards)))
}

// longestEdge prefers, among edges of one length, that nearest to a direction.
func longestEdge(f Face, direction vec3) (best vec3) {
	score := func(edge vec3) float64 { return edge.Len() + 1e-3*math.Abs(edge.Dot(direction)) }
	for i := range f.Polygon {
		if edge := f.edge(i).vector(); score(edge) > score(best) {
			best = edge
		}
	}
	return best
}

// sidesAlong returns the mean of the two edges that follow a chord most nearly, one on each side of the face,
// or the nearer alone if they part widely. Edges that are joints do not count.
func sidesAlong(f Face, joints []joint, chord vec3) vec3 {
	var sides [2]vec3
	var nearness [2]float64
	for i := range f.Polygon {
		edge := f.edge(i)
		if slices.ContainsFunc(joints, func(j joint) bool { return edge.holds(j.line[0]) && edge.holds(j.line[1]) }) {
			continue
		}
		for side, v := range [2]vec3{edge.vector(), edge.vector().Mul(-1)} {
			if near := v.Normalize().Dot(chord); near > nearness[side] {
				sides[side], nearness[side] = v, near
			}
		}
	}
	switch {
	case max(nearness[0], nearness[1]) == 0:
		return chord
	case sides[0].Dot(sides[1]) >= math.Cos(math.Pi/6)*sides[0].Len()*sides[1].Len():
		return sides[0].Add(sides[1])
	case nearness[0] > nearness[1]:
		return sides[0]
	}
	return sides[1]
}

// Corners lists the corners of all pieces.
func (l *Layout) Corners() (corners []document.Vec2) {
	for i := range l.Pieces {
		corners = append(corners, l.Pieces[i].Outline...)
	}
	return corners
}

func (l *Layout) cornersOf(island int) (corners []vec2) {
	for i := range l.Pieces {
		if l.Pieces[i].island == island {
			corners = append(corners, l.Pieces[i].Outline...)
		}
	}
	return corners
}

// PieceAt returns the index of the last piece that has a point, or -1.
func (l *Layout) PieceAt(at document.Vec2) int {
	for i := range slices.Backward(l.Pieces) {
		if l.Pieces[i].Has(at) {
			return i
		}
	}
	return -1
}
