// Package runs plays the example levels to their end, along waypoints, and
// records the keys that it pressed.
package runs

import (
	"fmt"
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
)

// waypoint is a cell to go to, and what to do on the way.
type waypoint struct {
	x, y int
	how  action
}

type action uint8

const (
	walk action = iota
	jump
	climb
	fight
)

var routes = map[string][]waypoint{
	"village.fio": {
		{25, 17, walk}, {25, 13, walk}, {37, 13, fight}, {37, 5, walk}, {37, 13, fight}, {25, 13, walk},
		{25, 11, walk}, {14, 11, walk}, {14, 13, walk}, {6, 13, walk}, {6, 4, walk},
	},
	"cliffs.fio": {
		{12, 15, walk}, {17, 15, jump}, {25, 13, walk}, {25, 7, climb}, {32, 7, walk}, {36, 6, jump}, {37, 6, walk},
		{41, 5, jump}, {45, 15, walk}, {54, 15, fight},
	},
	"hills.fio": {{7, 16, walk}, {17, 16, walk}, {7, 16, walk}, {7, 8, walk}, {2, 8, walk}, {2, 1, walk}},
}

// Record plays the example with a file name. The run is nil for one that has no route.
func Record(file string, level *document.Level) (*replay.Replay, error) {
	const maxTicks = 10 * document.TicksPerSecond
	if routes[file] == nil {
		return nil, nil
	}
	game, err := play.New(level, play.Options{})
	if err != nil {
		return nil, err
	}
	run := &replay.Replay{}
	press := func(in play.Input) {
		game.Step(in)
		run.Record(in)
	}
	for _, l := range routes[file] {
		for ticks := 0; !game.Player(0).Finished; ticks++ {
			in, arrived := steer(game, level.Settings(), l)
			if arrived {
				break
			}
			if ticks > maxTicks {
				return nil, fmt.Errorf("%s: stuck at %.1f on the way to cell %d, %d", file, game.Player(0).Pos, l.x, l.y)
			}
			press(in)
		}
	}
	for ticks := 0; ticks < maxTicks && !game.Player(0).Finished; ticks++ {
		press(play.Input{})
	}
	run.Expect = replay.Expect{
		Reached: []string{"Key", "Gate", "Treasure"}, Alive: true, Finished: true, Within: game.Tick() + document.TicksPerSecond,
	}
	return run, nil
}

func steer(game *play.Game, s *document.Settings, l waypoint) (in play.Input, arrived bool) {
	const near = 3
	p := game.Player(0)
	way := s.Grid.Center(image.Pt(l.x, l.y)).Sub(s.Plane.ToPicture(p.Pos)).Sub(document.Vec2{0, p.Rise})
	key := func(distance float64) float64 {
		if math.Abs(distance) < near {
			return 0
		}
		return math.Copysign(1, distance)
	}
	in = play.Input{Move: document.Vec2{key(way[0]), key(-way[1])}, Attack: l.how == fight}
	if game.Tuning().Controller == document.TopDown {
		return in, in.Move == document.Vec2{}
	}
	arrived = in.Move[0] == 0 && p.OnGround && math.Abs(way[1]) < s.Grid.Size()[1]
	in.Jump, in.Move[1] = l.how == jump, 0
	if l.how == climb {
		in.Move[1] = 1
	}
	return in, arrived
}
