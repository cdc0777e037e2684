// Package gamefs finds and reads the files of a game of the Quake family: in its
// folder and its mods, loose or in PAK and PK3 archives. It writes nothing.
package gamefs

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// maxArchives bounds the archives that are mounted from one folder.
const maxArchives = 1024

// Finder returns a path as the disk spells it, and whether it is there.
type Finder interface {
	Find(document.Path) (document.Path, bool)
}

// FS is the files of a game. For each of its folders it mounts the loose files and then
// the archives, sorted by name. Later mounts win. It is not safe for concurrent use.
type FS struct {
	// Folders has the game's own folder, such as id1, and then its mods.
	Folders []document.Path
	Finder  Finder
	// OnLook, if set, is told of each file and folder that an answer depends on.
	OnLook func(document.Path)
	// Open, if set, is used in place of [OpenArchive].
	Open func(document.Path) (*Archive, error)

	listed bool
	mounts []mount // the one that wins first
	faults []string
}

type mount struct {
	path    document.Path
	archive *Archive // nil for a folder
}

func (f *FS) look(p document.Path) {
	if f.OnLook != nil {
		f.OnLook(p)
	}
}

func (f *FS) list() []mount {
	if f.listed {
		return f.mounts
	}
	f.listed = true
	for _, folder := range f.Folders {
		f.look(folder)
		f.mounts = append(f.mounts, mount{path: folder})
		f.mountArchives(folder)
	}
	slices.Reverse(f.mounts)
	return f.mounts
}

func (f *FS) mountArchives(folder document.Path) {
	entries, err := os.ReadDir(folder.File())
	if err != nil {
		f.faults = append(f.faults, textfile.Named(folder.File(), err).Error())
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return e.IsDir() || !IsArchive(document.Path(e.Name())) || strings.HasPrefix(e.Name(), ".")
	})
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(textfile.Fold(a.Name()), textfile.Fold(b.Name())) })
	if len(entries) > maxArchives {
		f.faults = append(f.faults, folder.File()+": it has too many archives, and the last ones are left out")
		entries = entries[:maxArchives]
	}
	open := f.Open
	if open == nil {
		open = OpenArchive
	}
	for _, e := range entries {
		file := folder.Resolve("./" + e.Name())
		f.look(file)
		if archive, err := open(file); err != nil {
			f.faults = append(f.faults, err.Error()+"; its files are missing")
		} else {
			f.mounts = append(f.mounts, mount{file, archive})
		}
	}
}

// Faults says which folders and archives cannot be read, each as "file: cause".
func (f *FS) Faults() []string {
	f.list()
	return f.faults
}

// Libraries lists the archives and the textures folders, the one that wins first.
func (f *FS) Libraries() (list []document.Path) {
	for _, m := range f.list() {
		if m.archive != nil {
			list = append(list, m.path)
		} else if textures, ok := f.Finder.Find(m.path.Resolve("textures")); ok {
			list = append(list, textures)
		}
	}
	return list
}

// Find returns the file that the game means by a name such as progs/dog.mdl, in any letter case.
func (f *FS) Find(name string) (document.Path, bool) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) {
		return "", false
	}
	for _, m := range f.list() {
		if m.archive != nil {
			if file, ok := m.archive.Find(name); ok {
				return file, true
			}
			continue
		}
		place := m.path.Resolve("./" + name)
		f.look(place)
		if file, ok := f.Finder.Find(place); ok && !isFolder(file) {
			return file, true
		}
	}
	return "", false
}

// Read returns the content of a file that [FS.Find] gave, or of any on the disk.
func (f *FS) Read(file document.Path) ([]byte, error) {
	archive, name, _ := Cut(file)
	for _, m := range f.list() {
		if m.archive != nil && m.path == archive {
			return m.archive.Read(name)
		}
	}
	return textfile.Read(file.File(), maxEntryBytes)
}

func isFolder(p document.Path) bool {
	info, err := os.Stat(p.File())
	return err == nil && info.IsDir()
}
