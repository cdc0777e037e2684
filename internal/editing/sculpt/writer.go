// Package sculpt changes the ground of terrain layers: its heights, its holes and its paint.
// Every operation costs what it touches, however large the terrain is.
package sculpt

import (
	"errors"
	"image"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/undo"
)

// Writer changes the nodes of a terrain layer within a transaction. It works on copies
// of the chunks, so its Field shows the layer as of the last [Writer.Flush].
type Writer struct {
	edits.Field
	terrain.Rendering
	tx     *undo.Tx
	layer  document.ID
	copies map[document.ChunkPos]*document.GroundChunk
}

// NewWriter starts to edit a layer, which gets its grid with the first change. It
// fails the transaction and returns nil unless that is a terrain layer.
func NewWriter(tx *undo.Tx, id document.ID) *Writer {
	layer := tx.Level().Layer(id)
	if layer == nil || layer.Kind != document.TerrainLayer {
		tx.Fail(errors.New("only a terrain layer has ground to edit"))
		return nil
	}
	w := &Writer{
		Field: edits.Of(tx.Level(), layer), Rendering: terrain.RenderingOf(layer.Land, tx.Level().Placement(layer).Origin),
		tx: tx, layer: id, copies: map[document.ChunkPos]*document.GroundChunk{},
	}
	w.Grid = gridOf(layer.Land)
	return w
}

// gridOf returns the grid that a terrain has, or will have after its first edit.
func gridOf(l document.TerrainSettings) document.GroundGrid {
	if l.EditGrid.Step > 0 {
		return l.EditGrid
	}
	return edits.GridFor(l)
}

// Set changes a node. One that is too far from the origin stays as it is.
func (w *Writer) Set(p image.Point, n edits.Node) {
	if max(p.X, -p.X, p.Y, -p.Y) > document.MaxGroundNode {
		return
	}
	n.Offset = min(max(n.Offset, -document.MaxOffset), document.MaxOffset)
	at, index := document.Locate(p)
	chunk := w.copies[at]
	if chunk == nil {
		old := w.Chunks.Ground(at)
		if edits.NodeOf(old, index) == n {
			return
		}
		chunk = new(document.GroundChunk)
		if old != nil {
			*chunk = *old
		}
		w.copies[at] = chunk
	}
	n.Store(chunk, index)
}

// Flush puts what has been set into the level. The writer can be used again.
func (w *Writer) Flush() {
	layer := w.tx.Level().Layer(w.layer)
	if len(w.copies) == 0 || layer == nil {
		return
	}
	if layer.Land.EditGrid != w.Grid {
		layer = document.Copy(layer)
		layer.Land.EditGrid = w.Grid
		w.tx.Put(layer)
	}
	for _, at := range slices.SortedFunc(maps.Keys(w.copies), document.ChunkPos.Compare) {
		w.tx.SetChunk(w.layer, at, &document.Chunk{Ground: w.copies[at]})
	}
	clear(w.copies)
}
