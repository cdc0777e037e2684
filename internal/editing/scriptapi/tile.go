package scriptapi

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/script"
)

// content returns a cell for a script: a tile, whose handle is the cell itself, or a number, or nil.
func (r *Run) content(cell document.Cell) script.Value {
	switch {
	case cell.Empty():
		return script.Value{}
	case cell.IsValue():
		return script.Int(int(cell.Value()))
	}
	return r.in.Object(script.Handle{Class: "Tile", ID: int64(cell)})
}

func tileFunctions() []function {
	return []function{
		{
			Name: "level.tilesets", Doc: "Lists the names of the level's tilesets.", Results: params("names", "string[]"),
			Run: reading(func(r *Run, c *call) error {
				return c.Return(listOf(c, r.target.Level.Sheets(), func(s *document.Sheet) script.Value { return script.String(s.Name) }))
			}),
		},
		{
			Name: "level.tile", Doc: "Returns a tile by its column and row in a tileset, from 0. Without a row, the number is the tile's `id`.",
			Params: params("tileset", "string", "column", "integer", "row", "integer?"), Results: params("tile", "Tile"),
			Run: reading((*Run).findTile),
		},
		{
			Name: "level.autotiles", Doc: "Lists the names of the autotiles in the level's tilesets.", Results: params("names", "string[]"),
			Run: reading(func(r *Run, c *call) error {
				return c.Return(listOf(c, r.autotiles(), func(a namedAutotile) script.Value { return script.String(a.name) }))
			}),
		},
	}
}

func (r *Run) findTile(c *call) error {
	sheets, name := r.target.Level.Sheets(), c.Arg(0).String()
	i := slices.IndexFunc(sheets, func(s *document.Sheet) bool { return s.Name == name })
	if i < 0 {
		return fmt.Errorf("the level has no tileset called %.60q", name)
	}
	set := r.target.Level.Tileset(sheets[i].Key)
	if set == nil {
		return fmt.Errorf("the file of the tileset %q cannot be read", name)
	}
	at, span := cellAt(c.Arg(1), c.Arg(2)), set.Span(set.ImageSize)
	id := document.TileID(at.X)
	if set.IsCollection() {
		if at.X < 0 || at.Y != 0 || set.Tile(id).Image == "" {
			return fmt.Errorf("the tileset %q has no tile with the id %d", name, at.X)
		}
		return c.Return(r.content(document.TileCell(sheets[i].Key, id)))
	}
	if c.Arg(2).IsNil() && span.X > 0 {
		at = image.Pt(at.X%span.X, at.X/span.X)
	}
	if set.ImageSize == (image.Point{}) {
		span = image.Pt(document.MaxTileIndex+1, document.MaxTileIndex+1) // only the picture knows its size
	}
	if !at.In(image.Rectangle{Max: span}) {
		return fmt.Errorf("the tileset %q has %d columns and %d rows, counted from 0", name, span.X, span.Y)
	}
	return c.Return(r.content(document.TileCell(sheets[i].Key, document.TileAt(at.X, at.Y))))
}

type namedAutotile struct {
	name string
	session.AutotileChoice
}

// autotiles lists the level's autotiles. One whose name an earlier one has is called "tileset/set/name".
func (r *Run) autotiles() (all []namedAutotile) {
	taken := map[string]bool{}
	for _, sheet := range r.target.Level.Sheets() {
		for s, set := range cmp.Or(r.target.Level.Tileset(sheet.Key), &document.Tileset{}).Terrains {
			for i, a := range set.Terrains {
				name := a.Name
				if taken[name] {
					name = sheet.Name + "/" + set.Name + "/" + name
				}
				taken[name] = true
				all = append(all, namedAutotile{name, session.AutotileChoice{Sheet: sheet.Key, Set: s, Autotile: uint8(i + 1)}})
			}
		}
	}
	return all
}

// tile is a cell with what its level knows of it. A tile whose tileset is lost has an empty one.
type tile struct {
	cell  document.Cell
	sheet string
	set   *document.Tileset
}

func (t tile) data() document.Tile { return t.set.Tile(t.cell.Tile()) }

func (t tile) id() int {
	if t.set.IsCollection() {
		return int(t.cell.Tile())
	}
	at := t.cell.Tile().Place()
	return at.Y*t.set.Span(t.set.ImageSize).X + at.X
}

func ofTile(run func(*Run, *call, tile) error) func(*Run, *call) error {
	return reading(func(r *Run, c *call) error {
		cell, level := document.Cell(c.Self().ID), r.target.Level
		t := tile{cell: cell, set: cmp.Or(level.Tileset(cell.Sheet()), &document.Tileset{})}
		if sheet := level.Sheet(cell.Sheet()); sheet != nil {
			t.sheet = sheet.Name
		}
		return run(r, c, t)
	})
}

var flips = []struct {
	name, doc string
	bit       document.Orient
}{
	{"flip_x", "Whether left and right are swapped.", document.FlipX},
	{"flip_y", "Whether top and bottom are swapped.", document.FlipY},
	{"flip_diagonal", "Whether the axes are swapped first, as in Tiled.", document.FlipDiagonal},
}

var tileChangeRecord = script.Record{Name: "TileChange", Doc: "What `tile:with` changes. What it leaves out stays.", Fields: []script.Param{
	field(flips[0].name, "boolean?", flips[0].doc),
	field(flips[1].name, "boolean?", flips[1].doc),
	field(flips[2].name, "boolean?", flips[2].doc),
	field("height", "integer?", "How many steps it is raised."),
}}

var collisions = [...]string{
	document.Passable: "none", document.SolidTile: "solid", document.OneWay: "one-way", document.ShapedSolid: "shapes",
}

func tileClass() class {
	fact := func(name, typ, doc string, get func(tile) script.Value) property {
		return property{Name: name, Type: typ, Doc: doc, Get: ofTile(func(_ *Run, c *call, t tile) error { return c.Return(get(t)) })}
	}
	properties := []property{
		fact("tileset", "string", "The name of its tileset.", func(t tile) script.Value { return script.String(t.sheet) }),
		fact("column", "integer", "Its column there, from 0.", func(t tile) script.Value { return script.Int(t.cell.Tile().Place().X) }),
		fact("row", "integer", "Its row there, from 0.", func(t tile) script.Value { return script.Int(t.cell.Tile().Place().Y) }),
		fact("id", "integer", "Its number there, row by row from 0, as in Tiled.", func(t tile) script.Value { return script.Int(t.id()) }),
		fact("class", "string", "The class that its tileset gives it.", func(t tile) script.Value { return script.String(t.data().Class) }),
		fact("collision", `"none"|"solid"|"one-way"|"shapes"`, "How it blocks movement.", func(t tile) script.Value {
			return script.String(collisions[t.data().Collision])
		}),
		fact("height", "integer", "How many steps it is raised.", func(t tile) script.Value { return script.Int(t.cell.Height()) }),
	}
	for _, flip := range flips {
		properties = append(properties, fact(flip.name, "boolean", flip.doc, func(t tile) script.Value {
			return script.Bool(t.cell.Orient()&flip.bit != 0)
		}))
	}
	return class{
		Name: "Tile", Doc: "A tile as it lies in a cell. It never changes, and two that look the same are equal.", Properties: properties,
		Methods: []function{
			{
				Name: "with", Doc: "Returns the tile flipped or raised.", Params: params("change", "TileChange"), Results: params("tile", "Tile"),
				Run: ofTile((*Run).changedTile),
			},
			{
				Name: "get", Doc: "Returns a field that its tileset gives it.", Params: params("field", "string"), Results: params("value", "any"),
				Run: ofTile(func(r *Run, c *call, t tile) error {
					if v, ok := t.data().Fields.Get(c.Arg(0).String()); ok {
						return c.Return(fieldAccess{run: r, call: c, owner: r.target.Level.Settings()}.toLua(v, false))
					}
					return c.Return(script.Value{})
				}),
			},
		},
	}
}

func (r *Run) changedTile(c *call, t tile) error {
	change, orient := c.Table(0), t.cell.Orient()
	for _, flip := range flips {
		if v := change.Get(flip.name); v.Bool() {
			orient |= flip.bit
		} else if !v.IsNil() {
			orient &^= flip.bit
		}
	}
	cell := t.cell.WithOrient(orient)
	if height := change.Get("height"); !height.IsNil() {
		if height.Int() < document.MinHeight || height.Int() > document.MaxHeight {
			return errors.New("a height is from -32768 to 32767")
		}
		cell = cell.WithHeight(height.Int())
	}
	return c.Return(r.content(cell))
}
