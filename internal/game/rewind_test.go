package game_test

import (
	"encoding/binary"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/projection"
	"fio-editor/undo"
)

func TestARecordingThatWasRewoundReplays(t *testing.T) {
	level := example(t, "cliffs")
	r := start(t, level, game.Options{Record: true})
	r.SetKey("D", true)
	pass(r, 0.5)
	must[string](t)(r.Command("give gem"))
	pass(r, 1)
	must[string](t)(r.Command("god"))
	r.SetKey("D", false)
	r.GoTo(45)
	r.SetPaused(false)
	pass(r, 0.2)
	if !r.InPast() || r.Game.Player(0).Velocity[0] <= 0 {
		t.Fatal("the same keys did not play again")
	}
	r.GoTo(50)
	r.SetKey("A", true)
	pass(r, 1)
	if r.InPast() || r.Game.Player(0).God || r.Game.Player(0).Velocity[0] > 0 {
		t.Fatal("a key did not take over")
	}
	r.GoTo(100)
	again := start(t, level, game.Options{Replay: r.EndRecording()})
	pass(again, 2)
	if failures, over := again.ReplayResult(); !over || len(failures) > 0 || again.Game.Tick() != 100 {
		t.Fatalf("over %v at tick %d, failures %v", over, again.Game.Tick(), failures)
	}
}

func TestARewoundReplayShowsEachTickAsItDidAndStillPasses(t *testing.T) {
	type picture struct {
		entities, hidden int
		player           [3]float64
	}
	recorded := must[*replay.Replay](t)(replay.Read("../../examples/cliffs.fioreplay"))
	r := start(t, example(t, "cliffs"), game.Options{Replay: recorded, Rewind: true})
	look := func() picture {
		table := &r.Tables.Entities
		slot, _ := table.Slot(r.Game.Player(0).Avatar)
		p := picture{entities: table.Len(), player: [3]float64{float64(table.Pos[slot][0]), 0, float64(table.Pos[slot][2])}}
		for _, flags := range table.State {
			if flags&projection.Parked != 0 {
				p.hidden++
			}
		}
		return p
	}
	seen := []picture{look()}
	for range recorded.Ticks() - 10 {
		r.Step()
		seen = append(seen, look())
	}
	if seen[0].hidden == seen[len(seen)-1].hidden {
		t.Fatal("nothing was picked up")
	}
	tables := r.Tables
	for _, tick := range []int{0, len(seen) - 1, len(seen) / 2, 61} {
		r.GoTo(int64(tick))
		if look() != seen[tick] || r.Tables != tables {
			t.Errorf("tick %d shows %v, not %v, or in new tables", tick, look(), seen[tick])
		}
	}
	r.SetPaused(false)
	failures, over := r.ReplayResult()
	for ; !over; failures, over = r.ReplayResult() {
		r.Advance(time.Second / 4)
	}
	if len(failures) > 0 {
		t.Error(failures)
	}
}

func TestALoopIsHeardAtTheTicksAtWhichItPlayedAndAnEditStays(t *testing.T) {
	h, mixer := undo.New(example(t, "cliffs")), &audio.Mixer{}
	r := start(t, h.Level(), game.Options{Rewind: true, Mixer: mixer, ReadSound: func(document.Path) ([]byte, error) { return tone, nil }})
	h.Observe(undo.Observer{
		Changed:   func(c document.ChangeSet) { r.Preview(r.Game.Here().Place(), c, h.Level()) },
		Committed: func(c document.ChangeSet) { r.Commit(r.Game.Here().Place(), c, h.Level()) },
	})
	pass(r, 1)
	id, on := document.NewID(), document.Value{Kind: document.BoolValue, Bool: true}
	must[bool](t)(true, h.Do("", func(tx *undo.Tx) error {
		tx.Add(&document.Entity{Class: "speaker", Node: document.Node{
			ID: id, Name: "hum", Parent: edit.AddLayer(tx, document.ObjectLayer, document.ID{}),
			Fields: document.Fields{
				{Name: "sound", Value: document.Value{Kind: document.FileValue, File: "/hum.wav"}},
				{Name: "loop", Value: on}, {Name: "global", Value: on},
			},
		}})
		return nil
	}))
	for _, line := range []string{"fire hum PlaySound", "fire hum StopSound"} {
		pass(r, 1)
		must[string](t)(r.Command(line))
	}
	tables := r.Tables
	for _, at := range []struct {
		tick  int64
		heard bool
	}{{150, true}, {10, false}, {130, true}, {180, false}} {
		r.GoTo(at.tick)
		r.SetPaused(false)
		var frame [2]float32
		must[bool](t)(true, binary.Read(mixer, binary.LittleEndian, &frame))
		_, drawn := r.Tables.Entities.Slot(id)
		if heard := frame[0] != 0; heard != at.heard || !drawn || r.Game.Live(id) == nil || r.Tables != tables {
			t.Errorf("tick %d: heard %v, drawn %v, with the values %v", at.tick, heard, drawn, r.Game.Live(id))
		}
	}
}

func TestAHurtPlayerBlinksButShowsWhilePaused(t *testing.T) {
	r := start(t, example(t, "cliffs"), game.Options{Rewind: true})
	hidden := func() bool {
		slot, _ := r.Tables.Entities.Slot(r.Game.Player(0).Avatar)
		return r.Tables.Entities.State[slot]&projection.Parked != 0
	}
	must[string](t)(r.Command("teleport Slime"))
	for range 20 * document.TicksPerSecond {
		r.Advance(time.Second/document.TicksPerSecond + 1)
		if hidden() && r.Game.Player(0).Health > 0 {
			r.SetPaused(true)
			r.Advance(0)
			if hidden() {
				t.Fatal("the player is hidden while the game is paused")
			}
			return
		}
	}
	t.Fatal("the player never blinked")
}

func TestTheWalkableBandOfASideScrollerFollowsSlopes(t *testing.T) {
	r := start(t, example(t, "cliffs"), game.Options{})
	quads := play.WalkableArea(t.Context(), r.Game.Here()).Quads
	starts := map[document.Vec3]bool{}
	for _, q := range quads {
		starts[q[0]] = true
	}
	slanted := 0
	for _, q := range quads {
		if q[0][2] != q[1][2] && starts[q[1]] {
			slanted++
		}
	}
	if slanted < 3 {
		t.Errorf("%d of %d pieces lead up or down to another", slanted, len(quads))
	}
}
