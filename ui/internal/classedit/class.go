package classedit

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

type class = *document.Class

var madeOf = []string{"A point", "Brushes"}

func (e *editor) buildClassForm() {
	f := e.classForm
	f.Clear()
	f.Add(kit.Painted(kit.Fixed(0, 44), e.paintTitle))
	if !e.editable() {
		e.describeClass()
		return
	}
	f.Text("Name", property(e, "name", func(c class) string { return c.Name }, func(c class, name string) (err error) {
		c.Name, err = checkName(name, c.Kind.String(), func(name string) bool {
			return slices.ContainsFunc(e.chosen.source.Classes, func(other class) bool {
				return other.Name == name && other.ID != c.ID && isType(other) == isType(c)
			})
		})
		return err
	})).Help("The open levels follow a new name")
	f.Row("Description", f.Kit.LongField("Description", member(e, "description", func(c class) *string { return &c.Description })))
	switch e.chosen.class.Kind {
	case document.EntityClass:
		e.entityRows()
	case document.EnumClass:
		e.enumRows()
	case document.RecordClass:
		f.Note("A record is a set of fields. Give a class a field of this type with + Field, or type its name " +
			"as the class of a level, a layer or a tile.")
	}
	if e.chosen.source.History == e.doc.History && e.doc.Source != "" && !e.doc.SharesDefinitions() {
		f.Add(kit.Row(0, f.Kit.Button(kit.ButtonSpec{
			Look: kit.Raised, Icon: themes.IconExport, Text: "Move to the Project",
			Tip: "Share it with the project's other levels", Run: e.share,
		})))
	}
}

func isType(c class) bool { return c.Kind != document.EntityClass }

func (e *editor) limit() {
	f := e.classForm
	f.Heading("Limit")
	f.Number("At most", e.whole("limit", func(c class) *int { return &c.Limit.Count }), kit.Range{Max: 1 << 20, Whole: true}).
		Help("How many entities of it there may be")
	if e.chosen.class.Limit.Count == 0 {
		f.Note("With 0, there may be any number.")
		return
	}
	f.Choice("In each", kit.Index(member(e, "limit's scope", func(c class) *document.LimitScope { return &c.Limit.Scope })),
		"Level", "Layer", "World")
	f.Choice("One more", kit.Index(member(e, "limit's action", func(c class) *document.LimitAction { return &c.Limit.Action })),
		"Is refused", "Moves the newest there", "Deletes the oldest").Help("What placing one does at the limit")
}

func (e *editor) entityRows() {
	f := e.classForm
	f.Choice("Made of", kit.Convert(member(e, "kind", func(c class) *bool { return &c.Solid }), indexOf, func(i int) bool {
		return i == 1
	}), madeOf...)
	e.behavior()
	e.script()
	e.look()
	e.limit()
	f.Heading("Wiring")
	f.Row("Inputs", f.Kit.LongField("Inputs", words(member(e, "inputs", func(c class) *[]string { return &c.Inputs })))).
		Help("What wires can tell it, with commas between")
	f.Row("Outputs", f.Kit.LongField("Outputs", words(member(e, "outputs", func(c class) *[]string { return &c.Outputs })))).
		Help("What it can fire, with commas between")
	f.Add(kit.Note(func() string {
		if name := e.chosen.class.BehavesAs; name != "" {
			return "It also has the inputs and outputs of " + name + "."
		}
		return ""
	}, kit.Style{Color: kit.Muted}))
}

func indexOf(on bool) int {
	if on {
		return 1
	}
	return 0
}

func (e *editor) paintTitle(p *kit.Pen, r kit.Rect) {
	c, where := e.chosen.class, e.chosen.source.Title
	if isType(c) {
		where = kit.Sentence(c.Kind.String()) + " · " + where
	}
	if !e.editable() {
		where += ", read-only: duplicate it to make changes"
	}
	p.Picture(r.CutLeft(36).Centered(32, 32), e.pictures.Of(e.work, c))
	r = r.Inset(6, 3)
	p.Text(r.CutTop(20), c.Name, kit.Style{Bold: true, Size: 14})
	p.Text(r.CutTop(16), where, kit.Style{Color: kit.Muted, Size: 11})
}

// behavior offers the built-in classes. Choosing one brings its fields, so that
// their defaults can be changed, in place of the untouched fields of the last.
func (e *editor) behavior() {
	builtin, names := append([]class{{}}, classes.Builtin()...), []string{"Nothing"}
	for _, c := range builtin[1:] {
		names = append(names, c.Name)
	}
	index := func(c class) int { return max(slices.Index(names, c.BehavesAs), 0) }
	e.classForm.Choice("Behaves as", property(e, "behaviour", index, func(c class, i int) error {
		c.Defs = slices.DeleteFunc(c.Defs, func(d document.FieldDef) bool {
			inherited, _ := builtin[index(c)].Def(d.Name)
			return reflect.DeepEqual(d, inherited)
		})
		for _, d := range builtin[i].Defs {
			if _, has := c.Def(d.Name); !has {
				c.Defs = append(c.Defs, d)
			}
		}
		c.BehavesAs = builtin[i].Name
		if i > 0 {
			c.Solid = builtin[i].Solid
		}
		return nil
	}), names...).Help("The built-in class whose part it takes in play")
}

// describeClass shows a class that cannot be edited.
func (e *editor) describeClass() {
	f, c := e.classForm, e.chosen.class
	f.Note(c.Description)
	if isType(c) {
		return
	}
	readOnlyRow(f, "Made of", madeOf[indexOf(c.Solid)])
	readOnlyRow(f, "Behaves as", c.BehavesAs)
	if c.Script != "" {
		readOnlyRow(f, "Script", c.Script.Base())
	}
	f.Row("Colour", kit.Painted(kit.Fixed(0, kit.RowHeight), func(p *kit.Pen, r kit.Rect) {
		p.Paint(r.CutLeft(14).Centered(14, 14), c.Color)
		p.Text(r.Inset(6, 0), kit.FormatColor(c.Color), kit.Style{})
	}))
	if image := c.Sprite.Image; image != "" {
		readOnlyRow(f, "Sprite", image.Base())
	}
	if c.Model != "" {
		readOnlyRow(f, "Model", c.Model.Base())
	}
	if c.Box != (document.Box{}) {
		readOnlyRow(f, "Box", fmt.Sprintf("%g to %g", c.Box.Min, c.Box.Max))
	}
	for i, ports := range [2][]string{c.Inputs, c.Outputs} {
		f.Heading([2]string{"Inputs", "Outputs"}[i])
		f.Note(cmp.Or(strings.Join(ports, ", "), "None"))
	}
}

// readOnlyRow appends a row that cannot be edited, unless there is nothing to say.
func readOnlyRow(f *kit.Form, label, text string) {
	if text != "" {
		f.Row(label, kit.Text(text, kit.Style{}))
	}
}
