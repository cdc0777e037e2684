package sculpt

import (
	"errors"
	"image"
	"math"

	"fio-editor/document"
)

// maxNodes is the most nodes that one operation may go through.
const maxNodes = 1 << 22

var errTooLarge = errors.New("that takes in too much ground at once; do it in smaller parts")

// nodesAround returns the nodes up to a margin around a box, or none if they are too many.
func (s *Shaper) nodesAround(box document.Box, margin float64) image.Rectangle {
	corner := document.Vec2{margin, margin}
	nodes := s.nodesBetween(box.Min.Vec2().Sub(corner), box.Max.Vec2().Add(corner))
	if nodes.Dx()*nodes.Dy() > maxNodes {
		s.tx.Fail(errTooLarge)
		return image.Rectangle{}
	}
	return nodes
}

// FlattenUnder makes the ground under each box level with the box's bottom. A bank joins that to the
// ground around it, and is the wider the more earth has moved.
func (s *Shaper) FlattenUnder(boxes ...document.Box) {
	const bankWidth = 2.5 // for each unit of its height
	for _, box := range boxes {
		moved := 0.0
		for p := range nodesIn(s.nodesAround(box, 0)) {
			if z, ok := s.height(p); ok {
				moved = max(moved, math.Abs(z-box.Min[2]))
			}
		}
		s.level(box, min(max(bankWidth*moved, 3*s.step()), MaxReach*s.step()))
	}
	for _, box := range boxes { // the bank of one may have reached under another
		s.level(box, 0)
	}
}

func (s *Shaper) level(box document.Box, bank float64) {
	apron := 1.5 * s.step() // takes in every corner of the cells under the box
	for p := range nodesIn(s.nodesAround(box, apron+bank)) {
		at := s.Position(p)
		distance := math.Hypot(max(box.Min[0]-at[0], at[0]-box.Max[0], 0), max(box.Min[1]-at[1], at[1]-box.Max[1], 0))
		if share := fade(distance, apron, apron+bank); share > 0 {
			s.pull(p, box.Min[2], share)
		}
	}
	s.Flush()
}

// CutHoles cuts the ground out where it passes through a box, and returns how many cells that is.
// It takes only cells that lie wholly within the box as seen from above, so no gap opens around it.
func (s *Shaper) CutHoles(box document.Box) (cells int) {
	const slack = 0.25 // units
	for p := range nodesIn(s.nodesAround(box, 0)) {
		northWest, southEast := s.Position(p), s.Position(p.Add(image.Pt(1, 1)))
		if max(box.Min[0]-northWest[0], southEast[0]-box.Max[0], box.Min[1]-southEast[1], northWest[1]-box.Max[1]) > slack {
			continue
		}
		low, high := math.Inf(1), math.Inf(-1)
		for corner := range nodesIn(image.Rectangle{Min: p, Max: p.Add(image.Pt(2, 2))}) {
			if z, ok := s.height(corner); ok {
				low, high = min(low, z), max(high, z)
			}
		}
		if low <= box.Max[2]+slack && high >= box.Min[2]-slack {
			s.setHole(p, true)
			cells++
		}
	}
	s.Flush()
	return cells
}
