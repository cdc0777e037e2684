package sculpt

import (
	"errors"
	"image"
	"math"

	"fio-editor/document"
)

// Road is the cross-section of a road, in units.
type Road struct {
	// Width is that of its level bed. Bank is that of the slope on either side, which joins it to the ground around.
	Width, Bank float64
	// Surface, if set, is painted over the bed. The layer gets that material if it lacks it.
	Surface *document.TerrainMaterial
}

// Road returns the road that is as wide as b, with banks where its strength falls off.
func (b Brush) Road() Road {
	return Road{Width: 2 * b.Radius * (1 - b.Falloff), Bank: b.Radius * b.Falloff}
}

// Ramp makes an even slope between two points.
func (s *Shaper) Ramp(from, to document.Vec3, road Road) {
	s.grade(s.resample([]document.Vec3{from, to}, road), road)
}

// CarveRoad makes a road along a path, seen from above. It is level from side to side. Along its length it
// follows the ground, without the bumps, and it meets the ground at both ends.
func (s *Shaper) CarveRoad(path []document.Vec3, road Road) {
	line, surface := s.resample(path, road), s.Surface()
	for i := range line {
		var ok bool
		line[i], ok = surface.Drape(line[i])
		if !ok {
			s.tx.Fail(errors.New("the path leaves the terrain"))
			return
		}
	}
	evenOut(line)
	s.grade(line, road)
}

// evenOut smooths the heights of a line, and leaves its ends where they are.
func evenOut(line []document.Vec3) {
	const passes = 48 // which blur over about five points each way
	for pass := 0; pass < passes && len(line) > 2; pass++ {
		before := line[0][2]
		for i := 1; i < len(line)-1; i++ {
			before, line[i][2] = line[i][2], (before+2*line[i][2]+line[i+1][2])/4
		}
	}
}

// resample returns points along a path that are about half a road's width apart, its corners among them.
func (s *Shaper) resample(path []document.Vec3, road Road) (line []document.Vec3) {
	spacing := max(road.Width/2, road.Bank/4, s.step())
	for i := 1; i < len(path); i++ {
		way := path[i].Sub(path[i-1])
		parts := math.Ceil(way.Vec2().Len() / spacing)
		if side := (road.Width+2*road.Bank+spacing)/s.step() + 2; (float64(len(line))+parts)*side*side > 16*maxNodes {
			s.tx.Fail(errTooLarge)
			return nil
		}
		for part := range int(parts) {
			line = append(line, path[i-1].Add(way.Mul(float64(part)/parts)))
		}
	}
	if len(line) == 0 {
		s.tx.Fail(errors.New("it needs two ends that lie apart"))
		return nil
	}
	return append(line, path[len(path)-1])
}

// roadNode is what the pieces of a road make of a node: its distance from the nearest, and a weighted sum of their heights there.
type roadNode struct{ distance, heights, weights float64 }

// grade brings the ground to the heights of a line. Each piece of the line is a plane, and near pieces count
// for more than far ones, so that the inside of a bend has no step.
func (s *Shaper) grade(line []document.Vec3, road Road) {
	bed := max(road.Width/2, s.step())
	nodes := map[image.Point]roadNode{}
	for i := 1; i < len(line) && s.tx.Progress(i, len(line)); i++ {
		from, way := line[i-1], line[i].Sub(line[i-1])
		for p := range nodesIn(s.nodesAround(document.EmptyBox().Add(from).Add(line[i]), bed+road.Bank)) {
			at := s.Position(p).Sub(from.Vec2())
			along := at.Dot(way.Vec2()) / way.Vec2().LenSqr()
			distance := at.Sub(way.Vec2().Mul(min(max(along, 0), 1))).Len()
			if distance > bed+road.Bank {
				continue
			}
			// Past the ends of the line, the road is level.
			along = min(max(along, float64(1-i)), float64(len(line)-i))
			n, seen := nodes[p]
			if !seen || distance < n.distance {
				n.distance = distance
			}
			weight := math.Pow(1+4*distance*distance/(bed*bed), -4)
			n.heights += weight * (from[2] + along*way[2])
			n.weights += weight
			nodes[p] = n
		}
	}
	for p, n := range nodes {
		s.pull(p, n.heights/n.weights, fade(n.distance, bed, bed+road.Bank))
	}
	s.Flush()
	if road.Surface != nil {
		s.pave(nodes, bed, *road.Surface)
	}
}

// pave paints the nodes of a road's bed, and fades out across its edge, so that the grid does not show there.
func (s *Shaper) pave(nodes map[image.Point]roadNode, bed float64, m document.TerrainMaterial) {
	slot := UseMaterial(s.tx, s.tx.Level().Layer(s.layer), m).Slot
	for p, n := range nodes {
		if share := fade(n.distance, bed-s.step(), bed+s.step()); share > 0 {
			node := s.Node(p)
			node.Weights = Painted(node.Weights, slot, share)
			s.Set(p, node)
		}
	}
	s.Flush()
}
