package wiregraph

import (
	"cmp"
	"image"
	"slices"
)

// The measures of a node. Under its head it has a row for each input and output, and one more for a new wire.
const (
	NodeWidth  = 176
	HeadHeight = 24
	RowHeight  = 18
	PortRadius = 4
)

const (
	nodeGap = 14
	// gutter is the least room between two columns, and lane what each wire that runs along it adds.
	gutter, lane = 84, 7
	margin       = 16
)

// Port returns the middle of a node's left side at one of its rows.
func (n *Node) Port(row int) image.Point {
	return n.Box.Min.Add(image.Pt(0, HeadHeight+row*RowHeight+RowHeight/2))
}

// RowAt returns the row of a node at the height of a point. Its head is row -1.
func (n *Node) RowAt(p image.Point) int {
	return (p.Y-n.Box.Min.Y-HeadHeight+2*RowHeight)/RowHeight - 2
}

// layOut places each circuit by itself, and puts them side by side.
func (g *Graph) layOut(width int) {
	at, seen := image.Pt(margin, margin), map[*Node]bool{}
	for _, first := range g.Nodes {
		if seen[first] {
			continue
		}
		c := circuitOf(first, seen)
		c.assignColumns()
		size := c.place()
		if at.X > margin && at.X+size.X > width {
			at = image.Pt(margin, g.Size.Y+margin)
		}
		c.move(at)
		g.Size = image.Pt(max(g.Size.X, at.X+size.X+margin), max(g.Size.Y, at.Y+size.Y+margin))
		at.X += size.X + 3*margin
	}
}

// circuit is nodes that are joined by wires.
type circuit struct {
	nodes   []*Node
	columns [][]*Node
}

func circuitOf(first *Node, seen map[*Node]bool) *circuit {
	c := &circuit{nodes: []*Node{first}}
	seen[first] = true
	for i := 0; i < len(c.nodes); i++ {
		for _, e := range slices.Concat(c.nodes[i].out, c.nodes[i].in) {
			for _, n := range [2]*Node{e.From, e.To} {
				if !seen[n] {
					seen[n] = true
					c.nodes = append(c.nodes, n)
				}
			}
		}
	}
	return c
}

// assignColumns puts each node to the right of all that feed it. A loop is cut at the first of its nodes that is met.
func (c *circuit) assignColumns() {
	waiting := map[*Node]int{}
	var ready []*Node
	for _, n := range c.nodes {
		waiting[n] = len(n.in)
		if len(n.in) == 0 {
			ready = append(ready, n)
		}
	}
	placed, next := map[*Node]bool{}, 0
	for len(placed) < len(c.nodes) {
		for ; len(ready) == 0; next++ {
			if !placed[c.nodes[next]] {
				ready = append(ready, c.nodes[next])
			}
		}
		n := ready[0]
		ready = ready[1:]
		placed[n] = true
		for len(c.columns) <= n.column {
			c.columns = append(c.columns, nil)
		}
		c.columns[n.column] = append(c.columns[n.column], n)
		for _, e := range n.out {
			e.closesLoop = placed[e.To]
			if !e.closesLoop {
				e.To.column = max(e.To.column, n.column+1)
				waiting[e.To]--
			}
			if !e.closesLoop && waiting[e.To] == 0 {
				ready = append(ready, e.To)
			}
		}
	}
}

// detours reports whether an edge goes over the top of its circuit, because it does not lead to the next column.
func (e *Edge) detours() bool { return e.To.column != e.From.column+1 }

// place gives the nodes their boxes and the edges their routes, from 0,0, and returns the size of it all.
func (c *circuit) place() (size image.Point) {
	top := 0
	for _, n := range c.nodes {
		for _, e := range n.out {
			if e.detours() {
				top += lane
			}
		}
	}
	if top > 0 {
		top += lane
	}
	lanes := map[laneUser]int{}
	x := c.reserveLanes(-1, 0, lanes)
	for i, column := range c.columns {
		slices.SortStableFunc(column, func(a, b *Node) int { return cmp.Compare(a.feedHeight(), b.feedHeight()) })
		y := top + i%2*RowHeight/2 // so that an output's wire and another's input are never in line
		for _, n := range column {
			height := HeadHeight + max(len(n.Inputs), len(n.Outputs)+1)*RowHeight + 4
			n.Box = image.Rect(x, y, x+NodeWidth, y+height)
			y += (height + nodeGap + RowHeight - 1) / RowHeight * RowHeight
			size.Y = max(size.Y, n.Box.Max.Y)
		}
		x = c.reserveLanes(i, x+NodeWidth, lanes)
	}
	c.route(lanes)
	size.X = x
	return size
}

// feedHeight returns the mean height of what feeds a node from the left.
func (n *Node) feedHeight() int {
	sum, count := 0, 0
	for _, e := range n.in {
		if !e.closesLoop {
			sum += e.From.Port(slices.Index(e.From.Outputs, e.Wire.Output)).Y
			count++
		}
	}
	return sum / max(count, 1)
}

// laneUser is an output, whose wires share an upright lane, or else an edge that comes down from a detour.
type laneUser struct {
	node   *Node
	output string
	detour *Edge
}

// reserveLanes gives places to the upright lanes after a column, from x on, and returns where the next column starts.
func (c *circuit) reserveLanes(column, x int, lanes map[laneUser]int) int {
	start := x
	take := func(user laneUser) {
		x += lane
		lanes[user] = x + lane
	}
	if column >= 0 {
		for _, n := range c.columns[column] {
			for _, output := range n.Outputs {
				take(laneUser{node: n, output: output})
			}
		}
	}
	if column+1 == len(c.columns) {
		return x + min(x-start, 2*lane)
	}
	for _, n := range c.columns[column+1] {
		for _, e := range n.in {
			if e.detours() {
				take(laneUser{detour: e})
			}
		}
	}
	if x == start {
		return x
	}
	return x + gutter
}

func (c *circuit) route(lanes map[laneUser]int) {
	overTop := 0
	for _, n := range c.nodes {
		for _, e := range n.out {
			from := n.Port(slices.Index(n.Outputs, e.Wire.Output)).Add(image.Pt(NodeWidth, 0))
			to := e.To.Port(slices.Index(e.To.Inputs, e.Wire.Input))
			x := lanes[laneUser{node: n, output: e.Wire.Output}]
			e.Route = []image.Point{from, {x, from.Y}}
			if e.detours() {
				down := lanes[laneUser{detour: e}]
				e.Route = append(e.Route, image.Pt(x, overTop), image.Pt(down, overTop))
				x = down
				overTop += lane
			}
			e.Route = append(e.Route, image.Pt(x, to.Y), to)
		}
	}
}

func (c *circuit) move(by image.Point) {
	for _, n := range c.nodes {
		n.Box = n.Box.Add(by)
		for _, e := range n.out {
			for i := range e.Route {
				e.Route[i] = e.Route[i].Add(by)
			}
		}
	}
}
