package game

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// slideTicks is how long a held camera takes to follow the players into a neighbour.
const slideTicks = document.TicksPerSecond * 2 / 5

// slide moves a held camera from one room to the next. It only watches the game, which goes on meanwhile.
type slide struct {
	// here is the players' room after the last tick, and eyes are where they were in it.
	here *play.Room
	eyes [play.MaxPlayers]document.Vec3
	// from is the room that they have walked out of, or nil, and began the tick at which the camera left it.
	from  *play.Room
	began int64
}

// follow belongs after each tick. A player who has come by any other way than on foot gets a cut.
func (s *slide) follow(g *play.Game) {
	if left := s.here; left != g.Here() {
		elapsed := g.Tick() - s.began
		s.began = g.Tick() - 1
		if s.from == g.Here() && elapsed < slideTicks { // it turns round where it is
			s.began -= slideTicks - elapsed + 1
		}
		s.here, s.from = g.Here(), nil
		if slices.Contains(g.Neighbors(), left) && s.walkedFrom(left, g) {
			s.from = left
		}
	}
	for i := range g.Players() {
		s.eyes[i] = g.Player(i).Eye
	}
}

func (s *slide) walkedFrom(room *play.Room, g *play.Game) bool {
	for i := range g.Players() {
		if s.eyes[i].Add(room.Shift()).Sub(g.Player(i).EyeBefore).Len() < 1 {
			return true
		}
	}
	return false
}

// sliding returns the room that the camera is leaving and how far it has come, or nil and 1.
func (r *Run) sliding() (from *play.Room, part float64) {
	s, g := &r.slide, r.Game
	part = (float64(g.Tick()-s.began-1) + r.between()) / slideTicks
	if _, finished := g.Finished(); finished || part >= 1 || s.from == nil || s.here != g.Here() || g.SeesNeighbors() {
		return nil, 1
	}
	return s.from, part * part * (3 - 2*part)
}

// heldBy returns what hold makes of the extent of the players' room. During a slide, that
// is mixed with what it makes of the room that they have left.
func (r *Run) heldBy(hold func(lo, hi document.Vec2) document.Vec2) document.Vec2 {
	now := hold(r.extent())
	from, part := r.sliding()
	if from == nil {
		return now
	}
	before := hold(r.extentOf(from))
	return before.Add(now.Sub(before).Mul(part))
}

// extentOf returns what a neighbour covers in the picture of the players' room.
func (r *Run) extentOf(neighbor *play.Room) (lo, hi document.Vec2) {
	area := neighbor.Place().Rect.Sub(r.Game.Here().Place().Offset())
	return document.Vec2{float64(area.Min.X), float64(area.Min.Y)}, document.Vec2{float64(area.Max.X), float64(area.Max.Y)}
}

// othersInSight lists the rooms that are drawn beside the players' own.
func (r *Run) othersInSight() []*play.Room {
	if from, _ := r.sliding(); from != nil {
		return r.Game.Neighbors()
	}
	return r.Game.InSight()[1:]
}
