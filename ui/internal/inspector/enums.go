package inspector

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
)

// enumControl edits the value of an enum in a slot.
type enumControl struct {
	ValueEditor
	enum     *document.Class
	slot     Slot
	pictures *tilepick.Pictures
}

// chosen returns the values in the slot's first place, and whether all its places agree.
func (c enumControl) chosen() (indexes []int, uniform bool) {
	first, uniform := c.slot.first(), true
	c.slot.Each(func(v document.Value) { uniform = uniform && v.Text == first.Text && v.Int == first.Int })
	indexes, _ = c.enum.Enum.Chosen(first)
	return indexes, uniform
}

func (c enumControl) title() string {
	indexes, uniform := c.chosen()
	first := c.slot.first()
	switch _, known := c.enum.Enum.Chosen(first); {
	case !uniform:
		return "mixed"
	case !known:
		return cmp.Or(first.Text, fmt.Sprint(first.Int)) + " (unknown)"
	}
	var names []string
	for _, i := range indexes {
		names = append(names, c.enum.Enum.Values[i].Name)
	}
	return cmp.Or(strings.Join(names, ", "), "None")
}

func (c enumControl) picture(index int) image.Image {
	return c.pictures.OfValue(c.Assets, c.enum.Enum.Values[index])
}

// dropDown offers the values with their icons. One with flags ticks any number of them, and
// optional adds the choice of none.
func (c enumControl) dropDown(optional bool) fyne.CanvasObject {
	return c.Form.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Title: c.title, Tip: c.enum.Name,
		Picture: func() image.Image {
			if indexes, uniform := c.chosen(); uniform && len(indexes) > 0 {
				return c.picture(indexes[0])
			}
			return nil
		},
		Menu: func() (items []kit.Item) {
			now, uniform := c.chosen()
			if optional || c.enum.Enum.Flags || len(c.enum.Enum.Values) == 0 {
				items = append(items, kit.Item{Title: "None", Checked: uniform && len(now) == 0, Run: func() { c.set() }})
			}
			for i, v := range c.enum.Enum.Values {
				item := kit.Item{
					Title: v.Name, Picture: c.picture(i), Checked: uniform && slices.Contains(now, i), Run: func() { c.set(i) },
				}
				if c.enum.Enum.Flags {
					item.Run = func() { c.setFlag(i, !item.Checked) }
				}
				items = append(items, item)
			}
			return items
		},
	})
}

func (c enumControl) set(indexes ...int) {
	c.slot.alter(func(v *document.Value) { *v = c.enum.EnumValue(indexes...) })
}

func (c enumControl) setFlag(index int, on bool) {
	c.slot.alter(func(v *document.Value) {
		indexes, _ := c.enum.Enum.Chosen(*v)
		indexes = slices.DeleteFunc(indexes, func(i int) bool { return i == index })
		if on {
			indexes = append(indexes, index)
		}
		*v = c.enum.EnumValue(indexes...)
	})
}

// converter returns the button that makes a custom text field one of an enum. It reports false if there is none to offer.
func (g *page) converter(f document.Field, slot Slot) (kit.ButtonSpec, bool) {
	enums := func() []*document.Class {
		return slices.DeleteFunc(g.level().Types(), func(t *document.Class) bool { return t.Kind != document.EnumClass })
	}
	offer := func() (items []kit.Item) {
		for _, enum := range enums() {
			items = append(items, kit.Item{Title: enum.Name, Run: func() {
				slot.alter(func(v *document.Value) { *v = valueNamed(enum, v.Text) })
			}})
		}
		return items
	}
	button := kit.ButtonSpec{Icon: themes.IconChevronDown, Tip: "Make it a value of an enum", Menu: offer}
	return button, f.Value.Kind == document.TextValue && g.level().EnumOf(f.Value) == nil && len(enums()) > 0
}

// valueNamed returns the value of an enum that a text spells in any letter case. Any other text is kept, and shows as unknown.
func valueNamed(enum *document.Class, text string) document.Value {
	i := slices.IndexFunc(enum.Enum.Values, func(v document.EnumValue) bool { return strings.EqualFold(v.Name, strings.TrimSpace(text)) })
	if i < 0 {
		return document.Value{Text: text, Type: enum.Name}
	}
	return enum.EnumValue(i)
}
