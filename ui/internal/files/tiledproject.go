package files

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

// maxListedEntries is how many files and folders are looked at for one list.
const maxListedEntries = 100_000

// Find lists the files in some folders, at any depth, that have one of some extensions. It belongs on a worker.
func Find(folders []document.Path, extensions ...string) (found []document.Path) {
	seen := 0
	for _, folder := range folders {
		// A folder that cannot be read has nothing to offer.
		_ = filepath.WalkDir(folder.File(), func(file string, entry fs.DirEntry, err error) error {
			seen++
			switch {
			case seen > maxListedEntries:
				return fs.SkipAll
			case err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && file != folder.File():
				return fs.SkipDir
			case err == nil && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(file))):
				found = append(found, document.PathOf(file))
			}
			return nil
		})
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// openTiledProject offers the maps and worlds of a Tiled project.
func (f *Dialogs) openTiledProject(file string) {
	project, err := f.work.Projects.OpenTiled(file)
	if err != nil {
		f.kit.Alert("Cannot open "+filepath.Base(file), err)
		return
	}
	folders := project.Folders
	if len(folders) == 0 {
		folders = []document.Path{project.File.Dir()}
	}
	f.work.Jobs.Run("Listing "+project.File.Base(), func() func() {
		maps := Find(folders, ".tmx", ".tmj", ".world")
		return func() {
			var items []kit.Item
			for _, m := range maps {
				items = append(items, kit.Item{
					Title: m.Base(), Detail: m.Dir().RelativeTo(project.File.Dir()), Run: func() { f.Open(m.File()) },
				})
			}
			f.kit.LastFolder = project.File.Dir().File()
			f.kit.Pick("Open a map of "+project.File.Base(), append(items, kit.Item{Title: "Another File…", Run: f.AskOpen}))
		}
	})
}
