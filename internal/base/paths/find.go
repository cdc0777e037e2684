package paths

import (
	"os"
	"path"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// Finder finds files whose names may be spelled otherwise than on the disk: see
// [textfile.Fold]. It lists a folder at most once. The zero Finder is ready.
type Finder struct {
	listed map[document.Path]map[string]string // folder → folded name → name
}

// maxPathLength is the most that Linux takes. Looking for a longer path, a
// folder at a time, would take the square of its length.
const maxPathLength = 4096

// Find returns p as the disk spells it, or p and false if it is not there.
func (f *Finder) Find(p document.Path) (document.Path, bool) {
	if _, err := os.Stat(p.File()); err == nil || p.Dir() == p {
		return p, err == nil
	}
	if !IsFile(p) || len(p) > maxPathLength {
		return p, false
	}
	dir, ok := f.Find(p.Dir())
	if !ok {
		return p, false
	}
	exact := document.Path(path.Join(string(dir), p.Base()))
	if _, err := os.Stat(exact.File()); err == nil {
		return exact, true
	}
	if f.listed == nil {
		f.listed = map[document.Path]map[string]string{}
	}
	if f.listed[dir] == nil {
		f.listed[dir] = map[string]string{}
		entries, _ := os.ReadDir(dir.File()) // a folder that cannot be listed has no match
		for _, entry := range entries {
			f.listed[dir][textfile.Fold(entry.Name())] = entry.Name()
		}
	}
	if name, ok := f.listed[dir][textfile.Fold(p.Base())]; ok {
		return document.Path(path.Join(string(dir), name)), true
	}
	return p, false
}

// Above returns the first of refs that exists in dir, or else in the nearest of
// so many folders above it.
func (f *Finder) Above(dir document.Path, levels int, refs ...string) (document.Path, bool) {
	for ; levels >= 0; levels-- {
		for _, ref := range refs {
			if p, ok := f.Find(dir.Resolve(ref)); ok {
				return p, true
			}
		}
		if dir.Dir() == dir {
			break
		}
		dir = dir.Dir()
	}
	return "", false
}
