package uv

import (
	"errors"
	"math"
	"slices"

	"fio-editor/document"
)

// ErrSmeared is the error of a mapping that draws its material out into lines on its face.
var ErrSmeared = errors.New("the material is projected along the face, and not onto it; reset its mapping first")

// Look is what an edit gives a face.
type Look struct {
	Material document.Path
	Mapping  document.Mapping
}

// Moved returns the looks of the pieces after a map of the layout has carried their materials along.
func (l *Layout) Moved(by Affine) []Look {
	looks := make([]Look, len(l.Pieces))
	for i := range l.Pieces {
		looks[i] = Look{l.Pieces[i].Material, l.Pieces[i].Moved(by)}
	}
	return looks
}

// Wrapped returns the looks with which the material of one piece runs on over all the others.
func (l *Layout) Wrapped(lead int) ([]Look, error) {
	from := &l.Pieces[lead]
	if !from.Texels().Invertible() {
		return nil, ErrSmeared
	}
	looks := make([]Look, len(l.Pieces))
	for i := range l.Pieces {
		looks[i] = Look{from.Material, l.Pieces[i].Showing(from.Texels())}
	}
	looks[lead].Mapping = from.Mapping
	return looks, nil
}

// IsWrapped reports whether the material of one piece already runs on over all the others.
// Any seam that is left then is where a ring of faces closes.
func (l *Layout) IsWrapped(lead int) bool {
	const tolerance = 0.25 // texels
	from := &l.Pieces[lead]
	for i := range l.Pieces {
		piece := &l.Pieces[i]
		differs := func(corner vec2) bool {
			return piece.Texels().At(corner).Sub(from.Texels().At(corner)).Len() > tolerance
		}
		if !SameMaterial(piece.Material, from.Material) || slices.ContainsFunc(piece.Outline, differs) {
			return false
		}
	}
	return true
}

// Seams returns the lines of the layout where two faces meet and the material does not run on.
// Size gives that of a material, whose repeats all look alike.
func (l *Layout) Seams(size func(document.Path) document.Vec2) (seams [][2]document.Vec2) {
	for i, joints := range l.joints {
		a := &l.Pieces[i]
		for _, j := range joints {
			if j.other > i && !l.runsOn(a, &l.Pieces[j.other], j.line, size(a.Material)) {
				seams = append(seams, [2]vec2{a.Flat(j.line[0]), a.Flat(j.line[1])})
			}
		}
	}
	return seams
}

// runsOn reports whether two pieces show the same texels along a line. In a straightened layout the material
// turns at a joint, as at a mitre, so there they must agree at its middle and lie alike in the layout.
func (l *Layout) runsOn(a, b *Piece, line segment, size vec2) bool {
	const tolerance = 0.25 // texels
	if !SameMaterial(a.Material, b.Material) {
		return false
	}
	step := a.Mapping.Texel(line.middle()).Sub(b.Mapping.Texel(line.middle()))
	if math.Hypot(math.Remainder(step[0], size[0]), math.Remainder(step[1], size[1])) > tolerance {
		return false
	}
	turn := a.Texels().Linear.Sub(b.Texels().Linear)
	if l.Straight && (turn.Row(0).Len()+turn.Row(1).Len())*line.vector().Len() < tolerance {
		return true
	}
	return a.Mapping.Texel(line[0]).Sub(b.Mapping.Texel(line[0])).Sub(step).Len() < tolerance
}
