package levelfile

import (
	"errors"
	"io"
	"os"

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
	project, _, err := findProject(levelFile)
	return project, err
}

func findProject(levelFile string) (*fio.Project, []string, error) {
	var finder input.Finder
	for dir := document.PathOf(levelFile).Dir(); ; dir = dir.Dir() {
		spelled, _ := finder.Find(dir.Resolve(fio.ProjectFileName))
		file := spelled.File()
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
