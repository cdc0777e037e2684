// Package workspace holds what is open: the levels, and the tilesets, projects and
// prefabs that they share. It opens, saves and reloads them on workers, and tells
// the panels what has changed once a frame. It draws nothing.
package workspace

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/project/picturecache"
	"fio-editor/internal/project/recovery"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/messages"
	"fio-editor/undo"
)

// Aspects of the workspace itself, beside those of a [session.Session].
const (
	Tabs     = (session.Everything + 1) << iota // the list of levels, and their names
	Messages                                    // the log, and the list of jobs
	Running                                     // the values of a level that is being played
	Art                                         // images and models, read anew from their files
	Faults                                      // which files cannot be read
	// Switched accompanies every other aspect when another level comes to the front.
	Switched

	all = Switched<<1 - 1
)

// Workspace belongs to the main thread.
type Workspace struct {
	Assets *assets.Library
	// Tools are those that every level has.
	Tools   *tool.Registry
	Formats *format.Registry

	Log      *messages.Log
	Jobs     *jobs.Runner
	Guard    *Guard
	Tilesets *Tilesets
	Projects *Projects
	Prefabs  *Prefabs
	Terrain  *Terrain
	Reloader *Reloader
	Recovery *Recovery
	// Pictures, if set, keeps those of rooms from one run to the next.
	Pictures *picturecache.Cache

	docs   []*Doc
	active *Doc
	// sharedSeen is how the file of each tileset and project looked when it was read or written.
	sharedSeen map[document.Path]recovery.FileStamp
	// closedLevels has the levels that were read only to check arrivals in them.
	closedLevels map[document.Path]*closedLevel
	builtin      []*document.Class
	listeners    []*listener
	pending      session.Aspect
}

type listener struct {
	aspects session.Aspect
	call    func(session.Aspect)
}

// New returns an empty workspace. Its workers hand their results to post.
func New(tools *tool.Registry, post func(func())) *Workspace {
	w := &Workspace{
		Assets: assets.New(), Tools: tools, Formats: formats.Builtin(),
		builtin: classes.Builtin(), sharedSeen: map[document.Path]recovery.FileStamp{}, pending: all,
		closedLevels: map[document.Path]*closedLevel{},
	}
	guardedPost := func(f func()) {
		post(func() {
			defer w.Guard.RecoverPanic()
			f()
		})
	}
	statusChanged := func() { w.Touch(Messages) }
	w.Log = messages.NewLog(statusChanged)
	w.Jobs = jobs.NewRunner(guardedPost, w.Log, statusChanged)
	w.Guard = &Guard{work: w, reported: map[panics.Site]bool{}}
	w.Tilesets = &Tilesets{work: w, open: map[document.Path]*SharedTileset{}}
	w.Projects = &Projects{work: w, open: map[document.Path]*ClassSet{}}
	w.Prefabs = &Prefabs{work: w}
	w.Prefabs.Library = prefab.NewLibrary(w.Prefabs.read, fio.EncodePrefab)
	w.Terrain = &Terrain{work: w}
	w.Reloader = newReloader(w)
	w.Recovery = &Recovery{work: w, journals: map[*Doc]*recovery.Journal{}, worldJournals: map[*World]*worldJournal{}}
	return w
}

// Listen has call run at the next [Workspace.Flush] after any of the aspects changes.
// It returns the function that ends this.
func (w *Workspace) Listen(aspects session.Aspect, call func(changed session.Aspect)) (stop func()) {
	l := &listener{aspects, call}
	w.listeners = append(w.listeners, l)
	return func() {
		w.listeners = slices.DeleteFunc(slices.Clone(w.listeners), func(x *listener) bool { return x == l })
	}
}

// Touch notes that aspects have changed.
func (w *Workspace) Touch(aspects session.Aspect) { w.pending |= aspects }

// Flush tells the listeners of what has changed since it was last called.
func (w *Workspace) Flush() {
	for _, wd := range w.Worlds() {
		w.Guard.Update(wd.Settle)
	}
	w.Guard.Update(w.Prefabs.syncInstances)
	if w.pending&session.Resources != 0 {
		w.Guard.Update(w.Tilesets.sync)
	}
	if w.pending&(Tabs|session.Steps) != 0 {
		w.Terrain.mayHaveUnused = true
	}
	w.Guard.Update(w.Terrain.freeUnused)
	w.Guard.Update(w.Reloader.update)
	w.Guard.Update(w.Recovery.updateJournals)
	w.Guard.Update(w.check)
	w.tell(w.pending)
}

// FlushPicture is [Workspace.Flush] for the views alone.
func (w *Workspace) FlushPicture() { w.tell(w.pending & session.Picture) }

// Pending returns the aspects that have changed since the listeners were told.
func (w *Workspace) Pending() session.Aspect { return w.pending }

func (w *Workspace) tell(changed session.Aspect) {
	w.pending &^= changed
	for _, l := range w.listeners {
		if changed&l.aspects != 0 {
			w.Guard.Update(func() { l.call(changed) })
		}
	}
}

// Doc returns the level in front, or nil.
func (w *Workspace) Doc() *Doc { return w.active }

// HasDoc reports whether any level is open.
func (w *Workspace) HasDoc() bool { return w.active != nil }

// Docs lists the open levels, with the loaded rooms of worlds, in the order of their tabs.
func (w *Workspace) Docs() []*Doc { return w.docs }

// Activate brings a level to the front.
func (w *Workspace) Activate(d *Doc) {
	if w.active != nil && w.active != d {
		w.active.Cancel()
		w.active.Leave()
	}
	w.active = d
	w.Touch(all)
	if d != nil && d.World != nil {
		d.World.takeInHand(d)
	}
}

// Close closes a level, or the world that it is a room of, saved or not.
func (w *Workspace) Close(d *Doc) {
	if !slices.Contains(w.docs, d) {
		return
	}
	if d.World != nil {
		d = d.World.front
		d.World.close()
	}
	i := slices.Index(w.Tabs(), d)
	w.remove(d)
	switch tabs := w.Tabs(); {
	case w.active != d:
	case len(tabs) == 0:
		w.Activate(nil)
	default:
		w.Activate(tabs[min(i, len(tabs)-1)])
	}
}

// remove takes a level off the list, and lets go of what only it has used.
func (w *Workspace) remove(d *Doc) {
	d.Background.Cancel()
	w.docs = slices.DeleteFunc(slices.Clone(w.docs), func(x *Doc) bool { return x == d })
	w.Recovery.closeJournal(d)
	w.Tilesets.dropUnused(d)
	w.Projects.dropUnused()
	w.Touch(Tabs)
}

// Edit runs an edit of the level in front as one named step, and reports its failure.
func (w *Workspace) Edit(name string, change func(*undo.Tx)) bool {
	err := w.active.Do(name, change)
	w.Log.Report(err)
	return err == nil
}
