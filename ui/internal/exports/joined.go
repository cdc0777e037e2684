package exports

import (
	"path/filepath"
	"strings"

	"fio-editor/internal/base/format"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// askWorldExport exports all rooms of a world, joined into one level.
func (x exporter) askWorldExport(wd *workspace.World, f *format.Format) {
	own := wd.File.File()
	x.Kit.ChooseFile(kit.FileSpec{
		Title: "Export all of " + wd.Name() + ": " + f.Title, Verb: "Export", Mode: kit.SaveFile, Extensions: f.Extensions,
		Start: strings.TrimSuffix(own, filepath.Ext(own)) + f.Extensions[0], Aside: x.optionsButton(f),
		Chosen: func(file string) error {
			var write workspace.CheckedWrite
			write = files.Checked(x.Kit, "export", file, func() error {
				wd.Join(func(d *workspace.Doc) { x.startExport(export{Job: NewJob(x.Work, d, file), format: f, doc: d}) }, write.Failed)
				return nil
			})
			return x.Work.UnlessExportUses(wd.Front(), f, x.options[f], file, write)
		},
	})
}
