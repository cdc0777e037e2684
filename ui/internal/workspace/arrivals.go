package workspace

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/project/index"
	"fio-editor/internal/project/recovery"
	"fio-editor/io/levelfile"
)

// closedLevel has the entities of a level that a level changer names, as its file last was.
type closedLevel struct {
	stamp recovery.FileStamp
	// entries is valid if read is set.
	entries []index.Entry
	read    bool
}

// lacksArrival implements [worldcheck.Levels]. A level that is not open is read on a
// worker, and again when its file has changed.
func (w *Workspace) lacksArrival(file document.Path, exit index.Exit) bool {
	if i := slices.IndexFunc(w.docs, func(d *Doc) bool { return d.ownsFile() && d.Source == file.File() }); i >= 0 {
		return !hasArrival(w.docs[i].Level(), exit)
	}
	stamp, known := stampOf(stat(file)), w.closedLevels[file]
	if known == nil || known.stamp != stamp {
		known = &closedLevel{stamp: stamp}
		w.closedLevels[file] = known
		w.Jobs.Run("Reading "+file.Base(), func() func() { return w.readEntities(file, known) })
	}
	return known.read && !slices.ContainsFunc(known.entries, func(e index.Entry) bool { return exit.ArrivesAt(e.ID, e.Name) })
}

func hasArrival(level *document.Level, exit index.Exit) bool {
	if !exit.Arrival.IsZero() {
		return level.Entity(exit.Arrival) != nil
	}
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && e.Name == exit.ArrivalName {
			return true
		}
	}
	return false
}

// readEntities belongs on a worker, and the function that it returns on the main thread.
func (w *Workspace) readEntities(file document.Path, into *closedLevel) func() {
	var entries []index.Entry
	err := panics.Catch(func() error {
		opened, err := levelfile.Open(file.File())
		if err == nil {
			entries = index.Scan(opened.Level)
		}
		return err
	})
	return func() {
		into.entries, into.read = entries, err == nil
		w.Touch(Faults)
	}
}
