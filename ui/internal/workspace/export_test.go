package workspace

import "fio-editor/document"

// HoldWrites makes the writes of a file that follow wait, as if behind a slow export.
func (w *Workspace) HoldWrites(file string) (release func()) {
	slow := w.Jobs.Writes.AddExport(document.PathOf(file))
	return func() { w.Jobs.Writes.End(slow, slow.Run(func() error { return nil })) }
}
