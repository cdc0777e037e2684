package play

import (
	"testing"

	"fio-editor/document"
)

func TestFirstPersonWalksSprintsAndCrouches(t *testing.T) {
	for want, in := range map[float64]Input{
		240: forward, 360: {Move: forward.Move, Sprint: true}, 120: {Move: forward.Move, Crouch: true},
	} {
		l := room(t)
		l.near("speed", l.hold(30, in).Velocity[0], want, 1e-9)
		l.near("speed after letting go", l.hold(12, idle).Velocity.Len(), 0, 0)
	}
}

func TestLookingRightTurnsClockwise(t *testing.T) {
	l := room(t)
	l.hold(1, Input{Look: document.Vec2{90, 200}})
	p := l.hold(30, forward)
	is(l, "yaw and pitch", [2]float64{p.Yaw, p.Pitch}, [2]float64{270, 89})
	l.near("y", p.Pos[1], -110, 10)
}

func TestAJumpReachesItsHeight(t *testing.T) {
	l := room(t)
	l.hold(2)
	l.near("peak", l.peak(60, jumping(idle)), 45, 0.2)
	is(l, "on the ground, with jump still held", l.hold(30, jumping(idle)).OnGround, true)
}

func TestStairsAndSlopesAreWalkedAndWallsAreNot(t *testing.T) {
	for name, c := range map[string]struct {
		build func(*lab)
		peak  float64
	}{
		"stair":  {func(l *lab) { l.wall(v3{50, -99, 0}, v3{999, 99, 18}) }, 18},
		"ledge":  {func(l *lab) { l.wall(v3{50, -99, 0}, v3{999, 99, 19}) }, 0},
		"slope":  {func(l *lab) { l.ramp(50, 190) }, 190},
		"cliff":  {func(l *lab) { l.ramp(50, 260) }, 0},
		"sprung": {func(l *lab) { l.wall(v3{50, -99, 0}, v3{999, 99, 19}).Surface.Kind = document.TriggerSurface }, 0},
	} {
		l := room(t)
		c.build(l)
		l.near(name, l.peak(90, forward), c.peak, 0.1)
	}
}

func TestTheEyeGlidesUpAStair(t *testing.T) {
	l := room(t)
	l.wall(v3{50, -99, 0}, v3{999, 99, 16})
	for range 40 {
		p := l.hold(1, forward)
		l.near("rise of the eye in a tick", p.Eye[2]-p.EyeBefore[2], 0, 4.1)
	}
	l.near("eye", l.Player(0).Eye[2], 16+46, 0.1)
}

func TestWallsAreSlidAlong(t *testing.T) {
	l := room(t)
	l.wall(v3{50, -999, 0}, v3{60, 999, 99})
	p := l.hold(60, Input{Move: document.Vec2{1, 1}})
	l.near("x", p.Pos[0], 34, 0.01)
	l.near("y", p.Pos[1], -160, 15)
}

func TestNothingTunnelsAtAnySpeed(t *testing.T) {
	l := room(t)
	l.builder.Level().Settings().Play.Speed = 60000
	l.wall(v3{1500, -999, 0}, v3{1500.25, 999, 99})
	l.volume("trigger", "thin", v3{700, -99, 0}, v3{701, 99, 99})
	fired := l.tally("thin.OnTrigger")
	l.near("x", l.hold(30, forward).Pos[0], 1484, 0.01)
	is(l, "firings of the trigger on the way", fired(), 1)
}

func TestOnlyACrouchFitsUnderALowRoof(t *testing.T) {
	l := room(t)
	l.wall(v3{50, -99, 40}, v3{999, 99, 99})
	l.near("x standing", l.hold(30, forward).Pos[0], 34, 0.01)
	l.hold(60, Input{Move: forward.Move, Crouch: true})
	p := l.hold(5, idle)
	is(l, "crouched under the roof", p.Crouched && p.Pos[0] > 100, true)
}

func TestASwimmerSinksRisesAndClimbsOut(t *testing.T) {
	l := room(t)
	l.wall(v3{-200, -200, 0}, v3{100, 200, 200}).Surface.Kind = document.WaterSurface
	l.wall(v3{100, -200, 0}, v3{2000, 200, 208})
	p := l.hold(30, jumping(idle))
	is(l, "swimming upwards", p.Swimming && p.Pos[2] > 50, true)
	l.near("sinking", l.hold(20, idle).Velocity[2], -40, 1e-9)
	l.hold(120, jumping(forward))
	l.near("height of the bank", l.hold(60, idle).Pos[2], 208, 0.1)
}

func TestALadderBrushIsClimbed(t *testing.T) {
	l := room(t)
	b := l.wall(v3{50, -99, 0}, v3{999, 99, 200})
	b.Solid = b.Solid.WithMaterials(func(document.Path) document.Path { return "name:common/ladder" })
	l.near("height", l.hold(150, forward).Pos[2], 200, 0.1)
}

func TestAPatchIsStoodOn(t *testing.T) {
	l := room(t)
	patch := &document.Patch{Node: document.Node{ID: id("patch"), Parent: l.objects.ID}, Rows: 3, Columns: 3, Material: "/stone.png"}
	for i := range 9 {
		patch.Points = append(patch.Points, document.PatchPoint{Pos: v3{float64(i%3-1) * 99, float64(i/3-1) * 99, 100}})
	}
	l.put(patch)
	l.begin(Options{Start: &Start{Pos: v3{0, 0, 300}}})
	l.near("height", l.hold(90).Pos[2], 100, 0.1)
}

func TestNoclipPassesWallsAndEndsOutsideThem(t *testing.T) {
	l := room(t)
	l.wall(v3{50, -99, 0}, v3{150, 99, 99})
	l.do("noclip")
	l.near("x", l.hold(12, forward).Pos[0], 90, 20)
	l.do("noclip")
	is(l, "out of the wall", l.Player(0).Pos[0] <= 34 || l.Player(0).Pos[0] >= 166, true)
}

func TestAFallOutOfTheLevelIsADeathOnTheTrail(t *testing.T) {
	l := room(t)
	died, spawned := l.tally("start.OnPlayerDeath"), l.tally("start.OnPlayerSpawn")
	l.do("teleport 3000 0 0")
	p := l.hold(150)
	is(l, "deaths and spawns", [3]int64{int64(p.Deaths), died(), spawned()}, [3]int64{1, 1, 2})
	l.near("x", p.Pos[0], 0, 0)
	is(l, "paths", len(l.Trail(0).Paths), 3)
	l.near("x of the death", l.Trail(0).Deaths[0][0], 3000, 0)
}

func TestPlayStartsFromACamera(t *testing.T) {
	l := room(t).begin(Options{Start: &Start{Pos: v3{10, 20, 300}, Eye: true, Yaw: 45, Pitch: -10}})
	p := l.Player(0)
	is(l, "eye", p.Eye, v3{10, 20, 300})
	is(l, "view", [2]float64{p.Yaw, p.Pitch}, [2]float64{45, -10})
}

func TestTwoPlayersMoveApart(t *testing.T) {
	l := room(t).begin(Options{Players: 2})
	l.hold(30, forward, down)
	l.near("sum of their x", l.Player(0).Pos[0]+l.Player(1).Pos[0], 0, 1e-9)
	is(l, "the second avatar", l.poses[l.Player(1).Avatar].Pos, l.Player(1).Pos)
	is(l, "the second went west", l.Player(1).Pos[0] < -100, true)
}
