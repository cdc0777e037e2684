// Command fio-player runs a game that fio-editor has exported, on the editor's own
// simulation and renderer.
package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/internal/base/release"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/unpack"
	"fio-editor/io/bundle"
)

// GLFW must stay on the thread that the program starts on.
func init() { runtime.LockOSThread() }

const controls = `Move: WASD or arrows   Jump: Space   Use: E   Attack: F or click   Sprint: Shift   Crouch: C
To change these keys, press Esc and then K.`

// options is the command line.
type options struct {
	file       string
	size       image.Point
	fullScreen bool
	players    int
	// saveFolder, if set, takes the place of the user's folder of saved games.
	saveFolder string
}

func main() { os.Exit(run(os.Args[1:], show)) }

// run carries out a command line and returns the exit code: 1 for a fault, 2 for wrong usage.
func run(args []string, show func(options) error) int {
	var o options
	var size string
	started := false
	cobra.MousetrapHelpText = "" // or it would refuse to be started from Windows Explorer
	root := &cobra.Command{
		Use:   "fio-player [GAME" + bundle.Extension + "]",
		Short: "Run a game that fio-editor has exported",
		Long: "Run a game that fio-editor has exported. Without GAME it runs the one beside the program.\n" +
			"When the file is exported again, the running game takes up the changes.\n" +
			"The game is saved at each checkpoint, and goes on from there when it is next started.\n\n" +
			controls + "\nPause: Esc   Full screen: F11 or Alt+Enter   While paused, R restarts, N starts a new game and Q quits.\n" +
			"Gamepads work too.",
		Version: release.Version(), Args: cobra.MaximumNArgs(1), SilenceErrors: true, SilenceUsage: true,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			o.size, err = parseSize(size)
			if err != nil {
				return err
			}
			if o.players < 1 || o.players > play.MaxPlayers {
				return fmt.Errorf("--players %d: there can be 1 to %d", o.players, play.MaxPlayers)
			}
			alert := release.LeaveConsole("fio-player")
			defer func() { alert(err) }()
			started = true
			if len(args) > 0 {
				o.file = args[0]
			} else {
				o.file, err = ownGame()
				if err != nil {
					return err
				}
			}
			return show(o)
		},
	}
	root.Flags().BoolVar(&o.fullScreen, "fullscreen", false, "start on the whole screen")
	root.Flags().StringVar(&size, "size", "1280x720", "size of the window, as `WxH`")
	root.Flags().IntVar(&o.players, "players", 1, "1, or 2 on a split screen")
	root.Flags().StringVar(&o.saveFolder, "saves", "", "keep saved games in this `folder`, not in the user's data folder")
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	switch err := root.Execute(); {
	case err == nil:
		return 0
	case !started:
		root.PrintErrf("fio-player: %v\nRun 'fio-player --help' for usage.\n", err)
		return 2
	default:
		root.PrintErrln(err)
		return 1
	}
}

func parseSize(text string) (size image.Point, err error) {
	const most = 16384
	_, err = fmt.Sscanf(strings.ToLower(text)+"\n", "%dx%d\n", &size.X, &size.Y)
	if err != nil || min(size.X, size.Y) < 1 || max(size.X, size.Y) > most {
		return size, fmt.Errorf("--size %q is not a width and a height of up to %d, such as 1280x720", text, most)
	}
	return size, nil
}

func ownGame() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	return gameBeside(self)
}

// gameBeside returns the bundle that is named as a program is, or else the only one in its folder.
func gameBeside(program string) (string, error) {
	folder, name := filepath.Split(program)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var games []string
	for _, e := range entries {
		if unpack.IsFile(e.Name()) {
			games = append(games, e.Name())
		}
	}
	switch own := strings.TrimSuffix(name, ".exe") + bundle.Extension; {
	case slices.Contains(games, own):
		return folder + own, nil
	case len(games) == 1:
		return folder + games[0], nil
	case len(games) > 1:
		return "", fmt.Errorf("there are several games beside %s; name one of %s", program, strings.Join(games, ", "))
	}
	return "", errors.New("there is no " + bundle.Extension + " file beside " + program + "; name one, or export one from fio-editor")
}
