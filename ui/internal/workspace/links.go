package workspace

import (
	"io/fs"
	"maps"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/watch"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// projectReach is in how many folders a project is awaited for a level that has none.
const projectReach = 4

// link ties a file to what was read from it: a level, a tileset, a project, an FGD or a [source].
type link struct {
	// history holds what a reload would replace; it is nil if that cannot be edited.
	history *undo.History
	// read runs on a worker, and apply on the main thread.
	read  func() (apply func() error, err error)
	users []*Doc
	// unchanged, if set, tells on a worker that the file holds what it did. Then
	// touched is called in place of read.
	unchanged func() bool
	touched   func()
	// eager is set if nothing has read the file when the link is made.
	eager bool
	// outdated is set if the file has changed between its reading and the making of the link.
	outdated bool
}

// linkState is what is known of a link's file.
type linkState struct {
	// seen is the version that was last read, written or asked about.
	seen  fs.FileInfo
	fault error
	// stirred is set when it may be another now.
	stirred, reading bool
	// partStirred is set when it is to be read though it looks as it did: one of a
	// level's [parts] may be another now, or the link is outdated.
	partStirred bool
	// conflict is set until the user has been asked, and overruled when it is to be read regardless.
	conflict, overruled bool
}

func stat(file document.Path) fs.FileInfo {
	info, _ := os.Stat(assets.Spelled(file).File()) // nil stands for a file that is not there
	return info
}

// links lists the files of all the documents that are open.
func (w *Workspace) links() map[document.Path]link {
	links := map[document.Path]link{}
	for _, d := range w.docs {
		add := func(file document.Path, l link) {
			l.users = append(slices.Clip(links[file].users), d)
			links[file] = l
		}
		if d.Source != "" {
			add(document.PathOf(d.Source), w.levelLink(d))
		}
		for _, sheet := range d.Level().Sheets() {
			if sheet.File != "" && !sheet.File.Builtin() {
				add(sheet.File, w.tilesetLink(sheet.File))
			}
		}
		w.sourceLinks(d, add)
		if s := d.Classes; s != nil {
			add(s.File(), w.projectLink(s))
			for _, f := range s.FGDs() {
				add(f.File, w.fgdLink(f.File))
			}
		} else if d.Source != "" {
			for folder, n := d.Folder(), 0; n < projectReach; folder, n = folder.Dir(), n+1 {
				file := folder.Resolve(fio.ProjectFileName)
				add(file, w.newProjectLink(file))
			}
		}
	}
	return links
}

// occupied reports whether a save or an edit is under way, which a reload must not cut into.
func (w *Workspace) occupied() bool {
	return w.writes.savingAny() || slices.ContainsFunc(w.docs, func(d *Doc) bool { return d.History.Busy() })
}

// followLinks watches the files of new documents, and reads those that have changed.
func (w *Workspace) followLinks() {
	h := &w.hot
	h.due = h.due || w.pending&(Tabs|session.Resources|session.Steps) != 0
	if h.watcher == nil || !h.due || w.occupied() {
		return
	}
	h.due = false
	links := w.links()
	maps.DeleteFunc(h.links, func(file document.Path, _ *linkState) bool { return links[file].read == nil })
	for file, s := range w.shared {
		s.unwatched = links[file].read == nil
	}
	maps.DeleteFunc(h.sources, func(file document.Path, _ *source) bool { return links[file].read == nil })
	for _, d := range w.docs {
		d.faults = append(w.followSources(d), h.shaders.faults...)
		for file := range d.parts {
			w.Follow(file)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(links)) {
		state := h.links[file]
		if state == nil {
			w.Follow(file)
			state = &linkState{seen: stat(file), stirred: links[file].eager, overruled: links[file].eager}
			state.partStirred = links[file].outdated
			h.links[file] = state
		}
		if (state.stirred || state.partStirred) && !state.reading {
			state.stirred = false
			if state.overruled || state.partStirred || !watch.Same(state.seen, stat(file)) {
				w.reread(file, links[file], state)
			}
		}
		for _, d := range links[file].users {
			if state.fault != nil {
				d.faults = append(d.faults, keepingLastGood(d.withLayers(file, state.fault)).Error())
				w.Touch(Faults)
			}
		}
	}
}

func (w *Workspace) reread(file document.Path, l link, state *linkState) {
	state.reading = true
	before := state.seen
	forced := state.overruled
	forPart := state.partStirred
	state.partStirred = false
	w.Work("Reloading "+file.Base(), func() func() {
		version := stat(file)
		var apply func() error
		var same bool
		err := panics.Catch(func() (err error) {
			same = !forced && l.unchanged != nil && l.unchanged()
			if !same {
				apply, err = l.read()
			}
			return err
		})
		err = namingFile(file, err)
		return func() {
			state.reading, w.hot.due = false, true
			if w.hot.links[file] != state || w.links()[file].history != l.history || w.occupied() ||
				l.history != nil && l.history.Busy() || !watch.Same(before, state.seen) {
				state.stirred = true // it is looked at again when the time is right
				state.partStirred = state.partStirred || forPart
				return
			}
			overruled := state.overruled
			*state = linkState{
				seen: version, stirred: state.stirred, partStirred: state.partStirred, fault: err, overruled: same && overruled,
			}
			w.Touch(Faults | Tabs)
			switch {
			case same:
				l.touched()
			case err != nil:
			case l.history != nil && l.history.Modified() && !overruled:
				state.conflict = true
			default:
				state.fault = apply()
				if state.fault == nil && (forPart || !watch.Same(before, version)) {
					w.Say(Info, "Reloaded %s", file.File())
				}
			}
		}
	})
}

// wrote notes that a file is as the editor itself has just saved it.
func (w *Workspace) wrote(file document.Path) {
	if _, shared := w.sharedSeen[file]; shared {
		w.noteShared(file)
	}
	if state := w.hot.links[file]; state != nil {
		*state = linkState{seen: stat(file), reading: state.reading}
		w.hot.due = true
		w.Touch(Faults)
	}
}

// Conflict returns, once, a file that another program has changed while it has
// unsaved changes here. Those stay unless reload is called.
func (w *Workspace) Conflict() (file document.Path, reload func()) {
	for file, state := range w.hot.links {
		if state.conflict {
			state.conflict = false
			return file, func() {
				state.stirred = true
				state.overruled = true
				w.hot.due = true
			}
		}
	}
	return "", nil
}
