package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// MaterialName returns what lists call a material.
func MaterialName(material document.Path) string {
	if name, ok := material.Named(); ok {
		return name
	}
	if material == "" {
		return "None"
	}
	return strings.TrimSuffix(material.Base(), filepath.Ext(material.Base()))
}

// MaterialImage returns the picture of a material of a level.
func (w *Workspace) MaterialImage(d *Doc, material document.Path) (*asset.Image, error) {
	if name, ok := material.Named(); ok {
		var err error
		material, err = w.Assets.Material(name, d.Level().Settings().Libraries)
		if err != nil {
			return nil, err
		}
	}
	return w.Assets.Image(material)
}

// MissingLibraries lists the WAD files and folders that a level names and that are not there.
func (d *Doc) MissingLibraries() []document.Path {
	return slices.DeleteFunc(slices.Clone(d.Level().Settings().Libraries), func(p document.Path) bool {
		_, err := os.Stat(p.File())
		return err == nil
	})
}

// SetLibraries changes where a level's named materials are looked up.
func (d *Doc) SetLibraries(step string, libraries []document.Path) error {
	return d.Do(step, func(tx *undo.Tx) {
		edit.Change(tx, d.Level().Settings().ID, func(s *document.Settings) { s.Libraries = libraries })
	})
}

// LocateLibraries looks in a folder, and a few levels below it, for a level's
// missing WAD files. If one is not there by its name, all the WAD files found
// stand in for it, since a set of textures is often repacked.
func (d *Doc) LocateLibraries(folder string) error {
	var found []document.Path
	_ = filepath.WalkDir(folder, func(file string, e fs.DirEntry, err error) error { // what cannot be read holds nothing
		if err == nil && e.IsDir() && strings.Count(strings.TrimPrefix(file, folder), string(filepath.Separator)) > 3 {
			return fs.SkipDir
		}
		if strings.EqualFold(filepath.Ext(file), ".wad") {
			found = append(found, document.PathOf(file))
		}
		return nil
	})
	if len(found) == 0 {
		return fmt.Errorf("%s: there is no WAD file in this folder", folder)
	}
	var libraries []document.Path
	missing := d.MissingLibraries()
	for _, library := range d.Level().Settings().Libraries {
		candidates := []document.Path{library}
		if slices.Contains(missing, library) {
			candidates = found
			if i := slices.IndexFunc(found, func(p document.Path) bool { return strings.EqualFold(p.Base(), library.Base()) }); i >= 0 {
				candidates = found[i : i+1]
			}
		}
		for _, c := range candidates {
			if !slices.Contains(libraries, c) {
				libraries = append(libraries, c)
			}
		}
	}
	return d.SetLibraries("Locate WAD files", libraries)
}
