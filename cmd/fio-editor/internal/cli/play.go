package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/levelfile"
)

// usualTicks is how long a level runs without a replay.
const usualTicks = 10 * document.TicksPerSecond

// outcome is what play tells, of the first player. Scripts rely on the JSON names.
type outcome struct {
	Ticks  int64 `json:"ticks"`
	Player struct {
		X float64 `json:"x"`
		Y float64 `json:"y"`
		Z float64 `json:"z"`
	} `json:"player"`
	// Room is set in a world, and once the player has left the first level.
	Room      string   `json:"room,omitempty"`
	OnGround  bool     `json:"on_ground"`
	Health    int64    `json:"health"`
	Coins     int64    `json:"coins"`
	Keys      []string `json:"keys"`
	Deaths    int      `json:"deaths"`
	Finished  bool     `json:"finished"`
	NextLevel string   `json:"next_level"`
	StateHash string   `json:"state_hash"`
	Warnings  []string `json:"warnings"`
	Failures  []string `json:"failures"`
}

func playCommand() *cobra.Command {
	var headless, asJSON bool
	var ticks int64
	var replayFile string
	cmd := &cobra.Command{
		Use:     "play FILE --headless",
		Short:   "Run a level or a world without a window, and check a recorded run",
		Example: "  fio-editor play cliffs.fio --headless --replay cliffs" + replay.Extension + " --json",
		Args:    takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case !headless:
				return UsageError("play needs --headless; to play in a window, open the level and press F5")
			case ticks < 0:
				return UsageError("--ticks %d: it cannot be negative", ticks)
			}
			run, err := readReplay(replayFile)
			if err != nil {
				return err
			}
			if replayFile != "" && !cmd.Flags().Changed("ticks") {
				ticks = -1
			}
			game, err := startGame(cmd, args[0], run, replayFile)
			if err != nil {
				return err
			}
			defer game.Close()
			o := runHeadless(cmd, game, run, ticks)
			o.NextLevel = nextLevelName(game.Here().Level(), o.NextLevel)
			err = o.print(cmd, asJSON)
			for _, failure := range o.Failures {
				err = errors.Join(err, fmt.Errorf("%s: %s", replayFile, failure))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&headless, "headless", false, "run without a window, as fast as can be")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the outcome as JSON")
	cmd.Flags().Int64Var(&ticks, "ticks", usualTicks, "ticks to run, at 60 a second; a replay runs to its end unless this is given")
	cmd.Flags().StringVar(&replayFile, "replay", "", "a recorded run; its expectations set the exit code")
	return cmd
}

// startGame starts a level, a world or a bundle as a replay asks. Without a file, the replay is an empty one.
func startGame(cmd *cobra.Command, file string, run *replay.Replay, replayFile string) (game *play.Game, err error) {
	var opened *Game
	recorded := run
	if replayFile == "" {
		recorded = nil
	}
	if disk.PlaysAsWorld(levelfile.Formats(), file, recorded) {
		opened, err = openWorldGame(cmd, file, run.Options)
	} else {
		opened, err = OpenGame(cmd, file)
	}
	if err != nil {
		return nil, err
	}
	options := run.Options
	options.Source = opened.Source
	options = options.WithAssets(opened.Assets)
	if opened.Read != nil && options.Start != nil { // it may be in another room than the bundle's first
		game, err = play.Open(options)
	} else {
		game, err = play.New(opened.Level, options)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", replayFile, err)
	}
	return game, nil
}

// nextLevelName returns the next level as its changer spells it, which for a Quake map is the bare name.
func nextLevelName(level *document.Level, next string) string {
	if next == "" {
		return ""
	}
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			if r := classes.Read(level, e); r.File("level").File() == next {
				return r.FileAsGiven("level").File()
			}
		}
	}
	return next
}

func readReplay(file string) (*replay.Replay, error) {
	if file == "" {
		return &replay.Replay{}, nil
	}
	return replay.Read(file)
}

// runHeadless plays so many ticks, or to the end of the replay if that is negative.
func runHeadless(cmd *cobra.Command, game *play.Game, run *replay.Replay, ticks int64) outcome {
	defer Progress(cmd, "Playing")()
	o, playback := outcome{Warnings: []string{}}, run.Play(game)
	var next document.Path
	for more := true; ; {
		for _, e := range game.Changes().Events {
			if e.Kind == play.Printed {
				cmd.PrintErrf("tick %d: %s\n", e.Tick, e.Text)
			}
			if e.Kind == play.Warning && len(o.Warnings) < 100 {
				o.Warnings = append(o.Warnings, fmt.Sprintf("tick %d: %s", e.Tick, e.Text))
			}
		}
		next, o.Finished = game.Finished()
		if o.Finished || game.Tick() == ticks || ticks < 0 && !more {
			break
		}
		more = playback.Step()
		if !more && ticks >= 0 {
			playback.Idle()
		}
	}
	p := game.Player(0)
	o.Player.X, o.Player.Y, o.Player.Z = p.Pos.Elem()
	o.Ticks = game.Tick()
	if game.World() != nil || len(game.Rooms()) > 1 {
		o.Room = game.Here().Place().Name
	}
	o.OnGround = p.OnGround
	o.Health = p.Health
	o.Coins = p.Coins
	o.Deaths = p.Deaths
	o.NextLevel, o.StateHash = next.File(), game.Hash()
	o.Keys, o.Failures = append([]string{}, p.Keys...), append([]string{}, playback.Failures()...)
	return o
}

func (o outcome) print(cmd *cobra.Command, asJSON bool) error {
	if asJSON {
		return printJSON(cmd.OutOrStdout(), o)
	}
	warn(cmd, o.Warnings...)
	_, err := fmt.Fprintf(cmd.OutOrStdout(),
		"ticks       %d\nplayer      %.2f %.2f %.2f\non ground   %t\nhealth      %d\ncoins       %d\ndeaths      %d\n"+
			"finished    %t\nstate hash  %s\n",
		o.Ticks, o.Player.X, o.Player.Y, o.Player.Z, o.OnGround, o.Health, o.Coins, o.Deaths, o.Finished, o.StateHash)
	if err == nil && o.Room != "" {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "room        %s\n", o.Room)
	}
	return err
}
