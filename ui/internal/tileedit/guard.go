package tileedit

import (
	"fio-editor/internal/export/inputs"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/tileedit/internal/parts"
)

// unlessUsed writes one file for a dialog, unless the level uses that file.
func unlessUsed(l *parts.LiveDialog, file string, write func() error) error {
	return l.Work.UnlessUsed(l.Doc, l.Doc.Inputs(), []inputs.Output{{File: file}}, files.Checked(l.Kit, "write", file, write))
}
