package solve

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

// Area is the part of a room that the player can get to.
type Area struct {
	Room  document.ID
	Quads []Quad
	// Edges are the segments of its outline.
	Edges [][2]document.Vec3
}

// Quad is four corners in a level, in order. The quads of a 2D level's area do not overlap at one height.
type Quad [4]document.Vec3

// areas joins the spots of each row into quads.
func (s *surveyor) areas(levels *levels) []Area {
	spots := slices.SortedFunc(maps.Keys(s.spots), func(a, b spot) int {
		return cmp.Or(a.room.Compare(b.room), cmp.Compare(a.height, b.height), cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
	})
	var areas []Area
	var grid spotGrid
	heights := heightsOf(spots)
	for len(spots) > 0 {
		first, length := spots[0], 1
		for next := first; length < len(spots); length++ {
			next.column++
			if spots[length] != next {
				break
			}
		}
		if len(areas) == 0 || first.room != areas[len(areas)-1].Room {
			areas = append(areas, Area{Room: first.room})
			level, _ := levels.level(world.Room{ID: first.room}) // the player has been in it, so it has been read
			grid = newSpotGrid(level)
		}
		area := &areas[len(areas)-1]
		area.Quads = append(area.Quads, grid.quad(first, length))
		for _, at := range spots[:length] {
			area.Edges = grid.appendEdges(area.Edges, at, heights)
		}
		spots = spots[length:]
	}
	return areas
}

// heightsOf lists the heights of some spots, under each spot without its height.
func heightsOf(spots []spot) map[spot][]int32 {
	heights := map[spot][]int32{}
	for _, at := range spots {
		flat := spot{at.room, at.column, at.row, 0}
		heights[flat] = append(heights[flat], at.height)
	}
	return heights
}

// appendEdges appends the sides of a spot that have no neighbour at about its height.
func (g spotGrid) appendEdges(to [][2]document.Vec3, at spot, heights map[spot][]int32) [][2]document.Vec3 {
	near := func(height int32) bool { return math.Abs(float64(height-at.height)) <= 2*g.side }
	for i, beyond := range [4][2]int32{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		if !slices.ContainsFunc(heights[spot{at.room, at.column + beyond[0], at.row + beyond[1], 0}], near) {
			corners := g.quad(at, 1)
			to = append(to, [2]document.Vec3{corners[i], corners[(i+1)%4]})
		}
	}
	return to
}

// spotGrid is where the spots of a level lie.
type spotGrid struct {
	frame collide.Frame
	side  float64
}

func newSpotGrid(level *document.Level) spotGrid {
	tuning := move.Tuning(level)
	return spotGrid{collide.NewFrame(tuning.Controller, level.Settings()), spotSide(level, tuning)}
}

// quad covers so many spots of a row.
func (g spotGrid) quad(first spot, length int) Quad {
	corner := func(right, up int) document.Vec3 {
		x, y := float64(int(first.column)+right)*g.side, float64(int(first.row)+up)*g.side
		if g.frame.Controller == document.Platformer {
			return g.frame.ToWorld(document.Vec3{x, 0, y})
		}
		return g.frame.ToWorld(document.Vec3{x, y, float64(first.height)})
	}
	return Quad{corner(0, 0), corner(length, 0), corner(length, 1), corner(0, 1)}
}
