// Package solve searches the states of a game with the real simulation. [Find] looks for keys
// that finish it, and [Survey] for everywhere that the player can get to. The same levels
// give the same result on any number of cores. docs/internals/search.md has the design.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
)

// Options says what to search. A search is for one player, who must not die.
type Options struct {
	// Play starts the game. Its Source must have the first level.
	Play play.Options
	// Goal is the name or the UUID of an entity for [Find] to reach. Without it, the game must be finished.
	Goal string
	// MaxTicks is how many ticks may be simulated in all, or 0 for no limit.
	MaxTicks int64
	// Workers is how many goroutines search, or 0 for one on each core.
	Workers int
	// OnProgress, if set, is called often, on the caller's goroutine.
	OnProgress func(Progress)
}

func (o Options) workers() int { return min(cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), len(turns)) }

// Progress is how much a search has done.
type Progress struct {
	// Ticks is how many have been simulated, and Places in how many cells the player has stood.
	Ticks  int64
	Places int
	// Shortening is set once a run is found, and a better one is sought.
	Shortening bool
}

// Ending says why a search stopped.
type Ending uint8

const (
	// Found is a search that has what it was for.
	Found Ending = iota
	// Exhausted is one that has tried all its moves from every state that it can tell apart.
	Exhausted
	// OutOfTime is one whose context has ended.
	OutOfTime
	// AtLimit is one that has used up [Options.MaxTicks], or the memory that it allows itself.
	AtLimit
	// Unfinished is one that goes on.
	Unfinished
)

// endingOf takes the error of a search that has not found its goal, and returns any that is no ending.
func endingOf(err error) (Ending, error) {
	switch {
	case err == nil:
		return Exhausted, nil
	case errors.Is(err, errLimit):
		return AtLimit, nil
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return OutOfTime, nil
	}
	return AtLimit, err
}

// Result is what [Find] has found.
type Result struct {
	Ending Ending
	Progress
	// Run meets its expectations. Unless the ending is Found, it is the run that got farthest, and expects nothing.
	Run *replay.Replay
	// End is how the run ends.
	End End
	// Warnings are the first that the game gives during the run, such as of a script that has failed.
	Warnings []string
}

// Explain says why a search without a run has ended, and how far it got.
func (r *Result) Explain() string {
	why := map[Ending]string{
		Exhausted: "the search was exhausted", OutOfTime: "the search ran out of time", AtLimit: "the search reached the limit of its size",
	}[r.Ending]
	return fmt.Sprintf("%s, with %d places visited. The player %s", why, r.Places, r.End)
}

// End is the player after a run.
type End struct {
	// Room is empty while the game is one level.
	Room string
	Pos  document.Vec3
	Keys []string
	// Reached is as [play.Game.Goals].
	Reached []string

	place string
}

func (e End) String() string {
	text := "got as far as " + e.place
	if e.Room != "" {
		text += fmt.Sprintf(" in the room %q", e.Room)
	}
	if len(e.Reached) > 0 {
		const most = 12
		text += ", and reached " + strings.Join(e.Reached[:min(len(e.Reached), most)], ", ")
		if len(e.Reached) > most {
			text += fmt.Sprintf(" and %d more", len(e.Reached)-most)
		}
	}
	return text
}

// spell words a position in a level as the inspector shows it.
func spell(level *document.Level, p document.Vec3) string {
	frame := coords.OfLevel(level)
	// Feet that are on a floor are in the cell above it.
	return frame.Describe(document.Vec3{math.Round(p[0]), math.Round(p[1]), math.Round(p[2]) + 0.01})
}

// Find searches for a run that reaches the goal alive. Ending the context ends the search, and is no error.
func Find(ctx context.Context, o Options) (*Result, error) {
	levels := keepLevels(&o.Play)
	game, err := play.Open(o.Play)
	if err != nil {
		return nil, err
	}
	defer game.Close()
	if err := levels.checkGoal(o.Goal); err != nil {
		return nil, err
	}
	start := game.Snapshot()
	s := newSearch(newPool(start, o.workers(), levels.roles(o.Goal)), &budget{limit: o.MaxTicks}, start)
	result := &Result{}
	tell := func() {
		result.Progress = Progress{s.budget.spent, len(s.places), s.found != nil}
		if o.OnProgress != nil {
			o.OnProgress(result.Progress)
		}
	}
	err = s.find(ctx, tell)
	end := s.farthest.node()
	if s.found != nil {
		end = shorten(ctx, s)
		tell()
	} else if result.Ending, err = endingOf(err); err != nil {
		return nil, err
	}
	result.record(game, end, o)
	if s.found == nil {
		return result, nil
	}
	return result, verify(result.Run, o.Play)
}

const maxWarnings = 20

// record plays a game from its start to a node, and stops early at the goal.
func (r *Result) record(game *play.Game, end *node, o Options) {
	r.Run = &replay.Replay{Options: o.Play}
	r.Run.Options.Source, r.Run.Options.Terrain = play.Source{}, nil
	reached := false
	for _, n := range end.path() {
		for i := 0; i < len(n.keys) && !reached; i++ {
			r.Run.Record(press(game, n.keys[i]))
			if o.Goal != "" {
				reached, _ = game.Reached(o.Goal)
			}
		}
	}
	for _, e := range game.Changes().Events {
		if e.Kind == play.Warning && len(r.Warnings) < maxWarnings {
			r.Warnings = append(r.Warnings, e.Text)
		}
	}
	r.Run.NeedsVersion2 = game.NeedsVersion2()
	player := game.Player(0)
	r.End = End{Pos: player.Pos, Keys: slices.Clone(player.Keys), Reached: game.Goals(), place: spell(game.Here().Level(), player.Pos)}
	if game.World() != nil || len(game.Rooms()) > 1 {
		r.End.Room = game.Here().Place().Name
	}
	if end.won {
		r.Run.Expect = replay.Expect{Alive: true, Finished: o.Goal == "", Within: game.Tick()}
		if o.Goal != "" {
			r.Run.Expect.Reached = []string{o.Goal}
		}
	}
}

// verify plays a run as its file would be played, in a new game.
func verify(run *replay.Replay, o play.Options) error {
	var file strings.Builder
	if err := run.Encode(&file); err != nil {
		return err
	}
	read, err := replay.Decode([]byte(file.String()), "the run that was found")
	if err != nil {
		return err
	}
	read.Options.Source, read.Options.Terrain = o.Source, o.Terrain
	game, err := play.Open(read.Options)
	if err != nil {
		return err
	}
	defer game.Close()
	playback := read.Play(game)
	for playback.Step() {
		game.Changes()
	}
	if failures := playback.Failures(); len(failures) > 0 {
		return fmt.Errorf("a run was found, but it does not replay: %s", strings.Join(failures, "; "))
	}
	return nil
}
