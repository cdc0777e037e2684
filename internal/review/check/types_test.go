package check_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
)

func TestTypedValuesAndLimitsAreChecked(t *testing.T) {
	s := newSite(t)
	node := func(name string) document.Node { return document.Node{ID: document.NewID(), Name: name} }
	loot := &document.Class{Node: node("Loot"), Kind: document.EnumClass, Enum: document.Enum{Values: []document.EnumValue{{Name: "Gold"}}}}
	silver := document.Value{Text: "Silver", Type: "Loot"}
	s.do(t, func() {
		s.tx.Add(loot)
		s.tx.Add(&document.Class{Node: node("chest"), Limit: document.Limit{Count: 1}, Defs: []document.FieldDef{
			{Name: "items", Default: document.Value{Kind: document.ListValue}, Item: new(loot.EnumValue(0)), MinItems: 1},
		}})
		s.add("chest", name("a"), with("items", document.Value{Kind: document.ListValue, List: []document.Value{
			silver, {Kind: document.PointValue},
		}}))
		s.add("chest", name("b"))
	})
	want := []string{
		`warning bad-value chest "a": item 1 of items is "Silver", which the enum Loot does not have [Use the default]`,
		`warning bad-value chest "a": item 2 of items should be text, and is a point [Use the default]`,
		`warning bad-value chest "b": the length of items is 0, and 1 is the least []`,
		`warning over-limit chest: the level has 2, and its class allows 1 in each level []`,
	}
	leveltest.Same(t, "problems", lines(s.checker.Problems(), false), want)
	s.do(t, func() {
		edit.Change(s.tx, loot.ID, func(c *document.Class) { c.Enum.Values = []document.EnumValue{{Name: "Silver"}} })
	})
	leveltest.Same(t, "once the enum has the value", lines(s.checker.Problems(), false), want[1:])
}
