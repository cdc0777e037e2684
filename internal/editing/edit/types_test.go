package edit_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func enumOf(name string, flags, numbered bool, values ...string) *document.Class {
	c := &document.Class{Node: document.Node{ID: document.ID{}.Derive("enum"), Name: name}, Kind: document.EnumClass}
	c.Enum.Flags, c.Enum.Numbered = flags, numbered
	for _, v := range values {
		name, key, _ := strings.Cut(v, " was ")
		c.Enum.Values = append(c.Enum.Values, document.EnumValue{Name: name, Key: key})
	}
	return c
}

func TestValuesKeepTheirMeaningThroughEditsOfTheirEnum(t *testing.T) {
	names := func(text, enum string) document.Value { return document.Value{Text: text, Type: enum} }
	number := func(n int64) document.Value { return document.Value{Kind: document.IntValue, Int: n, Type: "E"} }
	for what, c := range map[string]struct {
		old, now      *document.Class
		before, after document.Value
	}{
		"renamed enum":  {enumOf("E", false, false, "a"), enumOf("F", false, false, "a"), names("a", "E"), names("a", "F")},
		"renamed value": {enumOf("E", true, false, "a", "b"), enumOf("E", true, false, "z was b", "a"), names("b", "E"), names("z", "E")},
		"replaced":      {enumOf("E", false, false, "a", "b"), enumOf("E", false, false, "a", "z"), names("b", "E"), names("b", "E")},
		"reordered":     {enumOf("E", false, true, "a", "b"), enumOf("E", false, true, "b", "a"), number(1), number(0)},
		"another gone":  {enumOf("E", true, true, "a", "b", "c"), enumOf("E", true, true, "b", "c"), number(6), number(3)},
		"itself gone":   {enumOf("E", false, true, "a", "b"), enumOf("E", false, true, "b"), number(0), names("a", "E")},
		"now numbered":  {enumOf("E", false, false, "a", "b"), enumOf("E", false, true, "a", "b"), names("b", "E"), number(1)},
	} {
		settings := document.NewSettings(document.NewID())
		nested := func(v document.Value) document.Fields {
			return document.Fields{{Name: "list", Value: document.Value{Kind: document.ListValue, List: []document.Value{v}}}}
		}
		settings.Fields = nested(c.before)
		h := undo.New(document.NewLevel(settings))
		follow := func(old, now *document.Class) document.Fields {
			err := h.Do("Edit", func(tx *undo.Tx) error {
				tx.Put(now)
				edit.FollowClass(tx, old, now)
				return nil
			})
			if err != nil || !edit.Renames(old, now) {
				t.Fatalf("%s: it does not count as renaming, or %v", what, err)
			}
			return h.Level().Settings().Fields
		}
		leveltest.Same(t, what, follow(c.old, c.now), nested(c.after))
		leveltest.Same(t, what+", and back", follow(c.now, c.old), nested(c.before))
	}
}
