// Package fgd reads entity classes from the FGD files of Hammer and TrenchBroom,
// and from the .def and .ent files of Radiant.
package fgd

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
)

const (
	maxSize         = 32 << 20 // of all the files of one read
	maxIncludeDepth = 16
)

// Read returns the classes of a file and of those that it includes, with all
// that they inherit. Base classes are not among them. Errors and warnings have
// the form "file:line: cause".
func Read(file string) ([]*document.Class, []string, error) {
	r, file := newReader(file)
	if err := r.load(file); err != nil {
		return nil, nil, err
	}
	list, err := r.classes()
	if err != nil {
		return nil, nil, err
	}
	if len(r.declarations) == 0 {
		r.warnings.Addf(file, 1, "it declares no class")
	}
	return list, r.warnings, nil
}

// Files lists the files that [Read] reads: a file and those that it includes, up to any error.
func Files(file string) []document.Path {
	r, file := newReader(file)
	_ = r.load(file) // Read tells of it
	return slices.Sorted(maps.Keys(r.done))
}

// newReader also returns file as the disk spells it.
func newReader(file string) (*reader, string) {
	r := &reader{byName: map[string]*declaration{}, done: map[document.Path]bool{}}
	if found, ok := r.finder.Find(document.PathOf(file)); ok && found != document.PathOf(file) {
		file = found.File()
	}
	return r, file
}

// BehavesAs returns the built-in class whose part a class of the Quake family of
// games takes in play, or "" if there is none.
func BehavesAs(className string) string { return classes.QuakeBehavior(className) }

type reader struct {
	warnings     input.Warnings
	finder       input.Finder
	open         []document.Path // the chain of includes
	done         map[document.Path]bool
	size         int
	declarations []*declaration
	byName       map[string]*declaration // in small letters
	parts        int                     // that have been inherited
}

func (r *reader) load(file string) error {
	data, err := textfile.Read(file, maxSize)
	if err != nil {
		return err
	}
	r.size += len(data)
	if r.size > maxSize {
		return fmt.Errorf("%s: with the files read before it, it is larger than %d MiB", file, maxSize>>20)
	}
	path := document.PathOf(file)
	r.open, r.done[path] = append(r.open, path), true
	p := &parser{reader: r, scanner: scanner{file: file}, dir: path.Dir()}
	switch text := input.UTF8(data); strings.ToLower(filepath.Ext(file)) {
	case ".def":
		p.parseDef(text)
	case ".ent":
		p.parseEnt(text)
	default:
		p.scanner = newScanner(file, text)
		p.parse()
	}
	r.open = r.open[:len(r.open)-1]
	return p.err
}

// include reads another file, unless that has been done.
func (p *parser) include() {
	at := p.token
	p.expect(stringToken, "the name of a file in quotes")
	if p.err != nil {
		return
	}
	path, found := p.finder.Find(p.dir.Resolve(at.text))
	switch {
	case !found:
		p.warnings.Addf(p.file, at.line, "the included file %q is not found, so its classes are missing", at.text)
	case slices.Contains(p.open, path):
		p.failAt(at.line, "%q includes itself, directly or through other files", at.text)
	case len(p.open) > maxIncludeDepth:
		p.failAt(at.line, "includes nest more than %d deep", maxIncludeDepth)
	case !p.done[path]:
		if err := p.load(path.File()); err != nil {
			p.stop(err)
		}
	}
}
