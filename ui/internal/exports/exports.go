// Package exports is File → Export: an item for each format that can be written, and the dialogs behind them.
package exports

import (
	"io"
	"path/filepath"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/mappicture"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// exporter runs the exports of a window.
type exporter struct {
	*app.Env
	// options has those that the user last chose for each format in File → Export.
	options map[*format.Format]preset.Options
}

// export is a level on its way to a file. A worker may read all of it but doc.
type export struct {
	format.Job // of a snapshot
	format     *format.Format
	doc        *workspace.Doc
}

// Commands adds the Export submenu to the File menu.
func Commands(e *app.Env) {
	x := exporter{Env: e, options: map[*format.Format]preset.Options{}}
	writable := x.Work.Formats.Writable
	items := func(formats ...[]*format.Format) (list []action.Action) {
		for _, f := range slices.Concat(formats...) {
			if !f.Native {
				list = append(list, action.Action{
					ID: "export." + f.Name, Title: f.Title + "…", Shown: func() bool { return Suits(e, f) },
					Run: action.NoError(func() { x.askExport(f) }),
				})
			}
		}
		return list
	}
	playable := action.Action{ID: "export.playable", Title: "Playable folder…", Run: action.NoError(x.askPlayable)}
	x.Actions.Add("File/Export", x.Work.HasDoc, append(items(writable(format.Bundle)), playable)...)
	x.Actions.Add("File/Export", x.Work.HasDoc,
		items(writable(format.Level), x.Work.Formats.WorldExports(), writable(format.Export, format.Picture))...)
}

// Suits reports whether a format is offered for the level in front.
func Suits(e *app.Env, f *format.Format) bool {
	return f.For == format.AllLevels || f.For == format.TileLevels && e.UsesTiles() || f.For == format.Levels3D && e.In3D()
}

func (x exporter) askExport(f *format.Format) {
	d := x.Work.Doc()
	wholeWorld := f.Kind == format.Bundle || f.ExportWorld != nil
	if wd := d.World; wd != nil && wd.Overview() && !wholeWorld {
		x.askWorldExport(wd, f)
		return
	}
	name, file := d.Name(), d.Beside(f.Extensions[0])
	switch {
	case wholeWorld:
		name, file = d.TabName(), d.BesideTab(f.Extensions[0])
	case isCordoned(d.Level(), f):
		file = d.Beside("-cordon" + f.Extensions[0])
	}
	if file == d.Source {
		file = d.Beside("-export" + f.Extensions[0])
	}
	x.Kit.ChooseFile(kit.FileSpec{
		Title: "Export " + name + ": " + f.Title, Verb: "Export", Mode: kit.SaveFile, Extensions: f.Extensions,
		Start: file, Aside: x.optionsButton(f),
		Chosen: func(file string) error {
			if f.ExportWorld != nil {
				x.Files.ExportWorld(d, f, file)
				return nil
			}
			start := action.NoError(func() { x.startExport(export{Job: NewJob(x.Work, d, file), format: f, doc: d}) })
			return x.Work.UnlessExportUses(d, f, x.options[f], file, files.Checked(x.Kit, "export", file, start))
		},
	})
}

// startExport is called on the main thread, once the file is chosen.
func (x exporter) startExport(e export) {
	e.Options = x.options[e.format]
	switch e.format.Kind {
	case format.Level:
		x.Files.ConfirmLosses(e.doc, e.File, "Export", func() { x.writeExport(e) })
	case format.Export:
		if e.format.Losses == nil {
			x.exportForEngines(e)
		} else {
			x.Files.ConfirmLosses(e.doc, e.File, "Export", func() { x.exportForEngines(e) })
		}
	case format.Picture:
		x.writeExport(e)
	case format.Bundle:
		x.writeGame(e.Job, "Wrote "+e.File, func() error { return nil })
	}
}

// writeExport writes the file on a worker, with progress and Cancel. Its warnings go to the console.
func (x exporter) writeExport(e export) {
	painter := NewPainter(x.Env)
	e.Draw = mappicture.Drawer(e.Assets, painter.Draw)
	wrote := "Wrote " + e.File
	if isCordoned(e.Level, e.format) {
		wrote = "Wrote the part inside the cordon to " + e.File
	}
	write := func(to io.Writer) error {
		defer painter.Close()
		var err error
		if e.format.Kind != format.Picture {
			e.Level, err = x.withinCordon(e.Level)
		}
		if err != nil {
			return err
		}
		warnings, err := formats.Export(to, e.format, e.Job)
		x.Work.Jobs.PostWarnings(warnings)
		return err
	}
	prepare := func(func(float64) error) (func(io.Writer) error, error) { return write, nil }
	x.Work.Jobs.ExportPrepared(e.File, wrote, prepare, func(err error) { x.Kit.Alert("Cannot export "+filepath.Base(e.File), err) })
}

// isCordoned reports whether the export of one level holds only what is inside its cordon.
func isCordoned(level *document.Level, f *format.Format) bool {
	_, on := cordon.Active(level)
	return on && f.Kind != format.Picture
}

// withinCordon cuts a level down to its cordon, if that is on, and says so in the console. It runs on a worker.
func (x exporter) withinCordon(level *document.Level) (*document.Level, error) {
	level, warnings, err := exported.WithinActiveCordon(level)
	x.Work.Jobs.PostWarnings(warnings)
	return level, err
}

// NewJob describes the export of a snapshot of a level to a file.
func NewJob(w *workspace.Workspace, d *workspace.Doc, file string) format.Job {
	d.Cancel()
	return format.Job{Level: d.Level().Snapshot(), Source: d.Source, File: file, Assets: w.Assets}
}

// WithOpenLevels lets a bundle take the levels that it leads to as they are in their tabs now.
func WithOpenLevels(w *workspace.Workspace, job format.Job) format.Job {
	job.Open = map[document.Path]*document.Level{}
	job.Parts = map[document.Path]map[document.Path]error{}
	for _, d := range w.Docs() {
		if d.Source != "" {
			job.Parts[document.PathOf(d.Source)] = d.Parts()
		}
		if d.Source != "" && d.Source != job.Source {
			job.Open[document.PathOf(d.Source)] = d.Level().Snapshot()
		}
	}
	return job
}
