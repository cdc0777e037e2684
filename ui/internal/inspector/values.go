package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
)

// Slot is a value in one or several places.
type Slot struct {
	// Each calls visit with the value in every place.
	Each func(visit func(document.Value))
	// Change replaces the value in every place by change's answer.
	Change func(change func(document.Value) document.Value)
}

func (s Slot) first() (first document.Value) {
	seen := false
	s.Each(func(v document.Value) {
		if !seen {
			first, seen = v, true
		}
	})
	return first
}

// part binds a control to one member of a slot's value.
func part[T comparable](s Slot, at func(*document.Value) *T) kit.Binding[T] {
	return kit.Binding[T]{
		Get: func() (T, bool) {
			first, uniform := s.first(), true
			s.Each(func(v document.Value) { uniform = uniform && *at(&v) == *at(&first) })
			return *at(&first), uniform
		},
		Set: func(to T) {
			s.Change(func(v document.Value) document.Value {
				*at(&v) = to
				return v
			})
		},
	}
}

// inner returns the slot of a value within a slot's list or record; at gives nil where there is none.
func (s Slot) inner(at func(*document.Value) *document.Value) Slot {
	return Slot{
		Each: func(visit func(document.Value)) {
			s.Each(func(v document.Value) {
				if item := at(&v); item != nil {
					visit(*item)
				}
			})
		},
		Change: func(change func(document.Value) document.Value) {
			s.Change(func(v document.Value) document.Value {
				v.List, v.Record = slices.Clone(v.List), slices.Clone(v.Record)
				if item := at(&v); item != nil {
					*item = change(*item)
				}
				return v
			})
		},
	}
}

// ValueEditor appends the rows for typed values to a form.
type ValueEditor struct {
	Form *kit.Form
	// Level gives where references lead; without it they cannot be changed.
	Level func() *document.Level
	// Types gives the level whose enums, records and tilesets are offered, and Assets their pictures.
	Types  func() *document.Level
	Assets asset.Source

	// pick, if set, lets the user click an entity in a view.
	pick func(func(document.ID))
	// pickPoints, if set, lets the user click points in a view, for as long as chosen asks for more.
	pickPoints func(from document.Vec3, chosen func(document.Vec3) (more bool))
	// frameOf, if set, gives the axes in which an object's positions are read, and owner is the object that has the values.
	frameOf func(document.ID) coords.Frame
	owner   document.ID
	// isOffset makes a vector a way through the level, and defaultOf, if set, says what a number's 0 stands for.
	// They hold for the field itself, and not for its items and members.
	isOffset  bool
	defaultOf func(kit.Binding[float64]) (kit.Default, bool)
	// ownSprite, if set, gives the picture of the entity that has the values.
	ownSprite func() document.Sprite
	// nameOf returns an entity's name, first giving it one if it has none.
	nameOf func(document.ID) string
	depth  int
	// others has the entities that references may lead to outside the level.
	others otherRooms
}

// Add appends the rows for one field, with buttons at their right.
func (e ValueEditor) Add(def document.FieldDef, slot Slot, buttons ...kit.ButtonSpec) {
	k := e.Form.Kit
	row := kit.Row(0, kit.Grow(e.control(def, slot)))
	for _, button := range buttons {
		row.Add(k.Button(button))
	}
	e.Form.Row(strings.Repeat("   ", e.depth)+Label(def), row).Help(tooltip(def))
	for _, flag := range def.Flags {
		if slot.first().Kind == document.ListValue { // they are its items'
			break
		}
		box := k.Check(flag.Label, flagOf(slot, flag.Bit))
		box.Wraps = true
		e.Form.Add(kit.Row(0, kit.Sized(14, 0, kit.Spacer()), kit.Grow(box)))
	}

	e.depth++
	e.isOffset, e.defaultOf = false, nil
	e.items(def, slot)
	e.members(def, slot)
}

// flagOf binds a tick box to one bit of an integer, which a map file may hold as text.
func flagOf(slot Slot, bit int64) kit.Binding[bool] {
	bits := func(v document.Value) int64 {
		n, _ := classes.Convert(v, document.IntValue)
		return n.Int
	}
	return kit.Binding[bool]{
		Get: func() (on, uniform bool) {
			on, uniform = bits(slot.first())&bit != 0, true
			slot.Each(func(v document.Value) { uniform = uniform && bits(v)&bit != 0 == on })
			return on, uniform
		},
		Set: func(on bool) {
			slot.alter(func(v *document.Value) {
				n := bits(*v) &^ bit
				if on {
					n |= bit
				}
				if v.Kind == document.TextValue {
					v.Text = fmt.Sprint(n)
				} else {
					*v = document.Value{Kind: document.IntValue, Int: n}
				}
			})
		},
	}
}

func (s Slot) alter(change func(*document.Value)) {
	s.Change(func(v document.Value) document.Value {
		change(&v)
		return v
	})
}

func removal(slot Slot, remove func(*document.Value)) kit.ButtonSpec {
	return kit.ButtonSpec{Icon: themes.IconClose, Tip: "Remove", Run: func() { slot.alter(remove) }}
}

func (e ValueEditor) control(def document.FieldDef, slot Slot) fyne.CanvasObject {
	type value = *document.Value
	k, limits := e.Form.Kit, kit.Range{Min: def.Min, Max: def.Max}
	if enum := fieldtype.EnumOf(e.Types(), def, slot.first()); enum != nil {
		optional := !enum.Enum.Numbered && def.Default.Text == ""
		return enumControl{e, enum, slot, new(tilepick.Pictures)}.dropDown(optional)
	}
	if holdsLook(def, slot.first()) {
		return e.lookControl(def, slot)
	}
	switch slot.first().Kind {
	case document.BoolValue:
		return k.Check("", part(slot, func(v value) *bool { return &v.Bool }))
	case document.IntValue:
		limits.Whole = true
		return e.number(kit.Float(part(slot, func(v value) *int64 { return &v.Int })), limits)
	case document.FloatValue:
		return e.number(part(slot, func(v value) *float64 { return &v.Float }), limits)
	case document.ColorValue:
		return k.ColorField(part(slot, func(v value) *document.Color { return &v.Color }), "")
	case document.VectorValue:
		if e.isOffset {
			return e.offsetControl(slot, limits)
		}
		axis := func(i int) kit.Binding[float64] { return part(slot, func(v value) *float64 { return &v.Vector[i] }) }
		if e.frame(e.owner).IsFlat() && !hasThirdNumber(slot) {
			return k.Numbers("X Y", limits, axis(0), axis(1))
		}
		return k.Numbers("X Y Z", limits, axis(0), axis(1), axis(2))
	case document.FileValue:
		return k.FileField(Label(def), file(part(slot, func(v value) *document.Path { return &v.File })), def.Extensions)
	case document.RefValue:
		return e.Reference(part(slot, func(v value) *document.ID { return &v.Ref }))
	case document.PointValue:
		return e.pointControl(slot)
	case document.TileValue:
		return e.lookControl(def, slot)
	case document.ListValue:
		return e.listControl(def, slot)
	case document.RecordValue:
		return e.recordControl(def, slot)
	case document.TextValue:
		// It has several controls, below.
	}
	text := part(slot, func(v value) *string { return &v.Text })
	if len(def.Choices) > 0 {
		return oneOf(k, text, def.Choices, def.ChoiceLabels)
	}
	if e.pick != nil && (def.Name == "target" || def.Name == "killtarget") {
		return kit.Row(0, kit.Grow(k.Field(text)),
			k.Button(kit.ButtonSpec{Icon: themes.IconPicker, Tip: "Click the entity in a view", Run: func() {
				e.pick(func(id document.ID) { text.Set(e.nameOf(id)) })
			}}))
	}
	return k.LongField(Label(def), text)
}

func (e ValueEditor) number(value kit.Binding[float64], limits kit.Range) fyne.CanvasObject {
	if e.defaultOf != nil {
		if d, ok := e.defaultOf(value); ok {
			return e.Form.Kit.NumberOr(value, limits, d)
		}
	}
	return e.Form.Kit.Number(value, limits)
}

// oneOf returns a drop-down for a text; labels is empty, or has what to show for
// each of those offered. A value that is not offered still shows.
func oneOf(k *kit.Kit, value kit.Binding[string], offered, labels []string) fyne.CanvasObject {
	label := func(text string) string {
		if i := slices.Index(offered, text); i >= 0 && i < len(labels) {
			text = cmp.Or(labels[i], text)
		}
		return cmp.Or(text, "None")
	}
	return k.Button(kit.ButtonSpec{Look: kit.Raised, Menu: choices(value, func() []string { return offered }, label), Title: func() string {
		if text, uniform := value.Get(); uniform {
			return label(text)
		}
		return "mixed"
	}})
}

func choices(value kit.Binding[string], offered func() []string, label func(string) string) func() []kit.Item {
	return func() (items []kit.Item) {
		now, uniform := value.Get()
		for _, text := range offered() {
			items = append(items, kit.Item{Title: label(text), Checked: uniform && text == now, Run: func() { value.Set(text) }})
		}
		return items
	}
}

// suggested returns a text field beside a menu of usual values.
func (g *page) suggested(value kit.Binding[string], tip string, offered func() []string) fyne.CanvasObject {
	return kit.Row(0, kit.Grow(g.Kit.Field(value)),
		g.Kit.Button(kit.ButtonSpec{Icon: themes.IconChevronDown, Tip: tip, Menu: choices(value, offered, strings.TrimSpace)}))
}

// Reference returns a button that names an entity and chooses another.
func (e ValueEditor) Reference(value kit.Binding[document.ID]) fyne.CanvasObject {
	k := e.Form.Kit
	row := kit.Row(0, kit.Grow(e.chooser(value)))
	if e.pick != nil {
		row.Add(k.Button(kit.ButtonSpec{Icon: themes.IconPicker, Tip: "Click the entity in a view", Run: func() { e.pick(value.Set) }}))
	}
	return row
}

func (e ValueEditor) chooser(value kit.Binding[document.ID]) fyne.CanvasObject {
	k := e.Form.Kit
	return k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconLink, Enabled: func() bool { return e.Level != nil },
		Title: func() string {
			switch id, uniform := value.Get(); {
			case !uniform:
				return "mixed"
			case id.IsZero():
				return "None"
			case e.Level == nil || e.Level().Object(id) == nil:
				return e.others.title(id)
			default:
				return session.Title(e.Level().Object(id))
			}
		},
		Run: func() {
			items := []kit.Item{{Title: "None", Run: func() { value.Set(document.ID{}) }}}
			for o := range e.Level().Walk(document.ID{}) {
				if target, ok := o.(entity); ok {
					items = append(items, kit.Item{
						Title: session.Title(o), Run: func() { value.Set(target.ID) },
						Detail: whereabouts(e.frame(target.ID), target.Class, target.Pos),
					})
				}
			}
			k.Pick("Search for an entity", append(items, e.others.items(value.Set)...))
		},
	})
}
