package timeline

import (
	"slices"
	"sort"

	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// These bound the memory of a timeline.
const (
	// maxTicks is how far back it reaches.
	maxTicks = 60 * 60 * document.TicksPerSecond
	// minSpacing is the ticks between two keyframes, until there would be more than maxLoose.
	minSpacing = document.TicksPerSecond
	maxLoose   = 600
	// maxEdits is how many edited ticks it reaches back over. Each holds a version of a level and its collision.
	maxEdits = 256
	// A large game gets fewer of each: these are divided by its size.
	looseBudget, editBudget = 1 << 21, 1 << 19
)

func sizeOf(g *play.Game) (size int) {
	for _, r := range g.Rooms() {
		size += r.Size()
	}
	return size
}

type keyframeKind uint8

// Only a loose keyframe can be made again from the one before it.
const (
	loose keyframeKind = iota
	fixed
	afterEdit
)

// keyframe is the state at a tick, after its commands and edits.
type keyframe struct {
	kind     keyframeKind
	snapshot *play.Snapshot
	trails   play.SavedTrails
	loops    loops
	// revision counts the edits that it has.
	revision int
}

func (k keyframe) tick() int64 { return k.snapshot.Tick() }

// keyframes are in the order of their ticks, with at most one for each. The first is never loose.
type keyframes []keyframe

// before returns the last keyframe that is not after a tick.
func (ks keyframes) before(tick int64) keyframe {
	return ks[sort.Search(len(ks), func(i int) bool { return ks[i].tick() > tick })-1]
}

// spacing doubles as the timeline grows, so that every part of it costs the same to go to.
func (ks keyframes) spacing(end int64, size int) int64 {
	most := int64(min(max(looseBudget/max(size, 1), 16), maxLoose))
	spacing := int64(minSpacing)
	for (end-ks[0].tick())/spacing > most {
		spacing *= 2
	}
	return spacing
}

// wantsLoose reports whether a keyframe is due at a tick, or would replace one.
func (ks keyframes) wantsLoose(tick int64, size int) bool {
	return tick%ks.spacing(tick, size) == 0 || ks[len(ks)-1].tick() == tick
}

func (ks *keyframes) add(k keyframe) {
	if n := len(*ks); n > 0 && (*ks)[n-1].tick() == k.tick() {
		k.kind = max(k.kind, (*ks)[n-1].kind)
		(*ks)[n-1] = k
		return
	}
	*ks = append(*ks, k)
}

// thin drops the keyframes beyond the limits.
func (ks *keyframes) thin(size int) {
	all := *ks
	end, first := all[len(all)-1].tick(), len(all)-1
	editsLeft := min(max(editBudget/max(size, 1), 4), maxEdits)
	for ; first > 0 && end-all[first].tick() < maxTicks; first-- {
		if all[first].kind == afterEdit {
			editsLeft--
		}
		if editsLeft == 0 {
			break
		}
	}
	all = slices.Delete(all, 0, first)
	all[0].kind = max(all[0].kind, fixed)
	spacing := all.spacing(end, size)
	*ks = slices.DeleteFunc(all, func(k keyframe) bool { return k.kind == loose && k.tick()%spacing != 0 })
}
