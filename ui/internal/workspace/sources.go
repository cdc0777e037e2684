package workspace

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/ruleset"
	"fio-editor/io/levelfile"
	"fio-editor/io/mapimage"
	"fio-editor/io/palette"
	"fio-editor/undo"
)

// source is the last good content of a file that a palette, a layer or a rule set is linked to.
type source struct {
	colors []document.Color
	grid   *mapimage.Grid
	art    *document.Level // of a catalog
	rules  *document.Rules
}

// drawnMap is what a linked layer was last drawn from, and how that left it.
type drawnMap struct {
	image, catalog *source
	chunks         []*document.Chunk
	err            error
}

// sourceReaders has the kinds of file whose content a level takes over.
var sourceReaders = map[paths.Kind]func(s *source, file string) error{
	paths.Palette: func(s *source, file string) (err error) {
		s.colors, err = palette.Read(file)
		return err
	},
	paths.MapImage: func(s *source, file string) (err error) {
		s.grid, err = mapimage.Read(file)
		return err
	},
	paths.MapCatalog: func(s *source, file string) (err error) {
		s.art, _, err = levelfile.OpenCatalog(file) // its warnings were given when it was linked
		return err
	},
	paths.Rules: func(s *source, file string) error {
		rules, _, err := ruleset.Open(file) // its warnings were given when the level was opened
		s.rules = &rules
		return err
	},
}

func (r *Reloader) sourceLinks(d *Doc, add func(document.Path, link)) {
	follow := func(o document.Object) {
		for ref := range paths.Of(o) {
			read := sourceReaders[ref.Kind]
			if read == nil || ref.Path.IsURL() {
				continue
			}
			add(ref.Path, link{eager: true, read: func() (func() error, error) {
				s := &source{}
				return func() error {
					r.sources[ref.Path] = s
					return nil
				}, read(s, ref.Path.File())
			}})
		}
	}
	for _, p := range d.Level().Palettes() {
		follow(p)
	}
	for _, l := range d.Level().Layers() {
		follow(l)
	}
	for _, set := range d.Level().RuleSets() {
		follow(set)
	}
}

// applySources brings linked palettes and layers up to date without a step,
// after their files have changed or undo has brought back what they were.
func (r *Reloader) applySources(d *Doc) (faults []string) {
	r.updateHome(d)
	r.applyRuleFiles(d)
	for _, p := range d.Level().Palettes() {
		if s := r.sources[p.File]; s != nil && s.colors != nil && !slices.Equal(p.Colors, s.colors) {
			r.work.Log.Report(d.History.Absorb(func(tx *undo.Tx) {
				edit.Change(tx, p.ID, func(p *document.Palette) { p.Colors = s.colors })
			}))
		}
	}
	before := d.drawn
	d.drawn = map[document.ID]drawnMap{}
	for _, l := range d.Level().Layers() {
		image, catalog := r.sources[l.MapImage], r.sources[l.MapCatalog]
		if image == nil || image.grid == nil || l.MapCatalog != "" && (catalog == nil || catalog.art == nil) {
			continue
		}
		m := before[l.ID]
		if m.image != image || m.catalog != catalog || !slices.Equal(m.chunks, d.chunks(l.ID)) {
			m = drawnMap{image: image, catalog: catalog}
			m.err = d.History.Absorb(func(tx *undo.Tx) { m.draw(tx, l.ID) })
			m.chunks = d.chunks(l.ID)
			r.work.Touch(Faults)
		}
		d.drawn[l.ID] = m
		if m.err != nil {
			faults = append(faults, keepingLastGood(fmt.Errorf("%s: %s: %w", document.Describe(l), l.MapImage.File(), m.err)).Error())
		}
	}
	return faults
}

// withLayers starts the fault of a file with the layers that are linked to it, if any are.
func (d *Doc) withLayers(file document.Path, fault error) error {
	var names []string
	for _, l := range d.Level().Layers() {
		if l.MapImage == file || l.MapCatalog == file {
			names = append(names, document.Describe(l))
		}
	}
	if len(names) == 0 {
		return fault
	}
	return fmt.Errorf("%s: %w", strings.Join(names, ", "), fault)
}

func (d *Doc) chunks(layer document.ID) (list []*document.Chunk) {
	for _, at := range d.Level().ChunkPositions(layer) {
		list = append(list, d.Level().Chunk(layer, at))
	}
	return list
}

func (m drawnMap) draw(tx *undo.Tx, layer document.ID) {
	var catalog *document.Catalog
	var values []document.NamedValue
	if m.catalog != nil {
		catalog, _ = edit.AdoptCatalog(tx, m.catalog.art)
	} else {
		values = edit.NameValues(m.image.grid.IDs)
	}
	cells, err := m.image.grid.Cells(catalog)
	tx.Fail(err)
	if err == nil {
		edit.RedrawMap(tx, layer, m.image.grid.Size, cells, values)
	}
}
