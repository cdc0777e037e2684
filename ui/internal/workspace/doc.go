package workspace

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/game/play"
	"fio-editor/internal/review/check"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// Doc is one open level.
type Doc struct {
	*tool.Controller
	// Source is the file that it was read from or last saved to; a new level has none.
	Source string
	// Writable is set when the editor can write Source's format.
	Writable bool
	Project  *fio.Project // nil if it has none
	Classes  *ClassSet    // its project's; nil if it has none
	// Warnings are those of its reader.
	Warnings []string

	// Live, while the level is played, gives an entity's running values. Trails is
	// where the players went the last time.
	Live   func(document.ID) document.Fields
	Trails []play.Trail
	// Replay is the file of the recording that was last watched.
	Replay string

	untitled string
	// onDisk is how Source looked, and content what it held, when it was read or written.
	onDisk  fs.FileInfo
	content digest
	parts   parts
	// checking is set while the checker has more to do than a frame allows.
	checker  *check.Checker
	checking bool
	// faults says which of its documents' files can no longer be read.
	faults []string
	// drawn has the layers that are linked to map images.
	drawn map[document.ID]drawnMap
	// homeOutdated is set when a file that it names by text has come or gone.
	homeOutdated bool
	// instancesStale is set when an instance may lag behind its prefab.
	instancesStale bool
	ground         ground
}

// Name returns what the level's tab says.
func (d *Doc) Name() string {
	if d.Source == "" {
		return d.untitled
	}
	return filepath.Base(d.Source)
}

// Beside returns a file next to the level with another extension; for a new
// level it is a bare name.
func (d *Doc) Beside(extension string) string {
	if d.Source == "" {
		return strings.ToLower(strings.ReplaceAll(d.untitled, " ", "-")) + extension
	}
	return strings.TrimSuffix(d.Source, filepath.Ext(d.Source)) + extension
}

// Add opens a level that has no file yet, in a new tab.
func (w *Workspace) Add(level *document.Level) *Doc {
	level.ShareClasses(w.builtin)
	d := &Doc{untitled: "Untitled"}
	for n := 2; slices.ContainsFunc(w.docs, func(x *Doc) bool { return x.Name() == d.untitled }); n++ {
		d.untitled = fmt.Sprintf("Untitled %d", n)
	}
	w.adopt(d, level)
	return d
}

// NewController starts editing a level, without giving it a tab. It may be called on any goroutine.
func (w *Workspace) NewController(level *document.Level) *tool.Controller {
	return tool.NewController(session.New(level, w.Assets), w.Tools)
}

// adopt gives a level its tab. It makes a session unless a worker has.
func (w *Workspace) adopt(d *Doc, level *document.Level) {
	if d.Controller == nil {
		d.Controller = w.NewController(level)
	}
	d.SetOptions(func(o *session.Options) { o.Material = startingMaterial(level) })
	d.OnChange = func(a session.Aspect) {
		if d == w.active {
			w.Touch(a)
		} else if a&session.Steps != 0 {
			w.Touch(Tabs)
		}
	}
	w.watch(d)
	w.docs = append(w.docs, d)
	w.Activate(d)
	w.syncShared()
}

// startingMaterial returns a material that the level already uses, or a built-in one.
func startingMaterial(level *document.Level) document.Path {
	for o := range level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			return b.Solid.Faces()[0].Material
		}
	}
	materials := starter.Materials()
	return materials[max(slices.IndexFunc(materials, func(p document.Path) bool { return MaterialName(p) == "prototype" }), 0)]
}

// Open reads a level on a worker and gives it a tab, or brings it to the front
// if it has one. Then it calls done. After an error nothing has changed.
func (w *Workspace) Open(file string, done func(*Doc, error)) {
	file = assets.Spelled(document.PathOf(file)).File()
	reopened := func() bool {
		i := slices.IndexFunc(w.docs, func(d *Doc) bool { return d.Source == file })
		if i >= 0 {
			w.Activate(w.docs[i])
			done(w.docs[i], nil)
		}
		return i >= 0
	}
	if reopened() {
		return
	}
	w.workOrDrop("Opening "+filepath.Base(file), func(job *Job) func() {
		content := digestOf(file) // first, so that a write meanwhile counts as a change
		atomicfile.Sweep(filepath.Dir(file))
		var opened *levelfile.Opened
		var prepared *tool.Controller
		err := panics.Catch(func() (err error) {
			opened, err = levelfile.OpenWith(file, levelfile.OpenOptions{Progress: job.reading, LinkTilesets: true, Formats: w.Formats})
			if err == nil && !job.cancelled.Load() {
				prepared = w.NewController(opened.Level)
			}
			return err
		})
		err = namingFile(document.PathOf(file), err)
		parts := partsOf(opened)
		return func() {
			if err != nil {
				w.Say(Failure, "%v", err)
				done(nil, err)
			} else if !reopened() {
				d := w.adoptPrepared(file, opened, prepared)
				d.content, d.parts = content, parts
				done(d, nil)
			}
		}
	}, func() { done(nil, ErrCancelled) })
}

func (w *Workspace) adoptOpened(file string, opened *levelfile.Opened) *Doc {
	return w.adoptPrepared(file, opened, nil)
}

func (w *Workspace) adoptPrepared(file string, opened *levelfile.Opened, prepared *tool.Controller) *Doc {
	d := &Doc{Controller: prepared, Source: file, Writable: opened.Writable, Warnings: opened.Warnings}
	d.noteDisk()
	w.adopt(d, opened.Level)
	w.enter(d, file, opened.Project)
	if len(opened.Level.Instances()) > 0 {
		w.ReloadPrefabs() // it was read with the files as they are now
	}
	w.Say(Info, "Opened %s", file)
	for _, warning := range opened.Warnings {
		w.Say(Warning, "%s", warning)
	}
	return d
}

// Unsaved names what has changes that closing a level would lose: itself, or a
// tileset or the classes that it shares.
func (w *Workspace) Unsaved(d *Doc) (names []string) {
	if d.History.Modified() {
		names = append(names, d.Name())
	} else if state := w.hot.links[document.PathOf(d.Source)]; d.Source != "" && state != nil && state.fault != nil {
		names = append(names, d.Name()+", whose file is gone or broken")
	}
	for _, s := range w.sharedBy(d) {
		if s.History.Modified() {
			names = append(names, "the shared tileset "+s.File.Base())
		}
	}
	if d.Classes != nil && d.Classes.History.Modified() {
		names = append(names, "the project's classes")
	}
	return names
}

// Modified reports whether closing a level would lose changes.
func (w *Workspace) Modified(d *Doc) bool { return len(w.Unsaved(d)) > 0 }
