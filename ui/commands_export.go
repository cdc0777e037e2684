package ui

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/export/engines"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/project/external"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/workspace"
)

const gameExtension = ".fiogame"

// commandExports lists the extensions that commands can have the level exported with.
func commandExports() []string {
	return slices.Concat([]string{gameExtension}, levelfile.SaveExtensions(), engines.Extensions())
}

// exporterFor returns the function that writes, on a worker, the files that a plan needs of a level as it is now.
func (s *shell) exporterFor(d *workspace.Doc, plan *external.Plan) func(context.Context, *external.Lines) error {
	e := s.exportOf(d, "")
	build, used := s.gameBuilder(e), d.Inputs()
	write := func(ctx context.Context) (warnings []string, err error) {
		switch extension := filepath.Ext(e.file); {
		case extension == gameExtension:
			game, err := build(func(float64) error { return ctx.Err() })
			if err != nil {
				return nil, err
			}
			return game.Warnings, atomicfile.Write(e.file, game.Write)
		case slices.Contains(engines.Extensions(), extension):
			err = atomicfile.Write(e.file, func(to io.Writer) error {
				warnings, err = writeForEngines(to, e)
				return err
			})
			return warnings, err
		}
		level, omitted := exported.WithoutOmitted(e.level)
		if filepath.Ext(e.file) == ".map" {
			level = withWADsFrom(level, document.PathOf(e.file).Dir())
		}
		warnings = slices.Concat(omitted, levelfile.Losses(level, e.file))
		return warnings, levelfile.SaveWith(level, e.file, levelfile.SaveOptions{Progress: func(int64) error { return ctx.Err() }})
	}
	return func(ctx context.Context, out *external.Lines) error {
		if plan.Build != "" {
			if err := os.MkdirAll(plan.Build, 0o777); err != nil {
				return err
			}
		}
		for _, e.file = range plan.Exports {
			out.Line("Exporting " + e.file)
			if err := used.Check(inputs.ForLevel(e.forEngines())...); err != nil {
				return err
			}
			warnings, err := write(ctx)
			for _, warning := range warnings {
				out.Line("warning: " + warning)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// withWADsFrom returns a level whose map names its WAD files from the folder
// dir. As authored, their paths would lead nowhere from the build folder.
func withWADsFrom(level *document.Level, dir document.Path) *document.Level {
	level, settings := level.Snapshot(), document.Copy(level.Settings())
	others := settings.Fields.Without(quakemap.WADKey).Without(quakemap.PreferredWADKey)
	settings.Fields = quakemap.NameWADs(others, settings.Libraries, dir)
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: settings.ID, New: settings}}})
	return level
}
