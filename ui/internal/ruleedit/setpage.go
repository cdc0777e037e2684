package ruleedit

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// newGroupOrSetForm returns the form of the selected group, or of the set when nothing is selected.
func newGroupOrSetForm(s subject) *changingForm {
	onGroup := func() bool {
		group, _ := s.find(s.state().selected)
		return group != nil
	}
	shape := func() string {
		return fmt.Sprint(onGroup(), s.group().Optional, s.set() == nil, len(s.legend().groups), s.content().File)
	}
	return newChangingForm(s.Kit, shape, func(f *kit.Form) {
		switch {
		case onGroup():
			s.groupRows(f)
		case s.set() == nil:
			f.Note("This layer's rule set is gone. Choose another in the inspector.")
		default:
			s.setRows(f)
			s.fileRows(f)
			s.valueGroupRows(f)
		}
	})
}

// content returns the set, or a blank one.
func (s subject) content() *document.RuleSet {
	if set := s.set(); set != nil {
		return set
	}
	return &document.RuleSet{}
}

func (s subject) groupRows(f *kit.Form) {
	f.Heading("Group")
	f.Text("Name", groupMember(s, "name", func(g *document.RuleGroup) *string { return &g.Name }))
	f.Check("Optional", groupMember(s, "options", func(g *document.RuleGroup) *bool { return &g.Optional })).
		Help("An optional group applies only on the layers that choose it")
	if s.group().Optional {
		f.Row("", f.Kit.Check("Use on this layer", kit.Accessors(
			func() bool { return s.layer() != nil && slices.Contains(s.layer().Rules.Optional, s.group().ID) },
			func(on bool) { s.Work.Log.Report(rulecmd.UseOptional(s.Doc().Session, s.layer().ID, s.group().ID, on)) })))
	}
	biomes := groupMember(s, "biomes", func(g *document.RuleGroup) *[]string { return &g.Biomes })
	f.Text("Biomes", kit.Convert(biomes, func(list []string) string { return strings.Join(list, ", ") }, splitList)).
		Help("Names with commas between them. The group then applies only where the layer's biome field holds them")
	f.Choice("Needs", kit.Among(groupMember(s, "biomes", func(g *document.RuleGroup) *bool { return &g.AllBiomes }), false, true),
		"Any of them", "All of them")
	f.Note("Rules are tried from the top. Drag a group or a rule to change the order.")
}

func splitList(text string) (list []string) {
	for word := range strings.SplitSeq(text, ",") {
		if word := strings.TrimSpace(word); word != "" {
			list = append(list, word)
		}
	}
	return list
}

func (s subject) changeRules(step string, change func(*document.Rules)) {
	s.run(func(level *session.Session, set document.ID) error {
		return rulecmd.Change(level, set, step, func(in *document.Rules) error {
			change(in)
			return nil
		})
	})
}

func (s subject) setRows(f *kit.Form) {
	f.Heading("Rule set")
	f.Text("Name", kit.Accessors(func() string { return s.content().Name }, func(name string) {
		s.Work.Edit("Rename rule set", func(tx *undo.Tx) {
			edit.Change(tx, s.content().ID, func(set *document.RuleSet) { set.Name = name })
		})
	}))
	menuRow(f, "Tileset", func() string { return s.sheetTitle(s.sheet()) }, func() []kit.Item {
		return s.sheetItems(s.sheet(), func(key document.SheetKey) {
			s.run(func(level *session.Session, set document.ID) error { return rulecmd.PointAtSheet(level, set, key) })
		})
	}).Help("Another tileset with the same layout gives the same rules another look")
	shift := func(axis int) kit.Binding[float64] {
		return kit.Accessors(func() float64 { return s.content().Rules.StampShift[axis] }, func(v float64) {
			s.changeRules("Shift stamps", func(in *document.Rules) { in.StampShift[axis] = v })
		})
	}
	f.Numbers("Stamp shift", "X Y", kit.Range{Max: 1, Step: 0.5}, shift(0), shift(1)).Help("Moves every stamp, in cells")
}

func (s subject) sheetTitle(key document.SheetKey) string {
	if s.Doc() == nil || s.Doc().Level().Sheet(key) == nil {
		return "No tileset"
	}
	return session.Title(s.Doc().Level().Sheet(key))
}

func (s subject) sheetItems(current document.SheetKey, chosen func(document.SheetKey)) (items []kit.Item) {
	for _, sheet := range s.Doc().Level().Sheets() {
		items = append(items, kit.Item{Title: session.Title(sheet), Checked: sheet.Key == current, Run: func() { chosen(sheet.Key) }})
	}
	return items
}

func (s subject) valueGroupRows(f *kit.Form) {
	f.Heading("Groups of values", kit.ButtonSpec{
		Icon: themes.IconAdd, Text: "Add", Tip: "Add a group of values", Run: func() { s.run(rulecmd.AddValueGroup) },
	})
	if len(s.legend().groups) == 0 {
		f.Note("A group lets one cell of a pattern ask for any of several values, such as earth or stone.")
	}
	for i := range s.legend().groups {
		s.valueGroupRow(f, i)
	}
}

func (s subject) valueGroupRow(f *kit.Form, i int) {
	group := func() document.ValueGroup {
		if groups := s.legend().groups; i < len(groups) {
			return groups[i]
		}
		return document.ValueGroup{}
	}
	name := f.Kit.Field(kit.Accessors(func() string { return group().Name }, func(name string) {
		s.changeRules("Rename value group", func(in *document.Rules) { in.ValueGroups[i].Name = name })
	}))
	f.Add(kit.Row(2, kit.Grow(name), f.Kit.Button(kit.ButtonSpec{Icon: themes.IconClose, Tip: "Delete this group", Run: func() {
		s.run(func(level *session.Session, set document.ID) error {
			return rulecmd.DeleteValueGroup(level, set, group().ID)
		})
	}})))
	members := &chips{
		pictures: s.pictures, legend: s.legend,
		items:  func() []document.Condition { return s.legend().conditions()[:len(s.legend().values)] },
		chosen: func(c document.Condition) bool { return slices.Contains(group().Values, c.Value) },
		choose: func(c document.Condition) {
			s.changeRules("Change value group", func(in *document.Rules) {
				values := &in.ValueGroups[i].Values
				if at := slices.Index(*values, c.Value); at >= 0 {
					*values = slices.Delete(*values, at, at+1)
				} else {
					*values = append(*values, c.Value)
				}
			})
		},
	}
	f.Add(members.init(f.Kit))
}

func (s subject) lacksObjectLayer() bool {
	return s.layer() != nil && rulecmd.LacksObjectLayer(s.Doc().Level(), s.layer())
}

func (s subject) addObjectLayer() {
	s.Work.Log.Report(rulecmd.AddObjectLayer(s.Doc().Session, s.layer().ID))
}
