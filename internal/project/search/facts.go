package search

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/world"
	"fio-editor/internal/project/contents"
)

// Topic is what a fact is about.
type Topic uint8

// The topics. Anything is only for queries.
const (
	Anything Topic = iota
	Name
	Class
	Field
	Tile
	Material
	File
)

// Fact is one thing that can be found in a level.
type Fact struct {
	Topic Topic
	// Text is what a query is compared with.
	Text string
	// Object has the fact, and Owner is what to call it. A material has no object, since many share it.
	Object document.ID
	Owner  string
	// Noun is the kind of the object, such as "layer".
	Noun string
	// Class is that of the object, and Field the name of a field.
	Class, Field string
	// Count is the number of cells that show a tile, or of faces that have a material.
	Count int
	// Art is a tile of a layer, Path a material or a file, and Cell the cell that has a field.
	Art  document.Cell
	Path document.Path
	Cell image.Rectangle

	target document.ID
	// shared is set if every room of a file has it.
	shared bool
	// inField is set for a file that the fact of a field tells of too.
	inField bool
}

// maxValueText is how much of a field's value can be found.
const maxValueText = 1024

type collector struct {
	level     *document.Level
	facts     []Fact
	materials map[document.Path]int
	// files has those of the object in hand that are listed, and inFields those that its fields name.
	files, inFields map[document.Path]bool
}

func factsOf(level *document.Level) []Fact {
	c := &collector{level: level, materials: map[document.Path]int{}, files: map[document.Path]bool{}, inFields: map[document.Path]bool{}}
	for o := range paths.Objects(level) {
		first := len(c.facts)
		c.object(o)
		for i := first; i < len(c.facts); i++ {
			c.facts[i].shared = contents.IsDefinition(o)
		}
	}
	for _, material := range slices.Sorted(maps.Keys(c.materials)) {
		c.facts = append(c.facts, Fact{Topic: Material, Text: material.Base(), Path: material, Count: c.materials[material]})
	}
	return c.facts
}

func factsOfWorld(w *world.World, file document.Path) (facts []Fact) {
	for _, room := range w.Rooms {
		facts = append(facts, Fact{Topic: Name, Text: room.Name, Object: room.ID, Owner: room.Name, Noun: "room"})
		if room.File != file {
			facts = append(facts, Fact{Topic: File, Text: room.File.Base(), Path: room.File, Object: room.ID, Owner: "Room " + room.Name})
		}
	}
	return facts
}

func (c *collector) object(o document.Object) {
	n := o.Head()
	about, fields := Fact{Object: n.ID, Owner: cmp.Or(n.Name, document.Noun(o)), Noun: document.Noun(o)}, n.Fields
	var taken []paths.Ref
	switch o := o.(type) {
	case *document.Entity:
		e := c.level.Effective(o)
		about.Class, fields = e.Class, e.Fields
		about.Owner = cmp.Or(n.Name, e.Class, about.Owner)
		c.add(about, Tile, TileText(c.level, e.Sprite.Tile))
		taken = paths.Taken(c.level, o)
		for i, ref := range taken {
			if m, ok := gamefs.ModelOf(ref.Path); ok {
				taken[i].Path = m.File
			}
		}
	case *document.Settings:
		about.Class = o.Class
	case *document.Layer:
		about.Class = o.Class
		c.layer(about, o)
	case *document.Class:
		about.Class = o.Name
		about.Owner = "Class " + o.Name
		for _, def := range o.Defs {
			c.addField(about, document.Field{Name: def.Name, Value: def.Default})
		}
	case *document.Sheet:
		c.tileset(about, o.Tileset)
	case *document.RuleSet:
		for _, r := range o.Rules.All() {
			c.addHolder(Fact{Object: n.ID, Owner: "Rule " + r.Name, Class: r.Object.Class}, r.Object.Fields)
		}
	case *document.Brush, *document.Patch, *document.Group, *document.Catalog, *document.Palette, *document.Stamp:
		// These have only a name, fields and paths.
	}
	if _, isClass := o.(*document.Class); !isClass {
		c.add(about, Name, n.Name)
	}
	c.addHolder(about, fields)
	c.addFiles(about, slices.AppendSeq(taken, paths.Of(o)))
	clear(c.files)
	clear(c.inFields)
}

func (c *collector) add(about Fact, topic Topic, text string) {
	if text != "" {
		about.Topic, about.Text = topic, text
		c.facts = append(c.facts, about)
	}
}

// addHolder adds the class and the fields of one thing.
func (c *collector) addHolder(about Fact, fields document.Fields) {
	c.add(about, Class, about.Class)
	for _, f := range fields {
		c.addField(about, f)
	}
}

func (c *collector) addField(about Fact, f document.Field) {
	about.Field, about.target = f.Name, f.Value.Ref
	c.inFields[f.Value.File] = true
	text := valueText(f.Value)
	c.add(about, Field, f.Name+" = "+strings.ToValidUTF8(text[:min(len(text), maxValueText)], ""))
}

func (c *collector) addFiles(about Fact, refs []paths.Ref) {
	for _, ref := range refs {
		if ref.Kind == paths.Material {
			c.materials[ref.Path]++
		} else if !c.files[ref.Path] {
			c.files[ref.Path] = true
			about.Path, about.inField = ref.Path, c.inFields[ref.Path]
			c.add(about, File, ref.Path.Base())
		}
	}
}

func (c *collector) tileset(about Fact, ts *document.Tileset) {
	if ts == nil {
		return
	}
	for _, tile := range ts.Tiles {
		at := tile.ID.Place()
		owner := fmt.Sprintf("Tile %d, %d of %s", at.X, at.Y, about.Owner)
		c.addHolder(Fact{Object: about.Object, Owner: owner, Class: tile.Class}, tile.Fields)
	}
}

func (c *collector) layer(about Fact, l *document.Layer) {
	counts := map[document.Cell]int{}
	for _, art := range Tiles(c.level, l.ID) {
		counts[art]++
	}
	for _, art := range slices.Sorted(maps.Keys(counts)) {
		c.add(Fact{Object: l.ID, Owner: about.Owner, Art: art, Count: counts[art]}, Tile, layerTileText(c.level, l, art))
	}
	for _, cell := range l.CellFields {
		owner := fmt.Sprintf("Cell %d, %d of %s", cell.At.X, cell.At.Y, l.Name)
		c.addHolder(Fact{Object: l.ID, Owner: owner, Cell: document.CellRect(cell.At)}, cell.Fields)
	}
}

// Users lists the objects of a level that name a material or a file.
func Users(level *document.Level, path document.Path) (ids []document.ID) {
	for o := range level.Walk(document.ID{}) {
		if slices.ContainsFunc(slices.Collect(paths.Of(o)), func(ref paths.Ref) bool { return ref.Path == path }) {
			ids = append(ids, o.Head().ID)
		}
	}
	return ids
}

func valueText(v document.Value) string {
	var parts []string
	switch v.Kind {
	case document.TextValue:
		return strings.ReplaceAll(v.Text, "\n", " ")
	case document.BoolValue:
		return strconv.FormatBool(v.Bool)
	case document.IntValue:
		return strconv.FormatInt(v.Int, 10)
	case document.FloatValue:
		return fmt.Sprint(v.Float)
	case document.ColorValue:
		return fmt.Sprintf("#%02x%02x%02x", v.Color.R, v.Color.G, v.Color.B)
	case document.VectorValue, document.PointValue:
		return fmt.Sprintf("%g %g %g", v.Vector[0], v.Vector[1], v.Vector[2])
	case document.FileValue, document.TileValue:
		if v.File != "" {
			return v.File.Base()
		}
	case document.RefValue:
		// The index knows the name of its target.
	case document.ListValue:
		for _, item := range v.List {
			parts = append(parts, valueText(item))
		}
	case document.RecordValue:
		for _, f := range v.Record {
			parts = append(parts, f.Name+": "+valueText(f.Value))
		}
	}
	return strings.Join(parts, ", ")
}
