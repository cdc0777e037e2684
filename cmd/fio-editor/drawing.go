package main

import (
	"github.com/spf13/cobra"

	"fio-editor/cmd/fio-editor/internal/cli"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/export/mapview"
	"fio-editor/viewport"
)

func drawing() cli.Drawing { return cli.Drawing{Map: drawMap, Start: startDrawing} }

// drawMap is render with the view "map" and no other flag, for a level as it is exported.
func drawMap(cmd *cobra.Command, f *format.Format, in, out string) error {
	return (&renderOptions{format: f, output: out, view: "map", mode: viewport.Textured.String(), export: true}).run(cmd, in)
}

func startDrawing() (draw mappicture.DrawView, end func()) {
	drawer := &mapview.Drawer{Start: viewport.Headless}
	return drawer.Draw, drawer.Close
}
