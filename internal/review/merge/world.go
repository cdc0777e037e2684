package merge

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
)

// Worlds merges two versions of a world, room by room and property by property, and returns
// it with the conflicts that it newly records. The ancestor is nil if both sides made the world.
func Worlds(ancestor, our, their *world.World) (*world.World, []WorldConflict) {
	ancestor = cmp.Or(ancestor, &world.World{})
	merged := our.Clone()
	merged.Extra = mergeProperties(worldProperties(), merged, ancestor, their, mergeKeyed(ancestor.Extra, our.Extra, their.Extra))
	merged.Fields = mergeWorldFields(merged, ancestor.Fields, their.Fields)
	was, own, other := roomsByID(ancestor), roomsByID(our), roomsByID(their)
	properties := roomProperties()
	if merged.Layout.Linear() { // the places follow from the order
		properties = slices.DeleteFunc(properties, func(p property[world.Room]) bool { return p.name == placeProperty })
	}
	merged.Rooms = nil
	for _, id := range mergedOrder(ancestor, our, their) {
		before, existed := was[id]
		room, inOurs := own[id]
		theirs, inTheirs := other[id]
		deleter := deletedByThem
		if !inOurs {
			room, deleter = theirs, deletedByUs
		}
		switch {
		case inOurs && inTheirs:
			room.Extra = mergeProperties(properties, &room, &before, &theirs, mergeKeyed(before.Extra, room.Extra, theirs.Extra))
		case !existed:
		case sameProperties(properties, &room, &before):
			continue
		default:
			room.Extra = withRecord(room.Extra, deletedProperty, deleter)
		}
		merged.Rooms = append(merged.Rooms, room)
	}
	merged.Arrange()
	old := RecordedInWorld(our)
	return merged, slices.DeleteFunc(RecordedInWorld(merged), func(c WorldConflict) bool { return slices.Contains(old, c) })
}

func roomsByID(w *world.World) map[document.ID]world.Room {
	rooms := make(map[document.ID]world.Room, len(w.Rooms))
	for _, r := range w.Rooms {
		rooms[r.ID] = r
	}
	return rooms
}

// mergedOrder lists the rooms of both sides in our order, or in theirs if only they have changed it.
// A room that only the other side has follows the one that it follows there.
func mergedOrder(ancestor, our, their *world.World) []document.ID {
	ids := func(w *world.World, alsoIn *world.World) (list []document.ID) {
		present := roomsByID(alsoIn)
		for _, r := range w.Rooms {
			if _, in := present[r.ID]; in {
				list = append(list, r.ID)
			}
		}
		return list
	}
	leading, following := our, their
	if slices.Equal(ids(our, ancestor), ids(ancestor, our)) && !slices.Equal(ids(their, ancestor), ids(ancestor, their)) {
		leading, following = their, our
	}
	listed, after := roomsByID(leading), map[document.ID][]document.ID{}
	var last document.ID
	for _, r := range following.Rooms {
		if _, in := listed[r.ID]; in {
			last = r.ID
		} else {
			after[last] = append(after[last], r.ID)
		}
	}
	order := after[document.ID{}]
	for _, r := range leading.Rooms {
		order = append(append(order, r.ID), after[r.ID]...)
	}
	return order
}

// mergeKeyed merges extras by their keys. Where both sides have changed one, ours stays.
func mergeKeyed(ancestor, our, their document.Extras) (merged document.Extras) {
	for _, x := range our {
		was, existed := ancestor.Get(x.Key)
		theirs, kept := their.Get(x.Key)
		switch {
		case !existed || was != x.Value:
			merged = append(merged, x)
		case kept:
			merged = append(merged, document.Extra{Key: x.Key, Value: theirs})
		}
	}
	for _, x := range their {
		_, existed := ancestor.Get(x.Key)
		if _, has := our.Get(x.Key); !has && !existed {
			merged = append(merged, x)
		}
	}
	return merged
}

// mergeWorldFields merges a world's own fields by name. Where both sides have changed one, theirs is kept beside ours.
func mergeWorldFields(merged *world.World, ancestor, their document.Fields) document.Fields {
	fields := merged.Fields
	same := func(a, b document.Fields, name string) bool {
		x, inA := a.Get(name)
		y, inB := b.Get(name)
		return inA == inB && x.Equal(y)
	}
	for _, f := range slices.Concat(ancestor, their) {
		value, kept := their.Get(f.Name)
		switch {
		case same(their, ancestor, f.Name) || same(their, fields, f.Name):
		case !same(merged.Fields, ancestor, f.Name):
			if kept {
				fields = fields.With(theirFieldPrefix+f.Name, value)
			}
			merged.Extra = withRecord(merged.Extra, fieldProperty+f.Name, "")
		case kept:
			fields = fields.With(f.Name, value)
		default:
			fields = fields.Without(f.Name)
		}
	}
	return fields
}
