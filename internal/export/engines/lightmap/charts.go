package lightmap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// leastCosine is that of the greatest angle, 20 degrees, between a triangle and the plane of its chart.
const leastCosine = 0.94

// chart is triangles that are projected onto one plane.
type chart struct {
	members []int
	// u and v span the plane, and lo and hi bound the triangles on it.
	u, v   mgl64.Vec3
	lo, hi mgl64.Vec2
	// at is the corner of its block in the lightmap, in pixels.
	at mgl64.Vec2
}

func widen(p [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

func (t Triangle) edge(i int) mgl64.Vec3 { return widen(t[(i+1)%3]).Sub(widen(t[i])) }

// normal is zero for a triangle without area.
func (t Triangle) normal() mgl64.Vec3 {
	n := t.edge(0).Cross(t.edge(1))
	if n.Len() == 0 {
		return n
	}
	return n.Normalize()
}

func (c *chart) size() mgl64.Vec2 { return c.hi.Sub(c.lo) }

// block returns the whole pixels that it takes, with its share of the gaps.
func (c *chart) block(pixel float64) mgl64.Vec2 {
	const slack = 1e-9
	size := c.size()
	return mgl64.Vec2{max(math.Ceil(size[0]/pixel-slack), 1) + Gap, max(math.Ceil(size[1]/pixel-slack), 1) + Gap}
}

func (c *chart) flatten(t Triangle) (flat flatTriangle) {
	for i, p := range t {
		flat[i] = mgl64.Vec2{widen(p).Dot(c.u), widen(p).Dot(c.v)}
	}
	return flat
}

func (c *chart) measure(triangles []Triangle) {
	c.lo, c.hi = c.flatten(triangles[c.members[0]]).bounds()
	for _, i := range c.members[1:] {
		lo, hi := c.flatten(triangles[i]).bounds()
		for axis := range 2 {
			c.lo[axis], c.hi[axis] = min(c.lo[axis], lo[axis]), max(c.hi[axis], hi[axis])
		}
	}
}

func fromAbove(triangles []Triangle) *chart {
	c := &chart{members: make([]int, len(triangles)), u: mgl64.Vec3{1, 0, 0}, v: mgl64.Vec3{0, 0, 1}}
	for i := range c.members {
		c.members[i] = i
	}
	c.measure(triangles)
	return c
}

// newChart projects triangles onto the plane of the first, along that edge of it which gives the smallest bounds.
func newChart(triangles []Triangle, members []int) *chart {
	first := triangles[members[0]]
	normal := first.normal()
	best := &chart{members: members} // one without area is a point
	for i := 0; i < 3 && normal.Len() > 0; i++ {
		c := &chart{members: members, u: first.edge(i).Normalize()}
		c.v = c.u.Cross(normal)
		c.measure(triangles)
		if size, least := c.size(), best.size(); i == 0 || size[0]*size[1] < least[0]*least[1]*(1-1e-6) {
			best = c
		}
	}
	if size := best.size(); size[1] > size[0] { // shelves are fuller with charts that lie down
		best.u, best.v = best.v, best.u.Mul(-1)
		best.measure(triangles)
	}
	return best
}

// findCharts grows a chart from each triangle that is in none yet, across the edges that triangles share.
// A triangle that would lie on another of its chart, as on a spiral ramp, becomes a chart of its own.
func findCharts(triangles []Triangle) (charts []*chart) {
	type edge [2][3]float32
	owners := make(map[edge]int, 3*len(triangles))
	for i, t := range triangles {
		for j := range t {
			owners[edge{t[j], t[(j+1)%3]}] = i
		}
	}
	taken := make([]bool, len(triangles))
	for seed := range triangles {
		if taken[seed] {
			continue
		}
		taken[seed] = true
		members, normal := []int{seed}, triangles[seed].normal()
		for next := 0; next < len(members); next++ {
			t := triangles[members[next]]
			for j := range t {
				if i, ok := owners[edge{t[(j+1)%3], t[j]}]; ok && !taken[i] && triangles[i].normal().Dot(normal) >= leastCosine {
					taken[i] = true
					members = append(members, i)
				}
			}
		}
		c := newChart(triangles, members)
		charts = append(charts, c)
		for _, i := range c.removeOverlaps(triangles) {
			charts = append(charts, newChart(triangles, []int{i}))
		}
	}
	return charts
}

// removeOverlaps takes out, and returns, the members that lie on another.
func (c *chart) removeOverlaps(triangles []Triangle) (removed []int) {
	s := overlapSearch{flat: make([]flatTriangle, len(c.members)), removed: make([]bool, len(c.members))}
	all := make([]int, len(c.members))
	for i, member := range c.members {
		s.flat[i], all[i] = c.flatten(triangles[member]), i
	}
	s.search(all, c.lo, c.hi)
	members := slices.Clone(c.members)
	c.members = c.members[:0]
	for i, member := range members {
		if s.removed[i] {
			removed = append(removed, member)
		} else {
			c.members = append(c.members, member)
		}
	}
	return removed
}
