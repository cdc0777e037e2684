package build

import (
	"fmt"
	"path"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/project/contents"
	"fio-editor/io/levelfile"
)

// sources has the levels and worlds of a project.
type sources struct {
	folder  document.Path
	listing contents.Listing
	opening levelfile.OpenOptions
	worlds  map[document.Path]*levelfile.OpenedWorld
}

func newSources(job Job) sources {
	folder := job.Project.File.Dir()
	listing := contents.Scan(folder, job.Opening.Formats)
	listing.Files = slices.DeleteFunc(listing.Files, func(f contents.File) bool {
		return f.Kind != contents.World && f.Kind != contents.Level
	})
	return sources{folder: folder, listing: listing, opening: job.Opening, worlds: map[document.Path]*levelfile.OpenedWorld{}}
}

// matching lists the files that a file, a folder or a pattern stands for. Letter case does not count.
func (s sources) matching(pattern document.Path) (files []contents.File, err error) {
	if s.listing.Partial {
		err = fmt.Errorf("%s: the folder is too large or too deep to be listed whole, or a part of it cannot be read", s.folder.File())
	}
	wanted := textfile.Fold(pattern.RelativeTo(s.folder))
	for _, f := range s.listing.Files {
		name := textfile.Fold(f.Path.RelativeTo(s.folder))
		if name == wanted { // which may have a [ in it
			return []contents.File{f}, nil
		}
		matches, _ := path.Match(wanted, name) // Check has refused a pattern that is malformed
		if matches || paths.Within(f.Path, pattern) {
			files = append(files, f)
		}
	}
	switch {
	case len(files) > 0 || err != nil:
		return files, err
	case pattern == s.folder:
		return nil, fmt.Errorf("%s: the project has no levels", s.folder.File())
	}
	return nil, fmt.Errorf("%s: the project has no such level", pattern.RelativeTo(s.folder))
}

func (s sources) world(file document.Path) (*levelfile.OpenedWorld, error) {
	if w := s.worlds[file]; w != nil {
		return w, nil
	}
	w, err := levelfile.OpenWorld(file.File(), s.opening)
	s.worlds[file] = w
	return w, err
}
