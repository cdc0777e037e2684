package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// NewID returns an ID that no rule or group of a set has. It is random, so that two people who each add a rule share no counter.
func NewID(in *document.Rules) int {
	taken := map[int]bool{}
	for _, g := range in.Groups {
		taken[g.ID] = true
	}
	for _, r := range in.All() {
		taken[r.ID] = true
	}
	for {
		if id := 100_000 + rand.IntN(9_900_000); !taken[id] {
			return id
		}
	}
}

// Title names a rule of a group for a message.
func Title(g *document.RuleGroup, r *document.Rule) string {
	title := fmt.Sprint("rule ", 1+slices.IndexFunc(g.Rules, func(other document.Rule) bool { return other.ID == r.ID }))
	if r.Name != "" {
		title = fmt.Sprintf("rule %q", r.Name)
	}
	if g.Name != "" {
		title += fmt.Sprintf(" of %q", g.Name)
	}
	return title
}

// NewSeed returns a seed for a layer.
func NewSeed() int { return rand.IntN(10_000_000) }

// AddSet adds a rule set that takes its tiles from the sheet with an ID, and returns it.
func AddSet(tx *undo.Tx, name string, sheet document.ID, content document.Rules) document.ID {
	set := &document.RuleSet{Node: document.Node{ID: document.NewID(), Name: name}, Sheet: sheet, Rules: content}
	tx.Add(set)
	return set.ID
}

// ChangeSet lets change write anywhere in a deep copy of a set's rules, and swaps that in.
func ChangeSet(tx *undo.Tx, set document.ID, change func(*document.Rules)) {
	edit.Change(tx, set, func(s *document.RuleSet) {
		s.Rules = Clone(s.Rules)
		change(&s.Rules)
	})
}

// SetSheet points a rule set at the sheet with an ID.
func SetSheet(tx *undo.Tx, set, sheet document.ID) {
	edit.Change(tx, set, func(s *document.RuleSet) {
		if s.Sheet != sheet {
			s.Sheet, s.Opaque = sheet, nil
		}
	})
}

// Clone returns a copy of r that shares none of its groups, patterns and variants.
func Clone(r document.Rules) document.Rules {
	r.Groups, r.ValueGroups = slices.Clone(r.Groups), slices.Clone(r.ValueGroups)
	for i := range r.ValueGroups {
		r.ValueGroups[i].Values = slices.Clone(r.ValueGroups[i].Values)
	}
	for i := range r.Groups {
		g := &r.Groups[i]
		g.Biomes, g.Rules = slices.Clone(g.Biomes), slices.Clone(g.Rules)
	}
	for _, rule := range r.All() {
		rule.Pattern, rule.Variants = slices.Clone(rule.Pattern), slices.Clone(rule.Variants)
		for i := range rule.Variants {
			rule.Variants[i].Tiles = slices.Clone(rule.Variants[i].Tiles)
		}
	}
	return r
}

// AddLayer adds a tile or object layer in front of a value layer, makes it follow that, and returns it.
// An object layer gets the seed of a tile layer that follows the same set, so that both see the same matches.
func AddLayer(tx *undo.Tx, kind document.LayerKind, source, set document.ID) document.ID {
	level := tx.Level()
	values := level.Layer(source)
	if values == nil || values.Kind != document.ValueLayer {
		tx.Fail(errors.New("rules follow a value layer"))
		return document.ID{}
	}
	link, above, suffix := document.LayerRules{Source: source, Set: set, Seed: NewSeed()}, source, " tiles"
	if kind == document.ObjectLayer {
		suffix = " objects"
		for _, l := range Layers(level) {
			if l.Rules.Source == source && l.Rules.Set == set {
				link, above = *l.Rules, l.ID
				link.Pinned = nil
			}
		}
	}
	id := edit.AddLayer(tx, kind, above)
	edit.Change(tx, id, func(l *document.Layer) {
		l.Name, l.Rules = edit.FreeLayerName(level, values.Name+suffix), &link
		l.Plane, l.Origin = values.Plane, values.Origin
		l.Parallax, l.ParallaxCenter = values.Parallax, values.ParallaxCenter
		l.Grid = values.Grid
		if kind == document.TileLayer {
			l.Bounds, l.HeightStep = values.Bounds, values.HeightStep
		}
	})
	return id
}

// ChangeLink swaps in a changed copy of what a rule layer follows. Change must replace its slices, and not write into them.
func ChangeLink(tx *undo.Tx, layer document.ID, change func(*document.LayerRules)) {
	if !Follows(tx.Level().Layer(layer)) {
		tx.Fail(errors.New("the layer follows no rules"))
		return
	}
	edit.Change(tx, layer, func(l *document.Layer) {
		link := *l.Rules
		change(&link)
		l.Rules = &link
	})
}

// Detach makes a rule layer an ordinary one, which keeps what it has.
func Detach(tx *undo.Tx, layer document.ID) {
	if l := tx.Level().Layer(layer); Follows(l) {
		SetPinned(tx, l, slices.Values(Pins(tx.Level(), l)), false)
		edit.Change(tx, layer, func(l *document.Layer) { l.Rules = nil })
	}
}
