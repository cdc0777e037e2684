package sculpt

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/undo"
)

// Shaper changes the heights and the holes of a terrain layer. Positions and heights are in
// the world's units. Each of its operations is in the level when it returns.
type Shaper struct {
	*Writer
	source edits.Source
}

// NewShaper is [NewWriter] for a layer whose unedited heights come from source.
func NewShaper(tx *undo.Tx, layer document.ID, source edits.Source) *Shaper {
	w := NewWriter(tx, layer)
	if w == nil {
		return nil
	}
	return &Shaper{w, source}
}

// Surface returns the ground as it is now.
func (s *Shaper) Surface() *edits.Surface {
	return &edits.Surface{Rendering: s.Rendering, Field: s.Field, Source: s.source}
}

// step returns the units between two nodes.
func (s *Shaper) step() float64 { return s.Grid.Step * s.UnitsPerMeter }

// height returns the Z of a node, if there is ground.
func (s *Shaper) height(p image.Point) (float64, bool) {
	at := s.Grid.Place(p)
	height, ok := s.source.MeshHeight(at)
	return s.ToWorld(at, height+s.Node(p).Meters())[2], ok
}

// lift raises a node by some units.
func (s *Shaper) lift(p image.Point, units float64) {
	n := s.Node(p)
	offset := float64(n.Offset) + math.Round(units/s.Rise()*document.OffsetsPerMeter)
	n.Offset = int32(min(max(offset, -document.MaxOffset), document.MaxOffset))
	s.Set(p, n)
}

// pull moves a node a share of the way to a height.
func (s *Shaper) pull(p image.Point, z, share float64) {
	if now, ok := s.height(p); ok {
		s.lift(p, (z-now)*share)
	}
}

// dabDepth is how far one dab at full strength moves the ground, as a share of the brush's radius.
const dabDepth = 0.1

// Raise lifts the ground under a brush.
func (s *Shaper) Raise(at document.Vec3, b Brush) {
	for p, weight := range s.Under(at, b) {
		s.lift(p, weight*b.Strength*dabDepth*b.Radius)
	}
	s.Flush()
}

// Lower sinks the ground under a brush.
func (s *Shaper) Lower(at document.Vec3, b Brush) {
	b.Strength = -b.Strength
	s.Raise(at, b)
}

// Flatten brings the ground under a brush towards a height.
func (s *Shaper) Flatten(at document.Vec3, b Brush, z float64) {
	for p, weight := range s.Under(at, b) {
		s.pull(p, z, weight*b.Strength)
	}
	s.Flush()
}

// Roughen adds bumps and dips under a brush. Dabs with one seed deepen the same ones.
func (s *Shaper) Roughen(at document.Vec3, b Brush, seed uint64) {
	width := max(b.Radius/3, 2*s.step())
	for p, weight := range s.Under(at, b) {
		s.lift(p, terrain.Noise(seed, s.Position(p).Mul(1/width), 3)*weight*b.Strength*dabDepth*b.Radius)
	}
	s.Flush()
}

// Restore brings the ground under a brush back towards the heights of its source.
func (s *Shaper) Restore(at document.Vec3, b Brush) {
	for p, weight := range s.Under(at, b) {
		n := s.Node(p)
		n.Offset = int32(float64(n.Offset) * (1 - weight*b.Strength)) // rounded towards 0, so that it gets there
		s.Set(p, n)
	}
	s.Flush()
}

// Smooth brings each node under a brush towards the mean of those around it. A larger brush evens out larger bumps.
func (s *Shaper) Smooth(at document.Vec3, b Brush) {
	reach := max(int(b.Radius/s.step()/6), 1)
	corner := document.Vec2{b.Radius, b.Radius}
	sums := s.sumHeights(s.nodesBetween(at.Vec2().Sub(corner), at.Vec2().Add(corner)).Inset(-reach))
	for p, weight := range s.Under(at, b) {
		if own, ok := sums.mean(p, 0); ok {
			mean, _ := sums.mean(p, reach)
			s.lift(p, (mean-own)*weight*b.Strength)
		}
	}
	s.Flush()
}

// heightSums is a summed-area table of a rectangle of nodes: their heights, and how many have one.
type heightSums struct {
	nodes image.Rectangle
	sums  []document.Vec2
}

func (s *Shaper) sumHeights(nodes image.Rectangle) heightSums {
	t := heightSums{nodes, make([]document.Vec2, (nodes.Dx()+1)*(nodes.Dy()+1))}
	for p := range nodesIn(nodes) {
		sum := t.before(p.X+1, p.Y).Add(*t.before(p.X, p.Y+1)).Sub(*t.before(p.X, p.Y))
		if z, ok := s.height(p); ok {
			sum = sum.Add(document.Vec2{z, 1})
		}
		*t.before(p.X+1, p.Y+1) = sum
	}
	return t
}

// before returns the sum of the nodes to the north-west of one.
func (t heightSums) before(x, y int) *document.Vec2 {
	return &t.sums[(y-t.nodes.Min.Y)*(t.nodes.Dx()+1)+x-t.nodes.Min.X]
}

// mean returns the mean height of the nodes up to so many from p, if any has one.
func (t heightSums) mean(p image.Point, reach int) (float64, bool) {
	r := document.CellRect(p).Inset(-reach)
	sum := t.before(r.Max.X, r.Max.Y).Sub(*t.before(r.Min.X, r.Max.Y)).Sub(*t.before(r.Max.X, r.Min.Y)).Add(*t.before(r.Min.X, r.Min.Y))
	return sum[0] / sum[1], sum[1] > 0
}

// SetHoles cuts out the cells whose middles are under a brush, or fills them in again.
func (s *Shaper) SetHoles(at document.Vec3, b Brush, hole bool) {
	b.Falloff = 0
	// A cell is named by its north-west corner.
	for p := range s.Under(at.Add(document.Vec3{-s.step() / 2, s.step() / 2, 0}), b) {
		s.setHole(p, hole)
	}
	s.Flush()
}

func (s *Shaper) setHole(p image.Point, hole bool) {
	n := s.Node(p)
	n.Hole = hole
	s.Set(p, n)
}
