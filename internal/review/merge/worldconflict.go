package merge

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
)

// A conflict of a world is an extra of it or of a room. Its key is worldRecord and the
// property, and its value is theirs as text.
const (
	worldRecord = "merge:"

	placeProperty, fileProperty = "place", "file"
	// The value of deletedProperty says who deleted the room that the other side changed.
	deletedProperty, deletedByUs, deletedByThem = "deleted", "ours", "theirs"
	// fieldProperty comes before the name of a field. Their value is a field too, whose name has theirFieldPrefix.
	fieldProperty, theirFieldPrefix = "field ", "theirs: "
)

// property is something of a world or a room that merges as a whole.
type property[T any] struct {
	name string
	get  func(*T) string
	set  func(*T, string) error
}

func textProperty[T any, S ~string](name string, at func(*T) *S) property[T] {
	return property[T]{name, func(of *T) string { return string(*at(of)) }, func(of *T, text string) error {
		*at(of) = S(text)
		return nil
	}}
}

func pointProperty[T any](name string, get func(*T) image.Point, set func(*T, image.Point)) property[T] {
	return property[T]{name, func(of *T) string { return fmt.Sprintf("%d, %d", get(of).X, get(of).Y) }, func(of *T, text string) error {
		var p image.Point
		_, err := fmt.Sscanf(text, "%d, %d", &p.X, &p.Y)
		set(of, p)
		return err
	}}
}

func choiceProperty[E ~uint8](name string, at func(*world.World) *E, choices ...string) property[world.World] {
	return property[world.World]{name, func(w *world.World) string { return choices[*at(w)] }, func(w *world.World, text string) error {
		*at(w) = E(max(slices.Index(choices, text), 0))
		return nil
	}}
}

func roomProperties() []property[world.Room] {
	return []property[world.Room]{
		textProperty("name", func(r *world.Room) *string { return &r.Name }),
		textProperty(fileProperty, func(r *world.Room) *document.Path { return &r.File }),
		pointProperty(placeProperty, func(r *world.Room) image.Point { return r.Rect.Min },
			func(r *world.Room, p image.Point) { r.Rect = r.Rect.Add(p.Sub(r.Rect.Min)) }),
		pointProperty("size", func(r *world.Room) image.Point { return r.Rect.Size() },
			func(r *world.Room, p image.Point) { r.Rect.Max = r.Rect.Min.Add(p) }),
		pointProperty("corner", func(r *world.Room) image.Point { return r.Corner }, func(r *world.Room, p image.Point) { r.Corner = p }),
		{"depth", func(r *world.Room) string { return strconv.Itoa(r.Depth) }, func(r *world.Room, text string) (err error) {
			r.Depth, err = strconv.Atoi(text)
			return err
		}},
	}
}

func worldProperties() []property[world.World] {
	return []property[world.World]{
		textProperty("name", func(w *world.World) *string { return &w.Name }),
		choiceProperty("layout", func(w *world.World) *world.Layout { return &w.Layout }, "free", "grid", "row", "column"),
		choiceProperty("camera", func(w *world.World) *world.Camera { return &w.Camera }, "held", "free"),
		pointProperty("grid", func(w *world.World) image.Point { return w.Cell }, func(w *world.World, p image.Point) { w.Cell = p }),
		{"start room", func(w *world.World) string { return w.Start.String() }, func(w *world.World, text string) (err error) {
			w.Start, err = document.ParseID(text)
			return err
		}},
	}
}

func sameProperties[T any](properties []property[T], a, b *T) bool {
	return !slices.ContainsFunc(properties, func(p property[T]) bool { return p.get(a) != p.get(b) })
}

// mergeProperties gives ours what only they have changed, and returns some extras with a record of what both have.
func mergeProperties[T any](properties []property[T], our, ancestor, their *T, extra document.Extras) document.Extras {
	for _, p := range properties {
		switch theirs := p.get(their); {
		case theirs == p.get(ancestor) || theirs == p.get(our):
		case p.get(our) == p.get(ancestor):
			_ = p.set(our, theirs) // the text comes from get
		default:
			extra = withRecord(extra, p.name, theirs)
		}
	}
	return extra
}

func withRecord(extra document.Extras, property, value string) document.Extras {
	return append(withoutRecord(extra, property), document.Extra{Key: worldRecord + property, Value: value})
}

func withoutRecord(extra document.Extras, property string) document.Extras {
	return slices.DeleteFunc(slices.Clone(extra), func(x document.Extra) bool { return x.Key == worldRecord+property })
}

// WorldConflict is something of a world that both sides changed.
type WorldConflict struct {
	// Room is zero for the world as a whole.
	Room document.ID
	// What names the room and the property, and says how the sides differ.
	What string

	property, theirs string
}

// RecordedInWorld lists the conflicts that a world records.
func RecordedInWorld(w *world.World) (conflicts []WorldConflict) {
	conflicts = recordedOn(worldProperties(), w, w.Extra, document.ID{}, "the world")
	for _, r := range w.Rooms {
		if len(r.Extra) > 0 {
			conflicts = append(conflicts, recordedOn(roomProperties(), &r, r.Extra, r.ID, "the room "+r.Name)...)
		}
	}
	return conflicts
}

func recordedOn[T any](properties []property[T], of *T, extra document.Extras, room document.ID, subject string) (list []WorldConflict) {
	for _, x := range extra {
		name, is := strings.CutPrefix(x.Key, worldRecord)
		if !is {
			continue
		}
		c := WorldConflict{Room: room, property: name, theirs: x.Value}
		switch i := slices.IndexFunc(properties, func(p property[T]) bool { return p.name == name }); {
		case i >= 0:
			c.What = fmt.Sprintf("the %s of %s is %q in ours, and %q in theirs", name, subject, properties[i].get(of), x.Value)
		case name != deletedProperty:
			c.What = fmt.Sprintf("both changed the %s of %s", name, subject)
		case x.Value == deletedByUs:
			c.What = fmt.Sprintf("we deleted %s, and they changed it", subject)
		default:
			c.What = fmt.Sprintf("they deleted %s, and we changed it", subject)
		}
		list = append(list, c)
	}
	return list
}

// KeepOurs settles the conflict as we had it, in a clone of the world.
func (c WorldConflict) KeepOurs(w *world.World) error {
	c.settle(w, deletedByUs)
	return nil
}

// TakeTheirs settles the conflict as they had it, in a clone of a world whose file is in a folder.
func (c WorldConflict) TakeTheirs(w *world.World, folder document.Path) error {
	var err error
	theirs := c.theirs
	if c.property == fileProperty {
		theirs = string(folder.Resolve(theirs))
	}
	if field, is := strings.CutPrefix(c.property, fieldProperty); is {
		value, kept := w.Fields.Get(theirFieldPrefix + field)
		w.Fields = w.Fields.With(field, value)
		if !kept {
			w.Fields = w.Fields.Without(field)
		}
	} else if i := w.Index(c.Room); i >= 0 {
		err = setProperty(roomProperties(), &w.Rooms[i], c.property, theirs)
	} else if c.Room.IsZero() {
		err = setProperty(worldProperties(), w, c.property, theirs)
	}
	c.settle(w, deletedByThem)
	return err
}

func setProperty[T any](properties []property[T], of *T, name, text string) error {
	i := slices.IndexFunc(properties, func(p property[T]) bool { return p.name == name })
	if i >= 0 && properties[i].set(of, text) != nil {
		return fmt.Errorf("their %s is recorded as %.40q, which cannot be read", name, text)
	}
	return nil
}

// settle forgets the record, and deletes the room if the chosen side had.
func (c WorldConflict) settle(w *world.World, chosen string) {
	switch i := w.Index(c.Room); {
	case c.Room.IsZero():
		w.Extra = withoutRecord(w.Extra, c.property)
		w.Fields = w.Fields.Without(theirFieldPrefix + strings.TrimPrefix(c.property, fieldProperty))
	case i < 0:
	case c.property == deletedProperty && c.theirs == chosen:
		w.Rooms = slices.Delete(w.Rooms, i, i+1)
	default:
		w.Rooms[i].Extra = withoutRecord(w.Rooms[i].Extra, c.property)
	}
}
