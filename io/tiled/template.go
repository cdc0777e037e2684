package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

// readTemplateFile reads a template as a level that holds one entity, at its origin, and that entity's tileset.
func readTemplateFile(file string, options ReadOptions) (*document.Level, []string, error) {
	r := newMapReader(baseName(file), document.ID{}.Derive("tiled template "+baseName(file)))
	root, err := r.log.Read(file, "template")
	if err != nil {
		return nil, nil, err
	}
	r.log.OnRead = options.OnPart
	r.readTemplate(root)
	if r.log.Err() != nil {
		return nil, nil, r.log.Err()
	}
	return r.builder.Level(), r.log.Warnings(), nil
}

func (r *mapReader) readTemplate(root *tree.Element) {
	s, objects := r.settings, root.PeekChildren("object")
	s.Screen = input.ScreenFor(s.Grid.Cell)
	if len(objects) != 1 {
		root.Fail("a template holds one object, and this one has %d", len(objects))
		return
	}
	var err error
	r.builder, err = document.NewBuilder(s)
	if err != nil {
		root.Fail("%v", err)
		return
	}
	r.objectIDs = newNumbering(objects, s.ID.Derive("objects"))
	r.checkExpansion(root.PeekChildren("tileset"), "source")
	objects[0].Skip("template")                  // Tiled does not follow it
	for _, e := range root.Children("tileset") { // without their firstgid, which a map that gets them must choose
		r.sheets = append(r.sheets, numberedSheet{firstGID(e), r.addSheet(e)})
	}
	slices.SortStableFunc(r.sheets, func(a, b numberedSheet) int { return cmp.Compare(a.firstGID, b.firstGID) })
	layer := document.NewLayer(s.ID.Derive("layer"), document.ObjectLayer, "Template", s)
	if r.add(root, layer) {
		r.fillObjectLayer(root, layer, document.Vec2{})
	}
}

// writeTemplate writes the one entity of a level as the template that is to become file: in JSON
// if that ends in .tj, and otherwise in XML. Where the entity stands does not count.
func writeTemplate(w io.Writer, level *document.Level, file document.Path) error {
	m := composeTemplate(level, file)
	if m.err != nil {
		return m.err
	}
	return m.write(w)
}

// templateLosses says what [writeTemplate] would leave out of a level, or change.
func templateLosses(level *document.Level, file document.Path) []string {
	return composeTemplate(level, file).lossLines()
}

var errTemplateSprite = errors.New("a template can only show a tile of a tileset file; move the tileset to a shared .tsx file first")

func composeTemplate(level *document.Level, file document.Path) *mapWriter {
	s := level.Settings()
	m := &mapWriter{writer: newWriter(file, "template"), level: level, settings: s, grid: document.Grid{Cell: image.Pt(16, 16)}}
	m.typeOf = level.Type
	e, err := m.onlyEntity()
	if err != nil {
		m.err = err
		return m
	}
	e = document.Copy(e)
	e.Pos = document.Vec3{}
	e.Extra = foreign.WithoutTemplate(foreign.WithoutIDs(e.Extra))
	m.listSheets()
	for _, sheet := range m.sheets.list {
		sheet.optional, sheet.firstGID = true, 0
	}
	m.entity(m.root, e, level.LayerOf(e.ID), document.Placement{})
	if slices.ContainsFunc(m.sprites, func(s placedSprite) bool { return s.tile.sheet.source == "" }) {
		m.err = errTemplateSprite
		return m
	}
	m.finishSheets()
	for _, name := range []string{"id", "x", "y"} {
		m.root.Child("object").Unset(name)
	}
	return m
}

func (m *mapWriter) onlyEntity() (*document.Entity, error) {
	var entities []*document.Entity
	for o := range m.level.Walk(document.ID{}) {
		switch o := o.(type) {
		case *document.Entity:
			entities = append(entities, o)
		case *document.Layer:
			m.losses.AddIf(o.Kind != document.ObjectLayer, "a template has no layers", o)
		case *document.Sheet:
			// The one that the entity shows is named, and the others are not needed.
		case *document.Brush, *document.Catalog, *document.Class, *document.Group, *document.Palette,
			*document.Patch, *document.RuleSet, *document.Settings, *document.Stamp:
			m.losses.Add("a template holds nothing but its one entity", o)
		}
	}
	if len(entities) != 1 {
		return nil, fmt.Errorf("a template holds one entity, and the level has %d", len(entities))
	}
	return entities[0], nil
}
