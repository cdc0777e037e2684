package inspector

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

func showsRuleLayer(g *page) bool { return showsLayer(g) && rules.Follows(g.level().Layer(g.ids[0])) }

// ruleRows shows what a rule layer follows.
type ruleRows struct{ *page }

func ruleLayer(g *page) { ruleRows{g}.rules() }

// link returns what the page's layer follows, which is blank if it follows nothing.
func (g ruleRows) link() document.LayerRules {
	if g.doc != nil {
		if l := g.level().Layer(g.ids[0]); rules.Follows(l) {
			return *l.Rules
		}
	}
	return document.LayerRules{}
}

func (g ruleRows) optionalGroups() (groups []document.RuleGroup) {
	if set, ok := g.level().Object(g.link().Set).(*document.RuleSet); ok {
		for _, group := range set.Rules.Groups {
			if group.Optional {
				groups = append(groups, document.RuleGroup{ID: group.ID, Name: group.Name})
			}
		}
	}
	return groups
}

func rulesShape(g *page) string { return fmt.Sprint(ruleRows{g}.optionalGroups()) }

func linkMember[T any](g *page, name string, at func(*document.LayerRules) *T) kit.Binding[T] {
	return kit.Accessors(func() T { return *at(new(ruleRows{g}.link())) }, func(v T) {
		g.work.Log.Report(rulecmd.ChangeLink(g.doc.Session, g.ids[0], "Set "+name, func(link *document.LayerRules) { *at(link) = v }))
	})
}

// rules appends what a rule layer follows.
func (g ruleRows) rules() {
	edit := g.actions.Button("rules.edit")
	edit.Text, edit.Look, edit.On = "Edit", kit.Raised, nil
	g.Heading("Rules", edit)
	g.objectChoice("Source", linkMember(g.page, "source", func(l *document.LayerRules) *document.ID { return &l.Source }),
		func() []document.ID { return g.plainLayers(document.ValueLayer) }).Help("The value layer that the rules read")
	chosenSet := linkMember(g.page, "rule set", func(l *document.LayerRules) *document.ID { return &l.Set })
	g.objectChoice("Set", chosenSet, func() (ids []document.ID) {
		for _, set := range g.level().RuleSets() {
			ids = append(ids, set.ID)
		}
		return ids
	})
	seed := linkMember(g.page, "seed", func(l *document.LayerRules) *int { return &l.Seed })
	g.Row("Seed", kit.Row(2, kit.Grow(g.Kit.Number(kit.Float(seed), kit.Range{Max: 1<<31 - 1, Whole: true})), g.Kit.Button(kit.ButtonSpec{
		Icon: themes.IconRandom, Tip: "Make the random choices anew", Run: func() { seed.Set(rules.NewSeed()) },
	})))
	label := "Optional"
	for _, group := range g.optionalGroups() {
		used := func() bool { return slices.Contains(g.link().Optional, group.ID) }
		g.Row(label, g.Kit.Check(group.Name, kit.Accessors(used, func(on bool) {
			g.work.Log.Report(rulecmd.UseOptional(g.doc.Session, g.ids[0], group.ID, on))
		})))
		label = ""
	}
	g.Text("Biome field", linkMember(g.page, "biome field", func(l *document.LayerRules) *string { return &l.BiomeField })).
		Help("A field of this layer, its folder or the level. Groups that name biomes apply only where it holds them")
	g.objectChoice("Mask", linkMember(g.page, "mask", func(l *document.LayerRules) *document.ID { return &l.Mask }), func() []document.ID {
		return append([]document.ID{{}}, g.plainLayers(document.TileLayer)...)
	}).Help("The rules draw nothing where this layer has a tile")
}

// plainLayers lists the layers of a kind that follow no rules.
func (g ruleRows) plainLayers(kind document.LayerKind) (ids []document.ID) {
	for _, l := range slices.Backward(g.level().Layers()) {
		if l.Kind == kind && !rules.Follows(l) {
			ids = append(ids, l.ID)
		}
	}
	return ids
}

// objectChoice appends a drop-down of objects by name.
func (g ruleRows) objectChoice(label string, value kit.Binding[document.ID], offered func() []document.ID) *kit.Form {
	title := func(id document.ID) string {
		switch {
		case id.IsZero() || g.doc == nil:
			return "None"
		case g.level().Object(id) == nil:
			return "Missing"
		}
		return session.Title(g.level().Object(id))
	}
	current := func() document.ID {
		id, _ := value.Get()
		return id
	}
	return g.Row(label, g.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Title: func() string { return title(current()) },
		Menu: func() (items []kit.Item) {
			for _, id := range offered() {
				items = append(items, kit.Item{Title: title(id), Checked: id == current(), Run: func() { value.Set(id) }})
			}
			return items
		},
	}))
}
