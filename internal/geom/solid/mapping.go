package solid

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// WithFace returns s with face i as change leaves it. It is for the material,
// the mapping and the extras; the other functions here make the mappings.
func WithFace(s document.Solid, i int, change func(*document.Face)) (document.Solid, error) {
	if err := checkFace(s, i); err != nil {
		return document.Solid{}, err
	}
	faces := slices.Clone(s.Faces())
	faces[i].Extra = slices.Clone(faces[i].Extra)
	change(&faces[i])
	out, err := document.NewSolid(faces)
	if err == nil && len(out.Faces()) < len(faces) {
		return document.Solid{}, errors.New("the brush would lose a face")
	}
	return out, err
}

// front returns n or its opposite: the side from which the image is not mirrored.
func front(m document.Mapping, n vec) vec {
	if m.V.Cross(m.U).Dot(n) < 0 {
		return n.Mul(-1)
	}
	return n
}

// mappingAngle returns the degrees from the world-aligned U of a face to that of m.
func mappingAngle(m document.Mapping, n vec) float64 {
	n = front(m, n)
	base := document.DefaultMapping(n).U
	return mgl64.RadToDeg(math.Atan2(base.Cross(m.U).Dot(n), base.Dot(m.U)-base.Dot(n)*m.U.Dot(n)))
}

// Rotate returns the mapping of f turned about its normal so that its Rotation is
// degrees. The texel at pivot stays. As in Quake, a greater angle turns an image
// that is not mirrored counter-clockwise.
func Rotate(f document.Face, pivot document.Vec3, degrees float64) document.Mapping {
	n := normal(f)
	m := transformMapping(f, Rotation(pivot, front(f.Mapping, n), degrees-f.Mapping.Rotation), n)
	m.Rotation = degrees
	return m
}

// TransformMapping returns the mapping of f after an affine map that keeps its plane has carried its material along.
func TransformMapping(f document.Face, m mgl64.Mat4) document.Mapping {
	return transformMapping(f, m, normal(f))
}

// texelRange returns the least and greatest texel of a polygon on an image axis.
func texelRange(m document.Mapping, polygon []vec, axis int) (low, high float64) {
	return geom.Plane{Normal: [2]vec{m.U, m.V}[axis].Mul(1 / m.Scale[axis]), Distance: -m.Offset[axis]}.Span(polygon)
}

// Fit scales and shifts m so that an image of a size covers a face's polygon
// repeats times across and down. An axis with no repeats is left as it is.
func Fit(m document.Mapping, polygon []document.Vec3, size, repeats document.Vec2) document.Mapping {
	for axis, edge := range [2]Side{Left, Top} {
		low, high := texelRange(m, polygon, axis)
		if texels := size[axis] * repeats[axis]; texels > 0 && high > low {
			m.Scale[axis] = denoise(m.Scale[axis] * (high - low) / texels)
			m = Align(m, polygon, size, edge)
		}
	}
	return m
}

// Side is a part of an image.
type Side uint8

// The sides.
const (
	Center Side = iota
	Left
	Right
	Top
	Bottom
)

// Align shifts m so that a side of an image of a size lies at that side of a
// face's polygon.
func Align(m document.Mapping, polygon []document.Vec3, size document.Vec2, to Side) document.Mapping {
	for axis, ends := range [2][2]Side{{Left, Right}, {Top, Bottom}} {
		switch low, high := texelRange(m, polygon, axis); to {
		case ends[0]:
			m.Offset[axis] -= low
		case ends[1]:
			m.Offset[axis] += size[axis] - high
		case Center:
			m.Offset[axis] += (size[axis] - low - high) / 2
		default:
			continue
		}
		m.Offset[axis] = denoise(m.Offset[axis])
		if size[axis] > 0 {
			m.Offset[axis] -= math.Floor(m.Offset[axis]/size[axis]) * size[axis]
		}
	}
	return m
}

// WorldAligned returns a fresh mapping for f, projected along the nearest axis,
// so that it runs on over neighbouring brushes.
func WorldAligned(f document.Face) document.Mapping { return document.DefaultMapping(normal(f)) }

// FaceAligned returns a fresh mapping that lies in the plane of f: upright, and
// neither stretched nor mirrored.
func FaceAligned(f document.Face) document.Mapping {
	n, u := normal(f), vec{1, 0, 0}
	if level := (vec{-n[1], n[0], 0}); level.Len() > 1e-6 {
		u = unit(level)
	}
	return document.Mapping{U: denoiseVec(u), V: denoiseVec(u.Cross(n)), Scale: vec2{1, 1}}
}

// Flip mirrors the image left to right if axis is 0, and top to bottom if it is 1.
// The texel at pivot stays.
func Flip(m document.Mapping, pivot document.Vec3, axis int) document.Mapping {
	m.Offset[axis] = denoise(2*m.Texel(pivot)[axis] - m.Offset[axis])
	m.Scale[axis] = -m.Scale[axis]
	return m
}

// CopyMapping returns the mapping of from for the face to, folded round the line
// where their planes meet, so that the image runs on over it without a seam.
func CopyMapping(from, to document.Face) document.Mapping {
	a, b := geom.PlaneOf(from), geom.PlaneOf(to)
	hinge := a.Normal.Cross(b.Normal)
	if hinge.Len() < 1e-6 {
		return from.Mapping
	}
	pivot := b.Normal.Cross(hinge).Mul(a.Distance).Add(hinge.Cross(a.Normal).Mul(b.Distance)).Mul(1 / hinge.LenSqr())
	return transformMapping(from, Rotation(pivot, hinge, mgl64.RadToDeg(math.Atan2(hinge.Len(), a.Normal.Dot(b.Normal)))), b.Normal)
}
