package uv

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

const (
	// snapAngle is how near to an edge of a face an axis of the image must turn to follow it, in radians.
	snapAngle = 3 * math.Pi / 180
	// One drag scales by maxFactor at most, and shears by maxSlope, so that the material never collapses.
	maxFactor, maxSlope = 64, 16
)

// Keys are the modifiers of a drag.
type Keys struct {
	// Free turns snapping off.
	Free bool
	// Constrain keeps a move to one axis of the image, a scaling in proportion, and a turn to steps of 15°.
	Constrain bool
}

// Drag is a pull on a handle, from a point of the layout. Its scene is as it was at the start, with invertible texels.
type Drag struct {
	Scene  Scene
	Handle Handle
	From   document.Vec2
}

// To returns the invertible map that carries the materials along when the pointer has come to a point.
func (d Drag) To(at document.Vec2, keys Keys) Affine {
	if at == d.From {
		return Identity()
	}
	switch d.Handle.Action {
	case Move:
		return d.move(at, keys)
	case Scale:
		return d.scale(at, keys)
	case Turn:
		return d.turn(at, keys)
	case Shear:
		return d.shear(at, keys)
	case MovePivot:
		// The material stays.
	}
	return Identity()
}

// move goes by whole texels, unless a guide comes near a corner.
func (d Drag) move(at vec2, keys Keys) Affine {
	s, texels := d.Scene, d.Scene.Texels()
	way := texels.Linear.Mul2x1(at.Sub(d.From))
	still := -1
	if keys.Constrain {
		still = 0
		if math.Abs(way[1])/s.texelsPerPoint(1) < math.Abs(way[0])/s.texelsPerPoint(0) {
			still = 1
		}
		way[still] = 0
	}
	corners := s.Corners()
	for axis := range 2 {
		if keys.Free || axis == still {
			continue
		}
		lines, miss := s.Guides.Lines(axis), math.Inf(1)
		for _, corner := range corners {
			miss = shorter(miss, toNearest(lines, s.Guides.Size[axis], texels.At(corner)[axis]-way[axis]))
		}
		if math.Abs(miss) <= snapReach*s.texelsPerPoint(axis) {
			way[axis] -= miss
		} else {
			way[axis] = math.Round(way[axis])
		}
	}
	return Affine{mgl64.Ident2(), texels.Inverse().Linear.Mul2x1(way)}
}

// scale brings the lines that are held to the pointer, or to a corner near it.
func (d Drag) scale(at vec2, keys Keys) Affine {
	s, texels := d.Scene, d.Scene.Texels()
	pivot, way := texels.At(s.Pivot), texels.Linear.Mul2x1(at.Sub(d.From))
	factors := vec2{1, 1}
	for axis, held := range d.Handle.Axes {
		if !held {
			continue
		}
		to, miss := d.Handle.Texel[axis]+way[axis], math.Inf(1)
		for _, corner := range s.Corners() {
			miss = shorter(miss, texels.At(corner)[axis]-to)
		}
		if !keys.Free && math.Abs(miss) <= snapReach*s.texelsPerPoint(axis) {
			to += miss
		}
		factors[axis] = min(max((to-pivot[axis])/(d.Handle.Texel[axis]-pivot[axis]), 1.0/maxFactor), maxFactor)
		if keys.Constrain {
			factors[1-axis] = factors[axis]
		}
	}
	return d.inImage(mgl64.Diag2(factors))
}

// inImage returns the map of the layout that does to the image what linear does to its texels, about the pivot.
func (d Drag) inImage(linear mgl64.Mat2) Affine {
	if linear == mgl64.Ident2() {
		return Identity()
	}
	texels := d.Scene.Texels().Linear
	return about(d.Scene.Pivot, texels.Inv().Mul2(linear).Mul2(texels))
}

// turn goes by whole degrees, unless an axis of the image comes nearly parallel to an edge.
func (d Drag) turn(at vec2, keys Keys) Affine {
	const degree = math.Pi / 180
	s := d.Scene
	angle := angleBetween(d.From.Sub(s.Pivot), at.Sub(s.Pivot))
	axes := mgl64.Rotate2D(angle).Mul2(s.Texels().Inverse().Linear)
	switch miss := shorter(s.toEdge(axes.Col(0)), s.toEdge(axes.Col(1))); {
	case keys.Constrain:
		angle = math.Round(angle/(15*degree)) * 15 * degree
	case keys.Free:
	case math.Abs(miss) <= snapAngle:
		angle += miss
	default:
		angle = math.Round(angle/degree) * degree
	}
	return about(s.Pivot, mgl64.Rotate2D(angle))
}

// shear slants one axis of the image with the pointer, and leaves the other.
func (d Drag) shear(at vec2, keys Keys) Affine {
	s, texels := d.Scene, d.Scene.Texels().Linear
	axis := 0
	if d.Handle.Axes[1] {
		axis = 1
	}
	var slanted vec2
	slanted[axis] = 1
	slanted[1-axis] = texels.Mul2x1(at.Sub(d.From))[1-axis] / texels.Mul2x1(d.From.Sub(s.Pivot))[axis]
	direction := texels.Inv().Mul2x1(slanted)
	if miss := s.toEdge(direction); !keys.Free && math.Abs(miss) <= snapAngle {
		slanted = texels.Mul2x1(mgl64.Rotate2D(miss).Mul2x1(direction))
	}
	linear := mgl64.Ident2()
	linear.Set(1-axis, axis, min(max(slanted[1-axis]/slanted[axis], -maxSlope), maxSlope))
	return d.inImage(linear)
}

func angleBetween(a, b vec2) float64 { return math.Atan2(cross(a, b), a.Dot(b)) }

// toEdge returns the least turn that makes a direction parallel to an edge of a piece.
func (l *Layout) toEdge(direction vec2) float64 {
	least := math.Inf(1)
	for i := range l.Pieces {
		outline := l.Pieces[i].Outline
		for j, a := range outline {
			least = shorter(least, math.Remainder(angleBetween(direction, outline[(j+1)%len(outline)].Sub(a)), math.Pi))
		}
	}
	return least
}
