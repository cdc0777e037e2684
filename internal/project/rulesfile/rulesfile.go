// Package rulesfile finds and reads the rules.txt of Tiled's automapping, with the
// rule maps that it lists. Package automap runs them.
package rulesfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/editing/automap"
	"fio-editor/io/assets"
	"fio-editor/io/tiled"
)

// Name is the file that applies to the levels beside it.
const Name = "rules.txt"

// The limits of a rules file, with all that it includes.
const (
	maxSize    = 1 << 20
	maxEntries = 1024
	maxFaults  = 20
)

// Rules is what a rules file holds for one level.
type Rules struct {
	File document.Path
	// Maps is empty if there are Faults: a part of the rules could erase what only the rest would draw again.
	Maps   []*automap.RuleMap
	Faults []error
	// Warnings name what was ignored. Like faults, they start with a file.
	Warnings []string
	// Files has all that was read or looked for: lists, rule maps, and their tilesets and templates.
	Files []document.Path
}

// Err returns all the faults, or nil.
func (r *Rules) Err() error { return errors.Join(r.Faults...) }

// Problems lists the faults and the warnings, for the Problems of a level.
func (r *Rules) Problems() (list []string) {
	for _, fault := range r.Faults {
		list = append(list, fault.Error()+"; nothing is automapped until this is mended")
	}
	return append(list, r.Warnings...)
}

// Load reads a rules file, or a single rule map, for the level in a file. If watch is
// set, it is told of each file, where possible before that is read.
func Load(file document.Path, level string, watch func(document.Path)) *Rules {
	l := &loader{Rules: &Rules{File: file}, level: strings.ToLower(document.PathOf(level).Base()), watch: watch}
	l.add(file, "")
	if len(l.Faults) > 0 {
		l.Maps = nil
	}
	return l.Rules
}

type loader struct {
	*Rules
	level string // its name, in small letters
	watch func(document.Path)
	// open has the lists that are being read, the outermost first.
	open    []fs.FileInfo
	entries int
}

func (l *loader) use(file document.Path) {
	if slices.Contains(l.Files, file) {
		return
	}
	l.Files = append(l.Files, file)
	if l.watch != nil {
		l.watch(file)
	}
}

// add reads a list or a rule map. The place, such as "rules.txt:3: ", is where it is named.
func (l *loader) add(file document.Path, place string) {
	file = assets.Spelled(file)
	l.use(file)
	read := l.addMap
	if strings.EqualFold(path.Ext(string(file)), ".txt") {
		read = l.addList
	}
	if err := read(file); err != nil {
		l.Faults = append(l.Faults, fmt.Errorf("%s%w", place, err))
	}
}

func (l *loader) stopped() bool { return len(l.Faults) >= maxFaults || l.entries > maxEntries }

func (l *loader) addList(file document.Path) error {
	info, err := textfile.Stat(file.File())
	if err != nil {
		return err
	}
	if slices.ContainsFunc(l.open, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return fmt.Errorf("%s includes itself", file.File())
	}
	data, err := textfile.Read(file.File(), maxSize)
	if err != nil {
		return err
	}
	l.open = append(l.open, info)
	defer func() { l.open = l.open[:len(l.open)-1] }()
	for _, e := range parse(data, l.level) {
		if l.stopped() {
			break
		}
		l.entries++
		place := fmt.Sprintf("%s:%d: ", file.File(), e.line)
		switch {
		case e.err != nil:
			l.Faults = append(l.Faults, fmt.Errorf("%s%w", place, e.err))
		case l.entries > maxEntries:
			l.Faults = append(l.Faults, fmt.Errorf("%sthe rules list more than %d files", place, maxEntries))
		default:
			l.add(file.Dir().Resolve(e.name), place)
		}
	}
	return nil
}

func (l *loader) addMap(file document.Path) error {
	var unread error
	level, warnings, err := tiled.ReadMapWith(file.File(), tiled.ReadOptions{OnPart: func(part string, err error) {
		l.use(document.PathOf(part))
		unread = errors.Join(unread, err)
	}})
	if err != nil {
		return err
	}
	if unread != nil { // without its tileset, a special tile would count as a plain one
		return fmt.Errorf("%s needs a file that cannot be read: %w", file.File(), unread)
	}
	tiled.LinkTilesets(level)
	m, ignored, err := automap.Compile(level)
	if err != nil {
		return fmt.Errorf("%s: %w", file.File(), err)
	}
	l.Maps = append(l.Maps, m)
	l.Warnings = append(l.Warnings, warnings...)
	for _, warning := range ignored {
		l.Warnings = append(l.Warnings, file.File()+": "+warning)
	}
	return nil
}
