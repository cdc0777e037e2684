package play

import (
	"image"
	"testing"

	"fio-editor/document"
)

func TestAHeldJumpIsHigherThanATap(t *testing.T) {
	l := side(t, "... .@. ###")
	floor := l.hold(2).Pos[2]
	l.near("held", l.peak(60, jumping(idle))-floor, 52, 0.5)
	l.hold(2, idle)
	l.hold(3, jumping(idle))
	l.near("tapped", l.peak(60, idle)-floor, 20, 5)
}

func TestAJumpCountsJustAfterTheEdge(t *testing.T) {
	for late, counts := range map[int]bool{4: true, 9: false} {
		l := side(t, "@....... #....... ........ ........ ........")
		for l.hold(1, right).OnGround {
			is(l, "deaths", l.Player(0).Deaths, 0)
		}
		l.hold(late, right)
		is(l, "rising", l.hold(1, jumping(right)).Velocity[2] > 0, counts)
	}
}

func TestAJumpCountsJustBeforeLanding(t *testing.T) {
	l := side(t, "@ . . #")
	for l.hold(1).Pos[2] > -42 {
		is(l, "on the ground", l.Player(0).OnGround, false)
	}
	is(l, "rising", l.hold(5, jumping(idle)).Velocity[2] > 0, true)
}

func TestOneWayPlatformsHoldOnlyFromAbove(t *testing.T) {
	l := side(t, "... === .@. ###")
	l.hold(2)
	l.near("after jumping through", l.hold(60, jumping(idle)).Pos[2], -16, 0.01)
	l.hold(1)
	l.hold(1, jumping(down))
	l.near("after dropping through", l.hold(40).Pos[2], -48, 0.01)
}

func TestLaddersLeadUpAndDown(t *testing.T) {
	l := side(t, "... #T# .H. .H. .H. ###")
	l.entity("player_start", "start", v3{24, 0, -80})
	l.hold(20, up)
	hanging := l.Player(0).Pos
	is(l, "position with no key held", l.hold(20).Pos, hanging)
	l.near("at the top", l.hold(60, up).Pos[2], -16, 0.1)
	is(l, "standing", l.hold(5).OnGround, true)
	l.near("at the bottom", l.hold(80, down).Pos[2], -80, 0.1)
}

func TestSlopesAreWalkedWithoutLeavingTheGround(t *testing.T) {
	l := side(t, `.../#\..... @./###\.... ###########`)
	top := l.hold(2).Pos[2]
	for range 80 {
		p := l.hold(1, right)
		top = max(top, p.Pos[2])
		is(l, "on the ground", p.OnGround, true)
	}
	l.near("top", top, 0, 0.01)
	l.near("x", l.Player(0).Pos[0], 8+104*80.0/60, 5)
}

func TestSpikesHurtAndWaterSlowsAFall(t *testing.T) {
	l := side(t, ".@. .^. ###")
	is(l, "health", l.hold(20).Health, 75)
	l = side(t, "@ ~ ~ ~ ~ ~ #")
	p := l.hold(40)
	is(l, "swimming slowly", p.Swimming && p.Velocity[2] > -40, true)
}

func TestAPlatformerRunsOnAFloorPlaneToo(t *testing.T) {
	l := sheet(t, document.Floor, document.Orthogonal, "@... .... vvvv")
	l.builder.Level().Settings().Play.Controller = document.Platformer
	p := l.hold(60, right)
	l.near("x at the bounds", p.Pos[0], 59, 0.01)
	l.near("y on the value cells", p.Pos[1], -32, 0.01)
}

func TestWhatStopsATopDownPlayer(t *testing.T) {
	for plan, stop := range map[string]float64{"@..#..": 43, "@..v..": 43, "@..~..": 43, "@..2..": 43, "@.1234": 91, "@..=..": 91} {
		l := sheet(t, document.Floor, document.Orthogonal, plan)
		l.near(plan, l.hold(90, right).Pos[0], stop, 0.01)
	}
}

func TestATopDownPlayerSlipsRoundACorner(t *testing.T) {
	l := sheet(t, document.Floor, document.Orthogonal, "..#... ...... ..#...")
	l.begin(Options{Start: &Start{Pos: v3{8, -18, 0}}})
	l.near("x", l.hold(90, right).Pos[0], 91, 0.01)
}

func TestIsometricHeightsAreClimbedOneStepAtATime(t *testing.T) {
	southEast := Input{Move: document.Vec2{1, -1}}
	for plan, rise := range map[string]float64{"@123": 24, "@133": 8} {
		l := sheet(t, document.Floor, document.Isometric, plan)
		p := l.hold(120, southEast)
		l.near(plan, p.Rise, rise, 0.01)
		ground := l.tiles.Grid.CellAt(document.Floor.ToPicture(p.Pos).Add(document.Vec2{0, p.Rise}))
		is(l, "cell", ground, image.Pt(int(rise/8), 0))
	}
}

func TestShapesAndSpritesServeAsVolumes(t *testing.T) {
	l := side(t, "@......... ##########")
	l.entity("trigger", "plate", v3{40, 0, 0}).Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{8, 16}}
	l.entity("door", "gate", v3{104, 0, -16}, "wait=0").Sprite = document.Sprite{
		Tile: document.TileCell(1, 'G'), Anchor: document.Vec2{0.5, 1},
	}
	l.link("plate.OnEndTouch gate.Open").Delay = 1
	l.near("x at the gate", l.hold(70, right).Pos[0], 91, 0.01)
	l.near("x beyond it", l.hold(90, right).Pos[0], 155, 0.01)
}

func TestAShapeMoverCarriesAPlatformer(t *testing.T) {
	l := side(t, "@......... .......... ..........")
	l.entity("mover", "raft", v3{0, 0, -16}, "travel=64 0 -16", "start_on=1", "once=1").Shape = document.Shape{
		Kind: document.RectShape, Size: document.Vec2{32, 8},
	}
	p := l.hold(100)
	l.near("x", p.Pos[0], 72, 1.5)
	l.near("z", p.Pos[2], -32, 0.1)
}

func TestStompingOnAMonsterBounces(t *testing.T) {
	l := side(t, "@ . . . #")
	l.entity("monster", "slime", v3{8, 0, -64}, "health=50", "damage=0")
	is(l, "rising", l.hold(22).Velocity[2] > 0, true)
	is(l, "the slime", l.live("slime", "doing").Text, "dead")
}

func TestHoldingJumpSwimsUpAndOutOfAPond(t *testing.T) {
	l := side(t, "...... .@.... #~~### #~~### #~~### ######")
	is(l, "sunk", l.hold(120).Swimming, true)
	l.hold(240, jumping(right))
	p := l.hold(60, right)
	is(l, "on the bank", p.OnGround && !p.Swimming && p.Pos[0] > 48, true)
}

func TestAFallWithNothingToLandOnIsExplainedOnce(t *testing.T) {
	for plan, want := range map[string]int{"@... .... ....": 1, "@... #... ....": 0} {
		l := side(t, plan)
		l.hold(2)
		l.hold(400, right)
		is(l, "has died", l.Player(0).Deaths > 0, true)
		is(l, "warnings", len(l.told(Warning)), want)
	}
}
