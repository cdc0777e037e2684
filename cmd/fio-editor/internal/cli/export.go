package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/game/unpack"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
)

// exporter is the command line of export.
type exporter struct {
	cmd             *cobra.Command
	file, output    string
	playable, watch bool

	// player is the program to copy into a playable folder, until that is done.
	player string
	// used has the level's inputs. While it is watched, they grow by all that is read.
	used *inputs.Set
}

func exportCommand() *cobra.Command {
	e := &exporter{}
	e.cmd = &cobra.Command{
		Use:   "export FILE -o OUT" + bundle.Extension,
		Short: "Pack a level, the levels that it leads to and their assets into a game",
		Long: "Pack a level, the levels that it leads to and their assets into one file, for fio-player\n" +
			"or for your own game. If any asset is missing, all of those are listed and nothing is written.",
		Example: "  fio-editor export keep.fio -o keep.fiogame --watch\n  fio-editor export keep.fio -o keep-game --playable",
		Args:    takes("FILE"),
		RunE: func(_ *cobra.Command, args []string) error {
			e.file = args[0]
			return e.run()
		},
	}
	flags := e.cmd.Flags()
	flags.StringVarP(&e.output, "output", "o", "", "the `file` to write, or with --playable the folder")
	flags.BoolVar(&e.playable, "playable", false, "write a folder with the game and a player that starts it")
	flags.BoolVar(&e.watch, "watch", false, "export again whenever a level or an asset changes, until interrupted")
	return e.cmd
}

func (e *exporter) run() (err error) {
	switch {
	case unpack.IsFile(e.file):
		return UsageError("%s is a game already; export the level that it was made from", e.file)
	case e.playable && (e.output == "" || unpack.IsFile(e.output)):
		return UsageError("export --playable needs a folder to write: -o FOLDER")
	case e.playable:
		e.player, err = pack.FindPlayer()
		if err != nil {
			return err
		}
	case !unpack.IsFile(e.output):
		return UsageError("export needs a game file to write: -o OUT%s; for other formats there is convert", bundle.Extension)
	}
	e.used = inputs.OfLevelFileWith(e.file, openOptions(e.cmd, nil))
	if e.watch {
		return e.runWatching()
	}
	game, err := e.build(pack.Options{})
	if err != nil {
		return err
	}
	return e.write(game)
}

func (e *exporter) build(o pack.Options) (*pack.Package, error) {
	var g progressText
	done := g.show(e.cmd, "Packing "+filepath.Base(e.file))
	o.OnBake = func(done, total int) { g.set("%d of %d tiles of terrain", done, total) }
	o.Client = allowHosts(e.cmd, assets.New())
	o.Opening = openOptions(e.cmd, nil)
	game, err := pack.Build(document.PathOf(e.file), o)
	done()
	if err != nil {
		return nil, withHostHint(err)
	}
	warn(e.cmd, game.Warnings...)
	return game, nil
}

// files returns what is written. Only a playable folder has a program.
func (e *exporter) files() pack.Playable {
	if e.playable {
		return pack.PlayableIn(e.output, withoutExtension(filepath.Base(e.file)))
	}
	return pack.Playable{Bundle: e.output}
}

func (e *exporter) write(game *pack.Package) error {
	outputs := []inputs.Output{{File: e.files().Bundle}}
	if e.player != "" {
		outputs = append(outputs, inputs.Output{File: e.files().Program})
	}
	if err := e.used.Check(outputs...); err != nil {
		return err
	}
	done := Progress(e.cmd, "Writing "+filepath.Base(e.output))
	var err error
	if e.player != "" {
		err = e.files().Prepare(e.player)
	}
	if err == nil {
		e.player, err = "", atomicfile.Write(e.files().Bundle, game.Write)
	}
	done()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.cmd.OutOrStdout(), "%s: %s\n", e.files().Bundle, game.Summary())
	return err
}
