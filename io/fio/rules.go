package fio

import (
	"bytes"
	"image"
	"io"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

const rulesFormat = formatPrefix + "rules"

var (
	checker    = codec.Enum[document.Checker]("none", "rows", "columns")
	outside    = codec.Enum[document.Outside]("empty", "value", "fails")
	ruleHeight = codec.Between[int](document.MinHeight, document.MaxHeight)
)

// EncodeRules writes rules for a file of their own in the folder dir.
func EncodeRules(w io.Writer, rules document.Rules, dir document.Path) error {
	s := &schema{dir: dir}
	return s.encode(w, rulesFormat, func(c *codec.Coder) { s.rulesKeys(c, &rules) })
}

// DecodeRules reads a rule file.
func DecodeRules(data []byte, file document.Path) (rules document.Rules, warnings []string, err error) {
	s := &schema{}
	warnings, err = s.decode(data, file, rulesFormat, func(c *codec.Coder) { s.rulesKeys(c, &rules) })
	if err != nil {
		return document.Rules{}, nil, err
	}
	return rules, warnings, nil
}

// SameRules reports whether a file would hold the same for both.
func SameRules(a, b document.Rules) bool {
	var first, second bytes.Buffer
	return EncodeRules(&first, a, "") == nil && EncodeRules(&second, b, "") == nil && bytes.Equal(first.Bytes(), second.Bytes())
}

// usesRules reports whether a level has rules, or the pins and faded tiles that they leave.
func usesRules(level *document.Level) bool {
	faded := func(t document.LooseTile) bool { return t.Fade != 0 }
	for _, layer := range level.Layers() {
		if layer.Rules != nil {
			return true
		}
		for _, at := range level.ChunkPositions(layer.ID) {
			if chunk := level.Chunk(layer.ID, at); chunk.Pinned != (document.CellMask{}) || slices.ContainsFunc(chunk.Loose, faded) {
				return true
			}
		}
	}
	return len(level.RuleSets()) > 0
}

func (s *schema) ruleSet(c *codec.Coder, o *document.RuleSet) {
	c.Object(func() {
		s.node(c, &o.Node, func() {
			codec.Optional(c, "tileset", &o.Sheet, id)
			codec.Optional(c, "file", &o.File, s.path)
			c.Member("opaque", len(o.Opaque) > 0, func() { codec.Spelled(c, &o.Opaque, formatTileRuns, parseTileRuns) })
		}, func() {
			c.Member("rules", true, func() { c.Object(func() { s.rulesKeys(c, &o.Rules) }) })
		})
	})
}

func (s *schema) rulesKeys(c *codec.Coder, r *document.Rules) {
	ids := ruleIDs{}
	s.annotated(c, nil, &r.Extra, func() {
		codec.Optional(c, "stampShift", &r.StampShift, vec2)
	}, func() {
		codec.Lines(c, "valueGroups", &r.ValueGroups, valueGroup)
		alwaysLines(c, "groups", &r.Groups, func(c *codec.Coder, g *document.RuleGroup) { s.ruleGroup(c, g, ids) })
	})
	if err := r.Check(); err != nil {
		c.Failf("%w", err)
	}
}

// alwaysLines is [codec.Lines] for a list that is written even when empty, so that its first item adds one line and no more.
func alwaysLines[T any](c *codec.Coder, key string, list *[]T, code codec.Func[T]) {
	if c.Reading() || len(*list) > 0 {
		codec.Lines(c, key, list, code)
		return
	}
	c.Member(key, true, func() { c.WriteLines(func() {}) })
}

// ruleIDs holds the IDs of the rules and groups that have been read.
type ruleIDs map[int]bool

// id maps the ID of a rule or a group. One that was written by hand may lack it, or have that of the line it was copied from.
func (seen ruleIDs) id(c *codec.Coder, v *int) {
	given := c.Member("id", true, func() { integer(c, v) })
	if !c.Reading() {
		return
	}
	if given && seen[*v] {
		c.Warnf("the id %d is used twice among the rules and groups; the later one gets a new one", *v)
	}
	if !given || seen[*v] {
		for *v = math.MaxInt32 - len(seen); seen[*v]; {
			*v--
		}
	}
	seen[*v] = true
	if len(seen) > document.MaxRules {
		c.Failf("there are more than %d rules and groups", document.MaxRules)
	}
}

func valueGroup(c *codec.Coder, g *document.ValueGroup) {
	c.Object(func() {
		codec.Required(c, "id", &g.ID, cellValue)
		codec.Optional(c, "name", &g.Name, codec.Text)
		codec.List(c, "values", &g.Values, cellValue)
	})
}

func (s *schema) ruleGroup(c *codec.Coder, g *document.RuleGroup, ids ruleIDs) {
	c.Object(func() {
		s.annotated(c, nil, &g.Extra, func() {
			ids.id(c, &g.ID)
			codec.Optional(c, "name", &g.Name, codec.Text)
			codec.Optional(c, "disabled", &g.Disabled, codec.Bool)
			codec.Optional(c, "optional", &g.Optional, codec.Bool)
			codec.List(c, "biomes", &g.Biomes, codec.Text)
			codec.Optional(c, "allBiomes", &g.AllBiomes, codec.Bool)
		}, func() {
			alwaysLines(c, "rules", &g.Rules, func(c *codec.Coder, r *document.Rule) { s.rule(c, r, ids) })
		})
	})
}

func (s *schema) rule(c *codec.Coder, r *document.Rule, ids ruleIDs) {
	usual := document.NewRule(0)
	c.Object(func() {
		s.annotated(c, nil, &r.Extra, func() {
			ids.id(c, &r.ID)
			codec.Optional(c, "name", &r.Name, codec.Text)
			codec.Optional(c, "disabled", &r.Disabled, codec.Bool)
			pattern(c, r)
			codec.List(c, "tiles", &r.Variants, ruleVariant)
			codec.Optional(c, "outside", &r.Outside, outside)
			codec.Optional(c, "outsideValue", &r.OutsideValue, cellValue)
			codec.Optional(c, "flipX", &r.FlipX, codec.Bool)
			codec.Optional(c, "flipY", &r.FlipY, codec.Bool)
			codec.Optional(c, "turn", &r.Turn, codec.Bool)
			codec.Default(c, "chance", &r.Chance, usual.Chance, codec.Float)
			codec.Default(c, "modulo", &r.Modulo, usual.Modulo, point)
			codec.Optional(c, "moduloOffset", &r.ModuloOffset, point)
			codec.Optional(c, "checker", &r.Checker, checker)
			codec.Default(c, "noise", &r.Noise, usual.Noise, noise)
			codec.Optional(c, "stamp", &r.Stamp, codec.Bool)
			codec.Optional(c, "pivot", &r.Pivot, vec2)
			codec.Optional(c, "offset", &r.Offset, point)
			codec.Optional(c, "jitterMin", &r.JitterMin, point)
			codec.Optional(c, "jitterMax", &r.JitterMax, point)
			codec.Default(c, "opacity", &r.Opacity, usual.Opacity, codec.Float)
			codec.Optional(c, "height", &r.Height, ruleHeight)
			codec.Optional(c, "palette", &r.Palette, codec.Text)
			codec.Optional(c, "entity", &r.Object.Class, codec.Text)
			c.Member("fields", len(r.Object.Fields) > 0, func() { codec.Pairs(c, &r.Object.Fields, fieldName, s.fieldValue) })
			codec.Optional(c, "prefab", &r.Object.Prefab, s.path)
			codec.Default(c, "stop", &r.Stop, usual.Stop, codec.Bool)
		}, nil)
	})
	if err := r.Check(); err != nil {
		c.Failf("rule %d: %w", r.ID, err)
	}
}

func noise(c *codec.Coder, n *document.Noise) {
	usual := document.NewRule(0).Noise
	c.Object(func() {
		codec.Default(c, "on", &n.On, true, codec.Bool)
		codec.Optional(c, "seed", &n.Seed, integer)
		codec.Default(c, "scale", &n.Scale, usual.Scale, codec.Float)
		codec.Default(c, "octaves", &n.Octaves, usual.Octaves, integer)
	})
}

func layerRules(c *codec.Coder, r *document.LayerRules) {
	c.Object(func() {
		codec.Always(c, "source", &r.Source, id)
		codec.Always(c, "set", &r.Set, id)
		codec.Optional(c, "seed", &r.Seed, integer)
		codec.List(c, "optional", &r.Optional, integer)
		codec.Optional(c, "biomeField", &r.BiomeField, codec.Text)
		codec.Optional(c, "mask", &r.Mask, id)
		codec.List(c, "pinned", &r.Pinned, point)
	})
}

// pins lists the pinned cells of a layer as runs, each within one line of cells.
func pins(level *document.Level, layer document.ID, positions []document.ChunkPos) (runs []pinRun) {
	for _, at := range positions {
		for i := range level.Chunk(layer, at).Pinned.All() {
			p := at.Cell(i)
			if n := len(runs) - 1; n >= 0 && p.X%runLength != 0 && runs[n].at.Add(image.Pt(runs[n].count, 0)) == p {
				runs[n].count++
			} else {
				runs = append(runs, pinRun{p, 1})
			}
		}
	}
	return runs
}
