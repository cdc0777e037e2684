package game_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
)

func undercroft(t *testing.T, camera world.Camera) play.Options {
	const file = "../../examples/undercroft.fioworld"
	opened := must[*levelfile.OpenedWorld](t)(levelfile.OpenWorld(file, levelfile.OpenOptions{}))
	opened.World.Camera = camera
	return play.Options{Source: disk.WorldSource(opened, document.PathOf(file))}
}

func isDrawn(r *game.Run, id document.ID) bool {
	slot, ok := r.Tables.Entities.Slot(id)
	return ok && r.Tables.Entities.State[slot]&projection.Unseen == 0
}

func TestARoomThatIsDrawnAnewShowsWhatItRemembers(t *testing.T) {
	recorded := must[*replay.Replay](t)(replay.Read("../../examples/undercroft.fioreplay"))
	r := start(t, nil, game.Options{Play: undercroft(t, world.HeldCamera), Replay: recorded})
	retired := map[*projection.Tables]bool{}
	r.OnRetire = func(tables *projection.Tables) { retired[tables] = true }
	var hall *projection.Tables
	for over := false; !over; _, over = r.ReplayResult() {
		r.Advance(time.Second / 4)
		here := r.Game.Here()
		leveltest.Same(t, "drawn with retired tables", retired[r.Tables], false)
		if p := r.Game.Player(0); !p.Hurt && !isDrawn(r, p.Avatar) {
			t.Fatalf("the player is not drawn in %s", here.Place().Name)
		}
		for o := range here.Level().Walk(document.ID{}) {
			if taken, isPickup := here.Live(o.Head().ID).Get("taken"); isPickup && taken.Bool == isDrawn(r, o.Head().ID) {
				t.Fatalf("in %s, a pickup with taken = %t is drawn as if it were not", here.Place().Name, taken.Bool)
			}
		}
		if hall == nil && here.Place().Name == "Hall" {
			hall = r.Tables
		}
	}
	failures, _ := r.ReplayResult()
	leveltest.Same(t, "failures", failures, nil)
	leveltest.Same(t, "the hall's first tables are retired", retired[hall], true)
}

func TestOnlyAFreeCameraSeesPastTheRoom(t *testing.T) {
	for camera, free := range map[world.Camera]bool{world.HeldCamera: false, world.FreeCamera: true} {
		r := start(t, nil, game.Options{Play: undercroft(t, camera)})
		must[string](t)(r.Command("teleport 570 0 -280")) // in the well's mouth, at the foot of the first room
		below := r.Camera(0, image.Pt(640, 360), 1).Target[2] < -288+90
		leveltest.Same(t, "looks below the room", below, free)
		leveltest.Same(t, "draws neighbours", len(r.Neighbors()) > 0, free)

		tall := image.NewRGBA(image.Rect(0, 0, 320, 400))
		leveltest.Same(t, "error", new(game.HUD).Draw(tall, r, 0, 1), nil)
		leveltest.Same(t, "has a black bar", tall.RGBAAt(300, 10) == color.RGBA{A: 255}, !free)
	}
}

func TestAHeldCameraSlidesAcrossSeamsAndCutsAtATeleport(t *testing.T) {
	recorded := must[*replay.Replay](t)(replay.Read("../../examples/undercroft.fioreplay"))
	r := start(t, nil, game.Options{Play: undercroft(t, world.HeldCamera), Replay: recorded})
	inWorld := func() document.Vec3 {
		return r.Camera(0, image.Pt(640, 360), 1).Target.Add(r.Game.Here().Place().Shift(r.Tables.Plane))
	}
	r.Step()
	last, room, seams := inWorld(), r.Game.Here(), 0
	for seams < 3 {
		r.Step()
		if moved := inWorld().Sub(last).Len(); moved > 32 {
			t.Fatalf("at tick %d in %s, the camera jumps by %.0f", r.Game.Tick(), r.Game.Here().Place().Name, moved)
		}
		if r.Game.Here() != room {
			seams++
			leveltest.Same(t, "neighbours are drawn at a seam", len(r.Neighbors()) > 0, true)
		}
		last, room = inWorld(), r.Game.Here()
	}

	r = start(t, nil, game.Options{Play: undercroft(t, world.HeldCamera)})
	must[string](t)(r.Command("teleport 570 0 -292")) // it falls into the well, which is narrower than this screen
	for range 16 {
		r.Step()
	}
	wide := image.NewRGBA(image.Rect(0, 0, 480, 200))
	leveltest.Same(t, "error", new(game.HUD).Draw(wide, r, 0, 1), nil)
	leveltest.Same(t, "black beside the old room, and beside the new", []uint8{wide.RGBAAt(2, 5).A, wide.RGBAAt(2, 150).A}, []uint8{0, 255})

	r = start(t, nil, game.Options{Play: undercroft(t, world.HeldCamera)})
	must[string](t)(r.Command("teleport 570 0 -330"))
	r.Step()
	leveltest.Same(t, "after a teleport", []any{r.Game.Here().Place().Name, len(r.Neighbors())}, []any{"Well", 0})
}
