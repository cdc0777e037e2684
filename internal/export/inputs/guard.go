package inputs

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/export/formats"
)

// Output is a file that is about to be written, or a folder that is written into.
type Output struct {
	File string
	// Beside is the file that the user chose, if that is another.
	Beside string
	// Updates lists the uses of the file that the work is meant to change, as saving a
	// prefab anew changes its instances. Those are no reason to refuse it.
	Updates []paths.Kind
}

// ForLevel lists what is replaced when a level is saved or exported. The format may be nil.
func ForLevel(f *format.Format, job format.Job) []Output {
	var companions []string
	if f != nil {
		for _, name := range formats.Replaced(f, job) {
			companions = append(companions, filepath.Join(filepath.Dir(job.File), filepath.FromSlash(name)))
		}
	}
	return withCompanions(job.File, companions)
}

// ForTileset is [ForLevel] for a tileset.
func ForTileset(registry *format.Registry, name string, set *document.Tileset, file string) []Output {
	var companions []string
	if f := registry.TilesetForWriting(file); f != nil && f.Companions != nil {
		for _, companion := range f.Companions(name, set, document.PathOf(file)) {
			companions = append(companions, companion.File())
		}
	}
	return withCompanions(file, companions)
}

// Extending returns the output of a catalog that only grows, so that the layers
// that are linked to it stay right. What it holds already becomes an input.
func (s *Set) Extending(catalog string) Output {
	s.Add(document.PathOf(catalog), paths.MapCatalog)
	return Output{File: catalog, Updates: []paths.Kind{paths.MapCatalog}}
}

func withCompanions(file string, companions []string) []Output {
	outputs := []Output{{File: file}}
	for _, companion := range companions {
		outputs = append(outputs, Output{File: companion, Beside: file})
	}
	return outputs
}

// InPlace reports whether writing out saves the document that was read from in. A link
// to it does not count: the paths in the file would be written from the wrong folder.
func InPlace(in, out string) bool {
	read, err := os.Stat(in)
	if err != nil {
		return false
	}
	written, err := os.Stat(out)
	return err == nil && os.SameFile(read, written) &&
		textfile.Fold(string(document.PathOf(in))) == textfile.Fold(string(document.PathOf(out)))
}

// Check refuses outputs that would replace an input, by whatever name. It reads other
// files only if some output exists already.
func (s *Set) Check(outputs ...Output) error {
	if !AnyExists(outputs) {
		return nil
	}
	if err := s.CheckKnown(outputs...); err != nil {
		return err
	}
	s.readAll()
	return s.CheckKnown(outputs...)
}

// AnyExists reports whether some outputs would replace anything.
func AnyExists(outputs []Output) bool { return len(replaced(outputs)) > 0 }

// CheckKnown is the quick part of [Set.Check]: it looks into no file.
func (s *Set) CheckKnown(outputs ...Output) error {
	targets := replaced(outputs)
	if len(targets) == 0 {
		return nil
	}
	if t := s.match(targets, paths.Ref{Path: s.own}); t != nil {
		return fmt.Errorf("%s is the %s's own file; choose another name", t.title(), s.noun)
	}
	byPath := func(a, b paths.Ref) int { return cmp.Compare(a.Path, b.Path) }
	for _, ref := range slices.SortedFunc(maps.Keys(s.files), byPath) {
		t := s.match(targets, ref)
		if t == nil {
			continue
		}
		alias := ""
		if textfile.Fold(string(ref.Path)) != textfile.Fold(string(document.PathOf(t.File))) {
			alias = " as " + ref.Path.File()
		}
		return fmt.Errorf("%s: the %s uses this file%s, which would be lost; choose another name", t.title(), s.noun, alias)
	}
	return nil
}

// target is an output that exists.
type target struct {
	Output
	info fs.FileInfo
}

func (t *target) title() string {
	if t.Beside == "" {
		return t.File
	}
	return fmt.Sprintf("%s (written with %s)", t.File, filepath.Base(t.Beside))
}

func (s *Set) match(targets []target, ref paths.Ref) *target {
	info, err := os.Stat(s.spelled(ref.Path).File())
	if err != nil {
		return nil
	}
	for i, t := range targets {
		if os.SameFile(info, t.info) && !slices.Contains(t.Updates, ref.Kind) {
			return &targets[i]
		}
	}
	return nil
}

// replaced lists the files that are there now. Writing names any other fault.
func replaced(outputs []Output) (targets []target) {
	for _, o := range outputs {
		names := []string{o.File}
		if o.Beside != "" {
			entries, _ := os.ReadDir(o.File) // a file has none
			for _, entry := range entries {
				names = append(names, filepath.Join(o.File, entry.Name()))
			}
		}
		for _, name := range names {
			if info, err := os.Stat(name); err == nil && !info.IsDir() {
				targets = append(targets, target{Output{name, o.Beside, o.Updates}, info})
			}
		}
	}
	return targets
}
