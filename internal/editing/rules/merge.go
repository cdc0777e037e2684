package rules

import (
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// CatchUp brings the rule layers of a level that was put together without a history, as
// by a merge, up to date. It computes what differs from an earlier level whose rule layers were.
func CatchUp(level, earlier *document.Level) error {
	b := &batch{level: level, chunks: map[document.ID]map[document.ChunkPos]document.ChunkChange{}}
	b.before = func(id document.ID) document.Object {
		if id == level.Settings().ID {
			return earlier.Settings()
		}
		return earlier.Object(id)
	}
	b.palettes = !maps.Equal(paletteKeys(level), paletteKeys(earlier))
	for _, l := range level.Layers() {
		b.chunks[l.ID] = map[document.ChunkPos]document.ChunkChange{}
		for _, at := range slices.Concat(level.ChunkPositions(l.ID), earlier.ChunkPositions(l.ID)) {
			if old, now := earlier.Chunk(l.ID, at), level.Chunk(l.ID, at); !old.Equal(now) {
				b.chunks[l.ID][at] = document.ChunkChange{Layer: l.ID, At: at, Old: old, New: now}
			}
		}
	}
	return undo.New(level).Absorb(func(tx *undo.Tx) {
		var d Deriver
		for _, layer := range Layers(level) {
			now, err := readSetup(level.Object, level.Settings().ID, layer)
			if err != nil {
				continue
			}
			if e := d.engine(level, now); layer.Kind == document.ObjectLayer || b.outdates(now) {
				d.refresh(tx, e)
			} else {
				d.painter.paint(tx, e, b.reached(e))
			}
		}
	})
}

// WithoutPlaced returns a level less the entities that its rules would place again.
func WithoutPlaced(level *document.Level) *document.Level {
	var gone document.ChangeSet
	for _, layer := range Layers(level) {
		if Check(level, layer) != nil {
			continue
		}
		for _, p := range placedOn(level, layer) {
			if e := level.Entity(p.ID(layer.ID)); e != nil && !level.HasChildren(e.ID) {
				gone.Objects = append(gone.Objects, document.ObjectChange{ID: e.ID, Old: e})
			}
		}
	}
	if !gone.Empty() {
		level = level.Snapshot()
		level.Apply(gone)
	}
	return level
}
