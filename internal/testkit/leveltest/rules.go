package leveltest

import (
	"image"

	"pgregory.net/rapid"

	"fio-editor/document"
)

// Rules draws a few rules that read the values 0 to 3, with every option in use over many draws.
func Rules(t *rapid.T) document.Rules {
	return (&generator{t: t, level: document.NewLevel(document.NewSettings(document.ID{}.Derive("rules")))}).rules()
}

func (s *generator) ruleSet(id document.ID) *document.RuleSet {
	set := &document.RuleSet{Node: s.node(id), Sheet: s.target(), Rules: s.rules()}
	if sheets := s.level.Sheets(); len(sheets) > 0 && !s.rarely() {
		set.Sheet = oneOf(s, sheets...).ID
	}
	if s.sometimes() {
		set.File, set.Opaque = Folder.Resolve("cave.fiorules"), []document.TileID{0, 1, document.TileAt(2, 1)}
	}
	return set
}

func (s *generator) rules() document.Rules {
	r := document.Rules{StampShift: maybe(s, s.pivot), Extra: s.extras()}
	if s.flip() {
		r.ValueGroups = []document.ValueGroup{{ID: 1, Name: s.text(), Values: []uint32{2, 1}}}
	}
	id := 0
	for range s.between(1, 2) {
		id++
		g := document.RuleGroup{ID: id, Name: s.text(), Disabled: s.rarely(), Optional: s.rarely(), Extra: s.extras()}
		if s.sometimes() {
			g.Biomes, g.AllBiomes = []string{"cave", "ice"}, s.flip()
		}
		for range s.between(1, 3) {
			id++
			g.Rules = append(g.Rules, s.rule(id))
		}
		r.Groups = append(r.Groups, g)
	}
	return r
}

func (s *generator) pivot() document.Vec2 {
	return document.Vec2{oneOf(s, 0.5, 0, 1), oneOf(s, 1, 0, 0.5)}
}

func (s *generator) rule(id int) document.Rule {
	r := document.NewRule(id)
	r.Name, r.Extra = s.text(), s.extras()
	r.Disabled, r.Stop = s.rarely(), s.flip()
	r.Size = oneOf(s, 3, 1, 5, 9)
	r.Pattern = make([]document.Condition, r.Size*r.Size)
	for range s.between(1, 3) {
		c := document.Condition{Kind: document.IsFilled, Not: s.sometimes()}
		if s.flip() {
			c.Kind, c.Value = oneOf(s, document.IsValue, document.InGroup), oneOf[uint32](s, 1, 2, 0)
		}
		r.Pattern[s.between(0, len(r.Pattern)-1)] = c
	}
	r.FlipX, r.FlipY = s.sometimes(), s.sometimes()
	r.Turn = s.sometimes()
	r.Outside, r.OutsideValue = upTo(s, document.OutsideFails), oneOf[uint32](s, 0, 1)
	for range oneOf(s, 1, 2, 0) {
		tile := func() document.RuleTile {
			return document.RuleTile{Tile: s.tileID(), Orient: oneOf(s, 0, document.FlipX, document.FlipDiagonal)}
		}
		r.Variants = append(r.Variants, document.RuleVariant{Tiles: append(some(s, 2, tile), tile()), Weight: oneOf(s, 1, 3)})
	}
	if s.sometimes() {
		r.Chance, r.Checker = oneOf(s, 0.5, 1), upTo(s, document.CheckerColumns)
		r.Modulo, r.ModuloOffset = s.point(1, 2), s.point(0, 1)
		r.Noise = document.Noise{On: s.flip(), Seed: s.between(0, 9), Scale: 0.3, Octaves: s.between(1, 3)}
	}
	if s.sometimes() {
		r.Stamp, r.Pivot = true, s.pivot()
	}
	if s.sometimes() {
		r.Offset, r.Opacity = s.point(-20, 20), oneOf(s, 1, 0.5)
		r.JitterMin, r.JitterMax = s.point(-9, 0), s.point(0, 9)
	}
	if s.sometimes() {
		r.Height, r.Palette = s.between(-1, 2), oneOf(s, "", "night")
	}
	if s.sometimes() {
		r.Object = document.RuleObject{Class: s.className(), Fields: s.fields(), Prefab: oneOf(s, "", Folder.Resolve("torch.fioprefab"))}
	}
	return r
}

// layerRules draws what a layer follows. Its source is missing, so that the layer's cells and objects stay as they are drawn.
func (s *generator) layerRules(kind document.LayerKind) *document.LayerRules {
	r := &document.LayerRules{
		Source: s.seed.Derive("source"), Set: s.target(), Mask: s.target(), Seed: s.between(0, 9),
		Optional: some(s, 2, func() int { return s.between(1, 4) }), BiomeField: s.text(),
	}
	if kind == document.ObjectLayer && s.flip() {
		r.Pinned = []image.Point{{3, -1}, {0, 2}}
	}
	return r
}
