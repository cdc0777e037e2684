package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/levelfile"
	"fio-editor/io/mapimage"
)

const catalogExtension = ".fiocat"

// mapExport is one run of export-map.
type mapExport struct{ file, layer, out, catalog string }

func exportMapCommand() *cobra.Command {
	var e mapExport
	cmd := &cobra.Command{
		Use:   "export-map FILE --layer NAME -o MAP.png",
		Short: "Write a layer as a 16-bit PNG of ids and a catalog",
		Long: "Write a tile or value layer as a map image: a 16-bit grey PNG whose samples are ids.\n" +
			"A tile layer also gets a catalog. If that file exists, its ids are kept and new tiles are added to it.",
		Example: "  fio-editor export-map village.fio --layer Ground -o ground.png --catalog village.fiocat",
		Args:    takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			e.file = args[0]
			return e.run(cmd)
		},
	}
	cmd.Flags().StringVar(&e.layer, "layer", "", "the layer's `name`, Folder/Name or ID; not needed if there is only one")
	cmd.Flags().StringVarP(&e.out, "output", "o", "", "the PNG `file` to write")
	cmd.Flags().StringVar(&e.catalog, "catalog", "", "the .fiocat `file` to write or extend (default: beside the PNG)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (e mapExport) run(cmd *cobra.Command) error {
	if extension(e.out) != ".png" {
		return UsageError("%s: a map image can only be written as .png", e.out)
	}
	if e.catalog != "" && extension(e.catalog) != catalogExtension {
		return UsageError("%s: a catalog can only be written as %s", e.catalog, catalogExtension)
	}
	opened, err := openAndWarn(cmd, e.file)
	if err != nil {
		return err
	}
	level, used := opened.Level, inputs.OfLevel(e.file, opened)
	outputs := []inputs.Output{{File: e.out}}
	layer, err := findLayer(level, e.layer)
	if err != nil {
		return fmt.Errorf("%s: %w", e.file, err)
	}
	var given *document.Catalog
	current := false // whether the catalog's file needs no change, unless tiles are added
	if layer.Kind == document.TileLayer {
		if e.catalog == "" {
			e.catalog = withoutExtension(e.out) + catalogExtension
		}
		outputs = append(outputs, used.Extending(e.catalog))
		given, current, err = e.startingCatalog(cmd, level)
		if err != nil {
			return err
		}
	} else if e.catalog != "" {
		warn(cmd, fmt.Sprintf("%s: not written, since the ids of a value layer are its values", e.catalog))
	}
	if err := used.Check(outputs...); err != nil {
		return err
	}
	grid, catalog, notes, err := mapimage.FromLayer(level, layer.ID, given)
	if err != nil {
		return fmt.Errorf("%s: %w", e.file, err)
	}
	for _, note := range notes {
		warn(cmd, e.out+": "+note)
	}
	// The catalog goes first: it only grows, so it suits the old image too.
	if catalog != nil && (!current || len(catalog.Entries) > len(given.Entries)) {
		if err := levelfile.SaveCatalog(level, catalog, e.catalog); err != nil {
			return err
		}
	}
	defer Progress(cmd, "Writing "+filepath.Base(e.out))()
	return mapimage.Write(e.out, grid)
}

// startingCatalog returns the catalog whose ids are to be kept: the one in the
// catalog's file, or else the level's own, or nil.
func (e mapExport) startingCatalog(cmd *cobra.Command, level *document.Level) (_ *document.Catalog, current bool, _ error) {
	if _, err := os.Stat(e.catalog); !errors.Is(err, fs.ErrNotExist) {
		art, err := openCatalog(cmd, e.catalog)
		if err != nil {
			return nil, false, err
		}
		catalog, current, err := edit.AdoptCatalogInto(level, art)
		if err != nil {
			return nil, false, fmt.Errorf("%s: %w", e.catalog, err)
		}
		return catalog, current, nil
	}
	own := level.Catalogs()
	if len(own) == 0 {
		return nil, false, nil
	}
	name := withoutExtension(filepath.Base(e.catalog))
	return own[max(slices.IndexFunc(own, func(c *document.Catalog) bool { return c.Name == name }), 0)], false, nil
}

// findLayer returns the one tile or value layer that a name, a path through
// folders or an ID stands for. No name stands for them all.
func findLayer(level *document.Level, name string) (*document.Layer, error) {
	var found []*document.Layer
	var all, ids []string
	for _, l := range level.Layers() {
		if !l.Kind.HasCells() {
			continue
		}
		path := l.Name
		for folder := range level.Ancestry(l.Parent) {
			path = folder.Head().Name + "/" + path
		}
		all = append(all, fmt.Sprintf("%q", path))
		if name == "" || name == l.Name || name == path || name == l.ID.String() {
			found, ids = append(found, l), append(ids, fmt.Sprintf("%q (%s)", path, l.ID))
		}
	}
	switch {
	case len(all) == 0:
		return nil, errors.New("it has no tile or value layer")
	case len(found) == 1:
		return found[0], nil
	case name == "":
		return nil, UsageError("choose one of its layers with --layer: %s", strings.Join(all, ", "))
	case len(found) == 0:
		return nil, fmt.Errorf("it has no tile or value layer %q; there are %s", name, strings.Join(all, ", "))
	}
	return nil, fmt.Errorf("several layers are named %q; give the path or ID of one: %s", name, strings.Join(ids, ", "))
}
