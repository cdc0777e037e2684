package external

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/io/fio"
)

// Place is what the variables of a command are made from.
type Place struct {
	// Project is the project's folder, and Level the file of the level in front.
	Project, Level string
	// Exports lists the extensions that the level can be exported with.
	Exports []string
}

// Plan is a command with its variables filled in.
type Plan struct {
	Folder string
	Steps  [][]string
	// Before the first step, the level must be saved if UsesLevel is set, the
	// folder Build must be made unless it is "", and the level exported to Exports.
	UsesLevel bool
	Build     string
	Exports   []string
}

// Variable is a name that commands can use.
type Variable struct{ Name, Meaning string }

// Variables lists the variables, with one example of an export.
func Variables() []Variable {
	return []Variable{
		{"level", "The level's file, saved first"},
		{"folder", "The level's folder"},
		{"name", "The level's file name without its extension"},
		{"project", "The project's folder"},
		{"build", "The project's build folder, for what is made"},
		{"export.map", "The level, first exported to the build folder"},
	}
}

// Prepare fills in the variables of a command.
func Prepare(c fio.Command, at Place) (*Plan, error) {
	p := &Plan{}
	name, build := strings.TrimSuffix(filepath.Base(at.Level), filepath.Ext(at.Level)), filepath.Join(at.Project, "build")
	value := func(variable string) (string, error) {
		switch variable {
		case "level":
			p.UsesLevel = true
			return at.Level, nil
		case "folder":
			return filepath.Dir(at.Level), nil
		case "name":
			return name, nil
		case "project":
			return at.Project, nil
		case "build":
			p.Build = build
			return build, nil
		}
		extension, isExport := strings.CutPrefix(variable, "export")
		file := filepath.Join(build, name+extension)
		switch {
		case !isExport:
			return "", fmt.Errorf("there is no variable ${%.40s}", variable)
		case !slices.Contains(at.Exports, extension):
			return "", fmt.Errorf("there is no ${%.40s}; the extensions to export with are %s", variable, strings.Join(at.Exports, ", "))
		case strings.EqualFold(file, at.Level):
			return "", fmt.Errorf("${%s} would write over the level itself; move it out of %s", variable, build)
		case !slices.Contains(p.Exports, file):
			p.Build, p.Exports = build, append(p.Exports, file)
		}
		return file, nil
	}
	var err error
	p.Folder, err = Expand(c.Folder, value)
	if err != nil {
		return nil, err
	}
	p.Folder = within(at.Project, p.Folder)
	if len(c.Steps) == 0 {
		return nil, errors.New("it has no step")
	}
	for i, step := range c.Steps {
		words := slices.Clone(step)
		for j := range words {
			words[j], err = Expand(words[j], value)
			if err != nil {
				return nil, fmt.Errorf("step %d: %w", i+1, err)
			}
		}
		if len(words) == 0 || words[0] == "" {
			return nil, fmt.Errorf("step %d names no program", i+1)
		}
		if strings.ContainsAny(words[0], `/`+string(filepath.Separator)) {
			words[0] = within(at.Project, words[0])
		}
		p.Steps = append(p.Steps, words)
	}
	return p, nil
}

func within(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// Digest identifies a project's commands: any change to them changes it.
func Digest(commands []fio.Command) string {
	h := sha256.New()
	for _, c := range commands {
		_, _ = fmt.Fprintf(h, "%q %q %q\n", c.Name, c.Folder, c.Steps) // a hash takes every write
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}
