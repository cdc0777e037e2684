package play

import (
	"fmt"
	"image"

	"github.com/google/uuid"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
)

// maxCellEdits is how many cells of a room can differ from its level's.
const maxCellEdits = 20000

// CellEdit is a cell that a script has changed.
type CellEdit = collide.CellEdit

// CellEdits lists the cells that differ from the level's. The caller must not write to the list.
func (r *Room) CellEdits() collide.CellEdits { return r.cellEdits }

func (r *Room) setCellEdits(edits collide.CellEdits) {
	r.cellEdits = edits
	r.space.SetEdits(edits)
}

func (s scriptRoom) Cell(layer document.ID, at image.Point) document.Cell {
	return s.room.cellEdits.Cell(s.room.level, layer, at)
}

func (s scriptRoom) SetCell(layer document.ID, at image.Point, c document.Cell) (int, error) {
	r, edit := s.room, CellEdit{Layer: layer, At: at, Cell: c}
	edits := r.cellEdits.With(r.level, edit)
	if len(edits) > maxCellEdits {
		return len(edits), fmt.Errorf("no more than %d cells of a room can be changed", maxCellEdits)
	}
	r.setCellEdits(edits)
	r.unstickPlayers()
	return len(edits), nil
}

// putCellEdits goes by the level's order of layers, since that of their IDs depends on where the level is kept.
func (d *digest) putCellEdits(r *Room) {
	if len(r.cellEdits) == 0 {
		return
	}
	for _, l := range r.level.Layers() {
		for _, e := range r.cellEdits {
			if c := e.Cell; e.Layer == l.ID {
				d.put(fmt.Sprint(l.Name, e.At, c.Empty()), float64(c.Tile()), float64(c.Orient()), float64(c.Height()))
			}
		}
	}
}

// cellState is a changed cell in a saved game.
type cellState struct {
	Layer uuid.UUID     `json:"layer"`
	At    [2]int        `json:"at"`
	Cell  document.Cell `json:"cell,string"`
}

func (r *Room) cellStates() (states []cellState) {
	for _, e := range r.cellEdits {
		states = append(states, cellState{uuid.UUID(e.Layer), [2]int{e.At.X, e.At.Y}, e.Cell})
	}
	return states
}

// restoreCells leaves out those that the level has no place for.
func (r *Room) restoreCells(states []cellState) {
	var edits []CellEdit
	for _, s := range states[:min(len(states), maxCellEdits)] {
		e := CellEdit{Layer: document.ID(s.Layer), At: image.Pt(s.At[0], s.At[1]), Cell: s.Cell}
		if l := r.level.Layer(e.Layer); l != nil && l.Kind.HasCells() && e.At.In(image.Rectangle{}.Inset(-document.MaxCoordinate)) {
			edits = append(edits, e)
		}
	}
	r.setCellEdits(collide.SortedEdits(edits))
}
