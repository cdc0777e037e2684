package workspace

import "fio-editor/document"

// RewriteFiles runs write on a worker, to change files of a folder behind the backs of the open
// levels. It is given the function that keeps a backup of a file. Those levels reload only once
// it has ended and done has been called, so they never see a part of its work.
func (w *Workspace) RewriteFiles(name string, folder document.Path, write func(backUp func(file string)) error, done func(error)) {
	queued := w.Jobs.Writes.AddSave(folder, nil)
	w.Jobs.Run(name, func() func() {
		err := queued.Run(func() error { return write(w.Recovery.backUp) })
		return func() {
			w.Jobs.Writes.End(queued, err)
			done(err)
			w.Prefabs.Reload()
		}
	})
}
