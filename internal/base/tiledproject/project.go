// Package tiledproject finds and reads Tiled's project files, whose enums and classes become the
// editor's own, and gives their text with other names. It writes no file.
package tiledproject

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// Extension ends the name of a project file.
const Extension = ".tiled-project"

// The limits of a project file.
const (
	maxProjectSize  = 16 << 20
	maxProjectTypes = 4096
)

// Project is what a Tiled project says about its maps.
type Project struct {
	File document.Path
	// Folders hold its maps.
	Folders []document.Path
	// AutomappingRulesFile is empty if it names none.
	AutomappingRulesFile document.Path
	// Classes has its enums and its classes. A class that no object or tile may have is a record.
	Classes []*document.Class

	data []byte
}

// projectFile is the part of a project's JSON that is read.
type projectFile struct {
	Folders              *[]string
	AutomappingRulesFile string
	PropertyTypes        []propertyType
}

// propertyType is an enum or a class.
type propertyType struct {
	Name, Type string

	Values        []string
	ValuesAsFlags bool
	StorageType   string

	Color   string
	UseAs   []string
	Members []typeMember
}

// typeMember is a member of a class with its default, or an item of a list.
type typeMember struct {
	Name, Type, PropertyType string
	Value                    json.RawMessage
}

// Read reads a project file. Errors and warnings start with the file.
func Read(file string) (*Project, []string, error) {
	data, err := textfile.Read(file, maxProjectSize)
	if err != nil {
		return nil, nil, err
	}
	return decode(data, file)
}

func decode(data []byte, file string) (*Project, []string, error) {
	var stored projectFile
	if err := textfile.DecodeJSON(data, file, &stored); err != nil {
		return nil, nil, err
	}
	switch {
	case stored.Folders == nil && stored.PropertyTypes == nil:
		return nil, nil, fmt.Errorf(`%s: it is not a Tiled project, which has "folders" or "propertyTypes"`, file)
	case len(stored.PropertyTypes) > maxProjectTypes:
		return nil, nil, fmt.Errorf("%s: it has %d types, and %d is the most", file, len(stored.PropertyTypes), maxProjectTypes)
	}
	p := &Project{File: document.PathOf(file), data: data}
	dir := p.File.Dir()
	p.AutomappingRulesFile = dir.Resolve(stored.AutomappingRulesFile)
	if stored.Folders != nil {
		for _, folder := range *stored.Folders {
			p.Folders = append(p.Folders, dir.Resolve(folder))
		}
	}
	r := typeReader{file: p.File}
	p.Classes = r.classes(stored.PropertyTypes)
	return p, r.warnings, nil
}

// Holds reports whether a file is in the project's own folder or in one of its Folders, at any depth.
func (p *Project) Holds(file document.Path) bool { return isUnder(file, p.File.Dir()) || p.lists(file) }

func (p *Project) lists(file document.Path) bool {
	return slices.ContainsFunc(p.Folders, func(folder document.Path) bool { return isUnder(file, folder) })
}

func isUnder(file, folder document.Path) bool {
	return strings.HasPrefix(string(file), strings.TrimSuffix(string(folder), "/")+"/")
}

// IsFile reports whether a file has the name of a project.
func IsFile(file string) bool { return strings.EqualFold(path.Ext(file), Extension) }

// Find returns the project file in a map's folder, or in the nearest folder above it, or ""
// if there is none. Of several in one folder it takes the first by name that lists the map's
// folder, or else the first. The map need not exist.
func Find(mapFile string) string {
	file := document.PathOf(mapFile)
	for dir := file.Dir(); ; dir = dir.Dir() {
		if found := projectsIn(dir); len(found) > 0 {
			return chooseProject(found, file)
		}
		if dir.Dir() == dir {
			return ""
		}
	}
}

func projectsIn(dir document.Path) (files []string) {
	entries, _ := os.ReadDir(dir.File()) // a folder that cannot be listed offers no project
	for _, entry := range entries {
		if IsFile(entry.Name()) && !entry.IsDir() {
			files = append(files, dir.Resolve(entry.Name()).File())
		}
	}
	return files
}

func chooseProject(files []string, mapFile document.Path) string {
	if len(files) == 1 {
		return files[0]
	}
	listing := slices.IndexFunc(files, func(file string) bool {
		p, _, err := Read(file)
		return err == nil && p.lists(mapFile)
	})
	return files[max(listing, 0)]
}
