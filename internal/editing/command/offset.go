package command

import (
	"errors"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// CanOffset reports whether [OffsetLayers] takes a layer. What rules draw follows its source instead.
func CanOffset(l *document.Layer) bool {
	return l != nil && l.Rules == nil && (l.Kind.HasCells() || l.Kind == document.ObjectLayer)
}

// OffsetLayers moves the cells and objects of layers. Where the offset names no range, a layer
// of cells has its own bounds for one, and a layer of objects those of the level.
func OffsetLayers(s *session.Session, ids []document.ID, offset edit.Offset) error {
	if offset.By == (image.Point{}) {
		return errors.New("type how many cells to move by")
	}
	cost := session.Cost(0)
	for _, id := range ids {
		l := s.Level().Layer(id)
		if !CanOffset(l) {
			return errors.New("only layers of tiles, values and objects that are not drawn by rules can be offset")
		}
		if s.Level().Locked(id) || l.MapImage != "" {
			return s.CheckEditable(l)
		}
		cost += session.Cost(len(s.Level().ChunkPositions(id)) * document.ChunkSide * document.ChunkSide)
	}
	return s.DoLong("Offset", cost, func(tx *undo.Tx) {
		level := tx.Level()
		layAgain := edit.TakeUpTiles(tx, slices.Collect(paths.Objects(level)))
		for _, id := range ids {
			l, own := level.Layer(id), offset
			if l.Kind == document.ObjectLayer {
				own.Within = firstRange(offset.Within, level.Settings().Bounds)
				own.Objects(tx, l)
			} else {
				own.Within = firstRange(offset.Within, l.Bounds)
				own.Cells(tx, l)
			}
		}
		layAgain()
	}, nil)
}

func firstRange(chosen, otherwise image.Rectangle) image.Rectangle {
	if chosen.Empty() {
		return otherwise
	}
	return chosen
}
