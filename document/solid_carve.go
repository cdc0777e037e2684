package document

import (
	"errors"
	"math"
	"slices"
)

// carver cuts a block down by one plane after another. Its sides share their
// vertices by index, so the body is closed whatever the rounding.
type carver struct {
	planes  []plane
	points  []Vec3
	height  []float64 // of each point over the cutting plane; zero if on it
	live    []int32   // the points that are still vertices
	sides   []carvedSide
	corners []int32 // the loops of all the sides

	spare []int32
	cuts  [][3]int32 // an edge's inner and outer end, and the point between them
	rim   [][2]int32 // the edges around the hole that a cut leaves
}

// carvedSide is corners[from:to] on planes[plane]; the block's own have plane -1.
type carvedSide struct{ plane, from, to int }

func (c *carver) loop(s carvedSide) []int32 { return c.corners[s.from:s.to] }

func (c *carver) bounds() Box {
	b := EmptyBox()
	for _, v := range c.live {
		growBox(&b, &c.points[v])
	}
	return b
}

// carve cuts a block a little larger than b by all the planes.
func (c *carver) carve(b Box, tolerance float64) (err error) {
	// A vertex at the very edge of one tolerance is clear of the next.
	for _, epsilon := range [...]float64{tolerance, tolerance / 100, tolerance * 10} {
		c.start(b)
		err = nil
		for i := 0; i < len(c.planes) && err == nil; i++ {
			err = c.cut(i, epsilon)
		}
		if !errors.Is(err, errSolidDegenerate) {
			break
		}
	}
	if err == nil && c.sides[0].plane < 0 {
		return errSolidOpen
	}
	return err
}

func (c *carver) start(b Box) {
	const margin = 16
	for axis := range 3 {
		b.Min[axis] = max(math.Floor(b.Min[axis]), -2*WorldLimit) - margin
		b.Max[axis] = min(math.Ceil(b.Max[axis]), 2*WorldLimit) + margin
	}
	c.points = c.points[:0]
	c.height = c.height[:0]
	c.live = c.live[:0]
	c.sides = c.sides[:0]
	for i := range 8 {
		c.add(b.Corner(i))
	}
	c.corners = append(c.corners[:0], 0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6)
	for i := range 6 {
		c.sides = append(c.sides, carvedSide{-1, 4 * i, 4*i + 4})
	}
}

func (c *carver) add(p Vec3) int32 {
	v := int32(len(c.points))
	c.points = append(c.points, p)
	c.height = append(c.height, 0)
	c.live = append(c.live, v)
	return v
}

// cut removes what lies over plane i, and closes the hole with a new side.
func (c *carver) cut(i int, epsilon float64) error {
	by := &c.planes[i]
	var over, under bool
	for _, v := range c.live {
		p := &c.points[v]
		h := by.n[0]*p[0] + by.n[1]*p[1] + by.n[2]*p[2] - by.d
		switch {
		case h > epsilon:
			over = true
		case h < -epsilon:
			under = true
		default:
			h = 0
		}
		c.height[v] = h
	}
	if !under {
		return errSolidEmpty
	}
	if !over {
		return nil
	}
	c.cuts, c.rim = c.cuts[:0], c.rim[:0]
	out, sides := c.spare[:0], c.sides[:0]
	for _, side := range c.sides {
		from := len(out)
		out = c.appendUnder(out, c.loop(side), by)
		if len(out) > from {
			sides = append(sides, carvedSide{side.plane, from, len(out)})
		}
	}
	from := len(out)
	out, ok := c.appendRim(out)
	if !ok {
		return errSolidDegenerate
	}
	sides = append(sides, carvedSide{i, from, len(out)})
	c.sides = sides
	c.spare = c.corners
	c.corners = out
	c.live = slices.DeleteFunc(c.live, func(v int32) bool { return c.height[v] > 0 || c.height[v] == 0 && !c.used(v) })
	return nil
}

// used reports whether any side has the vertex. The newest is the likeliest.
func (c *carver) used(v int32) bool {
	for _, corner := range slices.Backward(c.corners) {
		if corner == v {
			return true
		}
	}
	return false
}

// appendUnder appends the part of a loop that is under the plane, and notes its
// edges on the plane.
func (c *carver) appendUnder(out, loop []int32, by *plane) []int32 {
	under := 0
	for _, v := range loop {
		if c.height[v] < 0 {
			under++
		}
	}
	switch under {
	case 0:
		return out
	case len(loop):
		return append(out, loop...)
	}
	from, a := len(out), loop[len(loop)-1]
	for _, b := range loop {
		switch ha, hb := c.height[a], c.height[b]; {
		case ha < 0 && hb > 0:
			out = append(out, c.crossing(a, b, by))
		case ha > 0 && hb < 0:
			out = append(out, c.crossing(b, a, by))
		}
		if c.height[b] <= 0 {
			out = append(out, b)
		}
		a = b
	}
	a = out[len(out)-1]
	for _, b := range out[from:] {
		if c.height[a] == 0 && c.height[b] == 0 {
			// An edge that two remaining sides share is no part of the rim.
			if twin := slices.Index(c.rim, [2]int32{a, b}); twin >= 0 {
				c.rim = slices.Delete(c.rim, twin, twin+1)
			} else {
				c.rim = append(c.rim, [2]int32{b, a})
			}
		}
		a = b
	}
	return out
}

// crossing returns the one vertex at which an edge passes through the plane.
func (c *carver) crossing(in, out int32, by *plane) int32 {
	for _, cut := range c.cuts {
		if cut[0] == in && cut[1] == out {
			return cut[2]
		}
	}
	a := &c.points[in]
	b := &c.points[out]
	t := c.height[in] / (c.height[in] - c.height[out])
	p := Vec3{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
	if by.axis >= 0 {
		p[by.axis] = by.d * by.n[by.axis]
	}
	v := c.add(p)
	c.cuts = append(c.cuts, [3]int32{in, out, v})
	return v
}

// appendRim appends the rim's vertices in order, and reports whether they make
// one simple loop.
func (c *carver) appendRim(out []int32) ([]int32, bool) {
	rim, from := c.rim, len(out)
	for i := range rim {
		if i > 0 {
			next := slices.IndexFunc(rim[i:], func(e [2]int32) bool { return e[0] == rim[i-1][1] })
			if next < 0 || slices.Contains(out[from:], rim[i-1][1]) {
				return out, false
			}
			rim[i], rim[i+next] = rim[i+next], rim[i]
		}
		out = append(out, rim[i][0])
	}
	return out, len(rim) >= 3 && rim[len(rim)-1][1] == rim[0][0]
}

// heal makes one corner where faces that were meant to meet just miss, and
// removes vertices that lie in the middle of an edge.
func (c *carver) heal() {
	for i := range c.sides {
		for j := 0; j < len(c.loop(c.sides[i])); j++ {
			loop := c.loop(c.sides[i])
			a, b := loop[j], loop[(j+1)%len(loop)]
			if c.points[a].Sub(c.points[b]).LenSqr() < healLength*healLength && c.collapse(a, b) {
				j = -1
			}
		}
	}
	uses := slices.Grow(c.spare[:0], len(c.points))[:len(c.points)]
	clear(uses)
	for _, side := range c.sides {
		for _, v := range c.loop(side) {
			uses[v]++
		}
	}
	idle := func(v int32) bool { return uses[v] < 3 }
	for i, side := range c.sides {
		c.sides[i].to = side.from + len(slices.DeleteFunc(c.loop(side), idle))
	}
	c.live, c.spare = slices.DeleteFunc(c.live, idle), uses
}

// collapse joins the ends of an edge at the one nearer to whole numbers, unless
// that would spoil a narrow side or bend any.
func (c *carver) collapse(keep, drop int32) bool {
	if offGrid(c.points[drop]) < offGrid(c.points[keep]) {
		keep, drop = drop, keep
	}
	shared := 0
	for _, side := range c.sides {
		switch loop := c.loop(side); {
		case !slices.Contains(loop, drop):
		case slices.Contains(loop, keep):
			shared++
			if shared > 2 || c.narrow(loop) {
				return false
			}
		case math.Abs(c.planes[side.plane].height(c.points[keep])) > healLength:
			return false
		}
	}
	for i, side := range c.sides {
		loop := c.loop(side)
		switch at := slices.Index(loop, drop); {
		case at < 0:
		case slices.Contains(loop, keep):
			copy(loop[at:], loop[at+1:])
			c.sides[i].to--
		default:
			loop[at] = keep
		}
	}
	return true
}

func (c *carver) narrow(loop []int32) bool {
	var twiceArea Vec3
	around, origin := 0.0, c.points[loop[0]]
	for i, v := range loop {
		a, b := c.points[v].Sub(origin), c.points[loop[(i+1)%len(loop)]].Sub(origin)
		twiceArea, around = twiceArea.Add(a.Cross(b)), around+b.Sub(a).Len()
	}
	return twiceArea.Len() < 2*healLength*around
}

func offGrid(p Vec3) float64 {
	return p.Sub(Vec3{math.Round(p[0]), math.Round(p[1]), math.Round(p[2])}).LenSqr()
}
