package automap_test

import (
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/matchtiles"
	"fio-editor/internal/editing/automap"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

// In a picture, rows are apart by spaces and a dot is nothing. Small letters are tiles,
// and capitals the same ones mirrored. These are the special tiles, in their order:
// Negate, Ignore, NonEmpty, Empty and Other.
const specials = "!?#_*"

const specialSheet = 2

// layer is a tile layer with a picture, or an object layer if it has none.
type layer struct {
	name, picture string
	fields        document.Fields
	objects       []*document.Entity
	locked        bool
}

// with returns fields of text, from names and values in turn.
func with(pairs ...string) (fields document.Fields) {
	for i := 0; i < len(pairs); i += 2 {
		fields = append(fields, document.Field{Name: pairs[i], Value: document.Value{Text: pairs[i+1]}})
	}
	return fields
}

// box returns a rectangle over a range of cells.
func box(name string, cells image.Rectangle, fields document.Fields) *document.Entity {
	size := cells.Size().Mul(16)
	return &document.Entity{
		Node:  document.Node{ID: document.NewID(), Name: name, Fields: fields},
		Pos:   document.Floor.ToWorld(document.Vec2{float64(16 * cells.Min.X), float64(16 * cells.Min.Y)}),
		Shape: document.Shape{Kind: document.RectShape, Size: document.Vec2{float64(size.X), float64(size.Y)}},
	}
}

func cellOf(letter rune, sheet document.SheetKey) document.Cell {
	switch special := strings.IndexRune(specials, letter); {
	case letter == '.':
		return 0
	case special >= 0:
		return document.TileCell(specialSheet, document.TileID(special))
	case letter < 'a':
		return cellOf(letter+'a'-'A', sheet).WithOrient(document.FlipX)
	}
	return document.TileCell(sheet, document.TileID(letter-'a'))
}

// build returns a level whose letters are on a sheet with the given key, and which is as large as its first picture.
func build(t testing.TB, key document.SheetKey, fields document.Fields, layers ...layer) *document.Level {
	t.Helper()
	settings := document.NewSettings(document.NewID())
	rows := strings.Fields(layers[0].picture)
	settings.Fields = fields
	if len(rows) > 0 {
		settings.Bounds = image.Rect(0, 0, len(rows[0]), len(rows))
	}
	b, err := document.NewBuilder(settings)
	add := func(o document.Object) {
		if err == nil {
			err = b.Add(o)
		}
	}
	letters := &document.Tileset{Image: "builtin:art/materials/crate.png", TileSize: image.Pt(8, 8)} // as in tooltest
	add(&document.Sheet{Node: document.Node{ID: document.NewID()}, Key: key, Tileset: letters})
	if key != tooltest.SheetKey {
		add(&document.Sheet{Node: document.Node{ID: document.NewID()}, Key: specialSheet, Tileset: matchtiles.Tileset()})
	}
	for _, spec := range layers {
		l := document.NewLayer(document.NewID(), document.TileLayer, spec.name, settings)
		if spec.picture == "" {
			l.Kind = document.ObjectLayer
		}
		l.Fields = spec.fields
		l.Locked = spec.locked
		add(l)
		for y, row := range strings.Fields(spec.picture) {
			for x, letter := range row {
				b.SetCell(l.ID, image.Pt(x, y), cellOf(letter, key))
			}
		}
		for _, e := range spec.objects {
			e.Parent = l.ID
			add(e)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.Level()
}

func newLevel(t testing.TB, layers ...layer) *document.Level {
	return build(t, tooltest.SheetKey, nil, layers...)
}

// compile makes a rule map, whose key for the letters is not the level's.
func compile(t testing.TB, options document.Fields, layers ...layer) *automap.RuleMap {
	t.Helper()
	m, warnings, err := automap.Compile(build(t, 1, options, layers...))
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return m
}

func apply(t testing.TB, level *document.Level, o automap.Options, maps ...*automap.RuleMap) {
	t.Helper()
	err := undo.New(level).Do("AutoMap", func(tx *undo.Tx) error {
		automap.Apply(tx, maps, o)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func named(level *document.Level, name string) *document.Layer {
	for _, l := range level.Layers() {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// picture draws a layer, or returns "" if the level lacks it.
func picture(level *document.Level, name string) string {
	l := named(level, name)
	if l == nil {
		return ""
	}
	var rows []string
	for y := range level.Settings().Bounds.Dy() {
		row := []rune(strings.Repeat(".", level.Settings().Bounds.Dx()))
		for x := range row {
			if c := level.Cell(l.ID, image.Pt(x, y)); c.Orient() != 0 {
				row[x] = 'A' + rune(c.Tile())
			} else if !c.Empty() {
				row[x] = 'a' + rune(c.Tile())
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func expect(t testing.TB, level *document.Level, name, want string) {
	t.Helper()
	if got := picture(level, name); got != want {
		t.Errorf("the layer %s is %q, not %q", name, got, want)
	}
}
