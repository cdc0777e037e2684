package workspace

import "fio-editor/document"

// HoldWrites makes the writes of a file that follow wait, as if behind a slow export.
func (w *Workspace) HoldWrites(file string) (release func()) {
	slow := w.writes.addExport(document.PathOf(file))
	return func() { w.writes.end(slow, slow.run(func() error { return nil })) }
}
