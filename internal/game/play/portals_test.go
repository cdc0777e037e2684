package play

import (
	"math"
	"testing"
)

// withFloorPortal returns a room with a portal in the floor, east of the player, that leads to another.
func withFloorPortal(t *testing.T, exit v3, yaw, pitch float64) *lab {
	l := room(t)
	l.entity("portal", "in", v3{200, 0, 0}, "target=out", "direction=forward").Pitch = 90
	out := l.entity("portal", "out", exit)
	out.Yaw, out.Pitch = yaw, pitch
	return l
}

// untilThrough runs until the first player is north of y = 500, and returns it before and after that tick.
func (l *lab) untilThrough(in Input) (before, after Player) {
	l.t.Helper()
	for range 300 {
		before, after = after, l.hold(1, in)
		if after.Pos[1] > 500 {
			return before, after
		}
	}
	l.t.Fatalf("the player is still at %v", after.Pos)
	return before, after
}

func TestAFallIntoAFloorKeepsItsSpeed(t *testing.T) {
	for name, c := range map[string]struct {
		exit       v3
		yaw, pitch float64
		way        v3
	}{
		"out of a ceiling": {v3{0, 900, 500}, 0, -90, v3{0, 0, -1}},
		"out of a floor":   {v3{0, 900, 0}, 0, 90, v3{0, 0, 1}},
		"out of a wall":    {v3{0, 900, 200}, 90, 0, v3{0, 1, 0}},
	} {
		l := withFloorPortal(t, c.exit, c.yaw, c.pitch)
		teleports := l.tally("in.OnTeleport")
		l.begin(Options{Start: &Start{Pos: v3{200, 0, 400}}})
		before, after := l.untilThrough(idle)
		l.near(name+": the speed along the exit", after.Velocity.Dot(c.way), math.Sqrt(2*l.Tuning().Gravity*400), 15)
		l.near(name+": the change of speed", after.Velocity.Len(), before.Velocity.Len(), 15)
		is(l, name+": teleports", teleports(), 1)
		is(l, name+" needs version 2", l.NeedsVersion2(), true)
	}
}

func TestAPlayerWhoWalksOntoAFloorPortalHopsOutOfAnother(t *testing.T) {
	l := withFloorPortal(t, v3{0, 900, 0}, 0, 90)
	l.untilThrough(forward)
	l.near("the hop", l.peak(30, forward), l.Tuning().JumpHeight, 1)
	is(l, "landed beside it", l.hold(60, forward).OnGround, true)
}

func TestAnEndlessFallStaysInItsShaft(t *testing.T) {
	l := withFloorPortal(t, v3{200, 0, 200}, 180, -90)
	l.wall(v3{0, -200, 200}, v3{400, 200, 216})
	p := l.begin(Options{Start: &Start{Pos: v3{210, 5, 100}, Yaw: 30}}).hold(600)
	l.near("off its line", p.Pos.Sub(v3{210, 5, p.Pos[2]}).Len(), 0, 1e-6)
	l.near("yaw", p.Yaw, 30, 1e-6)
	l.near("speed", -p.Velocity[2], 2*l.Tuning().Gravity, 15)
}

func TestAMonsterIsThrownThroughAFloor(t *testing.T) {
	l := withFloorPortal(t, v3{0, 900, 200}, 90, 0)
	l.entity("monster", "imp", v3{200, 0, 400}, "sight=1")
	l.hold(200)
	at := l.poses[id("imp")].Pos
	l.near("height", at[2], 0, 0.1)
	l.near("how far it flew", at[1]-900, 2*math.Sqrt(400*(200-l.Tuning().Height/2)), 50)
}

func TestReplaysOfVersion1WalkOverAFloorPortal(t *testing.T) {
	l := withFloorPortal(t, v3{0, 900, 200}, 90, 0)
	p := l.begin(Options{Version1Rules: true}).hold(120, forward)
	is(l, "past it", p.Pos[0] > 300 && p.Pos[1] == 0, true)
}
