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

// projectSearchDepth is in how many folders a project is awaited for a level that has none.
const projectSearchDepth = 4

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
	// changed is set when it may be another now.
	changed, reading bool
	// mustRead is set when it is to be read though it looks as it did: one of a
	// level's [parts] may be another now, or the link is outdated.
	mustRead bool
	// conflict is set until the user has been asked, and discardEdits when it is to be read regardless.
	conflict, discardEdits bool
}

func stat(file document.Path) fs.FileInfo {
	info, _ := os.Stat(assets.Spelled(file).File()) // nil stands for a file that is not there
	return info
}

// links lists the files of all the documents that are open.
func (r *Reloader) links() map[document.Path]link {
	links := map[document.Path]link{}
	for _, d := range r.work.docs {
		add := func(file document.Path, l link) {
			l.users = append(slices.Clip(links[file].users), d)
			links[file] = l
		}
		if d.ownsFile() {
			add(document.PathOf(d.Source), r.levelLink(d))
		}
		if d.World != nil {
			r.worldLinks(d, add)
		}
		for _, sheet := range d.Level().Sheets() {
			if sheet.File != "" && !sheet.File.Builtin() {
				add(sheet.File, r.tilesetLink(sheet.File))
			}
		}
		r.sourceLinks(d, add)
		if p := d.TiledProject; p != nil {
			add(p.File, r.tiledProjectLink(p.File))
		}
		if s := d.Classes; s != nil {
			add(s.File(), r.projectLink(s))
			for _, f := range s.FGDs() {
				add(f.File, r.fgdLink(f.File))
			}
		} else if d.Source != "" {
			for folder, n := d.Folder(), 0; n < projectSearchDepth; folder, n = folder.Dir(), n+1 {
				file := folder.Resolve(fio.ProjectFileName)
				add(file, r.newProjectLink(file))
			}
		}
	}
	return links
}

// mustWait reports whether a save or an edit is under way, which a reload must not cut into.
func (r *Reloader) mustWait() bool {
	return r.work.Jobs.Writes.SavingAny() || slices.ContainsFunc(r.work.docs, func(d *Doc) bool { return d.History.Busy() })
}

// update watches the files of new documents, and reads those that have changed.
func (r *Reloader) update() {
	r.Automapping.update()
	r.due = r.due || r.work.pending&(Tabs|session.Resources|session.Steps) != 0
	if r.watcher == nil || !r.due || r.mustWait() {
		return
	}
	r.due = false
	links := r.links()
	maps.DeleteFunc(r.states, func(file document.Path, _ *linkState) bool { return links[file].read == nil })
	for file, s := range r.work.Tilesets.open {
		s.unwatched = links[file].read == nil
	}
	maps.DeleteFunc(r.sources, func(file document.Path, _ *source) bool { return links[file].read == nil })
	for _, d := range r.work.docs {
		d.faults = append(r.applySources(d), r.shaders.faults...)
		for file := range d.parts {
			r.Watch(file)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(links)) {
		state := r.states[file]
		if state == nil {
			r.Watch(file)
			state = &linkState{seen: stat(file), changed: links[file].eager, discardEdits: links[file].eager}
			state.mustRead = links[file].outdated
			r.states[file] = state
		}
		if (state.changed || state.mustRead) && !state.reading {
			state.changed = false
			if state.discardEdits || state.mustRead || !watch.Same(state.seen, stat(file)) {
				r.reread(file, links[file], state)
			}
		}
		for _, d := range links[file].users {
			if state.fault != nil {
				d.faults = append(d.faults, keepingLastGood(d.withLayers(file, state.fault)).Error())
				r.work.Touch(Faults)
			}
		}
	}
}

func (r *Reloader) reread(file document.Path, l link, state *linkState) {
	state.reading = true
	before := state.seen
	forced := state.discardEdits
	forPart := state.mustRead
	state.mustRead = false
	r.work.Jobs.Run("Reloading "+file.Base(), func() func() {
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
			state.reading = false
			r.due = true
			if r.states[file] != state || r.links()[file].history != l.history || r.mustWait() ||
				l.history != nil && l.history.Busy() || !watch.Same(before, state.seen) {
				state.changed = true // it is looked at again when the time is right
				state.mustRead = state.mustRead || forPart
				return
			}
			discardEdits := state.discardEdits
			*state = linkState{
				seen: version, changed: state.changed, mustRead: state.mustRead, fault: err, discardEdits: same && discardEdits,
			}
			r.work.Touch(Faults | Tabs)
			switch {
			case same:
				l.touched()
			case err != nil:
			case l.history != nil && l.history.Modified() && !discardEdits:
				state.conflict = true
			default:
				state.fault = apply()
				if state.fault == nil && (forPart || !watch.Same(before, version)) && !r.savedRules(file) {
					r.work.Log.Infof("Reloaded %s", file.File())
				}
			}
		}
	})
}

// noteSaved notes that a file is as the editor itself has just saved it.
func (r *Reloader) noteSaved(file document.Path) {
	if _, shared := r.work.sharedSeen[file]; shared {
		r.work.noteShared(file)
	}
	if state := r.states[file]; state != nil {
		*state = linkState{seen: stat(file), reading: state.reading}
		r.due = true
		r.work.Touch(Faults)
	}
}

// Conflict returns, once, a file that another program has changed while it has
// unsaved changes here. Those stay unless reload is called.
func (r *Reloader) Conflict() (file document.Path, reload func()) {
	for file, state := range r.states {
		if state.conflict {
			state.conflict = false
			return file, func() {
				state.changed = true
				state.discardEdits = true
				r.due = true
			}
		}
	}
	return "", nil
}
