package build

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/preset"
)

// Formats lists those that a preset can have.
func Formats(registry *format.Registry) []*format.Format {
	all := slices.Concat(registry.Writable(format.Bundle, format.Export, format.Picture, format.Level), registry.WorldExports())
	return slices.DeleteFunc(all, func(f *format.Format) bool { return f.Native })
}

// Check returns the format of a preset of the project in a folder, or says why the preset cannot run.
func Check(p preset.Preset, project document.Path, registry *format.Registry) (*format.Format, error) {
	formats := Formats(registry)
	i := slices.IndexFunc(formats, func(f *format.Format) bool { return f.Name == p.Format })
	if i < 0 {
		var names []string
		for _, f := range formats {
			names = append(names, f.Name)
		}
		return nil, fmt.Errorf("no format is named %q; there are %s", p.Format, strings.Join(names, ", "))
	}
	f := formats[i]
	if others := p.Options.Outside(f.Options); len(others) > 0 {
		return nil, fmt.Errorf("the format %s has no option %s", f.Name, others[0].Flag)
	}
	switch {
	case p.Folder == "" || p.Folder.IsURL() || p.Folder.Builtin():
		return nil, errors.New("it needs a folder to write to")
	case f.Kind == format.Level && paths.Within(project, p.Folder):
		return nil, fmt.Errorf("its %s files would lie among the project's own levels; give it a folder of its own", f.Extensions[0])
	}
	for _, pattern := range p.Levels {
		if _, err := path.Match(pattern.RelativeTo(project), ""); err != nil {
			return nil, fmt.Errorf("%s: %w", pattern.RelativeTo(project), err)
		}
	}
	return f, nil
}

// wholeWorlds reports whether a format takes a world as one, and not room by room.
func wholeWorlds(f *format.Format) bool { return f.Kind == format.Bundle || f.ExportWorld != nil }
