// Package nav finds where a walker can go, and by which way. It asks a [collide.World] what a body of
// the player's size meets between the columns of a lattice, so it needs no baking and knows all that blocks the game.
//
// Every answer depends only on the world and the question. The [Graph] makes answers
// quicker and never different, and the limits on work count steps whether or not it has them.
package nav

import (
	"image"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
)

type vec = document.Vec3

const (
	// heightUnit is the precision of a node's height.
	heightUnit = 1.0 / 64
	// maxCachedNodes is how many nodes a graph keeps before it starts afresh.
	maxCachedNodes = 1 << 18
)

// node is a place to stand: a column of the lattice, and the height of a floor in it.
type node struct{ x, y, height int32 }

// directions lead to a column's neighbours. A platformer has the first two, and the first four share a side with it.
var directions = [8][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// toward returns the node that lies in a direction, at the same height.
func (n node) toward(direction int) node {
	return node{n.x + directions[direction][0], n.y + directions[direction][1], n.height}
}

// edges has, for each direction from a node, unknownEdge, blockedEdge or the rise of the floor plus levelEdge.
type edges [len(directions)]atomic.Int64

const (
	unknownEdge = 0
	blockedEdge = 1
	levelEdge   = 1 << 40
)

// Graph is the lattice of a level, and a cache of the steps on it that nothing in a running game changes.
// All copies of a game share it, on any goroutine. An edit of the level needs a new one.
type Graph struct {
	tuning          document.Play
	origin, spacing document.Vec2

	mutex sync.RWMutex
	cache map[node]*edges
}

// NewGraph returns the graph of a level. It finds out nothing until it is asked.
func NewGraph(level *document.Level, frame collide.Frame, tuning document.Play) *Graph {
	// The columns lie between the lines of a grid of half a body's width, on which walls tend to stand.
	half := tuning.Width / 2
	g := &Graph{tuning: tuning, origin: document.Vec2{half / 2, half / 2}, spacing: document.Vec2{half, half}}
	layers := level.Layers()
	if i := slices.IndexFunc(layers, func(l *document.Layer) bool { return hasFixedCells(level, l) }); i >= 0 {
		g.alignWithCells(level, layers[i], frame)
	}
	if tuning.Controller == document.Platformer {
		g.origin[1] = 0
	}
	return g
}

func hasFixedCells(level *document.Level, l *document.Layer) bool {
	return l.Kind.HasCells() && level.Placement(l).Parallax == document.Vec2{1, 1}
}

// alignWithCells puts a column in the middle of every cell that a body fits in, so that a corridor of one cell is found.
func (g *Graph) alignWithCells(level *document.Level, l *document.Layer, frame collide.Frame) {
	size := frame.FromWorld(l.Plane.ToWorld(l.Grid.Size()))
	middle := frame.FromWorld(level.Placement(l).ToWorld(l.Grid.Center(image.Point{})))
	for axis := range g.spacing {
		if side := math.Abs(size[axis]); side >= g.tuning.Width {
			columns := 2 * math.Ceil(side/(1.625*g.tuning.Width)) // even, since the rows of an isometric grid are half a cell apart
			g.origin[axis], g.spacing[axis] = middle[axis], side/columns
		}
	}
}

// Clear forgets all steps, after the terrain has changed.
func (g *Graph) Clear() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.cache = nil
}

func (g *Graph) edgesOf(n node) *edges {
	g.mutex.RLock()
	known := g.cache[n]
	g.mutex.RUnlock()
	if known != nil {
		return known
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.cache == nil || len(g.cache) >= maxCachedNodes {
		g.cache = map[node]*edges{}
	}
	known = &edges{}
	g.cache[n] = known
	return known
}

// directionCount is how many of the directions a walker can take.
func (g *Graph) directionCount() int {
	if g.tuning.Controller == document.Platformer {
		return 2
	}
	return len(directions)
}

// stride returns the length of the longest step between two columns.
func (g *Graph) stride() float64 { return g.spacing.Len() }

func (g *Graph) position(n node) vec {
	return vec{g.origin[0] + float64(n.x)*g.spacing[0], g.origin[1] + float64(n.y)*g.spacing[1], float64(n.height) * heightUnit}
}

// nodeAt returns the node in the column that is nearest to a point, at its height or just above.
func (g *Graph) nodeAt(p vec) node {
	whole := func(v float64) int32 { return int32(min(max(v, -1<<30), 1<<30)) }
	return node{
		x:      whole(math.Round((p[0] - g.origin[0]) / g.spacing[0])),
		y:      whole(math.Round((p[1] - g.origin[1]) / g.spacing[1])),
		height: whole(math.Ceil(p[2] / heightUnit)),
	}
}

// groundWay returns the way between two points, along the ground.
func (g *Graph) groundWay(from, to vec) vec {
	way := to.Sub(from)
	way[2] = 0
	if g.tuning.Controller == document.Platformer {
		way[1] = 0
	}
	return way
}
