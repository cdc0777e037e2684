package main

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/cmd/fio-editor/internal/cli"
	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/mappicture"
	"fio-editor/projection"
	"fio-editor/viewport"
)

// renderOptions is the command line of render.
type renderOptions struct {
	// export draws what an export holds of the level.
	export bool
	format *format.Format

	output, view, size string
	mode, eye          string
	game               bool
	libraries          []string
	ticks              int64
	hidden             []string
}

func renderViews() []string { return []string{"map", "top", "front", "side", "iso", "3d", "quad"} }

func renderCommand() *cobra.Command {
	o := renderOptions{format: new(mappicture.PNG())}
	cmd := &cobra.Command{
		Use:   "render FILE -o OUT.png",
		Short: "Draw a level into a PNG file",
		Long: "Draw a level into a PNG file. No display is needed.\n\n" +
			"The view \"map\" is the whole 2D map on a clear ground with no editor marks, one pixel a\n" +
			"texel unless --size is given. The others look like the editor's views.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError("render takes one FILE")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.output, "output", "o", "", "the PNG `file` to write")
	flags.StringVar(&o.view, "view", "",
		strings.Join(renderViews(), ", ")+" (default map for a level with tile or image layers, else quad)")
	flags.StringVar(&o.size, "size", "", "size of the picture in pixels, as `WxH` (default 1600x900, or the map's own)")
	flags.Int64Var(&o.ticks, "ticks", 0, "show animations after so many ticks, 60 to a second")
	flags.StringArrayVar(&o.hidden, "hide-layer", nil, "leave out the layers of this `name`; may be repeated")
	flags.StringVar(&o.mode, "mode", "textured", "textured, lit, flat or wireframe")
	flags.StringArrayVar(&o.libraries, "library", nil,
		"a WAD `file` or folder of materials, searched before the level's own; may be repeated")
	flags.StringVar(&o.eye, "eye", "", "draw the 3D view from `X,Y,Z,YAW,PITCH`, in units and degrees")
	flags.BoolVar(&o.game, "game", false, "show what the player would see, without editor marks")
	return cmd
}

// check returns the size that was asked for, or zero if none was.
func (o *renderOptions) check() (image.Point, error) {
	var size image.Point
	switch {
	case !o.format.HasExtension(o.output):
		return size, usageError("render needs a PNG file to write: -o OUT.png")
	case o.view != "" && !slices.Contains(renderViews(), o.view):
		return size, usageError("there is no view %q; the views are %s", o.view, strings.Join(renderViews(), ", "))
	case o.ticks < 0:
		return size, usageError("--ticks cannot be negative")
	case o.size == "":
		return size, nil
	}
	w, h, _ := strings.Cut(strings.ToLower(o.size), "x")
	size.X, _ = strconv.Atoi(w) // a side that is no number is zero, and refused below
	size.Y, _ = strconv.Atoi(h)
	if min(size.X, size.Y) < 1 {
		return size, usageError("--size %q is not a width and a height, such as 1600x900", o.size)
	}
	if err := mappicture.CheckSize(size); err != nil {
		return size, usageError("--size: %v", err)
	}
	return size, nil
}

// look returns how the views are to be drawn.
func (o *renderOptions) look() (renderLook, error) {
	l := renderLook{game: o.game}
	i := slices.IndexFunc(viewport.Modes(), func(m viewport.Mode) bool { return strings.EqualFold(m.String(), o.mode) })
	if i < 0 {
		return l, usageError("there is no mode %q; the modes are textured, lit, flat and wireframe", o.mode)
	}
	l.mode = viewport.Modes()[i]
	if o.eye == "" {
		return l, nil
	}
	for word := range strings.SplitSeq(o.eye, ",") {
		if v, err := strconv.ParseFloat(strings.TrimSpace(word), 64); err == nil && math.Abs(v) <= document.WorldLimit {
			l.eye = append(l.eye, v)
		}
	}
	if len(l.eye) != 5 || strings.Count(o.eye, ",") != 4 {
		return l, usageError("--eye %q is not five numbers, such as 0,-256,64,90,-10", o.eye)
	}
	if o.view == "" {
		o.view = "3d"
	}
	return l, nil
}

// addLibraries puts WAD files and folders before the level's own.
func addLibraries(level *document.Level, files []string) error {
	old := level.Settings()
	settings := document.Copy(old)
	for _, file := range slices.Backward(files) {
		if _, err := os.Stat(file); err != nil {
			return fmt.Errorf("--library: %w", err)
		}
		settings.Libraries = append([]document.Path{document.PathOf(file)}, settings.Libraries...)
	}
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: old.ID, Old: old, New: settings}}})
	return nil
}

// read opens a level, applies the flags to it and prints its warnings. It refuses an output that the level uses.
func (o *renderOptions) read(cmd *cobra.Command, file string) (*document.Level, *projection.Tables, error) {
	opened, err := cli.OpenGame(cmd, file)
	if err != nil {
		return nil, nil, err
	}
	level := opened.Level
	if err := addLibraries(level, o.libraries); err != nil {
		return nil, nil, err
	}
	if err := hideLayers(level, o.hidden); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	if err := inputs.OfLevel(file, opened.Opened).Check(inputs.Output{File: o.output}); err != nil {
		return nil, nil, err
	}
	drawn := level
	if o.export {
		drawn, _ = exported.Level(level) // the warnings are of wires, which a picture lacks
	}
	tables := projection.New(opened.Assets)
	tables.Reconcile(drawn, drawn.Everything())
	tables.SetTicks(o.ticks)
	for _, warning := range mappicture.Warnings(tables, o.view == "map") {
		cmd.PrintErrf("%s: warning: %s\n", file, warning)
	}
	return level, tables, nil
}

func (o *renderOptions) run(cmd *cobra.Command, file string) error {
	size, err := o.check()
	if err != nil {
		return err
	}
	look, err := o.look()
	if err != nil {
		return err
	}
	// Starting the driver takes as long as reading a large map, and on some systems needs this thread.
	var level *document.Level
	var tables *projection.Tables
	read := make(chan error, 1)
	go func() {
		var err error
		level, tables, err = o.read(cmd, file)
		read <- err
	}()
	renderer, err := viewport.Headless()
	if err == nil {
		defer renderer.Close()
	}
	err = cmp.Or(<-read, err)
	if err != nil {
		return err
	}
	defer cli.Progress(cmd, "Drawing "+o.output)()
	renderer.SetQuality(viewport.Fine)
	view := renderer.NewView()
	picture, err := look.picture(view, tables, o.view, size)
	err = cmp.Or(err, view.Err())
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for l := range tables.TerrainLayers() {
		for _, fault := range l.Land.Streamer.Faults() {
			cmd.PrintErrf("%s: warning: %s: %s\n", file, document.Describe(level.Layer(l.ID)), fault)
		}
	}
	return atomicfile.Write(o.output, func(w io.Writer) error {
		_, err := o.format.Write(w, format.Job{Level: level, File: o.output, Source: file, Picture: picture})
		return err
	})
}

func hideLayers(level *document.Level, names []string) error {
	for _, name := range names {
		var changes document.ChangeSet
		var others []string
		for _, l := range level.Layers() {
			others = append(others, strconv.Quote(l.Name))
			if l.Name == name {
				hidden := document.Copy(l)
				hidden.Hidden = true
				changes.Objects = append(changes.Objects, document.ObjectChange{ID: l.ID, Old: l, New: hidden})
			}
		}
		if changes.Empty() {
			return fmt.Errorf("no layer is named %q; the level has [%s]", name, strings.Join(others, ", "))
		}
		level.Apply(changes)
	}
	return nil
}
