package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/review/check"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// Folder returns that of the level's project, or else its own. A new level has none.
func (d *Doc) Folder() document.Path {
	switch {
	case d.Project != nil:
		return d.Project.File.Dir()
	case d.Source != "":
		return document.PathOf(d.Source).Dir()
	}
	return ""
}

// FindPrefabs lists the prefab files in a folder and near below it. It may run on any goroutine.
func FindPrefabs(folder document.Path) (list []document.Path) {
	const maxDepth, maxEntries = 4, 50_000 // the folder may be somebody's whole home
	root, seen := folder.File(), 0
	_ = filepath.WalkDir(root, func(file string, e fs.DirEntry, err error) error { // what cannot be read is not offered
		seen++
		switch {
		case seen > maxEntries:
			return fs.SkipAll
		case err != nil || file == root:
		case e.IsDir() && (strings.HasPrefix(e.Name(), ".") || strings.Count(file[len(root):], string(filepath.Separator)) > maxDepth):
			return fs.SkipDir
		case !e.IsDir() && prefab.IsFile(file):
			list = append(list, document.PathOf(file))
		}
		return nil
	})
	return list
}

// ReloadPrefabs reads the prefab files again, and updates their instances in all open levels.
func (w *Workspace) ReloadPrefabs() {
	w.Prefabs.Forget()
	for _, d := range w.docs {
		d.instancesStale = true
		d.checker.AskAgain()
		if inHand := entitytool.Prefab.Get(d.Controller); inHand != nil {
			fresh, _ := w.Prefabs.LastGood(inHand.File) // it has been read before
			entitytool.Prefab.Set(d.Controller, fresh)
		}
	}
	w.Touch(session.Resources | Tabs)
}

// syncInstances updates instances after prefabs have changed, or after a step,
// which may have brought back or pasted old ones.
func (w *Workspace) syncInstances() {
	for _, d := range w.docs {
		if d.instancesStale && !d.History.Busy() {
			d.instancesStale = false
			w.Refuse(w.Prefabs.Refresh(d.History))
		}
	}
}

// ChoosePrefab makes a prefab the one that clicks in a level place.
func (w *Workspace) ChoosePrefab(d *Doc, file document.Path) error {
	if prefab.IsFile(d.Source) {
		if err := w.Prefabs.CanContain(document.PathOf(d.Source), file); err != nil {
			return err
		}
	}
	p, err := w.Prefabs.LastGood(file)
	if err == nil {
		entitytool.Prefab.Set(d.Controller, p)
		d.Use(entitytool.PlacePrefab)
	}
	return err
}

// SavePrefab writes a part of a level as a prefab. With replace, an instance takes the part's place.
func (w *Workspace) SavePrefab(d *Doc, part prefab.Selection, file string, replace bool) error {
	path := document.PathOf(file)
	if slices.ContainsFunc(w.docs, func(x *Doc) bool { return x.Source == path.File() }) {
		return fmt.Errorf("%s: it is open in a tab; close that first", file)
	}
	x, err := prefab.NewExtract(d.Level(), part)
	if err != nil {
		return err
	}
	if err := errors.Join(w.Prefabs.CanSave(x.Level, path), os.MkdirAll(path.Dir().File(), 0o777)); err != nil {
		return err
	}
	if err := levelfile.Save(x.Level, file); err != nil {
		return err
	}
	w.Say(Info, "Saved %s", file)
	w.ReloadPrefabs()
	if !replace {
		return nil
	}
	p, err := w.Prefabs.Get(path)
	if err != nil {
		return err
	}
	return command.ReplaceWithInstance(d.Session, x, p)
}

// watch has a level's problems and instances follow its changes.
func (w *Workspace) watch(d *Doc) {
	d.checker = check.New(d.Level(), followedAssets{w}, check.Context{})
	d.instancesStale = true
	d.History.Observe(undo.Observer{Changed: d.checker.Update, Stepped: func() { d.instancesStale = true }})
}

// checkSteps is how much checking a frame does: some milliseconds' worth.
const checkSteps = 8000

// check goes on with the problems of the level in front, and tells of Faults when a long check ends.
func (w *Workspace) check() {
	d := w.active
	if d == nil || d.Busy() || !d.checking && w.pending == 0 {
		return
	}
	d.setContext()
	was := d.checking
	d.checking = !d.checker.Advance(checkSteps)
	if was && !d.checking {
		w.Touch(Faults)
	}
}

// Checking reports whether [Doc.Problems] would have to wait for a long check.
func (d *Doc) Checking() bool { return d.checking }

func (d *Doc) setContext() {
	context := check.Context{
		Warnings: slices.Concat(d.faults, d.Warnings), Part: prefab.IsFile(d.Source), Folder: document.PathOf(d.Source).Dir(),
	}
	context.ShortPaths = d.Source != ""
	if d.Classes != nil {
		for _, warning := range d.Classes.warnings() {
			if !slices.Contains(d.Warnings, warning) {
				context.Warnings = append(slices.Clip(context.Warnings), warning)
			}
		}
	}
	d.checker.SetContext(context)
}

// Problems lists what is wrong with the level, the worst first.
func (d *Doc) Problems() []check.Problem {
	d.setContext()
	if len(d.ground.problems) == 0 {
		return d.checker.Problems()
	}
	all := slices.Concat(d.ground.problems, d.checker.Problems())
	slices.SortStableFunc(all, func(a, b check.Problem) int { return int(a.Severity) - int(b.Severity) })
	return all
}

// CheckFiles has the level's problems follow files that have come, gone or changed.
func (d *Doc) CheckFiles() { d.checker.AskAgain() }
