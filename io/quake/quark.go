package quake

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/io/quake/internal/syntax"
)

// QuArK lays a material by the three points of a face. The first is the image's
// origin; of the others, one is so many texels to its right and one as many above.
// The mark TX1 says that the one above comes first, and TX2 that it comes last.
const quarkTexels = 128

func quarkMapping(line *syntax.Face) document.Mapping {
	origin := line.Points[0]
	right, up := line.Points[2].Sub(origin), line.Points[1].Sub(origin)
	if line.Mark == 2 {
		right, up = up, right
	}
	n := right.Cross(up)
	n = n.Mul(quarkTexels / n.LenSqr())
	across, down := up.Cross(n), right.Cross(n)
	return fromGradients(across, down, document.Vec2{0 - across.Dot(origin), 0 - down.Dot(origin)})
}

// setQuArK makes the line of a face lay its material by its points. It reports
// whether the face's own points do; otherwise it chooses others on the same plane.
func setQuArK(line *syntax.Face, f document.Face) bool {
	line.Flavour, line.Scale = syntax.QuArK, document.Vec2{1, 1}
	for _, mark := range [2]int{1, 2} {
		line.Mark = mark
		if sameTexels(quarkMapping(line), f.Mapping, line.Points) {
			return true
		}
	}
	n, d := f.Plane()
	rows := mgl64.Mat3FromRows(gradient(f.Mapping, 0), gradient(f.Mapping, 1), n)
	if rows.Inv() == (mgl64.Mat3{}) { // the image is seen edge-on, which no points can say
		f.Mapping = document.DefaultMapping(n)
		rows = mgl64.Mat3FromRows(f.Mapping.U, f.Mapping.V, n)
	}
	pointAt := func(across, down float64) document.Vec3 {
		p := rows.Inv().Mul3x1(document.Vec3{across - f.Mapping.Offset[0], down - f.Mapping.Offset[1], d})
		return document.Vec3{roundNoise(p[0]), roundNoise(p[1]), roundNoise(p[2])}
	}
	origin := pointAt(0, 0)
	right := pointAt(quarkTexels, 0)
	up := pointAt(0, -quarkTexels)
	line.Points, line.Mark = [3]document.Vec3{origin, up, right}, 1
	if right.Sub(origin).Cross(up.Sub(origin)).Dot(n) < 0 {
		line.Points, line.Mark = [3]document.Vec3{origin, right, up}, 2
	}
	if nearest, _ := toStandard(f); usable(nearest) { // for the programs that ignore the mark
		setMapping(line, syntax.QuArK, nearest)
	}
	return false
}

func sameTexels(a, b document.Mapping, points [3]document.Vec3) bool {
	for _, p := range points {
		if near := a.Texel(p).Sub(b.Texel(p)).Len() < 1e-6; !near && a != b {
			return false
		}
	}
	return true
}
