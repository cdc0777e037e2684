package uv

import (
	"math"

	"fio-editor/document"
)

// The sizes of the handles, in points of the screen.
const (
	// RingRadius is that of the ring that turns the material.
	RingRadius = 34
	// ArmLength is how far from the pivot the handles that shear it are.
	ArmLength = 52
	// LineSpacing is the least distance between the lines that are shown and can be dragged.
	LineSpacing = 14

	dotReach  = 7
	lineReach = 4
	snapReach = 7
)

// Action is what a drag does.
type Action uint8

// The actions. All but MovePivot change the material.
const (
	Move Action = iota
	Scale
	Turn
	Shear
	MovePivot
)

// Handle is what the pointer can take hold of.
type Handle struct {
	Action Action
	// Axes says along which axes of the image it scales, or which axis it slants.
	Axes [2]bool
	// Texel has, on the axes along which it scales, the line that is held.
	Texel document.Vec2
}

// Scene is what the pointer meets in the UV editor.
type Scene struct {
	*Layout
	// Lead is the index of the piece whose material has the handles and the guides.
	Lead   int
	Guides Guides
	// Pivot is the point that stays in place while the material is scaled, turned or sheared.
	Pivot document.Vec2
	// Zoom is the points of the screen that a unit takes.
	Zoom float64
}

// Texels returns the map from the layout to the texels of the leading piece.
func (s Scene) Texels() Affine { return s.Pieces[s.Lead].Texels() }

// texelsPerPoint returns how many texels of an axis one point of the screen crosses.
func (s Scene) texelsPerPoint(axis int) float64 { return s.Texels().Linear.Row(axis).Len() / s.Zoom }

// Lines returns the guides on an axis of the image that are far enough apart to show and to drag.
func (s Scene) Lines(axis int) []float64 {
	return s.Guides.Apart(axis, LineSpacing*s.texelsPerPoint(axis))
}

// Arm returns where the handle that slants an axis of the image is. The scene's texels must be invertible.
func (s Scene) Arm(axis int) document.Vec2 {
	return s.Pivot.Add(s.Texels().Inverse().Linear.Col(axis).Normalize().Mul(ArmLength / s.Zoom))
}

// HandleAt returns the handle at a point of the layout. With shear, a line slants instead of scaling.
func (s Scene) HandleAt(at document.Vec2, shear bool) Handle {
	fromPivot := at.Sub(s.Pivot).Len() * s.Zoom
	switch {
	case fromPivot < dotReach:
		return Handle{Action: MovePivot}
	case !s.Texels().Invertible():
		return Handle{}
	case math.Abs(fromPivot-RingRadius) < lineReach:
		return Handle{Action: Turn}
	}
	for axis := range 2 {
		if at.Sub(s.Arm(axis)).Len()*s.Zoom < dotReach {
			return Handle{Action: Shear, Axes: [2]bool{axis == 0, axis == 1}}
		}
	}
	return s.lineAt(at, shear)
}

func (s Scene) lineAt(at vec2, shear bool) (h Handle) {
	texel, pivot := s.Texels().At(at), s.Texels().At(s.Pivot)
	for axis := range 2 {
		lines := s.Lines(axis)
		way := toNearest(lines, s.Guides.Size[axis], texel[axis])
		// Lines that are close together leave most of the room between them for moving.
		spacing := s.Guides.Size[axis] / float64(max(len(lines), 1))
		if math.Abs(way) > min(lineReach*s.texelsPerPoint(axis), spacing/8) {
			continue
		}
		// Near the pivot a drag has no lever.
		hasLever := func(axis int) bool { return math.Abs(texel[axis]-pivot[axis]) > dotReach*s.texelsPerPoint(axis) }
		if shear && hasLever(1-axis) {
			return Handle{Action: Shear, Axes: [2]bool{axis == 1, axis == 0}}
		}
		if !shear && hasLever(axis) {
			h.Action = Scale
			h.Axes[axis], h.Texel[axis] = true, texel[axis]+way
		}
	}
	return h
}

// SnapPivot returns the corner, the middle of an edge or the point of an edge that is near a point, or else that point.
func (s Scene) SnapPivot(at document.Vec2) document.Vec2 {
	var marks, onEdges []vec2
	for i := range s.Pieces {
		outline := s.Pieces[i].Outline
		marks = append(marks, s.Pieces[i].Flat(s.Pieces[i].middle()))
		for j, a := range outline {
			edge := outline[(j+1)%len(outline)].Sub(a)
			marks = append(marks, a, a.Add(edge.Mul(0.5)))
			onEdges = append(onEdges, a.Add(edge.Mul(min(max(at.Sub(a).Dot(edge)/edge.LenSqr(), 0), 1))))
		}
	}
	for _, candidates := range [2][]vec2{marks, onEdges} {
		if best := nearest(candidates, at); best.Sub(at).Len()*s.Zoom < snapReach {
			return best
		}
	}
	return at
}

// FirstCorner returns the corner that is nearest to the top left of the layout.
func (l *Layout) FirstCorner() document.Vec2 {
	low, _ := Bounds(l.Corners())
	return nearest(l.Corners(), low)
}

func nearest(points []vec2, to vec2) vec2 {
	best := points[0]
	for _, p := range points {
		if p.Sub(to).LenSqr() < best.Sub(to).LenSqr() {
			best = p
		}
	}
	return best
}
