package shadow

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// noGround is the height where there is no terrain.
const noGround float32 = -1e30

// A cascade is read in blocks, so that a stroke costs only those that it touches.
const (
	blockSide = 16
	blocks    = Side / blockSide
)

// heights is the highest ground of all casters at each texel of a cascade.
type heights struct {
	ground []float32
	// samplers has the source of each caster. stamp is that of all their edits, and stamps those of each block.
	samplers []terrain.Sampler
	stamp    uint64
	stamps   [blocks * blocks]uint64
}

func (h *heights) forget() { h.samplers = h.samplers[:0] }

// update reads again what has changed, and reports whether anything has.
func (h *heights) update(m *Map, c *Cascade) (changed bool) {
	if h.ground == nil {
		h.ground = make([]float32, Side*Side)
	}
	all := false
	for i := range m.casters {
		now := m.casters[i].Streamer.Sampler(m.area(&m.casters[i], c.Center, c.Radius))
		if i == len(h.samplers) {
			all, h.samplers = true, append(h.samplers, now)
		} else if h.samplers[i] != now {
			all, h.samplers[i] = true, now
		}
	}
	stamp := m.editStamp(c.Center, c.Radius)
	if !all && stamp == h.stamp {
		return false
	}
	h.stamp = stamp
	for i := range h.stamps {
		x, y := i%blocks*blockSide, i/blocks*blockSide
		if h.stamp != 0 {
			stamp = m.editStamp(c.place(float64(x+blockSide/2), float64(y+blockSide/2)), c.Radius/blocks)
		}
		if all || stamp != h.stamps[i] {
			h.stamps[i], changed = stamp, true
			h.readBlock(m, c, x, y, stamp != 0)
		}
	}
	return changed
}

func (h *heights) readBlock(m *Map, c *Cascade, left, top int, sculpted bool) {
	for n := range m.casters {
		caster := &m.casters[n]
		step := m.Along.Mul(c.texelSize() / caster.UnitsPerMeter)
		for y := top; y < top+blockSide; y++ {
			at := m.placeOf(caster, c.place(float64(left)+0.5, float64(y)+0.5))
			for i := y*Side + left; i < y*Side+left+blockSide; i++ {
				if n == 0 {
					h.ground[i] = noGround
				}
				if height, ok := h.samplers[n].Height(at); ok {
					if sculpted {
						height += caster.Edits.Offset(at)
					}
					h.ground[i] = max(h.ground[i], float32(caster.Origin[2]+(height-caster.Datum)*caster.Rise()))
				}
				at = at.Add(step)
			}
		}
	}
}

// placeOf returns the place of a caster at a position on the map's axes.
func (m *Map) placeOf(c *Caster, p document.Vec2) document.Vec2 {
	return c.Place(document.Vec3{p[0]*m.Along[0] - p[1]*m.Along[1], p[0]*m.Along[1] + p[1]*m.Along[0], 0})
}

// area returns that of a caster which holds a square on the map's axes.
func (m *Map) area(c *Caster, center document.Vec2, radius float64) terrain.Area {
	reach := radius * (math.Abs(m.Along[0]) + math.Abs(m.Along[1])) / c.UnitsPerMeter
	return terrain.Around(m.placeOf(c, center), document.Vec2{reach, reach})
}

// editStamp changes when the offsets in such a square may have, and is zero if there are none.
func (m *Map) editStamp(center document.Vec2, radius float64) (stamp uint64) {
	for i := range m.casters {
		if s := m.casters[i].Edits.Survey(m.area(&m.casters[i], center, radius)); s.Sculpted() {
			stamp = 31*stamp + s.Stamp
		}
	}
	return stamp
}
