package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/fgd"
	"fio-editor/io/levelfile"
)

const gameFolderFlag, fgdFlag = "game-folder", "fgd"

// AddGameFlags gives a command that opens a level the flags that name its game.
func AddGameFlags(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String(gameFolderFlag, "", "the `folder` of the game whose models and textures a Quake map uses")
	cmd.Flags().StringArray(fgdFlag, nil, "take entity classes from this .fgd, .def or .ent `file`; may be repeated")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkGameFlags(openOptions(cmd, nil)); err != nil {
			return err
		}
		return run(cmd, args)
	}
	return cmd
}

// openOptions returns how a command opens levels. With no registry, it takes the usual formats.
func openOptions(cmd *cobra.Command, registry *format.Registry) levelfile.OpenOptions {
	o := levelfile.OpenOptions{Formats: registry}
	o.GameFolder, _ = cmd.Flags().GetString(gameFolderFlag) // a command without the flags names no game
	o.FGDs, _ = cmd.Flags().GetStringArray(fgdFlag)
	return o
}

// checkGameFlags makes an error of what would be only a warning in a project.
func checkGameFlags(o levelfile.OpenOptions) error {
	if o.GameFolder != "" {
		info, err := os.Stat(o.GameFolder)
		if err != nil {
			return textfile.Named(o.GameFolder, err)
		}
		if !info.IsDir() {
			return fmt.Errorf("%s: --%s takes a folder, and this is a file", o.GameFolder, gameFolderFlag)
		}
	}
	for _, file := range o.FGDs {
		if _, _, err := fgd.Read(file); err != nil {
			return err
		}
	}
	return nil
}
