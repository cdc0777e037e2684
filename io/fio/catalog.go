package fio

import (
	"io"
	"math"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

var (
	mapID  = codec.Between[uint16](0, math.MaxUint16)
	height = codec.Between[int](document.MinHeight, document.MaxHeight)
)

// EncodeCatalog writes a catalog for a file of its own in the folder dir, with
// the sheets and palettes of level that its entries name. The catalog itself
// need not be in the level.
func EncodeCatalog(w io.Writer, level *document.Level, catalog *document.Catalog, dir document.Path) error {
	b, err := document.NewBuilder(document.NewSettings(level.Settings().ID))
	if err != nil {
		return err
	}
	sheets, palettes := map[document.SheetKey]bool{}, map[document.PaletteKey]bool{}
	for _, e := range catalog.Entries {
		sheets[e.Cell.Sheet()], palettes[e.Cell.Palette()] = true, true
	}
	for _, id := range level.Children(document.ID{}) {
		sheet, palette := document.Find[*document.Sheet](level, id), document.Find[*document.Palette](level, id)
		if sheet != nil && sheets[sheet.Key] || palette != nil && palettes[palette.Key] {
			if err := b.Add(level.Object(id).Clone()); err != nil {
				return err
			}
		}
	}
	s := &schema{dir: dir, level: b.Level(), needsVersion2: objectNeedsVersion2(catalog) || levelNeedsVersion2(b.Level())}
	return s.encode(w, catalogFormat, func(c *codec.Coder) { s.catalogFile(c, catalog) })
}

// DecodeCatalog reads a catalog file into a level that holds just the one
// catalog, with its sheets and palettes. Shared tilesets are not loaded.
func DecodeCatalog(data []byte, file document.Path) (*document.Level, []string, error) {
	s := &schema{}
	warnings, err := s.decode(data, file, catalogFormat, func(c *codec.Coder) {
		// The file's name seeds the IDs that it leaves out, so that two
		// catalogs can be brought into one level.
		s.begin(c, document.NewSettings(document.ID{}.Derive(catalogFormat+" "+file.Base())))
		catalog := &document.Catalog{}
		s.catalogFile(c, catalog)
		s.add(c, catalog)
	})
	if err != nil {
		return nil, nil, err
	}
	return s.level, warnings, nil
}

func (s *schema) catalogFile(c *codec.Coder, o *document.Catalog) {
	s.node(c, &o.Node, func() {}, func() {
		s.art(c)
		s.entries(c, o)
	})
}

func (s *schema) catalog(c *codec.Coder, o *document.Catalog) {
	c.Object(func() { s.node(c, &o.Node, func() {}, func() { s.entries(c, o) }) })
}

func (s *schema) entries(c *codec.Coder, o *document.Catalog) {
	sorted(c, "entries", &o.Entries, s.entry, func(e document.CatalogEntry) uint16 { return e.ID }, "id")
}

// entry maps an entry in words that a person can write. A cell that those
// cannot describe is stored as a token.
func (s *schema) entry(c *codec.Coder, e *document.CatalogEntry) {
	c.Object(func() {
		codec.Required(c, "id", &e.ID, mapID)
		sheet, palette, pose, spelled := s.spell(e.Cell)
		if c.Member("cell", !spelled && !e.Cell.Empty(), func() { cell(c, &e.Cell) }) {
			return
		}
		if !c.Member("sheet", spelled, func() { byName(c, &sheet, s.level.Sheets()) }) || !c.OK() {
			if c.Member("tile", false, func() {}) {
				c.Failf(`an entry with a "tile" needs a "sheet"`)
			}
			return
		}
		tile, steps := e.Cell.Tile(), e.Cell.Height()
		codec.Required(c, "tile", &tile, tiles{s, sheet.Tileset}.id)
		c.Member("palette", palette != nil, func() { byName(c, &palette, s.level.Palettes()) })
		codec.Optional(c, "rotation", &pose.degrees, rotation)
		codec.Optional(c, "flipX", &pose.flipX, codec.Bool)
		codec.Optional(c, "flipY", &pose.flipY, codec.Bool)
		codec.Optional(c, "height", &steps, height)
		if c.Reading() {
			e.Cell = document.TileCell(sheet.Key, tile).WithOrient(pose.orient()).WithHeight(steps)
			if palette != nil {
				e.Cell = e.Cell.WithPalette(palette.Key)
			}
		}
	})
}

// spell takes a cell apart, and reports whether names and a pose describe it.
func (s *schema) spell(v document.Cell) (sheet *document.Sheet, palette *document.Palette, p pose, ok bool) {
	sheet, palette = s.level.Sheet(v.Sheet()), s.level.Palette(v.Palette())
	p, ok = poses[v.Orient()]
	ok = ok && sheet != nil && len(named(s.level.Sheets(), sheet.Name)) == 1
	if v.Palette() != 0 {
		ok = ok && palette != nil && len(named(s.level.Palettes(), palette.Name)) == 1
	}
	return sheet, palette, p, ok
}

func named[T document.Object](list []T, name string) (found []T) {
	for _, o := range list {
		if o.Head().Name == name {
			found = append(found, o)
		}
	}
	return found
}

// byName maps one object of list as its name.
func byName[T document.Object](c *codec.Coder, o *T, list []T) {
	if !c.Reading() {
		codec.Text(c, &(*o).Head().Name)
		return
	}
	name := string(c.Bytes())
	switch found := named(list, name); len(found) {
	case 0:
		c.Failf("no %s is named %.60q", document.Noun(*o), name)
	case 1:
		*o = found[0]
	default:
		c.Failf("more than one %s is named %.60q", document.Noun(*o), name)
	}
}

// pose is an orientation as catalogs give it: a clockwise turn, then mirrors on
// the screen's axes.
type pose struct {
	degrees      int
	flipX, flipY bool
}

// poses has the simplest pose for each orientation of a square.
var poses = func() map[document.Orient]pose {
	m := map[document.Orient]pose{}
	for _, p := range []pose{
		{}, {degrees: 90}, {degrees: 180}, {degrees: 270},
		{flipX: true}, {flipY: true}, {degrees: 90, flipX: true}, {degrees: 90, flipY: true},
	} {
		m[p.orient()] = p
	}
	return m
}()

func (p pose) orient() document.Orient {
	var flip document.Orient
	if p.flipX {
		flip |= document.FlipX
	}
	if p.flipY {
		flip |= document.FlipY
	}
	return document.Orient(0).Turned(p.degrees/90%4, false).Mirrored(flip, false)
}

func rotation(c *codec.Coder, degrees *int) {
	integer(c, degrees)
	if *degrees%90 != 0 {
		c.Failf("%d is not 0, 90, 180 or 270", *degrees)
	}
}
