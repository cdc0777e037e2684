package solve

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
)

// survey is what the moves of a task have come upon, and that was not known before.
type survey struct {
	touched []document.ID
	spots   []spot
}

// spot is a square that the player has been in, counted in the space of its room's simulation.
type spot struct {
	room document.ID
	// column is along X. The row is along Z in a platformer, and otherwise along Y, where the height is that of the feet.
	column, row, height int32
}

// surveyor gathers the surveys. Workers only read it, and it is written to between batches.
type surveyor struct {
	touched map[document.ID]bool
	spots   map[spot]bool
}

// hasTouched takes a nil surveyor.
func (s *surveyor) hasTouched(id document.ID) bool { return s != nil && s.touched[id] }

func (s *surveyor) absorb(found survey) {
	for _, id := range found.touched {
		s.touched[id] = true
	}
	for _, at := range found.spots {
		s.spots[at] = true
	}
}

// note follows a tick of a worker.
func (s *surveyor) note(w *worker, finished bool) {
	if w.now.Deaths > 0 {
		return
	}
	for _, room := range w.game.Rooms() {
		left := finished || w.now.Travelled
		if room != w.game.Here() && !left {
			continue
		}
		for _, i := range w.roles.of(room).checked {
			if a := room.Actor(i); a.Reached && (left || !a.Traits.Has(behavior.Exit)) && !s.touched[a.Entity.ID] {
				w.out.touched = append(w.out.touched, a.Entity.ID)
			}
		}
	}
	s.noteSpots(w)
}

// noteSpots marks all that the body covers in 2D. In first person it marks where the player stands.
func (s *surveyor) noteSpots(w *worker) {
	room := w.game.Here()
	side, box, across := spotSide(room.Level(), w.tuning), w.now.Box, 1
	at := spot{room: room.Place().ID, height: int32(math.Round(w.now.Pos[2]))}
	switch w.tuning.Controller {
	case document.Platformer:
		across, at.height = 2, 0
	case document.FirstPerson:
		box = collide.Box{Min: w.now.Pos, Max: w.now.Pos}
		at.height = int32(math.Ceil(w.now.Pos[2]/heightStep-0.01) * heightStep)
		fallthrough
	default:
		if footingOf(&w.now) == inAir {
			return
		}
	}
	index := func(v float64) int32 { return int32(math.Floor(v / side)) }
	const inset = 0.01 // a body that touches a wall does not mark it
	for at.row = index(box.Min[across] + inset); at.row <= index(max(box.Max[across]-inset, box.Min[across]+inset)); at.row++ {
		for at.column = index(box.Min[0] + inset); at.column <= index(max(box.Max[0]-inset, box.Min[0]+inset)); at.column++ {
			if !s.spots[at] {
				w.out.spots = append(w.out.spots, at)
			}
		}
	}
}

// heightStep is what the height of a first-person spot is rounded up to.
const heightStep = 4

// spotSide is half a cell of a 2D level, so that the shading ends at its walls, and otherwise the player's width.
func spotSide(level *document.Level, tuning document.Play) float64 {
	if tuning.Controller == document.FirstPerson {
		return tuning.Width
	}
	cell := level.Settings().Grid.Cell
	return max(float64(min(cell.X, cell.Y))/2, tuning.Width/4)
}
