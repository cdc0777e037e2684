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
	sprint // a longer jump
	use
	doubleJump
	talk // reads a dialogue to its end, with the first of any choices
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
	"orchard.fio": {
		{10, 14, talk}, {21, 14, walk}, {34, 14, fight}, {40, 14, walk}, {42, 9, doubleJump}, {43, 9, talk}, {12, 14, talk},
	},
	"hills.fio": {{7, 16, walk}, {17, 16, walk}, {7, 16, walk}, {7, 8, walk}, {2, 8, walk}, {2, 1, walk}},
}

// maxTicks is how long the way to one waypoint may take.
const maxTicks = 10 * document.TicksPerSecond

// Record plays the example with a file name. The run is nil for one that has no route.
func Record(file string, level *document.Level) (*replay.Replay, error) {
	if routes[file] == nil {
		return nil, nil
	}
	game, err := play.New(level, play.Options{})
	if err != nil {
		return nil, err
	}
	r := recorder{game, &replay.Replay{}}
	for _, to := range routes[file] {
		if err := r.follow(to, func() document.Vec2 { return document.Vec2{} }); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	goals := []string{"Key", "Gate", "Treasure"}
	if file == "orchard.fio" {
		goals = []string{"Farmer", "Boots", "Chest"}
	}
	r.finish(goals)
	r.run.NeedsVersion2 = game.NeedsVersion2()
	return r.run, nil
}

type recorder struct {
	game *play.Game
	run  *replay.Replay
}

func (r recorder) press(in play.Input) {
	r.game.Step(in)
	r.run.Record(in)
}

// follow goes to a waypoint. Offset tells where its cell 0,0 is in the picture of the player's level.
func (r recorder) follow(to waypoint, offset func() document.Vec2) error {
	for ticks := 0; !r.game.Player(0).Finished; ticks++ {
		in, arrived := steer(r.game, offset(), to)
		if arrived {
			break
		}
		if p := r.game.Player(0); ticks > maxTicks || p.Deaths > 0 {
			return fmt.Errorf("stuck or dead at %.1f on the way to cell %d, %d", p.Pos, to.x, to.y)
		}
		if to.how == doubleJump {
			in.Jump = ticks != 20
		}
		r.press(in)
	}
	for reading := to.how == talk; reading; _, reading = r.game.Dialogue(0) {
		r.press(play.Input{Use: true})
		r.press(play.Input{})
	}
	return nil
}

// finish waits for the end of the game, and expects it.
func (r recorder) finish(goals []string) {
	for ticks := 0; ticks < maxTicks && !r.game.Player(0).Finished; ticks++ {
		r.press(play.Input{})
	}
	r.run.Expect = replay.Expect{Reached: goals, Alive: true, Finished: true, Within: r.game.Tick() + document.TicksPerSecond}
}

func steer(game *play.Game, offset document.Vec2, l waypoint) (in play.Input, arrived bool) {
	const near = 3
	p, s := game.Player(0), game.Here().Level().Settings()
	way := s.Grid.Center(image.Pt(l.x, l.y)).Add(offset).Sub(s.Plane.ToPicture(p.Pos)).Sub(document.Vec2{0, p.Rise})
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
	in.Sprint = l.how == sprint
	in.Jump = l.how == jump || l.how == sprint
	in.Move[1] = 0
	if l.how == climb {
		in.Move[1] = 1
		arrived = arrived || p.Climbing && way[1] > 0
	}
	return in, arrived
}
