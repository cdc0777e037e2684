package quake

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"fio-editor/document"
	"fio-editor/io/quake/internal/syntax"
)

// The reader derives the ID of an object from its place in the file. The writer
// finds the place from the ID again, so it is not stored, and a copy has none.

func entityID(level document.ID, place int) document.ID {
	return level.Derive("entity " + strconv.Itoa(place))
}

func bodyID(entity document.ID, place int) document.ID {
	return entity.Derive("brush " + strconv.Itoa(place))
}

// maxPlaces bounds the IDs that are derived for one file, whatever its notes claim.
const maxPlaces = 1 << 23

// places has the place that each object was read from.
type places map[document.ID]int

func (p places) of(id document.ID) int {
	if place, ok := p[id]; ok {
		return place
	}
	return syntax.NoPlace
}

// places lists the first count entities or bodies under a parent.
func (w *writer) places(parent document.ID, count int, idAt func(document.ID, int) document.ID) places {
	if count <= 0 || count > maxPlaces-w.derived {
		return nil
	}
	w.derived += count
	p := places{}
	for place := range count {
		if id := idAt(parent, place); w.level.Object(id) != nil {
			p[id] = place
		}
	}
	return p
}

// atEnd is the rank of an entity that is written after all that were read.
const atEnd = math.MaxInt

// ranks returns, for siblings in their present order, the places in the file at
// which they are written. As many as can keep their own; each of the others goes
// just before the next of those, or else to the end.
func ranks(own []int) []int {
	var heads []int // heads[n] starts a rising run of n+1 places, with the greatest first place
	next := make([]int, len(own))
	for i, place := range slices.Backward(own) {
		if place == syntax.NoPlace {
			continue
		}
		n := sort.Search(len(heads), func(n int) bool { return own[heads[n]] <= place })
		next[i] = len(own)
		if n > 0 {
			next[i] = heads[n-1]
		}
		if n == len(heads) {
			heads = append(heads, i)
		}
		heads[n] = i
	}
	fixed := len(own)
	if len(heads) > 0 {
		fixed = heads[len(heads)-1]
	}
	out := make([]int, len(own))
	for i := range out {
		if i > fixed {
			fixed = next[fixed]
		}
		out[i] = atEnd
		if fixed < len(own) {
			out[i] = own[fixed]
		}
	}
	return out
}

// ranked is an entity with the place in the file at which it is written.
type ranked struct {
	syntax.Entity
	rank int
}

func inFileOrder(entities []ranked) []syntax.Entity {
	slices.SortStableFunc(entities, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	out := make([]syntax.Entity, len(entities))
	for i, e := range entities {
		out[i] = e.Entity
	}
	return out
}

// withKept puts the bodies that are kept as text back among the others, each
// before the first that followed it, and before new ones at the end.
func withKept(bodies, kept []syntax.Body) []syntax.Body {
	if len(kept) == 0 {
		return bodies
	}
	end := len(bodies)
	for end > 0 && bodies[end-1].Place == syntax.NoPlace {
		end--
	}
	var out []syntax.Body
	for i, b := range bodies {
		for len(kept) > 0 && kept[0].Place != syntax.NoPlace && (kept[0].Place < b.Place || i >= end) {
			out, kept = append(out, kept[0]), kept[1:]
		}
		out = append(out, b)
	}
	return append(out, kept...)
}
