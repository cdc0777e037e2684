package check

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/undo"
)

// ruleProblems lists what rule layers lack, and what their rules name that is not there.
func (c *Checker) ruleProblems() (list []Problem) {
	type pair struct{ set, source document.ID }
	seen, said := map[pair]bool{}, map[string]bool{}
	add := func(p Problem) {
		if !said[p.Message] {
			said[p.Message] = true
			p.Rule = TileRule
			list = append(list, p)
		}
	}
	for _, layer := range rules.Layers(c.level) {
		name, link := document.Describe(layer), layer.Rules
		if err := rules.Check(c.level, layer); err != nil {
			add(Problem{Severity: Warning, Object: layer.ID, Message: fmt.Sprintf("%s: %v, so it stays as it is", name, err), Fix: Fix{
				Title: "Stop following rules", Apply: func(tx *undo.Tx) { rules.Detach(tx, layer.ID) },
			}})
			continue
		}
		if !link.Mask.IsZero() && !rules.CanMask(c.level.Layer(link.Mask)) {
			add(Problem{
				Severity: Warning, Object: layer.ID,
				Message: name + ": the layer that masks its rules is missing, or is no plain tile layer",
				Fix: Fix{Title: "Use no mask", Apply: func(tx *undo.Tx) {
					rules.ChangeLink(tx, layer.ID, func(link *document.LayerRules) { link.Mask = document.ID{} })
				}},
			})
		}
		if !seen[pair{link.Set, link.Source}] {
			seen[pair{link.Set, link.Source}] = true
			c.checkRules(layer, add)
		}
	}
	return list
}

func (c *Checker) checkRules(layer *document.Layer, add func(Problem)) {
	set, source := document.Find[*document.RuleSet](c.level, layer.Rules.Set), c.level.Layer(layer.Rules.Source)
	for _, group := range set.Rules.Groups {
		for i := range group.Rules {
			rule := &group.Rules[i]
			if group.Disabled || rule.Disabled {
				continue
			}
			name := fmt.Sprintf("%s, %s", document.Describe(set), rules.Title(&group, rule))
			for _, lack := range slices.Concat(c.lackedArt(set, rule), lackedValues(set, source, rule)) {
				add(Problem{Severity: Warning, Object: layer.ID, Message: name + ": " + lack})
			}
			if !rule.Object.IsZero() && !c.placesObjects(layer.Rules) {
				add(Problem{
					Severity: Warning, Object: layer.ID, Message: name + ": it places an object, and no object layer follows these rules",
					Fix: Fix{Title: "Add an object layer", Apply: func(tx *undo.Tx) {
						rules.AddLayer(tx, document.ObjectLayer, source.ID, set.ID)
					}},
				})
			}
		}
	}
}

func (c *Checker) placesObjects(link *document.LayerRules) bool {
	return slices.ContainsFunc(rules.Layers(c.level), func(l *document.Layer) bool {
		return l.Kind == document.ObjectLayer && l.Rules.Set == link.Set && l.Rules.Source == link.Source
	})
}

// lackedArt names the first tile of a rule that its sheet lacks, and its palette if the level lacks that.
func (c *Checker) lackedArt(set *document.RuleSet, rule *document.Rule) (list []string) {
	if rule.Palette != "" && !slices.ContainsFunc(c.level.Palettes(), func(p *document.Palette) bool { return p.Name == rule.Palette }) {
		list = append(list, fmt.Sprintf("the level has no palette %q", rule.Palette))
	}
	sheet := document.Find[*document.Sheet](c.level, set.Sheet)
	if sheet == nil {
		return list
	}
	for _, v := range rule.Variants {
		for _, t := range v.Tiles {
			if at := t.Tile.Place(); !c.tiles.sheet(sheet.Key).has(t.Tile) {
				return append(list, fmt.Sprintf("%s has no tile %d,%d", document.Describe(sheet), at.X, at.Y))
			}
		}
	}
	return list
}

// lackedValues lists the values and groups of values that a rule asks for in vain. A layer that names no values may hold any.
func lackedValues(set *document.RuleSet, source *document.Layer, rule *document.Rule) (list []string) {
	for _, condition := range rule.Pattern {
		isValue := func(v document.NamedValue) bool { return v.Value == condition.Value }
		isGroup := func(g document.ValueGroup) bool { return g.ID == condition.Value }
		if condition.Kind == document.IsValue && len(source.Values) > 0 && !slices.ContainsFunc(source.Values, isValue) {
			list = append(list, fmt.Sprintf("%s has no value %d", document.Describe(source), condition.Value))
		} else if condition.Kind == document.InGroup && !slices.ContainsFunc(set.Rules.ValueGroups, isGroup) {
			list = append(list, fmt.Sprintf("the set has no group of values with the id %d", condition.Value))
		}
	}
	return list
}
