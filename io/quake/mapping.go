package quake

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/io/quake/internal/syntax"
)

// standardAxes returns the axes of the standard projection: those of the nearest
// world plane, turned within it.
func standardAxes(normal document.Vec3, degrees float64) (u, v document.Vec3) {
	sin, cos := math.Sincos(mgl64.DegToRad(degrees))
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	base := document.DefaultMapping(normal)
	return base.U.Mul(cos).Sub(base.V.Mul(sin)), base.U.Mul(sin).Add(base.V.Mul(cos))
}

// gradient returns the texels that one unit along each world axis adds, across
// (0) or down (1) the image.
func gradient(m document.Mapping, axis int) document.Vec3 {
	return [2]document.Vec3{m.U, m.V}[axis].Mul(1 / m.Scale[axis])
}

// toStandard returns the mapping that lays the same texels on a face by the
// standard projection. There is none if the image is sheared as that sees it.
func toStandard(f document.Face) (document.Mapping, bool) {
	n, d := f.Plane()
	m := f.Mapping
	if u, v := standardAxes(n, m.Rotation); u.Sub(m.U).Len()+v.Sub(m.V).Len() < 1e-12 {
		return m, true
	}
	base := document.DefaultMapping(n)
	depth := base.U.Cross(base.V)
	var flat [2]document.Vec3 // the gradients, with the face's own slope in place of depth
	for i := range flat {
		along := gradient(m, i).Dot(depth) / n.Dot(depth)
		flat[i] = gradient(m, i).Sub(n.Mul(along))
		m.Offset[i] += along * d
	}
	m.Rotation = roundNoise(mgl64.RadToDeg(math.Atan2(-flat[0].Dot(base.V), flat[0].Dot(base.U))))
	m.U, m.V = standardAxes(n, m.Rotation)
	m.Scale = document.Vec2{roundNoise(1 / flat[0].Dot(m.U)), roundNoise(1 / flat[1].Dot(m.V))}
	m.Offset = document.Vec2{roundNoise(m.Offset[0]), roundNoise(m.Offset[1])}
	return m, usable(m) && math.Abs(flat[1].Dot(m.U)) < 1e-8*flat[1].Len()
}

// roundNoise takes the noise of arithmetic off a number that is nearly a short one.
func roundNoise(v float64) float64 {
	if short := math.Round(v*1e6) / 1e6; math.Abs(short-v) < 1e-10 {
		return short
	}
	return v
}

// usable reports whether m maps the world onto an image, not onto a line.
func usable(m document.Mapping) bool {
	area := m.U.Cross(m.V).Len()
	return syntax.Finite(area, m.Offset[0], m.Offset[1], m.Scale[0], m.Scale[1], 1/m.Scale[0], 1/m.Scale[1], m.Rotation) && area > 1e-12
}

// brushDefAxes returns the frame on a plane that a brushDef matrix starts from.
func brushDefAxes(n document.Vec3) (s, t document.Vec3) {
	s = document.Vec3{0, 1, 0}
	for i := range n {
		if math.Abs(n[i]) < 1e-6 { // as the compilers do, so that floors agree on their frame
			n[i] = 0
		}
	}
	if n[0] != 0 || n[1] != 0 {
		s = document.Vec3{-n[1], n[0], 0}.Normalize()
	}
	return s, s.Cross(n)
}

// fromMatrix converts a brushDef matrix, which counts in repeats of an image.
func fromMatrix(matrix [2]document.Vec3, normal document.Vec3, size image.Point) document.Mapping {
	s, t := brushDefAxes(normal)
	var gradients [2]document.Vec3
	var offset document.Vec2
	for i, texels := range [2]float64{float64(size.X), float64(size.Y)} {
		gradients[i] = s.Mul(matrix[i][0]).Add(t.Mul(matrix[i][1])).Mul(texels)
		offset[i] = matrix[i][2] * texels
	}
	return fromGradients(gradients[0], gradients[1], offset)
}

// fromGradients is the inverse of [gradient].
func fromGradients(across, down document.Vec3, offset document.Vec2) document.Mapping {
	scale := document.Vec2{1 / across.Len(), 1 / down.Len()}
	return document.Mapping{U: across.Normalize(), V: down.Normalize(), Offset: offset, Scale: scale}
}

func toMatrix(f document.Face, size image.Point) (matrix [2]document.Vec3) {
	n, d := f.Plane()
	s, t := brushDefAxes(n)
	for i, texels := range [2]float64{float64(size.X), float64(size.Y)} {
		g := gradient(f.Mapping, i)
		matrix[i] = document.Vec3{g.Dot(s) / texels, g.Dot(t) / texels, (f.Mapping.Offset[i] + g.Dot(n)*d) / texels}
	}
	return matrix
}

// faceOf gives a line of a brush its meaning; size is that of the image, for a
// brushDef. It reports false, and projects the default way, if the line's own
// mapping is degenerate.
func faceOf(line *syntax.Face, size image.Point) (document.Face, bool) {
	f := document.Face{Points: [3]document.Vec3{line.Points[0], line.Points[2], line.Points[1]}}
	normal, _ := f.Plane()
	m := document.Mapping{U: line.Axes[0], V: line.Axes[1], Offset: line.Offset, Scale: line.Scale, Rotation: line.Rotation}
	for i, scale := range m.Scale {
		if scale == 0 { // the compilers take it as 1
			m.Scale[i] = 1
		}
	}
	switch line.Flavour {
	case syntax.Standard:
		m.U, m.V = standardAxes(normal, m.Rotation)
	case syntax.BrushDef:
		m = fromMatrix(line.Matrix, normal, size)
	case syntax.QuArK:
		m = quarkMapping(line)
	}
	f.Mapping = m
	ok := usable(m)
	if !ok {
		f.Mapping = document.DefaultMapping(normal)
	}
	return f, ok
}
