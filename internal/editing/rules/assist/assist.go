// Package assist makes the rules for one value from a few picked tiles: its fill,
// edges, corners and thin parts. Parts that were not picked are mirrored or turned from
// those that were. It changes no level.
package assist

import (
	"image"
	"slices"

	"fio-editor/document"
)

// DecorationChance is the share of places on which [Above] and [Below] draw.
const DecorationChance = 0.4

// Picks is what the user has told the assistant.
type Picks struct {
	// Value is what the shape is painted with.
	Value uint32
	// Tiles has the variants of each part.
	Tiles [PartCount][]document.RuleTile
	// MirrorX, MirrorY and Turn say how a part without tiles may be made from another.
	MirrorX, MirrorY, Turn bool
	// JoinsAll draws no edge towards other values, and JoinsOutside none at the layer's bounds.
	JoinsAll, JoinsOutside bool
}

// Resolved is the tiles that a part gets.
type Resolved struct {
	Tiles []document.RuleTile
	// From is the part that they were picked for, and By how they were mirrored or turned.
	From Part
	By   document.Orient
}

// orients lists the allowed ways to make one part from another, the least noticeable first.
func (p *Picks) orients() []document.Orient {
	list := []document.Orient{0}
	if p.MirrorX {
		list = append(list, document.FlipX)
	}
	if p.MirrorY {
		list = append(list, document.FlipY)
	}
	if p.MirrorX && p.MirrorY {
		list = append(list, HalfTurn)
	}
	if p.Turn {
		list = append(list, Clockwise, Counterclockwise, HalfTurn)
	}
	return list
}

// Resolve returns the tiles of a part: its own, or another's mirrored or turned, or none.
func (p *Picks) Resolve(part Part) Resolved {
	for _, o := range p.orients() {
		for _, from := range InOrder() {
			if len(p.Tiles[from]) > 0 && from.Oriented(o) == part {
				return Resolved{orientTiles(p.Tiles[from], o), from, o}
			}
		}
	}
	return Resolved{From: part}
}

func orientTiles(tiles []document.RuleTile, o document.Orient) []document.RuleTile {
	out := make([]document.RuleTile, len(tiles))
	for i, t := range tiles {
		out[i] = OrientTile(t, o)
	}
	return out
}

// Rules returns a rule for each part that has tiles, numbered from 1. Parts that mirror
// each other share one rule. A part without tiles is drawn by the next rule that fits.
func (p *Picks) Rules() (rules []document.Rule) {
	var done [PartCount]bool
	mirrors := func(part Part, o document.Orient) bool {
		other := part.Oriented(o)
		return other != part && !done[other] && slices.Equal(p.Resolve(other).Tiles, orientTiles(p.Resolve(part).Tiles, o))
	}
	for _, part := range InOrder() {
		tiles := p.Resolve(part).Tiles
		if done[part] || len(tiles) == 0 {
			continue
		}
		rule := p.rule(len(rules)+1, part, tiles)
		rule.FlipX = mirrors(part, document.FlipX)
		rule.FlipY = mirrors(part, document.FlipY) && (!rule.FlipX || mirrors(part, HalfTurn))
		if rule.FlipX {
			done[part.Oriented(document.FlipX)] = true
		}
		if rule.FlipY {
			done[part.Oriented(document.FlipY)] = true
		}
		if rule.FlipX && rule.FlipY {
			done[part.Oriented(HalfTurn)] = true
		}
		done[part] = true
		rules = append(rules, rule)
	}
	return rules
}

func (p *Picks) rule(id int, part Part, tiles []document.RuleTile) document.Rule {
	rule := document.NewRule(id)
	rule.Name = part.String()
	open := document.Condition{Kind: document.IsValue, Not: true, Value: p.Value}
	if p.JoinsAll || part >= Above {
		open = document.Condition{Kind: document.IsFilled, Not: true}
	}
	index := func(offset image.Point) int { return (offset.Y+1)*3 + offset.X + 1 }
	for _, cell := range part.Open() {
		rule.Pattern[index(cell)] = open
	}
	rule.Pattern[index(part.anchor())] = document.Condition{Kind: document.IsValue, Value: p.Value}
	switch {
	case part >= Above:
		rule.Chance = DecorationChance
	case p.JoinsOutside:
		rule.Outside, rule.OutsideValue = document.OutsideFilled, p.Value
	}
	for _, t := range tiles {
		rule.Variants = append(rule.Variants, document.RuleVariant{Tiles: []document.RuleTile{t}, Weight: 1})
	}
	return rule
}

// Layout returns where a part lies among the others on a board of 7×4 places. A block
// of tiles that is drawn as a box on its sheet has the layout of the board's top left.
func (p Part) Layout() image.Point {
	line := func(first, last Part) int {
		switch p & (first | last) {
		case first:
			return 0
		case last:
			return 2
		case 0:
			return 1
		default:
			return 3
		}
	}
	switch {
	case p >= Above:
		return image.Pt(5+int(p-Above), 3)
	case p >= InnerTopLeft: // they lie around a hole
		d := diagonals[p-InnerTopLeft]
		return image.Pt(5+(1-d.X)/2, (1-d.Y)/2)
	}
	return image.Pt(line(Left, Right), line(Top, Bottom))
}

// PartInLayout is the inverse of [Part.Layout].
func PartInLayout(place image.Point) (Part, bool) {
	for part := range Part(PartCount) {
		if part.Layout() == place {
			return part, true
		}
	}
	return 0, false
}
