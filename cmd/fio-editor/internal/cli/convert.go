package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/mappicture"
	"fio-editor/io/assets"
)

// Drawing is what the commands that write pictures need of GL.
type Drawing struct {
	// Map writes the map of the level in a file as a picture.
	Map func(cmd *cobra.Command, f *format.Format, in, out string) error
	// Start returns a way to draw, which loads the driver only if it is used.
	Start func() (draw mappicture.DrawView, end func())
}

// converter is one run of convert.
type converter struct {
	cmd      *cobra.Command
	registry *format.Registry
	drawing  Drawing
	in, out  string
	region   region
	// formatName, if set, chooses the format in place of the extension.
	formatName string
	options    preset.Options
}

// Convert returns the convert command for the formats of a registry.
func Convert(registry *format.Registry, drawing Drawing) *cobra.Command {
	const short = "Convert a level or a tileset; the extensions choose the formats"
	c := converter{registry: registry, drawing: drawing}
	c.cmd = AddHostFlag(&cobra.Command{
		Use:   "convert IN OUT",
		Short: short,
		Long:  short + ".\n\n" + listFormats(registry),
		Example: "  fio-editor convert island.tmx island.fio\n  fio-editor convert keep.fio keep.glb --collision\n" +
			"  fio-editor convert beach.tsx beach.fiotiles",
		Args: takes("IN", "OUT"),
		RunE: func(_ *cobra.Command, args []string) error {
			c.in, c.out = args[0], args[1]
			return c.run()
		},
	})
	c.region.addFlags(c.cmd)
	c.cmd.Flags().StringVar(&c.formatName, "format", "", "the `name` of the format to write, where OUT ends in .json")
	addOptionFlags(c.cmd, registry, &c.options)
	return c.cmd
}

func listFormats(registry *format.Registry) string {
	var b strings.Builder
	fmt.Fprintf(&b, "A level can be written as %s, and for other engines as\n", listExtensions(registry.Writable(format.Level)))
	for _, f := range registry.Writable(format.Export, format.Picture) {
		fmt.Fprintf(&b, "  %-5s  %s", strings.Join(f.Extensions, ", "), cmp.Or(f.Summary, f.Title))
		if f.ChosenByName {
			fmt.Fprintf(&b, "; needs --format %s", f.Name)
		}
		b.WriteString("\n")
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
	if err := cmp.Or(c.checkOptions(), c.region.checkUsage(c)); err != nil {
		return err
	}
	if slices.ContainsFunc(c.registry.Tilesets(), func(f *format.Tileset) bool { return f.HasExtension(c.out) }) {
		return c.tileset()
	}
	if strings.EqualFold(filepath.Ext(c.out), world.Extension) {
		return c.world()
	}
	if f := c.format(); f != nil && f.ExportWorld != nil {
		return c.exportWorld(f)
	}
	if f := c.format(); f != nil && f.Kind == format.Bundle {
		return UsageError("%s: a game is written by export: fio-editor export %s -o %[1]s", c.out, c.in)
	}
	f := c.format()
	switch {
	case f == nil || f.Write == nil:
		return usageError{format.NotWritable(c.byExtension(), c.out, "level")}
	case f.Kind == format.Picture:
		return c.drawing.Map(c.cmd, f, c.in, c.out)
	}
	return c.level(f)
}

// format returns the format that is asked for, or nil.
func (c converter) format() *format.Format {
	if c.formatName != "" {
		return c.registry.ByName(c.formatName)
	}
	return c.registry.ByExtension(c.out)
}

// byExtension lists the formats of single levels that an extension chooses.
func (c converter) byExtension() []*format.Format {
	all := c.registry.Writable(format.Level, format.Export, format.Picture)
	return slices.DeleteFunc(all, func(f *format.Format) bool { return f.ChosenByName })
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
	job := format.Job{Level: opened.Level, Assets: assets.New(), Source: c.in, File: c.out, Options: c.options}
	if !inputs.InPlace(c.in, c.out) {
		if err := inputs.OfLevel(c.in, opened).Check(inputs.ForLevel(f, job)...); err != nil {
			return err
		}
	}
	job.Level, err = c.region.cut(c, job.Level)
	if err != nil {
		return err
	}
	if f.Kind == format.Level && c.formatName == "" && c.options == (preset.Options{}) {
		return save(c.cmd, c.registry, job.Level, c.out)
	}
	return c.export(f, job)
}

func (c converter) export(f *format.Format, job format.Job) error {
	allowHosts(c.cmd, job.Assets)
	if f.BakesTerrain {
		warnOfHosts(c.cmd, job.Level)
	}
	if c.drawing.Start != nil { // run, which exports this way too, draws nothing
		draw, end := c.drawing.Start()
		defer end()
		job.Draw = mappicture.Drawer(job.Assets, draw)
	}
	done := Progress(c.cmd, "Writing "+filepath.Base(c.out))
	warnings, err := formats.WriteFile(c.registry, f, job, func() error { return nil })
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
