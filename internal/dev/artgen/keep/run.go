package keep

import (
	"bytes"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/assets"
)

// waypoint is a place to walk to. It is over there, or on going through a portal.
type waypoint struct {
	x, y float64
	// ride presses the button that is ahead on arriving, and waits for the roof.
	ride bool
	// use presses it, and waits for the end.
	use bool
}

var route = []waypoint{
	{x: 0, y: -336}, {x: -176, y: -240}, {x: -176, y: -32}, {x: -272, y: 96}, {x: -272, y: 320},
	{x: islet[0], y: islet[1] - 40}, {x: islet[0], y: islet[1] + 96},
	{x: -272, y: 96}, {x: -160, y: -24}, {x: 0, y: -24}, {x: 0, y: 312, ride: true}, {x: 0, y: donjonY - 72},
}

// record plays the level to its end, and returns the replay file.
func record(level *document.Level, route []waypoint, reached ...string) ([]byte, error) {
	const maxTicks, near, teleport = 10 * document.TicksPerSecond, 12, 64
	game, err := play.New(level, play.Options{}.WithAssets(assets.New()))
	if err != nil {
		return nil, err
	}
	run := &replay.Replay{}
	// until gives the inputs that decide chooses, until it has had enough.
	until := func(decide func(play.Player) (in play.Input, done bool)) {
		for ticks := 0; err == nil && !game.Player(0).Finished; ticks++ {
			in, done := decide(game.Player(0))
			if done {
				return
			}
			if ticks > maxTicks {
				err = fmt.Errorf("the run of %s is stuck at %.1f", level.Settings().Name, game.Player(0).Pos)
			}
			game.Step(in)
			run.Record(in)
		}
	}
	for _, l := range route {
		before := game.Player(0).Pos
		until(func(p play.Player) (play.Input, bool) {
			way, stride := document.Vec2{l.x, l.y}.Sub(p.Pos.Vec2()), p.Pos.Sub(before).Len()
			before = p.Pos
			return towards(p, way), way.Len() < near || stride > teleport
		})
		if l.ride {
			until(func(p play.Player) (play.Input, bool) { return play.Input{Use: true}, p.Pos[2] > roof-1 })
		}
		if l.use {
			until(func(play.Player) (play.Input, bool) { return play.Input{Use: true}, false })
		}
	}
	if err != nil {
		return nil, err
	}
	run.Expect = replay.Expect{Reached: reached, Alive: true, Finished: true, Within: game.Tick() + document.TicksPerSecond}
	run.NeedsVersion2 = game.NeedsVersion2()
	var data bytes.Buffer
	err = run.Encode(&data)
	return data.Bytes(), err
}

// towards turns by whole degrees, and walks once it faces nearly the right way.
func towards(p play.Player, way document.Vec2) (in play.Input) {
	const slack, fastest = 3, 12
	left := math.Remainder(mgl64.RadToDeg(math.Atan2(way[1], way[0]))-p.Yaw, 360)
	if math.Abs(left) > slack {
		in.Look[0] = -math.Round(mgl64.Clamp(left, -fastest, fastest))
	}
	if math.Abs(left) < 4*fastest {
		in.Move[1] = 1
	}
	return in
}
