package rules_test

import (
	"image"
	"strings"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/undo"
)

func id(name string) document.ID { return document.ID{}.Derive(name) }

var values, tiles, objects, mask, set = id("values"), id("tiles"), id("objects"), id("mask"), id("set")

// cave is a level in which a tile layer and an object layer follow a value layer.
type cave struct {
	*undo.History
	t       rapid.TB
	deriver *rules.Deriver
}

func newCave(t rapid.TB, grid document.Grid, bounds image.Rectangle, content document.Rules) *cave {
	settings := document.NewSettings(id("level"))
	settings.Grid, settings.Bounds = grid, bounds
	c := follow(t, document.NewLevel(settings))
	c.do(func(tx *undo.Tx) {
		tx.Add(&document.Sheet{Node: document.Node{ID: id("sheet")}, Key: 1, Tileset: &document.Tileset{}})
		tx.Add(&document.Palette{Node: document.Node{ID: id("night"), Name: "night"}, Key: 7})
		tx.Add(&document.RuleSet{Node: document.Node{ID: set}, Sheet: id("sheet"), Rules: content})
		tx.Add(document.NewLayer(values, document.ValueLayer, "values", settings))
		tx.Add(document.NewLayer(mask, document.TileLayer, "mask", settings))
		for _, l := range []*document.Layer{
			document.NewLayer(tiles, document.TileLayer, "tiles", settings),
			document.NewLayer(objects, document.ObjectLayer, "objects", settings),
		} {
			l.Rules = &document.LayerRules{Source: values, Set: set, Seed: 5, Mask: mask}
			tx.Add(l)
		}
	})
	return c
}

func follow(t rapid.TB, level *document.Level) *cave {
	c := &cave{History: undo.New(level), t: t, deriver: new(rules.Deriver)}
	c.Derive(c.deriver.Derive)
	return c
}

var square = document.Grid{Cell: image.Pt(16, 16)}

// painted returns a cave of the size of a picture, which has a digit for each value and rows divided by slashes.
func painted(t rapid.TB, picture string, list ...document.Rule) *cave {
	rows := strings.Split(picture, "/")
	c := newCave(t, square, image.Rect(0, 0, len(rows[0]), len(rows)), oneGroup(list...))
	c.do(func(tx *undo.Tx) {
		for y, row := range rows {
			for x, digit := range row {
				if digit != '.' {
					tx.SetCell(values, image.Pt(x, y), document.ValueCell(uint32(digit-'0')))
				}
			}
		}
	})
	return c
}

func oneGroup(list ...document.Rule) document.Rules {
	for i := range list {
		list[i].ID = i + 1
	}
	return document.Rules{
		Groups:      []document.RuleGroup{{ID: 1000, Rules: list}},
		ValueGroups: []document.ValueGroup{{ID: 4, Values: []uint32{3, 2}}},
	}
}

// rule returns one that draws letters. Its pattern has a digit for a value, # for any, _ for none, ! for not 1, and g for the group.
func rule(pattern, letters string, change ...func(*document.Rule)) document.Rule {
	r := document.NewRule(0)
	r.Size, r.Pattern = strings.Count(pattern, "/")+1, nil
	for _, sign := range strings.ReplaceAll(pattern, "/", "") {
		c, known := map[rune]document.Condition{
			'.': {}, '#': {Kind: document.IsFilled}, '_': {Kind: document.IsFilled, Not: true},
			'!': {Kind: document.IsValue, Value: 1, Not: true}, 'g': {Kind: document.InGroup, Value: 4},
		}[sign]
		if !known {
			c = document.Condition{Kind: document.IsValue, Value: uint32(sign - '0')}
		}
		r.Pattern = append(r.Pattern, c)
	}
	for variant := range strings.FieldsSeq(letters) {
		v := document.RuleVariant{Weight: 1}
		for _, letter := range variant {
			v.Tiles = append(v.Tiles, document.RuleTile{Tile: document.TileID(letter - 'a')})
		}
		r.Variants = append(r.Variants, v)
	}
	for _, c := range change {
		c(&r)
	}
	return r
}

func tile(letter rune) document.Cell { return document.TileCell(1, document.TileID(letter-'a')) }

func (c *cave) do(change func(*undo.Tx)) {
	c.t.Helper()
	if err := c.Do("Edit", func(tx *undo.Tx) error { change(tx); return nil }); err != nil {
		c.t.Fatalf("%v", err)
	}
}

func (c *cave) set(layer document.ID, x, y int, cell document.Cell) {
	c.t.Helper()
	c.do(func(tx *undo.Tx) { tx.SetCell(layer, image.Pt(x, y), cell) })
}

func (c *cave) engine() *rules.Engine {
	c.t.Helper()
	e, err := rules.New(c.Level(), c.Level().Layer(tiles))
	if err != nil {
		c.t.Fatalf("%v", err)
	}
	return e
}

// stack lists the tiles of a cell, the lowest first.
func (c *cave) stack(p image.Point) (list []document.LooseTile) {
	at, i := document.Locate(p)
	if own := c.Level().Cell(tiles, p); !own.Empty() {
		list = append(list, document.LooseTile{Index: i, Cell: own})
	}
	if chunk := c.Level().Chunk(tiles, at); chunk != nil {
		for _, t := range chunk.Loose {
			if t.Index == i {
				list = append(list, t)
			}
		}
	}
	return list
}

// expect compares the tile layer with a picture. A stack is in brackets, and a mirrored or turned tile in capitals.
func (c *cave) expect(want string) {
	c.t.Helper()
	bounds := c.Level().Layer(tiles).Bounds
	rows := make([]string, bounds.Dy())
	for y := range rows {
		for x := range bounds.Dx() {
			var text string
			for _, t := range c.stack(image.Pt(x, y)) {
				letter := string(rune('a' + t.Cell.Tile()))
				if t.Cell.Orient() != 0 {
					letter = strings.ToUpper(letter)
				}
				text += letter
			}
			if len(text) > 1 {
				text = "[" + text + "]"
			} else if text == "" {
				text = "."
			}
			rows[y] += text
		}
	}
	if got := strings.Join(rows, "/"); got != want {
		c.t.Errorf("the tiles are %s, and should be %s", got, want)
	}
}
