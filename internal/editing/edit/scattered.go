package edit

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// looseThing is a scattered thing that has been taken out of its chunk, with its place in the world.
// The height counts only if it is fixed.
type looseThing struct {
	document.Scattered
	pos document.Vec3
}

// takeScattered empties the chunks of an object layer, and returns what they held.
func takeScattered(tx *undo.Tx, layer *document.Layer) (things []looseThing) {
	origin := tx.Level().Placement(layer).Origin
	for _, at := range tx.Level().ChunkPositions(layer.ID) {
		for _, thing := range tx.Level().Chunk(layer.ID, at).Scattered {
			things = append(things, looseThing{thing, origin.Add(thing.Place(at).Vec3(float64(thing.Z)))})
		}
		tx.SetChunk(layer.ID, at, nil)
	}
	return things
}

// putScattered adds things to the chunks of an object layer.
func putScattered(tx *undo.Tx, layer *document.Layer, things []looseThing) {
	origin := tx.Level().Placement(layer).Origin
	chunks := map[document.ChunkPos][]document.Scattered{}
	for _, loose := range things {
		p, thing := loose.pos.Sub(origin), loose.Scattered
		at, located := document.LocateScattered(p.Vec2())
		thing.X, thing.Y = located.X, located.Y
		if thing.Fixed {
			thing.Z = float32(p[2])
		}
		chunks[at] = append(chunks[at], thing)
	}
	for at, added := range chunks {
		if old := tx.Level().Chunk(layer.ID, at); old != nil {
			added = append(added, old.Scattered...)
		}
		tx.SetChunk(layer.ID, at, document.ChunkOfScattered(added))
	}
}

// shiftScattered moves each scattered thing of a layer by what a function gives for its place.
func shiftScattered(tx *undo.Tx, layer *document.Layer, by func(document.Vec3) document.Vec3) {
	things := takeScattered(tx, layer)
	for i, thing := range things {
		things[i].pos = thing.pos.Add(by(thing.pos))
	}
	putScattered(tx, layer, things)
}

// scattered moves the scattered things of a layer that stand in the range.
func (o Offset) scattered(tx *undo.Tx, layer *document.Layer) {
	place := tx.Level().Placement(layer)
	shiftScattered(tx, layer, func(p document.Vec3) document.Vec3 {
		cell := layer.Grid.CellAt(place.ToPicture(p))
		if !o.Within.Empty() && !cell.In(o.Within) {
			return document.Vec3{}
		}
		return layer.Plane.ToWorld(layer.Grid.Corner(o.target(cell).Sub(cell)).Sub(layer.Grid.Corner(image.Point{})))
	})
}

// mergeScattered moves the scattered things of one layer to another, where they stand and look as before.
// Two kinds become one only if all their settings agree.
func mergeScattered(tx *undo.Tx, from, to *document.Layer) {
	if len(from.Scatter) == 0 {
		return
	}
	kinds, keys := slices.Clone(to.Scatter), map[uint32]uint32{}
	for _, kind := range from.Scatter {
		was := kind.Key
		i := slices.IndexFunc(kinds, func(k document.ScatterKind) bool {
			k.Key = was
			return k == kind
		})
		if i < 0 {
			for slices.ContainsFunc(kinds, func(k document.ScatterKind) bool { return k.Key == kind.Key }) {
				kind.Key++
			}
			i = len(kinds)
			kinds = append(kinds, kind)
		}
		keys[was] = kinds[i].Key
	}
	Change(tx, to.ID, func(l *document.Layer) { l.Scatter = kinds })
	things := takeScattered(tx, from)
	for i, thing := range things {
		if key, known := keys[thing.Kind]; known {
			things[i].Kind = key
		}
	}
	putScattered(tx, to, things)
}
