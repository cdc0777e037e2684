package cli

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/levelfile"
	"fio-editor/io/mapimage"
)

func importMapCommand() *cobra.Command {
	var catalogFile, out string
	cmd := &cobra.Command{
		Use:   "import-map MAP.png -o OUT.fio",
		Short: "Build a level from a PNG of ids and a catalog",
		Long: "Build a level from a map image: a grey or indexed PNG whose samples are ids.\n" +
			"The catalog says which tile each id stands for. Without one, the ids become a value layer.",
		Example: "  fio-editor import-map menu.png --catalog menu.fiocat -o menu.fio",
		Args:    takes("MAP.png"),
		RunE:    func(cmd *cobra.Command, args []string) error { return importMap(cmd, args[0], catalogFile, out) },
	}
	cmd.Flags().StringVar(&catalogFile, "catalog", "", "the .fiocat `file` that gives the ids their tiles")
	cmd.Flags().StringVarP(&out, "output", "o", "", "the level `file` to write")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func importMap(cmd *cobra.Command, mapFile, catalogFile, out string) error {
	registry := levelfile.Formats()
	f, err := outputFormat(registry.Writable(format.Level), out)
	if err != nil {
		return err
	}
	var art *document.Level
	if catalogFile != "" {
		art, err = openCatalog(cmd, catalogFile)
		if err != nil {
			return err
		}
	}
	done := Progress(cmd, "Reading "+filepath.Base(mapFile))
	grid, err := mapimage.Read(mapFile)
	done()
	if err != nil {
		return err
	}
	level, err := levelOfMap(withoutExtension(filepath.Base(mapFile)), grid, art)
	if err != nil {
		return fmt.Errorf("%s: %w", mapFile, err)
	}
	used := inputs.OfLevel("", &levelfile.Opened{Level: level})
	used.AddRead(document.PathOf(mapFile))
	if catalogFile != "" {
		used.AddRead(document.PathOf(catalogFile))
	}
	if err := used.Check(inputs.ForLevel(f, format.Job{Level: level, File: out})...); err != nil {
		return err
	}
	return save(cmd, registry, level, out)
}

func openCatalog(cmd *cobra.Command, file string) (*document.Level, error) {
	art, warnings, err := levelfile.OpenCatalog(file)
	warn(cmd, warnings...)
	return art, err
}

// levelOfMap returns a level with the map as its one layer. art is an opened
// catalog file, or nil for a value layer.
func levelOfMap(name string, grid *mapimage.Grid, art *document.Level) (*document.Level, error) {
	settings := document.NewSettings(document.ID{}.Derive("map image " + name))
	settings.Name, settings.Bounds = name, image.Rectangle{Max: grid.Size}
	kind := document.ValueLayer
	var catalog *document.Catalog
	var objects []document.Object
	if art != nil {
		kind, catalog = document.TileLayer, art.Catalogs()[0]
		objects = slices.Collect(art.Walk(document.ID{}))
		if size, ok := edit.SmallestTile(art); ok {
			settings.Grid.Cell = size
		}
	}
	cells, err := grid.Cells(catalog)
	if err != nil {
		return nil, err
	}
	layer := document.NewLayer(settings.ID.Derive("layer"), kind, name, settings)
	if art == nil {
		layer.Values = edit.NameValues(grid.IDs)
	}
	b, err := document.NewBuilder(settings)
	if err != nil {
		return nil, err
	}
	for _, o := range append(objects, layer) {
		if err := b.Add(o.Clone()); err != nil {
			return nil, err
		}
	}
	for i, c := range cells {
		b.SetCell(layer.ID, image.Pt(i%grid.Size.X, i/grid.Size.X), c)
	}
	return b.Level(), nil
}
