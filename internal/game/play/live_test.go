package play

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"fio-editor/document"
)

func TestAPaintedTileBlocksOnTheNextTick(t *testing.T) {
	l := side(t, "@..... ######")
	l.hold(5, right)
	at, i := document.Locate(image.Pt(3, 0))
	old := l.builder.Level().Chunk(l.tiles.ID, at)
	painted := *old
	painted.Cells[i] = document.TileCell(1, '#')
	change := document.ChangeSet{Chunks: []document.ChunkChange{{Layer: l.tiles.ID, At: at, Old: old, New: &painted}}}
	l.edit(change)
	l.near("x", l.hold(60, right).Pos[0], 43, 0.01)
	l.edit(change.Inverse())
	l.near("x after undo", l.hold(60, right).Pos[0], 91, 0.01)
}

func TestAMovedBrushBlocksWhereItIsAndBuriesNobody(t *testing.T) {
	l := room(t)
	wall := l.wall(v3{500, -99, 0}, v3{510, 99, 99})
	l.hold(1)
	moved := document.Copy(wall)
	moved.Solid = wall.Solid.Moved(v3{-490, 0, 0})
	l.edit(swap(wall, moved))
	l.near("x", l.hold(30, forward).Pos[0], -6, 0.01)
}

func TestOnlyTheEditedFieldOverridesItsRunningValue(t *testing.T) {
	l := room(t)
	lamp := l.entity("light", "lamp", v3{})
	l.do("fire lamp TurnOff")
	l.do("set lamp intensity 5")
	edited := document.Copy(lamp)
	edited.Fields = edited.Fields.With("intensity", document.Value{Kind: document.FloatValue, Float: 3})
	l.edit(swap(lamp, edited))
	is(l, "intensity", l.live("lamp", "intensity").Float, 3)
	is(l, "on", l.live("lamp", "on").Bool, false)
}

func TestEntitiesComeGoAndChangeClassWhilePlaying(t *testing.T) {
	l := room(t)
	l.hold(1)
	crate := &document.Entity{Node: document.Node{ID: id("crate"), Parent: l.objects.ID, Order: 99}, Class: "prop", Pos: v3{100, 0, 0}}
	crate.Fields = crate.Fields.With("solid", document.Value{Kind: document.BoolValue, Bool: true})
	l.edit(swap(nil, crate))
	l.near("x", l.hold(60, forward).Pos[0], 68, 0.01)
	coin := document.Copy(crate)
	coin.Class = "pickup"
	l.edit(swap(crate, coin))
	is(l, "coins", l.hold(30, forward).Coins, 1)
	l.edit(swap(coin, nil))
	is(l, "live fields", len(l.Live(coin.ID)), 0)
}

func TestNewNumbersApplyWhilePlaying(t *testing.T) {
	l := room(t)
	l.volume("door", "door", v3{400, -50, 0}, v3{410, 50, 99})
	l.hold(5)
	old := l.builder.Level().Settings()
	faster := document.Copy(old)
	faster.Play.Speed = 500
	l.edit(swap(old, faster))
	l.near("speed", l.hold(20, forward).Velocity[0], 500, 1e-9)
	l.near("x at the door", l.hold(60, forward).Pos[0], 384, 0.01)
}

func TestTheConsoleSaysWhatIsWrong(t *testing.T) {
	l := room(t)
	l.entity("pickup", "gold coin", v3{500, 0, 0})
	l.hold(0)
	for line, want := range map[string]string{
		"dance": "is not a command", "fire ghost Open": `no entity "ghost"`, `fire "gold coin" Open`: `no input "Open"`,
		`set "gold coin" size 3`: `no field "size"`, `set "gold coin" amount lots`: "no value for amount",
		`set "gold coin" item sword`: "no value for item", "teleport NaN 0 0": "no entity", "fire": "fire ENTITY INPUT",
	} {
		if _, err := l.Command(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
	if answer, err := l.Command("help"); err != nil || !strings.Contains(answer, "noclip") {
		t.Errorf("help gave %q, %v", answer, err)
	}
	l.do(`set "gold coin" amount 9`)
	l.do("teleport gold coin")
	is(l, "coins", l.hold(1).Coins, 9)
}

func TestFarEntitiesAreParkedWithHysteresis(t *testing.T) {
	l := room(t)
	l.entity("monster", "far", v3{1100, 0, 100})
	l.begin(Options{ParkDistance: 1000})
	l.hold(60)
	is(l, "where it hangs, parked", l.poses[id("far")].Pos, v3{1100, 0, 100})
	for _, c := range []struct {
		x      int
		parked bool
	}{{0, true}, {200, false}, {0, false}, {-200, true}, {0, true}} {
		l.do(fmt.Sprint("teleport ", c.x, " 0 0"))
		l.hold(20)
		is(l, fmt.Sprint("hidden from ", c.x), l.poses[id("far")].Hidden, c.parked)
	}
}

// crowd has 100 patrolling monsters and 400 pickups near the player, and so many more far away.
func crowd(t testing.TB, far int) *lab {
	l := room(t)
	l.entity("path_node", "a", v3{1900, 900, 0}, "next=b")
	l.entity("path_node", "b", v3{-1900, 900, 0}, "next=a")
	for i := range 500 + far {
		class, pos := "pickup", v3{float64(i%25)*100 - 1200, 600 + float64(i/25)*50, 0}
		if i%5 == 0 {
			class = "monster"
		}
		if i >= 500 {
			pos = v3{8000 + float64(i%250)*100, float64(i/250) * 100, 0}
		}
		l.entity(class, fmt.Sprint(i), pos, "patrol=a")
	}
	l.hold(2)
	return l
}

func TestATickAndItsChangesAllocateNothing(t *testing.T) {
	l := crowd(t, 100)
	l.hold(300)
	l.near("allocations a tick", testing.AllocsPerRun(60, func() {
		l.Step(idle)
		l.Changes()
		l.Player(0)
	}), 0, 0)
}

func BenchmarkTick(b *testing.B) {
	for _, far := range []int{0, 49500} {
		b.Run(fmt.Sprintf("active=500/parked=%d", far), func(b *testing.B) {
			l := crowd(b, far)
			for b.Loop() {
				l.Step(idle)
				l.Changes()
			}
		})
	}
}

func TestAnEditDoesNotReviveWhatWasKilled(t *testing.T) {
	l := room(t)
	coin := l.entity("pickup", "coin", v3{500, 0, 0})
	l.do("fire coin Kill")
	moved := document.Copy(coin)
	moved.Pos = v3{}
	l.edit(swap(coin, moved))
	is(l, "killed", l.Changes().Killed[0], coin.ID)
	is(l, "coins", l.hold(2).Coins, 0)
}

func TestDisablingAStartMakesTheNextACheckpoint(t *testing.T) {
	l := room(t)
	l.entity("player_start", "later", v3{700, 0, 0})
	l.do("fire start Disable")
	l.do("teleport 3000 0 0")
	l.near("x after a death", l.hold(150).Pos[0], 700, 0)
}
