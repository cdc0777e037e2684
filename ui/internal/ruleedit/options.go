package ruleedit

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/kit"
)

// newOptions returns the form of all that a rule has beside its pattern and tiles.
func newOptions(s subject) *changingForm {
	shape := func() string {
		r := s.rule()
		return fmt.Sprint(r.Noise.On, r.Stamp, r.Object.Class, r.Object.Prefab, len(s.objectFields()), s.lacksObjectLayer())
	}
	return newChangingForm(s.Kit, shape, func(f *kit.Form) {
		s.whereRows(f)
		s.lookRows(f)
		s.objectRows(f)
	})
}

func (s subject) pointRow(f *kit.Form, label string, limits kit.Range, at func(*document.Rule) *image.Point) *kit.Form {
	limits.Whole = true
	return f.Numbers(label, "X Y", limits,
		kit.Float(ruleMember(s, "options", func(r *document.Rule) *int { return &at(r).X })),
		kit.Float(ruleMember(s, "options", func(r *document.Rule) *int { return &at(r).Y })))
}

// menuRow appends a drop-down whose items depend on the level.
func menuRow(f *kit.Form, label string, title func() string, items func() []kit.Item) *kit.Form {
	return f.Row(label, f.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Title: title, Menu: items}))
}

func (s subject) whereRows(f *kit.Form) {
	f.Heading("Where it applies")
	f.Check("Stop", ruleMember(s, "stop", func(r *document.Rule) *bool { return &r.Stop })).
		Help("Keeps later rules from the cells that this one has matched. Without it, they draw beneath")
	s.outsideRow(f)
	s.pointRow(f, "Every", kit.Range{Min: 1, Max: 4096}, func(r *document.Rule) *image.Point { return &r.Modulo }).
		Help("Tries the rule only on every so many columns and rows")
	s.pointRow(f, "Counted from", kit.Range{Min: -4096, Max: 4096}, func(r *document.Rule) *image.Point { return &r.ModuloOffset })
	f.Choice("Checker", kit.Index(ruleMember(s, "checker", func(r *document.Rule) *document.Checker { return &r.Checker })),
		"None", "Shift every other row", "Shift every other column")
	f.Check("Noise", ruleMember(s, "noise", func(r *document.Rule) *bool { return &r.Noise.On })).
		Help("Keeps the rule to cloud-shaped patches")
	if !s.rule().Noise.On {
		return
	}
	f.Number("Scale", ruleMember(s, "noise", func(r *document.Rule) *float64 { return &r.Noise.Scale }),
		kit.Range{Min: 0.001, Max: 4, Step: 0.02}).Help("A smaller scale makes larger patches")
	f.Number("Octaves", kit.Float(ruleMember(s, "noise", func(r *document.Rule) *int { return &r.Noise.Octaves })),
		kit.Range{Min: 1, Max: document.MaxOctaves, Whole: true}).Help("More make the patches more ragged")
	f.Number("Noise seed", kit.Float(ruleMember(s, "noise", func(r *document.Rule) *int { return &r.Noise.Seed })), seeds)
}

var seeds = kit.Range{Max: 1<<31 - 1, Whole: true}

func (s subject) outsideRow(f *kit.Form) {
	name := func(outside document.Outside, value uint32) string {
		return [...]string{
			document.OutsideEmpty: "Empty", document.OutsideFilled: s.legend().value(value).Name, document.OutsideFails: "The rule fails",
		}[outside]
	}
	item := func(outside document.Outside, value uint32) kit.Item {
		now := s.rule()
		return kit.Item{
			Title: name(outside, value), Checked: name(outside, value) == name(now.Outside, now.OutsideValue),
			Run: func() {
				s.changeRule("Set rule's outside", func(r *document.Rule) { r.Outside, r.OutsideValue = outside, value })
			},
		}
	}
	menuRow(f, "Outside", func() string { return name(s.rule().Outside, s.rule().OutsideValue) }, func() []kit.Item {
		items := []kit.Item{item(document.OutsideEmpty, 0), item(document.OutsideFails, 0), {}}
		for _, v := range s.legend().values {
			items = append(items, item(document.OutsideFilled, v.Value))
		}
		return items
	}).Help("What the pattern finds beyond the edge of the value layer")
}

func (s subject) lookRows(f *kit.Form) {
	f.Heading("How it draws")
	if s.rule().Stamp {
		f.Numbers("Pivot", "X Y", kit.Range{Max: 1, Step: 0.5},
			ruleMember(s, "pivot", func(r *document.Rule) *float64 { return &r.Pivot[0] }),
			ruleMember(s, "pivot", func(r *document.Rule) *float64 { return &r.Pivot[1] })).
			Help("The tile of the stamp that goes on the cell, from 0, 0 at its top left to 1, 1 at its bottom right")
	}
	units := kit.Range{Min: -document.MaxRuleOffset, Max: document.MaxRuleOffset}
	s.pointRow(f, "Offset", units, func(r *document.Rule) *image.Point { return &r.Offset }).Help("Moves the tiles, in units")
	s.pointRow(f, "Scatter from", units, func(r *document.Rule) *image.Point { return &r.JitterMin }).
		Help("Moves them further, by a random amount between these two")
	s.pointRow(f, "Scatter to", units, func(r *document.Rule) *image.Point { return &r.JitterMax })
	f.Percent("Opacity", ruleMember(s, "opacity", func(r *document.Rule) *float64 { return &r.Opacity }))
	f.Number("Height", kit.Float(ruleMember(s, "height", func(r *document.Rule) *int { return &r.Height })),
		kit.Range{Min: document.MinHeight, Max: document.MaxHeight, Whole: true}).
		Help("Raises the tiles by so many steps. A rule without tiles raises those of the later rules")
	const own = "The sheet's own"
	palette := ruleMember(s, "palette", func(r *document.Rule) *string { return &r.Palette })
	menuRow(f, "Palette", func() string { return cmp.Or(s.rule().Palette, own) }, func() []kit.Item {
		items := []kit.Item{{Title: own, Checked: s.rule().Palette == "", Run: func() { palette.Set("") }}}
		for _, p := range s.Doc().Level().Palettes() {
			choose := func() { palette.Set(p.Name) }
			items = append(items, kit.Item{Title: session.Title(p), Checked: p.Name == s.rule().Palette, Run: choose})
		}
		return items
	}).Help("Colours the tiles. A rule without tiles colours those of the later rules")
}

func (s subject) objectRows(f *kit.Form) {
	f.Heading("What it places")
	object := kit.Accessors(func() document.RuleObject { return s.rule().Object }, func(o document.RuleObject) {
		s.Work.Log.Report(rulecmd.SetObject(s.Doc().Session, s.state().layer, s.state().selected, o))
	})
	menuRow(f, "Entity", func() string { return cmp.Or(s.rule().Object.Class, "None") }, func() []kit.Item {
		none := kit.Item{Title: "None", Run: func() { object.Set(document.RuleObject{}) }}
		chosen := func(c *document.Class) { object.Set(document.RuleObject{Class: c.Name}) }
		return slices.Insert(browser.ClassItems(s.Doc().Level(), chosen), 0, none)
	})
	prefabOf := func(o document.RuleObject) string { return o.Prefab.File() }
	f.File("Prefab", kit.Convert(object, prefabOf, func(file string) document.RuleObject {
		if file == "" {
			return document.RuleObject{}
		}
		return document.RuleObject{Prefab: document.PathOf(file)}
	}), []string{".fioprefab"})
	if s.rule().Object.IsZero() {
		return
	}
	if s.lacksObjectLayer() {
		f.Note("No object layer follows these rules, so nothing is placed.")
		f.Add(f.Kit.Button(kit.ButtonSpec{Icon: themes.IconObjectLayer, Text: "Add Such a Layer", Look: kit.Raised, Run: s.addObjectLayer}))
	}
	for _, def := range s.objectFields() {
		if def.Default.Kind == document.BoolValue {
			s.switchRow(f, def)
		} else {
			s.fieldRow(f, def)
		}
	}
}

// objectFields lists those fields of the placed entity's class that can be typed as a text.
func (s subject) objectFields() []document.FieldDef {
	if s.Doc() == nil || s.Doc().Level().Class(s.rule().Object.Class) == nil {
		return nil
	}
	kinds := []document.ValueKind{document.TextValue, document.IntValue, document.FloatValue, document.BoolValue}
	return slices.DeleteFunc(slices.Clone(s.Doc().Level().Class(s.rule().Object.Class).Defs), func(def document.FieldDef) bool {
		return !slices.Contains(kinds, def.Default.Kind)
	})
}

// switchRow appends a field of the placed entity that is on or off.
func (s subject) switchRow(f *kit.Form, def document.FieldDef) {
	f.Row("", f.Kit.Check(cmp.Or(def.Label, def.Name), kit.Accessors(func() bool {
		if v, ok := s.rule().Object.Fields.Get(def.Name); ok {
			return v.Bool
		}
		return def.Default.Bool
	}, func(on bool) {
		v := document.Value{Kind: document.BoolValue, Bool: on}
		s.changeRule("Set rule's field", func(r *document.Rule) { r.Object.Fields = r.Object.Fields.With(def.Name, v) })
	}))).Help(def.Help)
}

// fieldRow appends a field of the placed entity. Left blank, it has its class's default.
func (s subject) fieldRow(f *kit.Form, def document.FieldDef) {
	spell := func(v document.Value) string {
		text, _ := classes.Convert(v, document.TextValue)
		return text.Text
	}
	field := f.Kit.Field(kit.Accessors(func() string {
		if v, ok := s.rule().Object.Fields.Get(def.Name); ok {
			return spell(v)
		}
		return ""
	}, func(text string) {
		v, ok := classes.Convert(document.Value{Kind: document.TextValue, Text: text}, def.Default.Kind)
		switch {
		case text == "":
			s.changeRule("Set rule's field", func(r *document.Rule) { r.Object.Fields = r.Object.Fields.Without(def.Name) })
		case ok:
			s.changeRule("Set rule's field", func(r *document.Rule) { r.Object.Fields = r.Object.Fields.With(def.Name, v) })
		default:
			s.Work.Log.Report(fmt.Errorf("%q is no value for %s, whose default is %s", text, def.Name, spell(def.Default)))
		}
	}))
	field.Placeholder = spell(def.Default)
	f.Row(cmp.Or(def.Label, def.Name), field).Help(def.Help)
}
