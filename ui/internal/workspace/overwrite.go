package workspace

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/project/recovery"
)

// noteShared records a tileset's or a project's file as the version that its document came from, or was saved as.
func (w *Workspace) noteShared(file document.Path) { w.sharedSeen[file] = stampOf(stat(file)) }

// Overwrites returns those of some tilesets' and projects' files that another
// program has written since they were read or saved here.
func (w *Workspace) Overwrites(files ...document.Path) (changed []string) {
	for _, file := range files {
		if w.Jobs.Writes.Saving(file) {
			continue // it would be our own writing
		}
		if now := stat(file); now != nil && stampOf(now) != w.sharedSeen[file] {
			changed = append(changed, file.File())
		}
	}
	return changed
}

// SavedWith lists the files of the changed tilesets and classes that saving a level writes too.
func (w *Workspace) SavedWith(d *Doc) (files []document.Path) {
	for _, s := range w.Tilesets.usedBy(d) {
		if s.History.Modified() && !slices.Contains(files, s.File) {
			files = append(files, s.File)
		}
	}
	if d.Classes != nil && d.Classes.History.Modified() {
		files = append(files, d.Classes.File())
	}
	return files
}

func (w *Workspace) seenWith(d *Doc) (seen []recovery.SeenFile) {
	for _, file := range w.SavedWith(d) {
		seen = append(seen, recovery.SeenFile{File: file, Seen: w.sharedSeen[file]})
	}
	return seen
}
