package collide

import (
	"image"
	"math"

	"fio-editor/document"
)

// Most of a tick goes into finding the volumes near a box. This file works on single numbers
// and pointers, because the compiler copies vectors and boxes through memory.

// recentCell is what stands on a cell of the level, and where the cell's corner is.
type recentCell struct {
	at      image.Point
	known   bool
	volumes []Convex
	offset  Vec3
}

// recentCells remembers the cells of a layer that were last asked about, by the low bits of their places.
type recentCells [16 * 8]recentCell

// meetsMoved reports whether a box, displaced by an offset, touches another.
func meetsMoved(a *Box, offset *Vec3, b *Box) bool {
	return a.Min[0]+offset[0] <= b.Max[0] && b.Min[0] <= a.Max[0]+offset[0] &&
		a.Min[1]+offset[1] <= b.Max[1] && b.Min[1] <= a.Max[1]+offset[1] &&
		a.Min[2]+offset[2] <= b.Max[2] && b.Min[2] <= a.Max[2]+offset[2]
}

func appendMeeting(to []placed, volumes []Convex, offset *Vec3, box *Box, mask Contents) []placed {
	for i := range volumes {
		if v := &volumes[i]; v.Contents&mask != 0 && meetsMoved(&v.Bounds, offset, box) {
			to = append(to, placed{convex: v, offset: *offset})
		}
	}
	return to
}

func (c *cells) gather(to []placed, box *Box, mask Contents, b border) []placed {
	c.work += 8
	if !b.fromOutside {
		to = appendMeeting(to, c.ground, &Vec3{}, box, mask)
	}
	if len(c.layers) == 0 {
		return to
	}
	lo, hi := c.cornersInWorld(box)
	var cover image.Rectangle
	for i, l := range c.layers {
		if i == 0 || !l.liesLike(c.layers[i-1]) {
			cover = l.cover(&lo, &hi)
		}
		c.work += int64(cover.Dx()) * int64(cover.Dy())
		for y := cover.Min.Y; y < cover.Max.Y; y++ {
			for x := cover.Min.X; x < cover.Max.X; x++ {
				if cell := c.recent(l, image.Pt(x, y), b); len(cell.volumes) > 0 {
					to = appendMeeting(to, cell.volumes, &cell.offset, box, mask)
				}
			}
		}
	}
	return to
}

// cornersInWorld returns two corners of a box, for [layer.cover].
func (c *cells) cornersInWorld(box *Box) (lo, hi Vec3) {
	lo, hi = box.Min, box.Max
	if c.frame.Angled {
		lo[2], hi[2] = 0, 0
	}
	return c.frame.ToWorld(lo), c.frame.ToWorld(hi)
}

// liesLike reports whether a box covers the same cells of two layers.
func (l *layer) liesLike(other *layer) bool {
	return l.reach == other.reach && l.place.Origin == other.place.Origin && l.place.Plane == other.place.Plane && l.Grid == other.Grid
}

// cover returns the cells whose volumes may reach between two corners in the world.
func (l *layer) cover(lo, hi *Vec3) image.Rectangle {
	p, q := l.place.ToPicture(*lo), l.place.ToPicture(*hi)
	left, top := min(p[0], q[0])-l.reach, min(p[1], q[1])-l.reach
	right, bottom := max(p[0], q[0])+l.reach, max(p[1], q[1])+l.reach
	const limit = document.MaxCoordinate
	if l.Grid.Kind != document.Orthogonal || !(left > -limit && top > -limit && right < limit && bottom < limit) {
		return l.Grid.Cover(document.Vec2{left, top}, document.Vec2{right, bottom})
	}
	width, height := float64(l.Grid.Cell.X), float64(l.Grid.Cell.Y)
	return image.Rectangle{
		Min: image.Pt(int(math.Floor(left/width)), int(math.Floor(top/height))),
		Max: image.Pt(int(math.Floor(right/width))+1, int(math.Floor(bottom/height))+1),
	}
}

// recent looks a cell up, unless it has just done so. The result lasts until the next call.
func (c *cells) recent(l *layer, p image.Point, b border) *recentCell {
	if l.recent == nil {
		l.recent = new(recentCells)
	}
	cell := &l.recent[p.Y&7<<4|p.X&15]
	if cell.known && cell.at == p && len(c.edits) == 0 {
		return cell
	}
	// The fence depends on who asks, and a script's edits on the branch of the game.
	cell.at, cell.known = p, len(c.edits) == 0 && (l.fence == nil || p.In(l.Bounds))
	cell.volumes = c.at(l, p, b)
	if len(cell.volumes) > 0 {
		cell.offset = c.frame.FromWorld(l.place.ToWorld(l.Grid.Corner(p)))
	}
	return cell
}

func (w *World) gatherBodies(to []placed, box *Box, mask Contents) []placed {
	w.nearBodies = w.bodies.Near(w.nearBodies[:0], *box)
	for _, b := range w.nearBodies {
		back := Vec3{-b.Offset[0], -b.Offset[1], -b.Offset[2]}
		if !meetsMoved(box, &back, &b.rest) {
			continue
		}
		if b.mesh != nil {
			to = b.mesh.gather(to, box, &back, b)
		}
		for i := range b.Parts {
			if c := &b.Parts[i]; c.Contents&mask != 0 && meetsMoved(box, &back, &c.Bounds) {
				to = append(to, placed{c, b.Offset, b})
			}
		}
	}
	return to
}
