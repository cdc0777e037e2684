package tileedit

import (
	"path/filepath"

	"fio-editor/internal/export/inputs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/workspace"
)

// guarded says in a dialog why a file cannot be written, once its chooser has closed.
func guarded(k *kit.Kit, file string, write func() error) workspace.CheckedWrite {
	return workspace.CheckedWrite{Write: write, Failed: func(err error) { k.Alert("Cannot write "+filepath.Base(file), err) }}
}

// unlessUsed writes one file for a dialog, unless the level uses that file.
func unlessUsed(l *parts.Live, file string, write func() error) error {
	return l.Work.UnlessUsed(l.Doc, l.Doc.Inputs(), []inputs.Output{{File: file}}, guarded(l.Kit, file, write))
}
