package pick

import (
	"cmp"
	"math"
	"slices"

	"fio-editor/document"
)

// headroom is the least height of a space that counts as a room.
const headroom = 48

// Floor is [View.Surface] for a Top view, which looks through roofs. Of the rooms
// under a pixel and the open air above them, it returns the floor of the one
// that is nearest to a height. Triggers, water and the like are no floors.
func (v View) Floor(pixel document.Vec2, height float64) (best Hit, ok bool) {
	found := slices.DeleteFunc(v.probe(pixel).surfaces(), func(c candidate) bool { return c.translucent })
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(b.Point[2], a.Point[2]) })
	ceiling, nearest := math.Inf(1), math.Inf(1)
	for _, c := range found {
		floor := c.Point[2]
		if away := max(floor-height, height-ceiling, 0); ceiling-floor >= headroom && away < nearest-sameDepth {
			best = c.Hit
			ok = true
			nearest = away
		}
		ceiling = min(ceiling, floor-c.thickness)
	}
	return best, ok
}
