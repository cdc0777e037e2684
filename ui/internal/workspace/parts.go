package workspace

import (
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/editing/template"
	"fio-editor/io/levelfile"
)

// parts has a level's [levelfile.Opened.Parts] as they were read. It is never
// written to. A change in one of them reloads the level.
type parts map[document.Path]partVersion

type partVersion struct {
	content digest
	err     error
	// template is the content of a Tiled template.
	template *template.Template
}

// partsOf belongs on a worker. It takes the nil of an open that failed.
func partsOf(opened *levelfile.Opened) parts {
	if opened == nil {
		return nil
	}
	all := parts{}
	for file, err := range opened.Parts {
		if err == nil && foreign.IsTemplate(file.File()) {
			all[file] = readTemplate(file)
		} else {
			all[file] = partVersion{content: digestOf(file.File()), err: err}
		}
	}
	return all
}

// unchanged belongs on a worker.
func (p parts) unchanged() bool {
	for file, read := range p {
		if digestOf(file.File()) != read.content {
			return false
		}
	}
	return true
}

// brokenSince returns the fault of a part that could be read before.
func (p parts) brokenSince(before parts) error {
	for _, file := range slices.Sorted(maps.Keys(p)) {
		if was, had := before[file]; had && was.err == nil && p[file].err != nil {
			return p[file].err
		}
	}
	return nil
}

// Parts returns the [levelfile.Opened.Parts] of the level as it was last read.
func (d *Doc) Parts() map[document.Path]error {
	all := map[document.Path]error{}
	for file, read := range d.parts {
		all[file] = read.err
	}
	return all
}

func (r *Reloader) partsChanged(files []document.Path) {
	for _, d := range r.work.docs {
		outdates := false
		for _, file := range files {
			if _, isPart := d.parts[file]; isPart && !r.followTemplate(d, file) {
				outdates = true
			}
		}
		if state := r.states[document.PathOf(d.Source)]; state != nil && outdates {
			state.mustRead = true
			r.due = true
		}
	}
}
