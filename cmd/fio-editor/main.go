// Command fio-editor is the level editor: its window, and subcommands that need
// no display.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"fio-editor/cmd/fio-editor/internal/cli"
	"fio-editor/cmd/fio-editor/internal/hush"
	"fio-editor/document"
	"fio-editor/ui"
)

// version is set by the linker in a release. Otherwise the build's own record is used.
var version string

func main() {
	hush.End()
	os.Exit(cli.Run(rootCommand(), os.Args[1:]))
}

func rootCommand() *cobra.Command {
	root := cli.Root(version, ui.Run)
	root.AddCommand(renderCommand(), cli.Convert(drawMap))
	return root
}

// openLevel opens a level in any format and prints its warnings.
func openLevel(cmd *cobra.Command, file string) (*document.Level, error) {
	return cli.OpenLevel(cmd, file)
}

// usageError returns an error that ends the program with exit code 2.
func usageError(format string, a ...any) error { return cli.UsageError(format, a...) }
