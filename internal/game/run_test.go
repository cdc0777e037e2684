package game_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
	"fio-editor/undo"
)

func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func example(t *testing.T, name string) *document.Level {
	return must[*levelfile.Opened](t)(levelfile.Open("../../examples/" + name + ".fio")).Level
}

func start(t *testing.T, level *document.Level, o game.Options) *game.Run {
	o.Assets = assets.New()
	return must[*game.Run](t)(game.Start(level, o))
}

func pass(r *game.Run, seconds float64) {
	for range int(seconds * 50) {
		r.Advance(20 * time.Millisecond)
	}
}

func saved(t *testing.T, level *document.Level) string {
	var out bytes.Buffer
	if err := fio.Encode(&out, level, "/"); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAReplayEndsTheSameAtAnyFrameRateAndLeavesTheLevelAlone(t *testing.T) {
	data := must[[]byte](t)(os.ReadFile("../../examples/keep.fioreplay"))
	recorded, level := must[*replay.Replay](t)(replay.Decode(data, "keep")), example(t, "keep")
	before, hashes := saved(t, level), map[string]bool{}
	for _, frame := range []time.Duration{time.Second / 144, time.Second / 60, time.Second / 7} {
		r := start(t, level, game.Options{Replay: recorded})
		failures, over := r.ReplayResult()
		for ; !over; failures, over = r.ReplayResult() {
			r.Advance(frame)
		}
		hashes[r.Game.Hash()] = true
		if len(failures) > 0 {
			t.Errorf("at %v a frame: %v", frame, failures)
		}
	}
	if len(hashes) != 1 || saved(t, level) != before {
		t.Fatalf("%d different ends, or the level has changed", len(hashes))
	}
}

func TestARecordingReplaysExactly(t *testing.T) {
	level := example(t, "cliffs")
	r := start(t, level, game.Options{Record: true})
	r.Inputs[0].Set(game.Right, true)
	pass(r, 0.5)
	r.Inputs[0].Set(game.Jump, true)
	r.Inputs[0].Set(game.Jump, false) // a tap between two ticks still counts
	r.Advance(40 * time.Millisecond)
	if r.Game.Player(0).OnGround {
		t.Error("the tap was lost")
	}
	must[string](t)(r.Command("god"))
	pass(r, 1)
	again := start(t, level, game.Options{Replay: r.EndRecording()})
	pass(again, 2)
	if failures, over := again.ReplayResult(); !over || len(failures) > 0 || again.Game.Hash() != r.Game.Hash() {
		t.Fatalf("over %v, failures %v", over, failures)
	}
}

func TestThePlayerIsDrawnBetweenTicksAndTheCameraKeepsToTheLevel(t *testing.T) {
	r, size := start(t, example(t, "cliffs"), game.Options{}), image.Pt(960, 540)
	if left := r.Camera(0, size, 1).Ray(document.Vec2{}).Origin[0]; left != 0 {
		t.Errorf("the view starts at x = %v", left)
	}
	r.Inputs[0].Set(game.Right, true)
	pass(r, 0.3)
	slot, _ := r.Tables.Entities.Slot(r.Game.Player(0).Avatar)
	tick, x := r.Game.Tick(), r.Tables.Entities.Pos[slot][0]
	r.Advance(5 * time.Millisecond)
	if r.Game.Tick() != tick || r.Tables.Entities.Pos[slot][0] <= x || r.Tables.Entities.Pos[slot][0] >= r.Game.Player(0).Pos[0] {
		t.Errorf("it was drawn at %v, then at %v", x, r.Tables.Entities.Pos[slot][0])
	}
	r.Step()
	pass(r, 1)
	if r.Game.Tick() != tick+1 {
		t.Errorf("%d ticks ran after one step", r.Game.Tick()-tick)
	}
}

func TestAnEditReachesTheGameAndEndsARecording(t *testing.T) {
	h := undo.New(example(t, "cliffs"))
	r := start(t, h.Level(), game.Options{Record: true})
	h.Observe(undo.Observer{
		Changed:   func(c document.ChangeSet) { r.Preview(r.Game.Here().Place(), c, h.Level()) },
		Committed: func(c document.ChangeSet) { r.Commit(r.Game.Here().Place(), c, h.Level()) },
	})
	pass(r, 0.5)
	standing, tx := r.Game.Player(0).Pos, h.Begin("Dig")
	for _, l := range h.Level().Layers() {
		if l.Kind == document.TileLayer {
			under := l.Grid.CellAt(h.Level().Placement(l).ToPicture(standing))
			edit.Erase(tx, l.ID, edit.RegionOf(edit.Rectangle(document.CellRect(under).Inset(-1))))
		}
	}
	tx.Update()
	pass(r, 0.2)
	if r.Game.Player(0).Pos != standing || !r.Recording() {
		t.Fatal("the game felt an edit that was not committed")
	}
	must[bool](t)(true, tx.Commit())
	pass(r, 0.2)
	if r.Game.Player(0).Pos[2] >= standing[2] || r.Recording() {
		t.Fatal("the player did not fall, or the recording went on")
	}
}

func TestTwoPlayersShareOneTableAndEachSeesOnlyTheOther(t *testing.T) {
	r := start(t, example(t, "keep"), game.Options{Play: play.Options{Players: 2}})
	r.Inputs[1].Set(game.Forward, true)
	pass(r, 0.5)
	parked := func(player int) bool {
		slot, _ := r.Tables.Entities.Slot(r.Game.Player(player).Avatar)
		return r.Tables.Entities.State[slot]&projection.Parked != 0
	}
	screens := r.Screens(image.Pt(800, 400))
	for i := range screens {
		r.AsSeenBy(i, func() {
			if !parked(i) || parked(1-i) {
				t.Errorf("player %d sees the wrong body", i+1)
			}
		})
	}
	if len(screens) != 2 || parked(0) || r.Camera(0, screens[0].Size(), 1).Eye() == r.Camera(1, screens[1].Size(), 1).Eye() {
		t.Fatal("the two have one view")
	}
}

var tone = append(
	[]byte("RIFF\x00\x00\x00\x00WAVEfmt "+
		"\x10\x00\x00\x00\x01\x00\x01\x00\x44\xac\x00\x00\x00\x00\x00\x00\x00\x00\x08\x00data\x02\x00\x00\x00"), 192, 192)

func TestASpeakerFadesWithDistanceAndABadFileIsNamed(t *testing.T) {
	loudness := func(away float64, file []byte) (level float32, said string) {
		h, mixer := undo.New(example(t, "keep")), &audio.Mixer{}
		eye, on := start(t, h.Level(), game.Options{}).Game.Player(0).Eye, document.Value{Kind: document.BoolValue, Bool: true}
		must[bool](t)(true, h.Do("", func(tx *undo.Tx) error {
			tx.Add(&document.Entity{Class: "speaker", Pos: eye.Add(document.Vec3{0, 0, away}), Node: document.Node{
				ID: document.NewID(), Parent: edit.AddLayer(tx, document.ObjectLayer, document.ID{}),
				Fields: document.Fields{{
					Name: "sound", Value: document.Value{Kind: document.FileValue, File: "/hum.wav"},
				}, {Name: "loop", Value: on}, {Name: "autoplay", Value: on}},
			}})
			return nil
		}))
		pass(start(t, h.Level(), game.Options{
			Mixer: mixer, ReadSound: func(document.Path) ([]byte, error) { return file, nil },
			OnEvent: func(e play.Event) { said += e.Text },
		}), 0.1)
		var frame [2]float32
		must[bool](t)(true, binary.Read(mixer, binary.LittleEndian, &frame))
		return frame[0], said
	}
	near, _ := loudness(10, tone)
	far, _ := loudness(150, tone)
	if _, said := loudness(10, []byte("noise")); !(near > far && far > 0) || !strings.Contains(said, "hum.wav: it is not a WAV") {
		t.Fatalf("near %v, far %v, and of the bad file it said %q", near, far, said)
	}
}

func TestTheHUDShowsHealth(t *testing.T) {
	r, picture := start(t, example(t, "village"), game.Options{}), image.NewRGBA(image.Rect(0, 0, 640, 360))
	must[bool](t)(true, new(game.HUD).Draw(picture, r, 0, 2))
	if bar, sky := picture.RGBAAt(240, 316), picture.RGBAAt(320, 40); bar.R < 200 || bar.G > 100 || sky.A != 0 {
		t.Fatalf("the bar is %v, and the rest %v", bar, sky)
	}
}
