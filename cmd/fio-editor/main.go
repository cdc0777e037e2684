// Command fio-editor is the level editor: its window, and subcommands that need
// no display.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"fio-editor/cmd/fio-editor/internal/cli"
	"fio-editor/cmd/fio-editor/internal/hush"
	"fio-editor/internal/base/release"
	"fio-editor/internal/export/formats"
	"fio-editor/ui"
)

func main() {
	hush.End()
	os.Exit(cli.Run(rootCommand(), os.Args[1:]))
}

func rootCommand() *cobra.Command {
	root := cli.Root(release.Version(), openWindow)
	for _, draws := range []*cobra.Command{
		cli.AddHostFlag(renderCommand()), cli.Convert(formats.Builtin(), drawing()), cli.Build(formats.Builtin(), drawing()),
	} {
		root.AddCommand(cli.AddGameFlags(draws))
	}
	return root
}

func openWindow(files []string) error {
	alert := release.LeaveConsole("fio-editor")
	err := ui.Run(files)
	alert(err)
	return err
}

// usageError returns an error that ends the program with exit code 2.
func usageError(format string, a ...any) error { return cli.UsageError(format, a...) }
