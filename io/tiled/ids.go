package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"fio-editor/document"
)

// counter hands out the ids of layers, or of objects.
type counter struct {
	of   map[document.ID]int
	next int
	// stated is the next id as the map states it. One that is too low is mended only when an id is taken.
	stated int
	fresh  map[document.ID]bool // those that had none
}

// count gives each thing the id that it was read with, and new ones to the rest.
// As in Tiled, the id of something deleted is not used again.
func count(things []*document.Node, next int) counter {
	c := counter{of: make(map[document.ID]int, len(things)), next: max(next, 1), stated: next, fresh: map[document.ID]bool{}}
	used := make(map[int]bool, len(things))
	for _, n := range things {
		if id := keptInt(n.Extra, "id"); id > 0 && !used[id] {
			c.of[n.ID] = id
			used[id] = true
			c.next = max(c.next, id+1)
		}
	}
	c.stated = cmp.Or(c.stated, c.next)
	for _, n := range things {
		if c.of[n.ID] == 0 {
			c.of[n.ID], c.fresh[n.ID] = c.take(), true
		}
	}
	return c
}

func (c *counter) take() int {
	c.next++
	c.stated = c.next
	return c.next - 1
}

func countLevel(level *document.Level) (layers, objects counter) {
	var ofLayers, ofObjects []*document.Node
	for o := range level.Walk(document.ID{}) {
		switch o := o.(type) {
		case *document.Layer:
			ofLayers = append(ofLayers, &o.Node)
		case *document.Entity:
			ofObjects = append(ofObjects, &o.Node)
		}
	}
	extras := level.Settings().Extra
	return count(ofLayers, keptInt(extras, "nextlayerid")), count(ofObjects, keptInt(extras, "nextobjectid"))
}

// Numbering returns a change of objects that records the ids that [WriteMap] gives
// to new layers and entities, so that later saves of the level give them the same.
// The change returns an object that it leaves alone. It is nil if nothing is new.
func Numbering(level *document.Level) func(document.Object) document.Object {
	layers, objects := countLevel(level)
	if len(layers.fresh)+len(objects.fresh) == 0 {
		return nil
	}
	return func(o document.Object) document.Object {
		n := o.Head()
		extras := n.Extra
		switch _, whole := o.(*document.Settings); {
		case whole:
			extras = withInt(withInt(extras, "nextlayerid", layers.stated), "nextobjectid", objects.stated)
		case layers.fresh[n.ID]:
			extras = withInt(extras, "id", layers.of[n.ID])
		case objects.fresh[n.ID]:
			extras = withInt(extras, "id", objects.of[n.ID])
		default:
			return o
		}
		o = o.Clone()
		o.Head().Extra = extras
		return o
	}
}

func kept(extras document.Extras, key string) string {
	v, _ := extras.Get(prefix + key)
	return v
}

// keptInt returns a count or id, or 0 where there is none.
func keptInt(extras document.Extras, key string) int {
	v, err := strconv.ParseFloat(kept(extras, key), 64)
	if err != nil || !(v >= 0 && v <= math.MaxInt32) {
		return 0
	}
	return int(v)
}

// withInt returns a copy of extras in which a key has a value.
func withInt(extras document.Extras, key string, v int) document.Extras {
	x, out := extra(key, strconv.Itoa(v)), slices.Clone(extras)
	if i := slices.IndexFunc(out, func(old document.Extra) bool { return old.Key == x.Key }); i >= 0 {
		out[i] = x
		return out
	}
	return append(out, x)
}
