package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/project/editorscript"
	"fio-editor/internal/review/check"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// scriptRun is one run of run.
type scriptRun struct {
	cmd      *cobra.Command
	registry *format.Registry
	script   *editorscript.File
	files    []string
	args     []string

	out, command, layer string
	inPlace             bool

	// failedChecks counts the errors that the script's checks have reported.
	failedChecks int
}

// scripted is a level after the script has run on it.
type scripted struct {
	level   *document.Level
	changed bool
	// run has the script's formats.
	run    *scriptapi.Run
	target scriptapi.Target
}

func runCommand() *cobra.Command {
	var r scriptRun
	cmd := &cobra.Command{
		Use:   "run SCRIPT.lua [FILE...] [-o OUT] [-- ARGS]",
		Short: "Run an editor script on levels or worlds",
		Long: "Run an editor script on levels or worlds.\n\n" +
			"The script's top level runs once for each level and each room, and then its command and its checks.\n" +
			"ARGS are NAME=VALUE for a command, and editor.args() has them too. Nothing is written unless every run succeeds.",
		Example: "  fio-editor run cave.lua blank.fio -o cave.fio -- seed=7\n  fio-editor run rename.lua levels/*.fio --in-place\n" +
			"  fio-editor run simple-json.lua town.fio -o town.json",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || cmd.ArgsLenAtDash() == 0 {
				return errors.New("missing SCRIPT.lua")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				args, r.args = args[:dash], args[dash:]
			}
			r.cmd, r.files = cmd, args[1:]
			r.registry = formats.Builtin()
			r.script = editorscript.Read(args[0], args[0])
			return r.run()
		},
	}
	cmd.Flags().StringVarP(&r.out, "output", "o", "", "the file to write, or for several FILEs the folder")
	cmd.Flags().BoolVar(&r.inPlace, "in-place", false, "save each FILE that the script has changed")
	cmd.Flags().StringVar(&r.command, "command", "", "the `title` of the command to run, if the script has several")
	cmd.Flags().StringVar(&r.layer, "layer", "", "the `name` of the active layer (default the one that the window starts with)")
	return cmd
}

func (r *scriptRun) run() error {
	if err := errors.Join(r.checkOutputs(), r.script.Err); err != nil {
		return err
	}
	var writes []func() error
	files := r.files
	if len(files) == 0 {
		files = []string{""}
	}
	for _, file := range files {
		prepare := r.onLevel
		if file != "" && r.registry.WorldFormat(file) != nil {
			prepare = r.onWorld
		}
		write, err := prepare(file)
		if err != nil {
			return err
		}
		if write != nil {
			writes = append(writes, write)
		}
	}
	if r.failedChecks > 0 {
		return fmt.Errorf("%s: errors found by its checks: %d", r.script.Name, r.failedChecks)
	}
	for _, write := range writes {
		if err := write(); err != nil {
			return err
		}
	}
	return nil
}

// apply runs the script on a level as one edit, and then its checks. Where names the level in messages.
func (r *scriptRun) apply(level *document.Level, file, room, where string) (scripted, error) {
	s := session.New(level, assets.New())
	s.Rules.Prefabs = prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab).Get
	if r.layer != "" {
		i := slices.IndexFunc(level.Layers(), func(l *document.Layer) bool { return l.Name == r.layer })
		if i < 0 {
			return scripted{}, fmt.Errorf("%s: it has no layer called %q", where, r.layer)
		}
		s.SetLayer(level.Layers()[i].ID)
	}
	target := scriptapi.OfSession(s, file)
	if room != "" {
		target.Name = room
	}
	run := scriptapi.NewRun(scriptapi.Options{Args: r.args, Print: r.print})
	err := s.Do(filepath.Base(r.script.Name), func(tx *undo.Tx) {
		run.Edit(tx, target, func() error {
			if err := run.Load(r.script.Chunk); err != nil {
				return err
			}
			return r.runCommand(run)
		})
	})
	if err == nil {
		target = target.Unchosen()
		run.Read(target)
		err = r.runChecks(run, where)
	}
	if err != nil && file == "" {
		return scripted{}, err
	}
	if err != nil {
		return scripted{}, fmt.Errorf("%w (in %s)", err, where)
	}
	return scripted{level: level, changed: s.History.Len() > 0, run: run, target: target}, nil
}

func (r *scriptRun) print(line string) { _, _ = fmt.Fprintln(r.cmd.OutOrStdout(), line) }

func (r *scriptRun) runCommand(run *scriptapi.Run) error {
	commands := scriptapi.OfKind(run.Entries(), scriptapi.Command)
	var titles []string
	for _, c := range commands {
		titles = append(titles, c.Title)
	}
	if r.command != "" {
		wanted := scriptapi.Entry{Kind: scriptapi.Command, Title: r.command}
		commands = slices.DeleteFunc(commands, func(c scriptapi.Entry) bool { return !c.Is(wanted) })
	} else if _, exports := r.formatIn(run); exports || len(commands) == 0 {
		return nil
	}
	if len(commands) != 1 {
		return UsageError("choose one of the script's commands with --command: %q", titles)
	}
	args, err := commands[0].ParseArgs(r.args)
	if err != nil {
		return usageError{err}
	}
	message, err := run.Command(commands[0], args)
	if message != "" {
		r.print(message)
	}
	return err
}

func (r *scriptRun) runChecks(run *scriptapi.Run, where string) error {
	problems, err := editorscript.RunChecks(run)
	for _, p := range problems {
		r.print(fmt.Sprintf("%s: %s: %s", where, p.Severity, p.Message))
	}
	r.failedChecks += check.Count(problems, check.Error)
	return err
}
