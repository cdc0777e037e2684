package rulesfile

import (
	"os"

	"fio-editor/document"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/io/assets"
)

// Find returns the rules file of a level: the one beside it, or else the one that its Tiled project
// names. It is "" if there is neither.
func Find(level string) document.Path {
	file, _ := Locate(level)
	return file
}

// Locate is [Find], and also lists the files whose change could give another answer.
func Locate(level string) (file document.Path, depends []document.Path) {
	file = assets.Spelled(document.PathOf(level).Dir().Resolve(Name))
	depends = []document.Path{file}
	if _, err := os.Lstat(file.File()); err == nil {
		return file, depends
	}
	found := tiledproject.Find(level)
	if found == "" {
		return "", depends
	}
	depends = append(depends, document.PathOf(found))
	project, _, err := tiledproject.Read(found)
	if err != nil {
		return "", depends // opening the level has warned of it
	}
	return project.AutomappingRulesFile, depends
}
