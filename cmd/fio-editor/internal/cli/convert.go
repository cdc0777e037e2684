package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/assets"
)

// DrawMap writes the map of the level in a file as a picture, which needs GL.
type DrawMap func(cmd *cobra.Command, f *format.Format, in, out string) error

// converter is one run of convert.
type converter struct {
	cmd      *cobra.Command
	registry *format.Registry
	drawMap  DrawMap
	in, out  string
	region   region
}

// Convert returns the convert command for the formats of a registry.
func Convert(registry *format.Registry, drawMap DrawMap) *cobra.Command {
	const short = "Convert a level or a tileset; the extensions choose the formats"
	var r region
	cmd := AddHostFlag(&cobra.Command{
		Use:   "convert IN OUT",
		Short: short,
		Long:  short + ".\n\n" + listFormats(registry),
		Example: "  fio-editor convert island.tmx island.fio\n  fio-editor convert keep.fio keep.glb\n" +
			"  fio-editor convert beach.tsx beach.fiotiles",
		Args: takes("IN", "OUT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return converter{cmd: cmd, registry: registry, drawMap: drawMap, in: args[0], out: args[1], region: r}.run()
		},
	})
	r.addFlags(cmd)
	return cmd
}

func listFormats(registry *format.Registry) string {
	var b strings.Builder
	fmt.Fprintf(&b, "A level can be written as %s, and for other engines as\n", listExtensions(registry.Writable(format.Level)))
	for _, f := range registry.Writable(format.Export, format.Picture) {
		fmt.Fprintf(&b, "  %s  %s\n", strings.Join(f.Extensions, ", "), cmp.Or(f.Summary, f.Title))
	}
	fmt.Fprintf(&b, "\nA world is joined into one level, unless it is written as %s.", world.Extension)
	fmt.Fprintf(&b, "\nA world or a level can be written as an LDtk project, .ldtk.")
	fmt.Fprintf(&b, "\nA tileset can be written as %s.", listExtensions(registry.Tilesets()))
	return b.String()
}

func listExtensions[F format.Typed](list []F) string {
	return strings.Join(format.Extensions(list), ", ")
}

func (c converter) run() error {
	if err := c.region.checkUsage(c); err != nil {
		return err
	}
	if slices.ContainsFunc(c.registry.Tilesets(), func(f *format.Tileset) bool { return f.HasExtension(c.out) }) {
		return c.tileset()
	}
	if strings.EqualFold(filepath.Ext(c.out), world.Extension) {
		return c.world()
	}
	if f := c.registry.ByExtension(c.out); f != nil && f.ExportWorld != nil {
		return c.exportWorld(f)
	}
	if f := c.registry.ByExtension(c.out); f != nil && f.Kind == format.Bundle {
		return UsageError("%s: a game is written by export: fio-editor export %s -o %[1]s", c.out, c.in)
	}
	f, err := outputFormat(c.registry.Writable(format.Level, format.Export, format.Picture), c.out)
	if err != nil {
		return err
	}
	if f.Kind == format.Picture {
		return c.drawMap(c.cmd, f, c.in, c.out)
	}
	return c.level(f)
}

// outputFormat objects to a file that has none of some formats, before any long work is done.
func outputFormat(allowed []*format.Format, file string) (*format.Format, error) {
	i := slices.IndexFunc(allowed, func(f *format.Format) bool { return f.HasExtension(file) })
	if i < 0 {
		return nil, usageError{format.NotWritable(allowed, file, "level")}
	}
	return allowed[i], nil
}

func (c converter) level(f *format.Format) error {
	opened, err := open(c.cmd, c.registry, c.in)
	if err != nil {
		return err
	}
	warn(c.cmd, opened.Warnings...)
	job := format.Job{Level: opened.Level, Assets: assets.New(), Source: c.in, File: c.out}
	if !inputs.InPlace(c.in, c.out) {
		if err := inputs.OfLevel(c.in, opened).Check(inputs.ForLevel(f, job)...); err != nil {
			return err
		}
	}
	job.Level, err = c.region.cut(c, job.Level)
	if err != nil {
		return err
	}
	if f.Kind == format.Level {
		return save(c.cmd, c.registry, job.Level, c.out)
	}
	return c.export(f, job)
}

func (c converter) export(f *format.Format, job format.Job) error {
	allowHosts(c.cmd, job.Assets)
	if f.BakesTerrain {
		warnOfHosts(c.cmd, job.Level)
	}
	warn(c.cmd, c.registry.Losses(job.Level, c.out)...)
	var warnings []string
	done := Progress(c.cmd, "Writing "+filepath.Base(c.out))
	err := atomicfile.Write(c.out, func(w io.Writer) (err error) {
		warnings, err = formats.Export(w, f, job)
		return err
	})
	done()
	warn(c.cmd, warnings...)
	return err
}

func (c converter) tileset() error {
	from, err := format.ForReading(c.registry.Tilesets(), c.in, "tileset")
	if err != nil {
		return err
	}
	name, set, warnings, err := from.Read(c.in)
	if err != nil {
		return err
	}
	if !inputs.InPlace(c.in, c.out) {
		if err := inputs.OfTileset(c.in, set).Check(inputs.ForTileset(c.registry, name, set, c.out)...); err != nil {
			return err
		}
	}
	warn(c.cmd, slices.Concat(warnings, c.registry.TilesetLosses(name, set, c.out))...)
	return c.registry.SaveTileset(name, set, c.out)
}
