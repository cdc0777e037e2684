package ui

import (
	"io"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/export/exported"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
	"fio-editor/io/quake"
	"fio-editor/io/tiled"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// exportKind is one item of File → Export.
type exportKind struct {
	id, title, extension string
	// start is called on the main thread, once the file is chosen. If it fails, the chooser stays open.
	start func(s *shell, e export) error
}

// exportKinds has a line for each format of other programs in File → Export.
func exportKinds() []exportKind {
	return []exportKind{
		{"tmx", "Tiled map (TMX)", ".tmx", lossy(writeForTiled)},
		{"tmj", "Tiled map in JSON (TMJ)", ".tmj", lossy(writeForTiled)},
		{"map", "Quake map", ".map", lossy(writeForQuake)},
		{"glb", "glTF binary (GLB)", ".glb", (*shell).exportForEngines},
		{"obj", "Wavefront OBJ", ".obj", (*shell).exportForEngines},
		{"csv", "CSV for each layer", ".csv", (*shell).exportForEngines},
		{"png", "PNG of the whole map", ".png", (*shell).exportPicture},
	}
}

// export is a level on its way to a file. A worker may read all of it but doc.
type export struct {
	doc   *workspace.Doc
	level *document.Level // a snapshot
	// source is the level's own file, which a new level lacks, and file the one to write.
	source, file string
	assets       *assets.Library
}

func (s *shell) addExportActions() {
	item := func(kind exportKind) action.Action {
		return action.Action{ID: "export." + kind.id, Title: kind.title + "…", Run: always(func() { s.askExport(kind) })}
	}
	s.actions.Add("File/Export", s.work.HasDoc,
		item(exportKind{"game", "Game bundle", bundle.Extension, (*shell).exportGame}),
		action.Action{ID: "export.playable", Title: "Playable folder…", Run: always(s.askPlayable)},
	)
	var list []action.Action
	for _, kind := range exportKinds() {
		list = append(list, item(kind))
	}
	s.actions.Add("File/Export", s.work.HasDoc, list...)
}

func (s *shell) askExport(kind exportKind) {
	d := s.work.Doc()
	s.kit.ChooseFile(kit.FileSpec{
		Title: "Export " + d.Name() + ": " + kind.title, Verb: "Export", Mode: kit.SaveFile, Extensions: []string{kind.extension},
		Start: d.Beside(kind.extension),
		Chosen: func(file string) error {
			return s.work.UnlessLevelUses(d, file, s.guarded("export", file, func() error { return kind.start(s, s.exportOf(d, file)) }))
		},
	})
}

// guarded says in a dialog why a file cannot be written, once its chooser has closed.
func (s *shell) guarded(verb, file string, write func() error) workspace.Guarded {
	return workspace.Guarded{Write: write, Failed: func(err error) { s.kit.Alert("Cannot "+verb+" "+filepath.Base(file), err) }}
}

func (s *shell) exportOf(d *workspace.Doc, file string) export {
	d.Cancel()
	return export{doc: d, level: d.Level().Snapshot(), source: d.Source, file: file, assets: s.work.Assets}
}

// writing makes the start of an export from a function that writes its file on
// a worker, with progress and Cancel. Its warnings go to the console.
func writing(write func(io.Writer, export) (warnings []string, err error)) func(*shell, export) error {
	return func(s *shell, e export) error {
		s.work.Export(e.file, func(to io.Writer) error {
			warnings, err := write(to, e)
			s.work.Warn(warnings)
			return err
		}, func(err error) { s.kit.Alert("Cannot export "+filepath.Base(e.file), err) })
		return nil
	}
}

// lossy is [writing] for a format of levels, and first says what that cannot hold.
func lossy(write func(io.Writer, export) error) func(*shell, export) error {
	start := writing(func(to io.Writer, e export) ([]string, error) {
		level, warnings := exported.WithoutOmitted(e.level)
		e.level = level
		return warnings, write(to, e)
	})
	return func(s *shell, e export) error {
		s.despiteLosses(e.doc, e.file, "Export", func() { s.work.Refuse(start(s, e)) })
		return nil
	}
}

func writeForTiled(to io.Writer, e export) error {
	return tiled.WriteMap(to, e.level, document.PathOf(e.file))
}

func writeForQuake(to io.Writer, e export) error {
	return quake.Encode(to, e.level, document.PathOf(e.file).Dir())
}
