package windowtest

import (
	"image/color"
	"os"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
)

var healthBar = color.RGBA{R: 235, G: 77, B: 75, A: 255}

// record opens an example and starts a paused, recorded run of it. The tests
// then step through it, so that the machine's speed plays no part.
func record(t *testing.T, example string) *editor {
	s := newFixture(t, 1)
	must(t, os.CopyFS(s.folder, os.DirFS("../../examples")))
	e := s.start(nil, s.path(example+".fio"))
	e.AwaitTitle(example + ".fio")
	e.Keys("ctrl+F5", "F7")
	e.Await("the game's HUD", func() bool {
		_, count := e.Find(healthBar, e.views())
		return count > 1000
	})
	return e
}

// hold keeps keys down for so many ticks.
func (e *editor) hold(ticks int, keys ...string) {
	for _, key := range keys {
		e.Do("keydown %s", key)
	}
	e.Do("key --repeat %d --delay 2 F8", ticks)
	for _, key := range keys {
		e.Do("keyup %s", key)
	}
}

// console runs a command, and goes back to the game.
func (e *editor) console(line string) {
	e.Keys("grave")
	e.Type(line)
	e.Keys("Return", "Escape", "F6")
}

// outcome stops the run, saves its recording, and plays that again without a window.
func (e *editor) outcome(t *testing.T, example string) *play.Game {
	e.Keys("F5", "Return")
	e.Type(e.fixture.path("run"))
	e.Keys("Return")
	var data []byte
	e.Await("the replay file", func() bool {
		data, _ = os.ReadFile(e.fixture.path("run.fioreplay"))
		return data != nil
	})
	e.AwaitTitle(example + ".fio") // playing has changed nothing
	recorded, err := replay.Decode(data, "run")
	must(t, err)
	g, err := play.New(e.fixture.saved(example+".fio"), recorded.Options)
	must(t, err)
	for playback := recorded.Play(g); playback.Step(); {
		if p := g.Player(0); p.Swimming || p.Deaths > 0 {
			t.Fatalf("the player came to grief at %v", p.Pos)
		}
	}
	return g
}

func TestRealKeysJumpTheGapInTheSideScroller(t *testing.T) {
	e := record(t, "cliffs")
	e.hold(75, "d")
	e.hold(46, "d", "space")
	e.hold(10, "d")
	const farBank = 240
	if p := e.outcome(t, "cliffs").Player(0); p.Pos[0] < farBank || !p.OnGround {
		t.Fatalf("the player is at %v", p.Pos)
	}
}

func TestRealKeysWalkThroughTheKeepsDoor(t *testing.T) {
	e := record(t, "keep")
	e.console("teleport Key")
	e.hold(2)
	e.console("teleport 0 -16 1")
	e.hold(110, "w")
	var door document.Vec3
	for _, entity := range all[*document.Entity](e.fixture.saved("keep.fio")) {
		if entity.Name == "Hall door" {
			door = entity.Pos
		}
	}
	if p := e.outcome(t, "keep").Player(0); p.Pos[1] < door[1]+32 || len(p.Keys) != 1 {
		t.Fatalf("the player is at %v with the keys %v; the door is at %v", p.Pos, p.Keys, door)
	}
}
