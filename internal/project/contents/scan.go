// Package contents lists the files of a project, and reads and writes each kind in one
// form, as levels. Searching, renaming and thumbnails then need no case for each kind.
// Its functions may run on any goroutine.
package contents

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/project/ruleset"
	"fio-editor/internal/project/rulesfile"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// Kind says what a file holds.
type Kind uint8

// The kinds of file. A file uses those of later kinds.
const (
	World Kind = iota
	Level
	Prefab // or a template of Tiled's
	Tileset
	Rules   // a rule file, or the rules.txt of automapping
	Project // the project's own file, or Tiled's, with its classes
)

// The limits of a scan. The folder may be somebody's whole home.
const (
	maxDepth   = 8
	maxEntries = 50_000
)

// File is one version of a file. It is comparable, so it can be the key of a cache.
type File struct {
	Path     document.Path
	Kind     Kind
	Size     int64
	Modified int64 // in nanoseconds
}

// IsAutomapList reports whether the file is a rules.txt.
func (f File) IsAutomapList() bool { return strings.EqualFold(f.Path.Base(), rulesfile.Name) }

// Listing is what a folder holds.
type Listing struct {
	Folder document.Path
	// Files are sorted by kind, and then by path.
	Files []File
	// Folders has those that hold any of the files.
	Folders []document.Path
	// Partial is set if the folder is too large or too deep to be listed whole, or a part of it cannot be read.
	Partial bool
}

// FolderOf returns the folder of the project that a file is in, or else the file's own.
func FolderOf(file string) document.Path {
	if project, _ := levelfile.FindProject(file); project != nil { // opening a level warns of a broken one
		return project.File.Dir()
	}
	if levelfile.BelongsToTiled(file) {
		file = cmp.Or(tiledproject.Find(file), file)
	}
	return document.PathOf(file).Dir()
}

// Scan lists a folder and those below it, except for hidden ones and node_modules.
func Scan(folder document.Path, formats *format.Registry) Listing {
	list, root, seen := Listing{Folder: folder, Folders: []document.Path{folder}}, folder.File()+string(filepath.Separator), 0
	_ = filepath.WalkDir(root, func(file string, e fs.DirEntry, err error) error { // it notes each error and goes on
		seen++
		switch {
		case seen > maxEntries:
			list.Partial = true
			return fs.SkipAll
		case err != nil:
			list.Partial = true
		case file == root:
		case e.IsDir() && (strings.HasPrefix(e.Name(), ".") || e.Name() == "node_modules"):
			return fs.SkipDir
		case e.IsDir() && strings.Count(strings.TrimPrefix(file, root), string(filepath.Separator)) >= maxDepth:
			list.Partial = true
			return fs.SkipDir
		case e.Type().IsRegular() && !strings.HasPrefix(e.Name(), "."):
			list.add(file, e, formats)
		}
		return nil
	})
	list.dropExports(formats)
	slices.SortFunc(list.Files, func(a, b File) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Path.Dir(), b.Path.Dir()), cmp.Compare(a.Path, b.Path))
	})
	return list
}

// dropExports leaves out the levels that the project's presets write.
func (l *Listing) dropExports(formats *format.Registry) {
	project, _ := levelfile.FindProject(l.Folder.Resolve(fio.ProjectFileName).File()) // reading it reports a fault
	if project == nil {
		return
	}
	for _, p := range project.Exports {
		if f := formats.ByName(p.Format); f != nil && !f.Native && !paths.Within(project.File, p.Folder) {
			l.Files = slices.DeleteFunc(l.Files, func(file File) bool {
				return f.HasExtension(file.Path.File()) && paths.Within(file.Path, p.Folder)
			})
		}
	}
}

func (l *Listing) add(file string, e fs.DirEntry, formats *format.Registry) {
	kind, known := kindOf(file, formats)
	if !known {
		return
	}
	info, err := e.Info()
	if err != nil {
		return // it has just gone
	}
	f := File{document.PathOf(file), kind, info.Size(), info.ModTime().UnixNano()}
	l.Files = append(l.Files, f)
	if !slices.Contains(l.Folders, f.Path.Dir()) {
		l.Folders = append(l.Folders, f.Path.Dir())
	}
}

func kindOf(file string, formats *format.Registry) (Kind, bool) {
	name := strings.ToLower(filepath.Base(file))
	extension := path.Ext(name)
	switch {
	case name == fio.ProjectFileName || tiledproject.IsFile(name):
		return Project, true
	case name == rulesfile.Name || extension == ruleset.Extension:
		return Rules, true
	case prefab.IsFile(name) || foreign.IsTemplate(name):
		return Prefab, true
	case slices.Contains(format.Extensions(formats.Tilesets()), extension):
		return Tileset, true
	case !slices.Contains(format.ReadExtensions(formats.Readable()), extension):
		return 0, false
	}
	// A .json or an .xml is told by its content.
	if f, err := format.ForReading(formats.Readable(), file, "level"); err == nil && f.OpenWorld != nil {
		return World, true
	} else if err == nil {
		return Level, true
	}
	_, err := format.ForReading(formats.Tilesets(), file, "tileset")
	return Tileset, err == nil
}
