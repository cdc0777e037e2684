package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"fio-editor/internal/review/merge"
)

func mergeCommand() *cobra.Command {
	var install bool
	command := &cobra.Command{
		Use:   "merge {BASE OURS THEIRS | --install}",
		Short: "Merge two versions of a level into OURS, as a git merge driver",
		Long: `Merge two versions of a level, prefab or tileset into OURS, by object, field and
cell. Conflicts are recorded in the result, and make the exit code 1.

To let git use it, run "fio-editor merge --install" once in each clone.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if install {
				return takes()(cmd, args)
			}
			return takes("BASE", "OURS", "THEIRS")(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if install {
				return installDriver(cmd)
			}
			done := Progress(cmd, "Merging")
			report, err := merge.Files(args[0], args[1], args[2])
			done()
			warn(cmd, report.Warnings...)
			if err != nil || len(report.Conflicts) == 0 {
				return err
			}
			for _, line := range report.Conflicts {
				cmd.PrintErrln("conflict:", line)
			}
			return errors.New("the merged file records these conflicts; open it and settle them in Problems")
		},
	}
	command.Flags().BoolVar(&install, "install", false, "set the driver up in the git repository of the current folder")
	return command
}
