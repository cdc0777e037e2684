package levelfile

import (
	"errors"
	"io"
	"os"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/classes"
	"fio-editor/io/fgd"
	"fio-editor/io/fio"
	"fio-editor/io/internal/input"
)

// FindProject reads the project file in the level's folder, or in the nearest
// folder above it. It returns nil if there is none. The level need not exist.
func FindProject(levelFile string) (*fio.Project, error) {
	project, _, err := new(projectFinder).find(levelFile)
	return project, err
}

// projectFinder lists each folder once, however many levels ask, from any goroutine. It
// still finds a project that is made later, since only other spellings need the list.
type projectFinder struct {
	mu     sync.Mutex
	finder input.Finder
}

func (f *projectFinder) fileIn(dir document.Path) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	spelled, _ := f.finder.Find(dir.Resolve(fio.ProjectFileName))
	return spelled.File()
}

func (f *projectFinder) find(levelFile string) (*fio.Project, []string, error) {
	for dir := document.PathOf(levelFile).Dir(); ; dir = dir.Dir() {
		file := f.fileIn(dir)
		if _, err := os.Lstat(file); err == nil {
			return readDecoded(file, fio.DecodeProject)
		}
		if dir.Dir() == dir {
			return nil, nil, nil
		}
	}
}

// Classes returns what to share with the levels of a project, which may be nil:
// its own classes, those of its FGD files and the built-in ones, in that order.
// An FGD file that cannot be read is a warning.
func Classes(project *fio.Project) (all []*document.Class, warnings []string) {
	if project == nil {
		return classes.Builtin(), nil
	}
	all = append(all, project.Classes...)
	for _, file := range project.FGDs {
		list, more, err := fgd.Read(file.File())
		if err != nil {
			more = []string{err.Error() + "; its classes are missing"}
		}
		all, warnings = append(all, list...), append(warnings, more...)
	}
	return append(all, classes.Builtin()...), warnings
}

// SaveProject writes a project to its File.
func SaveProject(p *fio.Project) error {
	if p.File == "" {
		return errors.New("the project has no file to be saved to")
	}
	return atomicfile.Write(p.File.File(), func(w io.Writer) error { return fio.EncodeProject(w, p) })
}
