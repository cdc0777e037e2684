package check

import (
	"image"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/collide"
)

// margin is how deep in a solid a point must be to count as inside, so that
// standing on one is not.
const margin = 0.05

// solidIndex finds the brushes around a point. Each is filed once, under the
// cube that holds its lowest corner, among the smallest cubes that are as large as it.
type solidIndex struct {
	cubes index[cube]
	sizes [40]int // how many brushes are filed at each size
	count int
}

// cube has a side of 2 to the power of size.
type cube struct{ size, x, y, z int }

func cubeAt(size int, p document.Vec3) cube {
	at := func(v float64) int { return int(math.Floor(math.Ldexp(v, -size))) }
	return cube{size, at(p[0]), at(p[1]), at(p[2])}
}

func cubeOf(b *document.Brush) cube {
	box := b.Solid.Bounds()
	_, size := math.Frexp(max(box.Size()[0], box.Size()[1], box.Size()[2], 16))
	return cubeAt(size, box.Min)
}

func (s *solidIndex) swap(old, now document.Object) {
	if b, ok := old.(*document.Brush); ok {
		k := cubeOf(b)
		s.cubes.remove(k, b.ID)
		s.sizes[k.size]--
		s.count--
	}
	if b, ok := now.(*document.Brush); ok {
		if s.cubes == nil {
			s.cubes = index[cube]{}
		}
		k := cubeOf(b)
		s.cubes.add(k, b.ID)
		s.sizes[k.size]++
		s.count++
	}
}

// brushAround returns the blocking brush with the highest top that p is inside, or nil.
func (c *Checker) brushAround(p document.Vec3) (found *document.Brush) {
	for size, count := range c.solids.sizes {
		at := cubeAt(size, p)
		for i := 0; count > 0 && i < 8; i++ {
			for id := range c.solids.cubes[cube{size, at.x - i&1, at.y - i>>1&1, at.z - i>>2}] {
				if b := c.level.Brush(id); inside(b.Solid, p) && c.blocks(b) && (found == nil || top(b) > top(found)) {
					found = b
				}
			}
		}
	}
	return found
}

func top(b *document.Brush) float64 { return b.Solid.Bounds().Max[2] }

func inside(s document.Solid, p document.Vec3) bool {
	for _, f := range s.Faces() {
		if n, d := f.Plane(); n.Dot(p) > d-margin {
			return false
		}
	}
	return true
}

// blocks reports whether a brush stops the player.
func (c *Checker) blocks(b *document.Brush) bool {
	for _, f := range b.Solid.Faces() {
		switch b.Surface.KindOf(f.Material) {
		case document.WaterSurface, document.FogSurface, document.TriggerSurface:
			return false
		}
	}
	owner := c.level.Entity(b.Parent)
	if owner == nil {
		return true
	}
	if classes.Read(c.level, owner).Has(behavior.Blocks | behavior.BlocksInFirstPerson) {
		return true
	}
	return owner.Class == "func_wall" || owner.Class == "func_group" || owner.Class == "func_detail" || owner.Class == "func_detail_wall"
}

// tileAround returns the layer of a solid tile that p is inside, or nil.
func (c *Checker) tileAround(p document.Vec3) *document.Layer {
	for _, l := range c.level.Layers() {
		place := c.level.Placement(l)
		if !l.Kind.HasCells() || place.Parallax != (document.Vec2{1, 1}) {
			continue
		}
		at := place.ToPicture(p)
		rise := p.Sub(place.Origin).Dot(l.Plane.Normal())
		all := true
		for _, d := range [4]document.Vec2{{margin, margin}, {margin, -margin}, {-margin, margin}, {-margin, -margin}} {
			all = all && c.solidCell(l, l.Grid.CellAt(at.Add(d)), rise)
		}
		if all {
			return l
		}
	}
	return nil
}

// solidCell reports whether a cell blocks at a distance off its layer.
func (c *Checker) solidCell(l *document.Layer, at image.Point, rise float64) bool {
	cell := c.level.Cell(l.ID, at)
	height := float64(cell.Height()) * l.HeightStep
	switch {
	case cell.Empty():
		return false
	case height != 0 && (l.Grid.Kind != document.Orthogonal || rise > height-margin):
		return false // it stands on top, or the picture does not tell
	case height == 0 && math.Abs(rise) > margin && l.Plane == document.Floor:
		return false
	case cell.IsValue():
		for _, v := range l.Values {
			if v.Value == cell.Value() && (namedSolid(v.Name) || strings.EqualFold(v.Name, "wall")) {
				return true
			}
		}
		return false
	}
	var tile document.Tile
	if set := c.level.Tileset(cell.Sheet()); set != nil {
		tile = set.Tile(cell.Tile())
	}
	return tile.Collision == document.SolidTile ||
		tile.Collision == document.Passable && (namedSolid(tile.Class) || namedSolid(l.Name) || namedSolid(l.Class))
}

func namedSolid(name string) bool { return collide.NamedContents(name) == collide.Solid }

func (c *Checker) free(p document.Vec3) bool {
	return c.brushAround(p) == nil && c.tileAround(p) == nil
}

// freePlaceNear returns a free place near p: over the brushes that it is in, or in the nearest free cell.
func (c *Checker) freePlaceNear(p document.Vec3) (document.Vec3, bool) {
	const reach, clearance = 64, 8
	for range reach {
		if b := c.brushAround(p); b != nil {
			p[2] = top(b) + clearance
		}
	}
	l := c.tileAround(p)
	if l == nil {
		return p, c.free(p)
	}
	place := c.level.Placement(l)
	start := l.Grid.CellAt(place.ToPicture(p))
	for ring := 1; ring <= reach; ring++ {
		best, least := p, math.Inf(1)
		for y := -ring; y <= ring; y++ { // from the top, so that up wins a tie
			for x := -ring; x <= ring; x++ {
				d := l.Plane.ToWorld(l.Grid.Center(start.Add(image.Pt(x, y))).Sub(place.ToPicture(p)))
				if max(x, -x, y, -y) == ring && d.Len() < least && c.free(p.Add(d)) {
					best, least = p.Add(d), d.Len()
				}
			}
		}
		if best != p {
			return best, true
		}
	}
	return p, false
}
