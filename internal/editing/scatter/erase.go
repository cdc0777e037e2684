package scatter

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Eraser says which things in an area are erased. The zero Eraser takes all.
type Eraser struct {
	// Files, if there are any, are those of the only kinds to erase.
	Files []document.Path
	// Reach, if above zero, spares the things on brushes that are farther above or below Height.
	Height, Reach float64
}

func (e Eraser) takes(file document.Path, p document.Vec3, fixed bool) bool {
	return (len(e.Files) == 0 || slices.Contains(e.Files, file)) && (!fixed || e.Reach <= 0 || math.Abs(p[2]-e.Height) <= e.Reach)
}

// Erase removes scattered things from an area of a layer, and returns how many.
func Erase(tx *undo.Tx, id document.ID, e Eraser, area Area) (count int) {
	level := tx.Level()
	layer := level.Layer(id)
	if layer == nil || layer.Kind != document.ObjectLayer {
		return 0
	}
	origin := level.Placement(layer).Origin
	for _, at := range chunksNear(level, layer, area, 0) {
		count += eraseIn(tx, id, at, func(thing document.Scattered) bool {
			p := origin.Add(thing.Place(at).Vec3(float64(thing.Z)))
			if !area.Holds(p.Vec2()) {
				return false
			}
			kind, _ := layer.ScatterKind(thing.Kind)
			return e.takes(kind.File, p, thing.Fixed)
		})
	}
	for _, g := range instancesOn(level, layer) {
		if p := anchorOf(g); !g.Locked && area.Holds(p.Vec2()) && e.takes(g.Instance.Prefab, p, !onTerrain(g)) {
			edit.Delete(tx, []document.ID{g.ID})
			count++
		}
	}
	return count
}

func eraseIn(tx *undo.Tx, layer document.ID, at document.ChunkPos, goes func(document.Scattered) bool) (count int) {
	things := thingsIn(tx.Level(), layer, at)
	if !slices.ContainsFunc(things, goes) {
		return 0
	}
	kept := slices.DeleteFunc(slices.Clone(things), goes)
	tx.SetChunk(layer, at, document.ChunkOfScattered(kept))
	return len(things) - len(kept)
}

// RemoveKind takes a kind off a layer, with all its things.
func RemoveKind(tx *undo.Tx, id document.ID, key uint32) {
	level := tx.Level()
	layer := level.Layer(id)
	if layer == nil {
		return
	}
	for _, at := range level.ChunkPositions(id) {
		eraseIn(tx, id, at, func(thing document.Scattered) bool { return thing.Kind == key })
	}
	kind, _ := layer.ScatterKind(key)
	for _, g := range instancesOn(level, layer) {
		if g.Instance.Prefab == kind.File {
			edit.Delete(tx, []document.ID{g.ID})
		}
	}
	edit.Change(tx, id, func(l *document.Layer) {
		l.Scatter = slices.DeleteFunc(slices.Clone(l.Scatter), func(k document.ScatterKind) bool { return k.Key == key })
		if len(l.Scatter) == 0 {
			l.Scatter = nil
		}
	})
}
