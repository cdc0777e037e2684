package cli

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/game/solve"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

// solution is what solve tells. Scripts rely on the JSON names.
type solution struct {
	File   string `json:"file"`
	Solved bool   `json:"solved"`
	Ending string `json:"ending"`
	Replay string `json:"replay,omitempty"`
	// These are of the run, or without one of the attempt that got farthest.
	Ticks    int64         `json:"ticks"`
	Position document.Vec3 `json:"position"`
	Room     string        `json:"room,omitempty"`
	Keys     []string      `json:"keys"`
	Reached  []string      `json:"reached"`

	Places         int   `json:"places"`
	SimulatedTicks int64 `json:"simulated_ticks"`
}

var endingNames = map[solve.Ending]string{
	solve.Found: "found", solve.Exhausted: "exhausted", solve.OutOfTime: "out-of-time", solve.AtLimit: "too-large",
}

// solver is one call of solve.
type solver struct {
	cmd             *cobra.Command
	file, out, goal string
	seconds         float64
	asJSON          bool
}

func solveCommand() *cobra.Command {
	var s solver
	cmd := &cobra.Command{
		Use:     "solve FILE -o RUN" + replay.Extension,
		Short:   "Search for keys that finish a level or a world; exit 1 if none are found",
		Example: "  fio-editor solve cliffs.fio -o cliffs" + replay.Extension + " --goal Key",
		Args:    takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case !strings.EqualFold(extension(s.out), replay.Extension):
				return UsageError("-o must name a %s file", replay.Extension)
			case !(s.seconds > 0) || s.seconds > math.MaxInt32:
				return UsageError("--seconds %v: it must be more than 0, and at most %d", s.seconds, math.MaxInt32)
			}
			s.cmd, s.file = cmd, args[0]
			return s.run()
		},
	}
	cmd.Flags().StringVarP(&s.out, "output", "o", "", "the replay to write")
	cmd.Flags().StringVar(&s.goal, "goal", "", "the name or UUID of an entity to reach, in place of finishing")
	cmd.Flags().Float64Var(&s.seconds, "seconds", 120, "how long to search at most")
	cmd.Flags().BoolVar(&s.asJSON, "json", false, "print the outcome as JSON")
	return cmd
}

func (s *solver) run() error {
	options, warnings, err := searchOptions(s.cmd, s.file)
	if err != nil {
		return err
	}
	warn(s.cmd, warnings...)
	if err := inputs.OfLevelFileWith(s.file, openOptions(s.cmd, nil)).Check(inputs.Output{File: s.out}); err != nil {
		return err
	}
	result, err := s.search(options)
	if err != nil {
		return fmt.Errorf("%s: %w", s.file, err)
	}
	warn(s.cmd, result.Warnings...)
	if result.Ending == solve.Found {
		if err := atomicfile.Write(s.out, result.Run.Encode); err != nil {
			return err
		}
	}
	if err := s.print(result); err != nil || result.Ending == solve.Found {
		return err
	}
	return fmt.Errorf("%s: no way was found: %s", s.file, result.Explain())
}

// search takes Ctrl+C as the end of its time, so that it still says how far it got.
func (s *solver) search(options play.Options) (*solve.Result, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, time.Duration(s.seconds*float64(time.Second)))
	defer cancel()
	var g progressText
	defer g.show(s.cmd, "Searching")()
	return solve.Find(ctx, solve.Options{Play: options, Goal: s.goal, OnProgress: func(p solve.Progress) { g.set("%d places", p.Places) }})
}

func (s *solver) print(r *solve.Result) (err error) {
	report := solution{
		File: s.file, Solved: r.Ending == solve.Found, Ending: endingNames[r.Ending], Ticks: r.Run.Ticks(), Position: r.End.Pos,
		Room: r.End.Room, Keys: append([]string{}, r.End.Keys...), Reached: append([]string{}, r.End.Reached...),
		Places: r.Places, SimulatedTicks: r.Ticks,
	}
	if report.Solved {
		report.Replay = s.out
	}
	if s.asJSON {
		return printJSON(s.cmd.OutOrStdout(), report)
	}
	if report.Solved {
		_, err = fmt.Fprintf(s.cmd.OutOrStdout(), "%s: a run of %d ticks (%.1f s) is in %s\n",
			s.file, report.Ticks, float64(report.Ticks)/document.TicksPerSecond, s.out)
	}
	return err
}

// searchOptions returns the options that start a level, a world or a bundle, and the warnings of its reader.
func searchOptions(cmd *cobra.Command, file string) (o play.Options, warnings []string, err error) {
	if disk.PlaysAsWorld(levelfile.Formats(), file, nil) {
		opened, err := levelfile.OpenWorld(file, openOptions(cmd, nil))
		if err != nil {
			return o, nil, err
		}
		art := assets.New()
		allowHosts(cmd, art)
		return play.Options{Source: disk.WorldSource(opened, document.PathOf(file))}.WithAssets(art), opened.Warnings, nil
	}
	opened, err := openGame(cmd, file)
	if err != nil {
		return o, nil, err
	}
	allowHosts(cmd, opened.Assets)
	warnOfHosts(cmd, opened.Level)
	o = play.Options{Source: opened.Source}.WithAssets(opened.Assets)
	first, err := o.FirstRoom()
	o.Source.Read = func(room world.Room) (*document.Level, error) {
		if room.ID == first.ID {
			return opened.Level, nil
		}
		return opened.Source.Read(room)
	}
	return o, opened.Warnings, err
}
