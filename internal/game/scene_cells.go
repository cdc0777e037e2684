package game

import (
	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// showCells makes the scene's cells those of a running room, in which scripts may have changed some.
// It costs nothing while they have changed no more, unless again is set.
func (s *scene) showCells(room *play.Room, again bool) {
	edits := room.CellEdits()
	if len(edits) == len(s.cellEdits) && (len(edits) == 0 || &edits[0] == &s.cellEdits[0] && !again) {
		return
	}
	type chunkKey struct {
		layer document.ID
		at    document.ChunkPos
	}
	var changes document.ChangeSet
	chunks := map[chunkKey]*document.Chunk{}
	put := func(e play.CellEdit) {
		at, index := document.Locate(e.At)
		key := chunkKey{e.Layer, at}
		if chunks[key] == nil {
			if s.level.Layer(e.Layer) == nil || s.level.Cell(e.Layer, e.At) == e.Cell {
				return
			}
			change := document.ChunkChange{Layer: e.Layer, At: at, Old: s.level.Chunk(e.Layer, at), New: &document.Chunk{}}
			if change.Old != nil {
				*change.New = *change.Old
			}
			chunks[key] = change.New
			changes.Chunks = append(changes.Chunks, change)
		}
		chunks[key].Cells[index] = e.Cell
	}
	for _, old := range s.cellEdits {
		old.Cell = edits.Cell(room.Level(), old.Layer, old.At)
		put(old)
	}
	for _, e := range edits {
		put(e)
	}
	s.cellEdits = edits
	if !changes.Empty() {
		s.reconcile(changes)
	}
}
