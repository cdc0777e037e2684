package solve

// farthestCells is the side of the areas that are compared. A single place, such as the very edge of a ledge, may be met only by a detour.
const farthestCells = 4

// farthest finds the place where a search without a run is stuck: of the areas
// in the stages that have achieved most, the one whose shortest way is longest.
type farthest struct {
	start *node
	rank  int
	// ways is in the order in which their areas were met, and byArea indexes it.
	ways   []shortestWay
	byArea map[digest]int
}

// shortestWay is the best known way into an area. The first that is found can be a long detour.
type shortestWay struct {
	end *node
	// length leaves out swimming, which is so slow that the bottom of any pond would be farthest.
	length int32
}

func (f *farthest) note(n *node) {
	if n.footing == inAir || n.stage.rank() < f.rank {
		return
	}
	if n.stage.rank() > f.rank {
		f.rank = n.stage.rank()
		f.ways = nil
		clear(f.byArea)
	}
	area := n.room.cell(n.pos, farthestCells*n.cell)
	way := shortestWay{n, n.cost - n.swum}
	if i, met := f.byArea[area]; !met {
		f.byArea[area] = len(f.ways)
		f.ways = append(f.ways, way)
	} else if way.length < f.ways[i].length {
		f.ways[i] = way
	}
}

// node returns the start if the player has stood nowhere.
func (f *farthest) node() *node {
	longest := shortestWay{f.start, -1}
	for _, way := range f.ways {
		if way.length > longest.length {
			longest = way
		}
	}
	return longest.end
}
