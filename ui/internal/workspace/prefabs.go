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
	"fio-editor/io/levelfile"
)

// Prefabs reads and writes prefab files, and keeps their instances in the open levels up to date.
type Prefabs struct {
	*prefab.Library
	work *Workspace
}

func (ps *Prefabs) read(file document.Path) (*document.Level, error) {
	ps.work.Reloader.Watch(file)
	return levelfile.ReadPrefab(file)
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

// Reload reads the prefab files again, and updates their instances in all open levels.
func (ps *Prefabs) Reload() {
	ps.Forget()
	for _, d := range ps.work.docs {
		d.instancesStale = true
		d.checker.AskAgain()
		if chosen := entitytool.Prefab.Get(d.Controller); chosen != nil {
			fresh, _ := ps.LastGood(chosen.File) // it has been read before
			entitytool.Prefab.Set(d.Controller, fresh)
		}
	}
	ps.work.Touch(session.Resources | Tabs)
}

// syncInstances updates instances after prefabs have changed, or after a step,
// which may have brought back or pasted old ones.
func (ps *Prefabs) syncInstances() {
	for _, d := range ps.work.docs {
		if d.instancesStale && !d.History.Busy() {
			d.instancesStale = false
			ps.work.Log.Report(ps.Refresh(d.History))
		}
	}
}

// Choose makes a prefab the one that clicks in a level place.
func (ps *Prefabs) Choose(d *Doc, file document.Path) error {
	if prefab.IsFile(d.Source) {
		if err := ps.CanContain(document.PathOf(d.Source), file); err != nil {
			return err
		}
	}
	p, err := ps.LastGood(file)
	if err == nil {
		entitytool.Prefab.Set(d.Controller, p)
		d.Use(entitytool.PlacePrefab)
	}
	return err
}

// Save writes a part of a level as a prefab. With replace, an instance takes the part's place.
func (ps *Prefabs) Save(d *Doc, part prefab.Selection, file string, replace bool) error {
	path := document.PathOf(file)
	if slices.ContainsFunc(ps.work.docs, func(x *Doc) bool { return x.Source == path.File() }) {
		return fmt.Errorf("%s: it is open in a tab; close that first", file)
	}
	x, err := prefab.NewExtract(d.Level(), part)
	if err != nil {
		return err
	}
	if err := errors.Join(ps.CanSave(x.Level, path), os.MkdirAll(path.Dir().File(), 0o777)); err != nil {
		return err
	}
	if err := levelfile.Save(x.Level, file); err != nil {
		return err
	}
	ps.work.Log.Infof("Saved %s", file)
	ps.Reload()
	if !replace {
		return nil
	}
	p, err := ps.Get(path)
	if err != nil {
		return err
	}
	return command.ReplaceWithInstance(d.Session, x, p)
}
