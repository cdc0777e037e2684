package solid

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// Transform returns s under an affine map, with its faces in the same order.
// With lock, every texel stays on its spot of the solid; without, materials stay
// where they are in the world.
func Transform(s document.Solid, m mgl64.Mat4, lock bool) (document.Solid, error) {
	det := m.Mat3().Det()
	switch {
	case !finite(m[:]...) || m.Row(3) != mgl64.Vec4{0, 0, 0, 1}:
		return document.Solid{}, errors.New("that is not a move, turn, scale, flip or shear")
	case math.Abs(det) < 1e-15:
		return document.Solid{}, errFlat
	}
	faces := make([]document.Face, len(s.Faces()))
	for i, f := range s.Faces() {
		to := f
		for j, p := range f.Points {
			to.Points[j] = Apply(m, p)
		}
		if det < 0 {
			to = flipped(to)
		}
		if lock {
			to.Mapping = transformMapping(f, m, normal(to))
		} else {
			to = faceThrough(f, to.Points)
		}
		faces[i] = to
	}
	out, err := document.NewSolid(faces)
	if err != nil {
		return document.Solid{}, fmt.Errorf("the brush would be too thin or too large: %w", err)
	}
	// Any map may drop a face that cuts less than the tolerance; only shrinking is at fault.
	if len(out.Faces()) < len(faces) && math.Abs(det) < 0.999 {
		return document.Solid{}, errors.New("a face of the brush would be too small to keep")
	}
	return out, nil
}

// Apply returns p under m, free of rounding noise.
func Apply(m mgl64.Mat4, p document.Vec3) document.Vec3 {
	return denoiseVec(m.Mul4x1(p.Vec4(1)).Vec3())
}

// transformMapping returns the mapping that gives m·p the texel that f gives p. The face
// then has the normal n.
func transformMapping(f document.Face, m mgl64.Mat4, n vec) document.Mapping {
	out := f.Mapping
	dual, shift := m.Mat3().Inv().Transpose(), m.Col(3).Vec3()
	for i, axis := range [2]*vec{&out.U, &out.V} {
		turned := dual.Mul3x1(*axis)
		out.Offset[i] = denoise(out.Offset[i] - shift.Dot(turned)/out.Scale[i])
		if length := turned.Len(); length > 0 {
			k := denoise(axis.Len() / length)
			*axis, out.Scale[i] = denoiseVec(turned.Mul(k)), out.Scale[i]*k
		}
	}
	if turn := denoise(mappingAngle(out, n) - mappingAngle(f.Mapping, normal(f))); turn != 0 {
		out.Rotation = math.Mod(math.Mod(denoise(out.Rotation+turn), 360)+360, 360)
	}
	return out
}

// Rotation turns about an axis through pivot, counter-clockwise as seen from
// where the axis points. Quarter turns about X, Y and Z are exact.
func Rotation(pivot, axis document.Vec3, degrees float64) mgl64.Mat4 {
	sin, cos := math.Sincos(mgl64.DegToRad(math.Mod(degrees, 360)))
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	a := unit(axis)
	cross := mgl64.Mat3{0, a[2], -a[1], -a[2], 0, a[0], a[1], -a[0], 0}
	along := a.OuterProd3(a)
	return about(pivot, mgl64.Ident3().Sub(along).Mul(cos).Add(cross.Mul(sin)).Add(along))
}

// Mirror reflects in the plane through pivot that is square to normal.
func Mirror(pivot, normal document.Vec3) mgl64.Mat4 {
	n := unit(normal)
	return about(pivot, mgl64.Ident3().Sub(n.OuterProd3(n).Mul(2)))
}

// Scaling stretches away from pivot by a factor on each axis.
func Scaling(pivot, factors document.Vec3) mgl64.Mat4 { return about(pivot, mgl64.Diag3(factors)) }

// Shear holds the plane through pivot that is square to normal, and slides
// everything else by slide for each unit that it lies in front of that plane.
func Shear(pivot, normal, slide document.Vec3) mgl64.Mat4 {
	return about(pivot, mgl64.Ident3().Add(slide.OuterProd3(unit(normal))))
}

// BoxToBox stretches and moves from so that it fills to. An axis on which from
// has no size is only moved.
func BoxToBox(from, to document.Box) mgl64.Mat4 {
	factors := vec{1, 1, 1}
	for axis, size := range from.Size() {
		if size != 0 {
			factors[axis] = to.Size()[axis] / size
		}
	}
	return affine(mgl64.Diag3(factors), from.Min, to.Min)
}

func about(pivot vec, linear mgl64.Mat3) mgl64.Mat4 { return affine(linear, pivot, pivot) }

// affine returns the map with a linear part that takes from to to.
func affine(linear mgl64.Mat3, from, to vec) mgl64.Mat4 {
	m := linear.Mat4()
	m.SetCol(3, to.Sub(linear.Mul3x1(from)).Vec4(1))
	return m
}

// unit, unlike Normalize, is exact along an axis.
func unit(v vec) vec {
	length := v.Len()
	return vec{v[0] / length, v[1] / length, v[2] / length}
}
