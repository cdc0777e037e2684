package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

// Outcome is how a player's path ends.
type Outcome uint8

// The outcomes.
const (
	GoesOn Outcome = iota // it is still under way, or in water
	Lands
	Dies // or lands on a hazard
	Finishes
)

// Arc is the path of one jump.
type Arc struct {
	Sprint bool
	// Points has the player's feet at each tick.
	Points  []document.Vec3
	Outcome Outcome
}

const (
	// runUpTicks is more than a player needs to reach its full speed.
	runUpTicks  = 30
	maxArcTicks = 4 * document.TicksPerSecond
)

// JumpArcs returns a platformer's walking and sprinting jumps to the left and the right, at full speed and with the key held.
// They start on the ground under a point of the players' room, or at the point if that is more than a jump above any.
// There are none from deep inside a solid. Entities stand still and feel nothing, so the game does not change.
func JumpArcs(g *Game, from document.Vec3) (arcs []Arc) {
	r := g.here
	if r.tuning.Controller != document.Platformer {
		return nil
	}
	standing := move.Walker{World: g.playerSpace, Tuning: &r.tuning}
	standing.Abilities = g.players[0].Abilities
	if !standing.Place(r.space.Locate(from)) {
		return nil
	}
	down := document.Vec3{0, 0, -r.tuning.JumpHeight}
	if hit := g.playerSpace.Sweep(standing.Box(), down, collide.Solid|collide.OneWay); hit.Blocked() {
		standing.Pos = standing.Pos.Add(down.Mul(hit.Fraction))
	}
	for _, sprint := range [2]bool{false, true} {
		for _, side := range [2]float64{-1, 1} {
			arcs = append(arcs, jumpIn(r, standing, Input{Move: document.Vec2{side, 0}, Sprint: sprint}))
		}
	}
	return arcs
}

func jumpIn(r *Room, w move.Walker, in Input) Arc {
	runner := w
	runner.World = collide.NewWorld(r.space.Frame, r.tuning.Width, r.tuning.Height)
	for range runUpTicks {
		runner.Step(in)
	}
	w.Vel = document.Vec3{runner.Vel[0], 0, 0}
	w.OnGround = true
	in.Jump = true
	height := w.Pos[2]
	arc := Arc{Sprint: in.Sprint, Points: []document.Vec3{r.space.Frame.ToWorld(w.Pos)}}
	for tick := 0; tick < maxArcTicks && arc.Outcome == GoesOn && !w.Swimming; tick++ {
		w.Step(in)
		arc.Points = append(arc.Points, r.space.Frame.ToWorld(w.Pos))
		switch {
		case w.World.Contents(boxes.Grown(w.Box(), 4*collide.Skin), collide.Hazard) != 0:
			arc.Outcome = Dies
		case w.OnGround:
			arc.Outcome = Lands
		case w.Vel[2] < 0 && w.World.Lost(w.Pos, height, 4*r.tuning.Height):
			arc.Outcome = Dies
		}
	}
	return arc
}
