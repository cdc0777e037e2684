package ui

import (
	"io"
	"path/filepath"

	"fio-editor/internal/base/format"
	"fio-editor/internal/export/formats"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// export is a level on its way to a file. A worker may read all of it but doc.
type export struct {
	format.Job // of a snapshot
	format     *format.Format
	doc        *workspace.Doc
}

func (s *shell) addExportActions() {
	items := func(kinds ...format.Kind) (list []action.Action) {
		for _, f := range s.work.Formats.Writable(kinds...) {
			if !f.Native {
				list = append(list, action.Action{ID: "export." + f.Name, Title: f.Title + "…", Run: always(func() { s.askExport(f) })})
			}
		}
		return list
	}
	playable := action.Action{ID: "export.playable", Title: "Playable folder…", Run: always(s.askPlayable)}
	s.actions.Add("File/Export", s.work.HasDoc, append(items(format.Bundle), playable)...)
	s.actions.Add("File/Export", s.work.HasDoc, items(format.Level, format.Export, format.Picture)...)
}

func (s *shell) askExport(f *format.Format) {
	d := s.work.Doc()
	s.kit.ChooseFile(kit.FileSpec{
		Title: "Export " + d.Name() + ": " + f.Title, Verb: "Export", Mode: kit.SaveFile, Extensions: f.Extensions,
		Start: d.Beside(f.Extensions[0]),
		Chosen: func(file string) error {
			start := func() error { return s.startExport(export{Job: s.exportJob(d, file), format: f, doc: d}) }
			return s.work.UnlessLevelUses(d, file, s.guarded("export", file, start))
		},
	})
}

// startExport is called on the main thread, once the file is chosen. If it fails, the chooser stays open.
func (s *shell) startExport(e export) error {
	switch e.format.Kind {
	case format.Level:
		s.despiteLosses(e.doc, e.File, "Export", func() { s.writeExport(e) })
	case format.Export:
		if e.format.Losses == nil {
			s.exportForEngines(e)
		} else {
			s.despiteLosses(e.doc, e.File, "Export", func() { s.exportForEngines(e) })
		}
	case format.Picture:
		return s.exportPicture(e)
	case format.Bundle:
		s.writeGame(e.Job, "Wrote "+e.File, func() error { return nil })
	}
	return nil
}

// guarded says in a dialog why a file cannot be written, once its chooser has closed.
func (s *shell) guarded(verb, file string, write func() error) workspace.CheckedWrite {
	return workspace.CheckedWrite{Write: write, Failed: func(err error) { s.kit.Alert("Cannot "+verb+" "+filepath.Base(file), err) }}
}

func (s *shell) exportJob(d *workspace.Doc, file string) format.Job {
	d.Cancel()
	return format.Job{Level: d.Level().Snapshot(), Source: d.Source, File: file, Assets: s.work.Assets}
}

// writeExport writes the file on a worker, with progress and Cancel. Its warnings go to the console.
func (s *shell) writeExport(e export) {
	s.work.Jobs.Export(e.File, func(to io.Writer) error {
		warnings, err := formats.Export(to, e.format, e.Job)
		s.work.Jobs.PostWarnings(warnings)
		return err
	}, func(err error) { s.kit.Alert("Cannot export "+filepath.Base(e.File), err) })
}
