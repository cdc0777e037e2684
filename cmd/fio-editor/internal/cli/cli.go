// Package cli is the command line of fio-editor: the root command, the
// subcommands that work on files alone, and how errors become exit codes. It
// links neither Fyne nor GL.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/game/unpack"
	"fio-editor/io/levelfile"
)

// The exit codes.
const (
	exitOK    = 0
	exitFault = 1 // in the input, or a failed check
	exitUsage = 2
)

type usageError struct{ error }

// UsageError returns an error that says the command was called wrongly.
func UsageError(format string, a ...any) error { return usageError{fmt.Errorf(format, a...)} }

// Root returns the root command, which hands its files to openWindow.
func Root(version string, openWindow func(files []string) error) *cobra.Command {
	// By default cobra refuses to run when Windows Explorer starts the program.
	cobra.MousetrapHelpText = ""
	root := &cobra.Command{
		Use:   "fio-editor [FILE...]",
		Short: "A level editor for 2D, 2.5D and 3D games",
		Long: "A level editor for 2D, 2.5D and 3D games.\n\nWith no command it opens its window, with a tab for each FILE (" +
			strings.Join(levelfile.Extensions(), " ") + ").\nThe commands need no display.",
		Version: version, Args: filesNotCommands, RunE: func(_ *cobra.Command, files []string) error { return openWindow(files) },
		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
	}
	root.AddCommand(terrainCommand(), importMapCommand())
	for _, opensLevel := range []*cobra.Command{
		infoCommand(), AddHostFlag(checkCommand()), AddHostFlag(playCommand()), AddHostFlag(exportCommand()),
		mergeCommand(), exportMapCommand(), rulesCommand(), runCommand(), AddHostFlag(solveCommand()),
	} {
		root.AddCommand(AddGameFlags(opensLevel))
	}
	return root
}

// filesNotCommands catches a mistyped command, which would otherwise open the window.
func filesNotCommands(root *cobra.Command, args []string) error {
	if len(args) == 0 || filepath.Ext(args[0]) != "" {
		return nil
	}
	if _, err := os.Stat(args[0]); err == nil {
		return nil
	}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("there is no command or file %q; did you mean %q?", args[0], near[0])
	}
	return fmt.Errorf("there is no command or file %q", args[0])
}

// takes returns a check that a command is given exactly the named arguments.
func takes(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("missing %s", strings.Join(names[len(args):], " and "))
		case len(args) > len(names):
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}

// Run executes a command line, prints any error, and returns the exit code.
func Run(root *cobra.Command, args []string) int {
	// Whatever cobra objects to before a command starts is wrong usage.
	started := false
	onStart(root, func() { started = true })
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	cmd, err := root.ExecuteC()
	if err == nil {
		return exitOK
	}
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage || !started {
		root.PrintErrf("%s: %v\nRun '%[1]s --help' for usage.\n", cmd.CommandPath(), err)
		return exitUsage
	}
	root.PrintErrln(err)
	return exitFault
}

func onStart(cmd *cobra.Command, started func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started()
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, started)
	}
}

func openAndWarn(cmd *cobra.Command, file string) (*levelfile.Opened, error) {
	opened, err := open(cmd, levelfile.Formats(), file)
	if err == nil {
		warn(cmd, opened.Warnings...)
	}
	return opened, err
}

func open(cmd *cobra.Command, registry *format.Registry, file string) (*levelfile.Opened, error) {
	if unpack.IsFile(file) {
		return nil, fmt.Errorf("%s: it is an exported game, which only play, info, check and render take", file)
	}
	var g progressText
	defer g.show(cmd, "Reading "+filepath.Base(file))()
	options := openOptions(cmd, registry)
	options.Progress = g.share
	return levelfile.OpenWith(file, options)
}

func save(cmd *cobra.Command, registry *format.Registry, level *document.Level, file string) error {
	warn(cmd, registry.Losses(level, file)...)
	var g progressText
	done := g.show(cmd, "Writing "+filepath.Base(file))
	warnings, err := registry.Save(level, file, g.written)
	done()
	warn(cmd, warnings...)
	return err
}

func warn(cmd *cobra.Command, warnings ...string) {
	for _, w := range warnings {
		cmd.PrintErrln("warning:", w)
	}
}

func extension(file string) string { return strings.ToLower(filepath.Ext(file)) }

func withoutExtension(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) }

// printJSON writes the result of a subcommand that was given --json.
func printJSON[T any](w io.Writer, result T) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(result)
}
