package rules

import "fio-editor/document"

// batch is the changes between two edit boundaries, sorted for the rule layers.
type batch struct {
	level *document.Level
	// before finds objects as they were.
	before  finder
	chunks  map[document.ID]map[document.ChunkPos]document.ChunkChange
	objects map[document.ID][]document.ObjectChange // by the parent that they had, or else have
	// structure is set if anything but cells and the content of object layers has changed.
	structure bool
	// resources is set if sheets, palettes or classes have, and palettes if a palette's name or key has.
	resources, palettes bool
}

func newBatch(level *document.Level, changes document.ChangeSet) *batch {
	b := &batch{
		level: level, chunks: map[document.ID]map[document.ChunkPos]document.ChunkChange{},
		objects: map[document.ID][]document.ObjectChange{},
	}
	old := map[document.ID]document.Object{}
	b.before = func(id document.ID) document.Object {
		if o, changed := old[id]; changed {
			return o
		}
		return level.Object(id)
	}
	for _, c := range changes.Chunks {
		if b.chunks[c.Layer] == nil {
			b.chunks[c.Layer] = map[document.ChunkPos]document.ChunkChange{}
		}
		b.chunks[c.Layer][c.At] = c
	}
	for _, c := range changes.Objects {
		o := c.Old
		if o == nil {
			o = c.New
		}
		if _, isLayer := o.(*document.Layer); !isLayer && !o.Head().Parent.IsZero() {
			b.objects[o.Head().Parent] = append(b.objects[o.Head().Parent], c)
			continue
		}
		old[c.ID] = c.Old
		b.noteStructure(o, c)
	}
	return b
}

func (b *batch) noteStructure(o document.Object, c document.ObjectChange) {
	_, isSheet := o.(*document.Sheet)
	_, isClass := o.(*document.Class)
	_, isPalette := o.(*document.Palette)
	b.structure = true
	// A stroke with a tile from another level brings its sheet along, and is painting all the same.
	b.resources = b.resources || c.Old != nil && (isSheet || isClass || isPalette)
	b.palettes = b.palettes || isPalette && (c.Old == nil || c.New == nil || c.Old.Head().Name != c.New.Head().Name)
}

// concerns reports whether the changes may matter to a rule layer.
func (b *batch) concerns(l *document.Layer) bool {
	return b.structure || len(b.objects[l.ID])+len(b.chunks[l.ID])+len(b.chunks[l.Rules.Source])+len(b.chunks[l.Rules.Mask]) > 0
}

// outdates reports whether the changes can have put a whole layer out of date.
func (b *batch) outdates(now setup) bool {
	was, err := readSetup(b.before, b.level.Settings().ID, b.before.layer(now.layer.ID))
	return err != nil || !now.sameResult(&was) || b.palettes && namesPalettes(now.set)
}

func (b *batch) chunkBefore(layer document.ID, at document.ChunkPos) *document.Chunk {
	if c, changed := b.chunks[layer][at]; changed {
		return c.Old
	}
	return b.level.Chunk(layer, at)
}

// reached returns the cells of an engine's layer that the changes can have put out of date.
func (b *batch) reached(e *Engine) cellSet {
	cells := cellSet{}
	for at, c := range b.chunks[e.source.ID] {
		cells.addAround(at, differing(c.Old, c.New), e.Reach())
	}
	if e.maskLayer != nil {
		for at, c := range b.chunks[e.maskLayer.ID] {
			cells.addAround(at, differing(c.Old, c.New), e.program.spread)
		}
	}
	for at, c := range b.chunks[e.layer.ID] {
		changed := differing(c.Old, c.New)
		for y, pins := range pinsOf(c.Old) {
			changed[y] |= pins &^ pinsOf(c.New)[y]
		}
		cells.addAround(at, changed, 0)
	}
	return cells
}
