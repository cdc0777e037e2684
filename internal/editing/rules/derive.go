package rules

import (
	"image"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/undo"
)

// Deriver keeps the rule layers of one level up to date. Give its Derive to [undo.History.Derive].
// The zero value is ready to use.
type Deriver struct {
	// Prefabs, if set, returns the prefabs that rules place. Without it, an instance stays
	// empty until the level's prefabs are next refreshed.
	Prefabs func(document.Path) (*prefab.Prefab, error)
	// Extend, if set, returns the source to read in place of a value layer's own, such as one that goes on across a border.
	Extend func(source *document.Layer, own Source) Source

	// engines holds each layer's compiled rules from one edit to the next.
	engines  map[document.ID]*Engine
	palettes map[string]document.PaletteKey
	painter  painter
	// refreshing is set while the changes that Derive is given are the deriver's own.
	refreshing bool
}

// Derive makes the edits that follow from changes. A layer that lacks its source, its
// rules or their sheet keeps what it has.
func (d *Deriver) Derive(tx *undo.Tx, changes document.ChangeSet) {
	level := tx.Level()
	layers := Layers(level)
	maps.DeleteFunc(d.engines, func(id document.ID, _ *Engine) bool { return !Follows(level.Layer(id)) })
	if len(layers) == 0 || d.refreshing {
		return
	}
	batch := newBatch(level, changes)
	for _, layer := range layers {
		if batch.concerns(layer) {
			d.deriveLayer(tx, layer, batch)
		}
	}
}

func (d *Deriver) deriveLayer(tx *undo.Tx, layer *document.Layer, b *batch) {
	level := tx.Level()
	now, err := readSetup(level.Object, level.Settings().ID, layer)
	isCopy := b.before(layer.ID) == nil && len(b.chunks[layer.ID]) > 0
	outdated := err == nil && b.outdates(now)
	// What changes the layer together with its source, or with the level's resources, is no painting by hand.
	if !outdated && !b.resources && len(b.chunks[layer.Rules.Source]) == 0 {
		pinHandEdits(tx, layer, b)
	}
	if err != nil || isCopy {
		return
	}
	// Objects that changed together with their source, as when the level is resized, may be anywhere.
	if outdated || len(b.objects[layer.ID]) > 0 && len(b.chunks[layer.Rules.Source]) > 0 {
		if b.before(layer.ID) == nil {
			dropCopies(tx, layer)
		}
		d.refresh(tx, d.engine(level, now))
		return
	}
	now.layer = level.Layer(layer.ID) // with its new pins
	if len(b.chunks[layer.ID])+len(b.chunks[layer.Rules.Source])+len(b.chunks[layer.Rules.Mask]) > 0 {
		e := d.engine(level, now)
		d.update(tx, e, b.reached(e), b.chunkBefore)
	}
}

// update computes some cells of a layer afresh. Before gives the chunks that the layer was last computed from.
func (d *Deriver) update(tx *undo.Tx, e *Engine, cells cellSet, before chunkReader) {
	if e.layer.Kind == document.TileLayer {
		d.painter.paint(tx, e, cells)
		return
	}
	wanted := placements(e, cells)
	d.connect(e, before)
	d.placeObjects(tx, e, wanted, slices.Collect(maps.Keys(placements(e, cells))))
}

func (d *Deriver) refresh(tx *undo.Tx, e *Engine) {
	if e.layer.Kind == document.TileLayer {
		d.painter.paint(tx, e, e.allCells())
		return
	}
	d.placeObjects(tx, e, placements(e, e.allCells()), placedOn(tx.Level(), e.layer))
}

// Refresh computes a whole rule layer afresh, but for its pins, or says what the layer lacks.
func (d *Deriver) Refresh(tx *undo.Tx, layer document.ID) error {
	return d.run(tx, layer, func(e *Engine) { d.refresh(tx, e) })
}

// RefreshAll is [Deriver.Refresh] for every rule layer that passes [Check].
func (d *Deriver) RefreshAll(tx *undo.Tx) {
	for _, layer := range Layers(tx.Level()) {
		if Check(tx.Level(), layer) == nil {
			tx.Fail(d.Refresh(tx, layer.ID))
		}
	}
}

// RefreshAround computes afresh what a rule layer makes of a range of its source. Use it
// when cells that [Deriver.Extend] supplies have changed.
func (d *Deriver) RefreshAround(tx *undo.Tx, layer document.ID, r image.Rectangle) error {
	return d.run(tx, layer, func(e *Engine) {
		if e.layer.Kind != document.TileLayer {
			d.refresh(tx, e)
			return
		}
		cells := cellSet{}
		cells.addRect(e.clip(r.Inset(-e.Reach())))
		d.painter.paint(tx, e, cells)
	})
}

// run makes edits between two edit boundaries of their own, so that they are not taken for painting by hand.
func (d *Deriver) run(tx *undo.Tx, layer document.ID, edit func(*Engine)) error {
	level := tx.Level()
	tx.Update()
	s, err := readSetup(level.Object, level.Settings().ID, level.Layer(layer))
	if err != nil {
		return err
	}
	edit(d.engine(level, s))
	d.refreshing = true
	defer func() { d.refreshing = false }()
	tx.Update()
	return nil
}

// engine returns the engine for a setup, compiling the rules only if they have changed.
func (d *Deriver) engine(level *document.Level, s setup) *Engine {
	if palettes := paletteKeys(level); d.engines == nil || !maps.Equal(palettes, d.palettes) {
		d.engines, d.palettes = map[document.ID]*Engine{}, palettes
	}
	e := d.engines[s.layer.ID]
	if e == nil || e.level != level || e.set != s.set || !e.sameResult(&s) {
		e = newEngine(level, s)
		d.engines[s.layer.ID] = e
	}
	e.setup = s
	d.connect(e, level.Chunk)
	return e
}

func (d *Deriver) connect(e *Engine, chunks chunkReader) {
	e.readFrom(chunks)
	if d.Extend != nil {
		e.Source = d.Extend(e.source, e.Source)
	}
}

func namesPalettes(set *document.RuleSet) bool {
	for _, r := range set.Rules.All() {
		if r.Palette != "" {
			return true
		}
	}
	return false
}
