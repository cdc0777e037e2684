package play

import (
	"fmt"
	"slices"
	"testing"

	"fio-editor/document"
)

var use = Input{Use: true}

func TestTriggers(t *testing.T) {
	build := func(fields ...string) (*lab, func() int64) {
		l := room(t)
		l.volume("trigger", "zone", v3{40, -50, 0}, v3{100, 50, 99}, fields...)
		l.entity("prop", "there", v3{0, 900, 0}).Yaw = 90
		return l, l.tally("zone.OnTrigger")
	}
	for field, want := range map[string]int64{"once=0": 2, "once=1": 1, "activation=use": 0} {
		l, fired := build(field)
		l.hold(40, forward)
		l.hold(50, down)
		is(l, field, fired(), want)
	}
	l, fired := build("activation=use", "message=Hello")
	is(l, "message", l.hold(9, use).Message, "Hello")
	is(l, "uses", fired(), 1)

	l, _ = build("action=hurt", "damage=30")
	l.hold(12, forward)
	is(l, "health after a second and a bit", l.hold(70).Health, 40)
	l.do("god")
	is(l, "health of a god", l.hold(120).Health, 40)

	l, _ = build("action=teleport", "destination=there")
	p := l.hold(20, forward)
	is(l, "beyond the destination, facing north", p.Pos[1] > 900 && p.Yaw == 90, true)
}

func TestADoorNeedsItsKey(t *testing.T) {
	l := room(t)
	l.volume("door", "door", v3{40, -50, 0}, v3{50, 50, 99}, "key=red", "speed=192", "wait=1")
	l.entity("pickup", "key", v3{-60, 0, 16}, "item=key", "key=red")
	refused := l.tally("door.OnLockedUse")
	opened := l.tally("door.OnFullyOpen")
	shut := l.tally("door.OnFullyClosed")
	is(l, "message", l.hold(1, use).Message, "You need the red key")
	l.hold(20, down)
	l.near("x at the shut door", l.hold(60, forward).Pos[0], 24, 0.01)
	l.hold(31, use)
	is(l, "offset", l.poses[id("door")].Offset, v3{0, 0, 96})
	is(l, "it has stopped", l.poses[id("door")].Before, l.poses[id("door")].Pos)
	is(l, "through", l.hold(30, forward).Pos[0] > 80, true)
	l.hold(70)
	is(l, "refused, opened, shut", [3]int64{refused(), opened(), shut()}, [3]int64{1, 1, 1})
}

func TestALockedDoorWaitsForItsButton(t *testing.T) {
	l := room(t)
	l.volume("door", "door", v3{40, -50, 0}, v3{50, 50, 99}, "locked=1", "auto_open=1")
	l.volume("button", "button", v3{-60, -9, 30}, v3{-50, 9, 50}, "activation=touch", "travel=-4 0 0")
	l.link("button.OnPressed door.Unlock")
	released := l.tally("button.OnReleased")
	l.do("fire door Open")
	l.near("x while locked", l.hold(90, forward).Pos[0], 24, 0.01)
	l.hold(30, down)
	is(l, "through", l.hold(120, forward).Pos[0] > 80, true)
	is(l, "releases", released(), 1)
}

func TestWhatCanBeUsedSaysSo(t *testing.T) {
	l := room(t)
	l.volume("door", "door", v3{40, -50, 0}, v3{50, 50, 99}, "wait=0", "travel=0 0 8")
	l.volume("door", "gate", v3{40, 150, 0}, v3{50, 250, 99}, "by_hand=never")
	l.volume("button", "button", v3{40, -209, 30}, v3{50, -191, 60})
	l.hold(1)
	is(l, "at a shut door", l.Prompt(0), "Open")
	l.hold(1, use)
	is(l, "at an open one", l.Prompt(0), "Close")
	for place, want := range map[string]string{"-100 0 0": "", "0 200 0": "", "0 -200 0": "Press"} {
		l.do("teleport " + place)
		l.hold(1)
		is(l, "at "+place, l.Prompt(0), want)
	}
}

func TestADoorThatAWireOpensIsLeftToIt(t *testing.T) {
	for _, c := range []struct{ input, field, offer string }{
		{"Open", "wait=0", ""}, {"Toggle", "wait=0", ""}, {"Unlock", "wait=0", "Open"}, {"Open", "by_hand=always", "Open"},
		{"Open", "key=gold", "Open"},
	} {
		l := room(t)
		l.volume("door", "door", v3{40, -50, 0}, v3{50, 50, 99}, c.field)
		l.volume("button", "button", v3{40, -209, 30}, v3{50, -191, 60})
		l.link("button.OnPressed door." + c.input)
		opened := l.tally("door.OnOpen")
		l.hold(1)
		is(l, c.input+" with "+c.field, l.Prompt(0), c.offer)
		l.hold(1, use)
		is(l, "opened by hand", opened() == 1, c.offer != "" && c.field != "key=gold")
	}
}

func TestADoorDoesNotCrush(t *testing.T) {
	l := room(t)
	l.volume("door", "door", v3{40, -50, 0}, v3{90, 50, 99}, "speed=400", "wait=0.5")
	l.do("fire door Open")
	l.hold(20)
	l.do("teleport 65 0 0")
	for range 200 {
		l.near("height", l.hold(1).Pos[2], 0, 0.01)
		is(l, "the door is above the head", l.poses[id("door")].Offset[2] >= 56, true)
	}
}

func TestALiftCarriesWhoeverStepsOnIt(t *testing.T) {
	l := room(t)
	l.volume("mover", "lift", v3{40, -50, 0}, v3{200, 50, 8}, "ride=1", "speed=128")
	l.hold(25, forward)
	l.near("height", l.hold(200).Pos[2], 136, 0.1)
	l.hold(40, down)
	l.hold(150)
	is(l, "offset once left", l.poses[id("lift")].Offset, v3{})
}

func TestAMoverFollowsItsPathWithItsRiders(t *testing.T) {
	l := room(t)
	l.volume("mover", "raft", v3{-200, -50, 0}, v3{200, 50, 8}, "path=a", "start_on=1", "speed=300")
	l.entity("path_node", "a", v3{0, 0, 104}, "next=b", "wait=0.5")
	l.entity("path_node", "b", v3{0, 300, 54})
	l.entity("monster", "guest", v3{150, 0, 8}, "sight=1")
	stops, arrivals := l.tally("raft.OnPathNodeReached"), l.tally("b.OnArrived")
	l.near("height during the wait", l.hold(45).Pos[2], 108, 0.1)
	l.near("way to the end", l.hold(100).Pos.Sub(v3{0, 300, 58}).Len(), 0, 0.1)
	l.near("the monster's way", l.poses[id("guest")].Pos.Sub(v3{150, 300, 58}).Len(), 0, 0.1)
	is(l, "stops", [2]int64{stops(), arrivals()}, [2]int64{2, 1})
}

func TestPickups(t *testing.T) {
	l := room(t)
	l.entity("pickup", "coin", v3{0, 0, 16}, "amount=5", "respawn=1")
	l.entity("pickup", "heart", v3{0, 0, 16}, "item=health", "amount=30")
	is(l, "coins", l.hold(30).Coins, 5)
	is(l, "hidden", [2]bool{l.poses[id("coin")].Hidden, l.poses[id("heart")].Hidden}, [2]bool{true, false})
	is(l, "coins after it is back", l.hold(40).Coins, 10)
	l.begin(Options{Carried: []Inventory{{Health: 50, Coins: 7}}})
	p := l.hold(1)
	is(l, "health and coins, with what was carried", [2]int64{p.Health, p.Coins}, [2]int64{80, 12})
}

func TestAMonsterPatrolsChasesAttacksAndDies(t *testing.T) {
	l := room(t)
	l.wall(v3{100, -60, 0}, v3{110, 60, 200})
	l.entity("monster", "ogre", v3{200, 0, 0}, "patrol=a", "attack_sprite=/bite.png", "dead_sprite=/dead.png")
	l.entity("path_node", "a", v3{260, 0, 0}, "next=b")
	l.entity("path_node", "b", v3{200, 0, 0}, "next=a")
	laps := l.tally("b.OnArrived")
	saw := l.tally("ogre.OnSeePlayer")
	died := l.tally("ogre.OnDeath")
	l.hold(130)
	is(l, "laps, and sightings through the wall", [2]int64{laps(), saw()}, [2]int64{2, 0})
	l.do("teleport 450 0 0")
	for ticks := 0; l.hold(1).Health == 100 && ticks < 300; ticks++ {
		is(l, "hidden", l.poses[id("ogre")].Hidden, false)
	}
	is(l, "health", l.Player(0).Health, 90)
	is(l, "look", l.poses[id("ogre")].Name, "attack")
	l.hold(1, Input{Look: document.Vec2{180, 0}})
	l.hold(25, Input{Attack: true})
	is(l, "sightings and deaths", [2]int64{saw(), died()}, [2]int64{1, 1})
	is(l, "look", l.poses[id("ogre")].Name, "death")
	l.do("fire ogre Respawn")
	is(l, "its health", l.live("ogre", "health").Int, 100)
}

func TestAMonsterStopsAtABrink(t *testing.T) {
	l := side(t, "@....... ##...###")
	l.entity("monster", "slime", v3{110, 0, -16}, "sight=200")
	l.hold(200)
	is(l, "it is", l.live("slime", "doing").Text, "chasing")
	l.near("x", l.poses[id("slime")].Pos[0], 80, 2)
}

func TestPortalsCarryPositionVelocityAndView(t *testing.T) {
	for _, walled := range []bool{false, true} {
		l := room(t)
		l.entity("portal", "in", v3{100, 10, 48}, "target=out").Yaw = 180
		l.entity("portal", "out", v3{900, 900, 48}).Yaw = 90
		if walled {
			l.wall(v3{100, -99, 0}, v3{120, 99, 200})
			l.wall(v3{800, 880, 0}, v3{999, 900, 200})
		}
		p := l.hold(40, forward)
		l.near("x", p.Pos[0], 910, 0.01)
		l.near("yaw", p.Yaw, 90, 1e-6)
		l.near("speed north", p.Velocity[1], 240, 1e-6)
		l.near("y on the way back", l.hold(60, down).Pos[1], 0, 0.01)
	}
}

func TestAPortalLeadsOnlyItsWay(t *testing.T) {
	for field, through := range map[string]bool{"direction=forward": true, "direction=reverse": false, "active=0": false} {
		l := room(t)
		l.entity("portal", "in", v3{100, 0, 48}, "target=out", field).Yaw = 180
		l.entity("portal", "out", v3{0, 900, 48})
		is(l, field, l.hold(40, forward).Pos[1] > 800, through)
		is(l, "target", l.poses[id("in")].Target, id("out"))
		l.do("fire in SetTarget start")
		is(l, "new target", l.poses[id("in")].Target, id("start"))
	}
}

func TestLightsSwitchAndFade(t *testing.T) {
	l := room(t)
	l.entity("light", "lamp", v3{}, "intensity=2")
	off := l.tally("lamp.OnTurnedOff")
	l.do("fire lamp FadeOut 2")
	l.hold(60)
	l.near("intensity", l.poses[id("lamp")].Intensity, 1, 1e-6)
	l.hold(60)
	is(l, "on", l.poses[id("lamp")].On, false)
	l.do("fire lamp toggle")
	l.do("fire lamp SetColor #ff0000")
	is(l, "look", l.poses[id("lamp")].Look, Look{On: true, Intensity: 2, Color: document.Color{R: 255, A: 255}})
	is(l, "times turned off", off(), 1)
}

func TestASpeakerTellsWhatToPlay(t *testing.T) {
	l := room(t)
	l.entity("speaker", "hum", v3{100, 0, 0}, "sound=/hum.wav", "radius=200", "volume=0.5", "loop=1", "autoplay=1")
	l.do("fire hum Kill")
	sound := l.told(SoundStarted)[0].Sound
	is(l, "file", sound.File, "/hum.wav")
	is(l, "gains", v3{sound.Gain(v3{100, 0, 0}), sound.Gain(v3{}), sound.Gain(v3{400, 0, 0})}, v3{0.5, 0.25, 0})
	is(l, "stops", len(l.told(SoundStopped)), 1)
}

func TestALevelChangerEndsTheLevel(t *testing.T) {
	l := room(t)
	l.entity("level_changer", "exit", v3{100, 0, 20}, "level=/two.fio")
	l.near("x", l.hold(90, forward).Pos[0], 70, 3)
	next, finished := l.Finished()
	is(l, "finished, for the next level", finished && next == "/two.fio" && len(l.told(LevelEnded)) == 1, true)
}

func TestGatesFollowTheirTruthTables(t *testing.T) {
	for kind, want := range map[string][3]bool{
		"AND": {false, false, true}, "OR": {false, true, true}, "XOR": {false, true, false}, "NAND": {true, true, false},
		"NOR": {true, false, false},
	} {
		l := room(t)
		l.entity("logic_gate", "gate", v3{}, "type="+kind)
		l.entity("light", "lamp", v3{}, "on="+fmt.Sprint(want[0]))
		l.link("gate.OnTrigger lamp.TurnOn")
		l.link("gate.OnFalse lamp.TurnOff")
		for _, name := range []string{"a", "b"} {
			l.entity("logic_relay", name, v3{})
			l.link(name + ".OnTrigger gate.Trigger")
		}
		for i, line := range []string{"fire gate Evaluate", "fire a Trigger", "fire b Trigger"} {
			l.do(line)
			is(l, fmt.Sprint(kind, " of ", i), l.poses[id("lamp")].On, want[i])
		}
	}
}

func TestATimerCountsAndSpawns(t *testing.T) {
	l := room(t)
	l.entity("logic_timer", "timer", v3{}, "interval=0.5", "start_on=1")
	l.entity("logic_counter", "counter", v3{}, "count=4")
	l.entity("logic_spawner", "spawner", v3{500, 0, 0}, "class=pickup", "at=start", "limit=3")
	l.link("timer.OnTimer counter.Add")
	l.link("timer.OnTimer spawner.Spawn")
	l.link("counter.OnReached timer.Stop")
	full := l.tally("spawner.OnMaxReached")
	is(l, "coins after 59 ticks", l.hold(59).Coins, 1)
	is(l, "coins", l.hold(300).Coins, 3)
	is(l, "count and limit", [2]int64{l.live("counter", "value").Int, full()}, [2]int64{4, 1})
	is(l, "spawned, with the avatar", len(l.spawned), 4)
}

func TestWiresWaitFireOnceAndCanBeCancelled(t *testing.T) {
	l := room(t)
	l.entity("logic_relay", "relay", v3{})
	l.entity("logic_counter", "sum", v3{})
	l.link("relay.ontrigger sum.add").Once = true
	late := l.link("relay.OnTrigger sum.Add")
	late.Delay, late.Parameter = 1, "10"
	l.do("fire relay Trigger")
	l.hold(30)
	l.do("fire relay Trigger")
	l.hold(29)
	is(l, "sum before the delay", l.live("sum", "value").Int, 1)
	l.hold(1)
	l.do("fire relay CancelPending")
	l.hold(99)
	is(l, "sum", l.live("sum", "value").Int, 11)
	is(l, "log", l.told(WireFired)[1].Text, "relay.OnTrigger → sum.Add(10)")
}

func TestALoopWithoutDelayIsStoppedAndNamed(t *testing.T) {
	l := room(t)
	for _, name := range []string{"lead", "a", "b"} {
		l.entity("logic_relay", name, v3{})
	}
	l.link("lead.OnTrigger a.Trigger")
	l.link("a.OnTrigger b.Trigger")
	l.link("b.OnTrigger a.Trigger")
	l.do("fire lead Trigger")
	l.do("fire lead Trigger")
	warnings := l.told(Warning)
	if len(warnings) != 1 || !slices.Equal(warnings[0].Members, []document.ID{id("a"), id("b")}) {
		t.Fatalf("warnings: %v", warnings)
	}
	is(l, "text", warnings[0].Text, "a loop of wires without delay was stopped: a → b → a")
}

func TestSignalsThatMultiplyAreCapped(t *testing.T) {
	l := room(t)
	l.entity("logic_relay", "a", v3{})
	l.link("a.OnTrigger a.Trigger").Delay = 0.01
	l.link("a.OnTrigger a.Use").Delay = 0.01
	l.do("fire a Trigger")
	l.hold(17)
	is(l, "warnings", len(l.told(Warning)), 1)
}

func TestQuakeEntitiesWorkByTheirKeys(t *testing.T) {
	l := room(t)
	l.volume("func_door", "d1", v3{200, -50, 0}, v3{210, 50, 108}, "angle=-1", "speed=200", "wait=-1")
	l.volume("func_wall", "w1", v3{300, -50, 0}, v3{310, 50, 108})
	l.volume("trigger_once", "t", v3{40, -50, 0}, v3{50, 50, 99}, "target=d1", "killtarget=w1")
	l.volume("func_plat", "plat", v3{500, -50, 92}, v3{2000, 50, 100}, "height=96").Name = ""
	l.hold(200, forward)
	is(l, "the door's offset", l.poses[id("d1")].Offset, v3{0, 0, 100})
	l.near("height on the platform", l.hold(60).Pos[2], 100, 0.1)
}
