package workspace

import "fio-editor/internal/project/watch"

// NewWatcher returns a watcher for files that belong to no level, or nil while files are not followed.
// It calls changed on the main thread. The caller closes it.
func (r *Reloader) NewWatcher(changed func()) *watch.Watcher {
	if r.watcher == nil {
		return nil
	}
	return watch.New(watch.Options{Changed: func([]string) { r.work.Jobs.Post(changed) }})
}
