package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/jobs"
)

// Add opens a level that has no file yet, in a new tab.
func (w *Workspace) Add(level *document.Level) *Doc {
	level.ShareClasses(w.builtin)
	d := &Doc{untitled: "Untitled"}
	for n := 2; slices.ContainsFunc(w.docs, func(x *Doc) bool { return x.Name() == d.untitled }); n++ {
		d.untitled = fmt.Sprintf("Untitled %d", n)
	}
	w.addTab(d, level)
	return d
}

// NewController starts editing a level, without giving it a tab. It may be called on any goroutine.
func (w *Workspace) NewController(level *document.Level) *tool.Controller {
	return tool.NewController(session.New(level, w.Assets), w.Tools)
}

// addTab gives a level its tab, in front.
func (w *Workspace) addTab(d *Doc, level *document.Level) {
	w.addLevel(d, level)
	w.Activate(d)
}

// addLevel lists a level among those that are open. It makes a session unless a worker has.
func (w *Workspace) addLevel(d *Doc, level *document.Level) {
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
	d.Background.Scheduler = scheduler{w}
	w.observe(d)
	w.docs = append(w.docs, d)
	w.Tilesets.sync()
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

// Open reads a level or a world on a worker and gives it a tab, or brings it to the front
// if it has one. Then it calls done. After an error nothing has changed.
func (w *Workspace) Open(file string, done func(*Doc, error)) {
	file = assets.Spelled(document.PathOf(file)).File()
	reopened := func() bool {
		if wd := w.showInWorld(document.PathOf(file)); wd != nil {
			done(wd.front, nil)
			return true
		}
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
	if w.Formats.WorldFormat(file) != nil {
		w.openWorld(file, done)
		return
	}
	w.Jobs.RunCancellable("Opening "+filepath.Base(file), func(job *jobs.Job) func() {
		content := digestOf(file) // first, so that a write meanwhile counts as a change
		atomicfile.Sweep(filepath.Dir(file))
		var opened *levelfile.Opened
		prepared := &Doc{}
		err := panics.Catch(func() (err error) {
			opened, err = levelfile.OpenWith(file, levelfile.OpenOptions{Progress: job.SetProgress, LinkTilesets: true, Formats: w.Formats})
			if err == nil && job.Err() == nil {
				prepared.Controller = w.NewController(opened.Level)
				prepared.checker = w.newChecker(opened.Level)
			}
			return err
		})
		err = namingFile(document.PathOf(file), err)
		parts := partsOf(opened)
		return func() {
			if err != nil {
				w.Log.Failf("%v", err)
				done(nil, err)
			} else if !reopened() {
				d := w.addPrepared(file, opened, prepared)
				d.content, d.parts = content, parts
				done(d, nil)
			}
		}
	}, func() { done(nil, jobs.ErrCancelled) })
}

func (w *Workspace) addOpened(file string, opened *levelfile.Opened) *Doc {
	return w.addPrepared(file, opened, &Doc{})
}

// addPrepared takes a Doc that has what a worker has made for the level, if anything.
func (w *Workspace) addPrepared(file string, opened *levelfile.Opened, d *Doc) *Doc {
	d.Source = file
	d.Writable = opened.Writable
	d.Warnings = opened.Warnings
	d.noteDisk()
	w.addTab(d, opened.Level)
	w.Projects.assign(d, file, opened.Project)
	if len(opened.Level.Instances()) > 0 {
		w.Prefabs.Reload() // it was read with the files as they are now
	}
	w.Log.Infof("Opened %s", file)
	for _, warning := range opened.Warnings {
		w.Log.Warnf("%s", warning)
	}
	return d
}

// addUntitled opens a level that has no file, in the project of the one that it
// came from, if any. Its title is the prefix and the name that it had.
func (w *Workspace) addUntitled(prefix, name, from string, opened *levelfile.Opened) *Doc {
	if from != "" {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	d := &Doc{untitled: prefix + " " + strings.TrimPrefix(name, prefix+" "), Warnings: opened.Warnings}
	w.addTab(d, opened.Level)
	w.Projects.assign(d, from, opened.Project)
	return d
}
