package format

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
)

var extensionPattern = regexp.MustCompile(`^\.[a-z0-9_-]+$`)

// Registry is a list of formats, in the order in which menus and help show them. The
// zero Registry is empty. Formats may be added while other goroutines use it.
type Registry struct {
	mu       sync.RWMutex
	formats  []*Format
	tilesets []*Tileset
}

// Register adds a format of levels. It refuses one that is incomplete, or whose name or
// extension is taken.
func (r *Registry) Register(f Format) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := errors.Join(f.check(), r.checkType(f.FileType)); err != nil {
		return fmt.Errorf("the format %q: %w", f.Name, err)
	}
	r.formats = append(r.formats, &f)
	return nil
}

// RegisterTileset is [Registry.Register] for a format of tilesets.
func (r *Registry) RegisterTileset(f Tileset) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if f.Read == nil || f.Write == nil {
		return fmt.Errorf("the format %q: it needs a reader and a writer", f.Name)
	}
	if err := r.checkType(f.FileType); err != nil {
		return fmt.Errorf("the format %q: %w", f.Name, err)
	}
	r.tilesets = append(r.tilesets, &f)
	return nil
}

// MustRegister adds formats that are built in, where a refusal is a bug.
func (r *Registry) MustRegister(formats ...Format) {
	for _, f := range formats {
		if err := r.Register(f); err != nil {
			panic(err)
		}
	}
}

// MustRegisterTilesets is [Registry.MustRegister] for formats of tilesets.
func (r *Registry) MustRegisterTilesets(formats ...Tileset) {
	for _, f := range formats {
		if err := r.RegisterTileset(f); err != nil {
			panic(err)
		}
	}
}

func (f *Format) check() error {
	switch {
	case (f.Kind == Level) != (f.Read != nil):
		return errors.New("formats of the kind Level have a reader, and no others do")
	case f.Kind != Level && f.Write == nil:
		return errors.New("it has no writer")
	case f.Write != nil && len(f.Extensions) == 0:
		return errors.New("it has no extension")
	}
	return nil
}

func (r *Registry) checkType(t FileType) error {
	if t.Name == "" || t.Title == "" {
		return errors.New("it needs a name and a title")
	}
	for _, ext := range t.Extensions {
		if !extensionPattern.MatchString(ext) {
			return fmt.Errorf("the extension %q is not a dot and then small letters or digits", ext)
		}
		if IsGeneric(ext) && !t.ChosenByName {
			return fmt.Errorf("the extension %s is shared by many formats", ext)
		}
	}
	return errors.Join(checkFree(r.formats, t), checkFree(r.tilesets, t))
}

func checkFree[F Typed](registered []F, t FileType) error {
	for _, f := range registered {
		other := f.fileType()
		if other.Name == t.Name {
			return errors.New("its name is taken")
		}
		if i := slices.IndexFunc(t.Extensions, other.HasExtension); i >= 0 && !t.ChosenByName && !other.ChosenByName {
			return fmt.Errorf("the extension %s belongs to %q", t.Extensions[i], other.Name)
		}
	}
	return nil
}

func (r *Registry) filter(keep func(*Format) bool) []*Format {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.DeleteFunc(slices.Clone(r.formats), func(f *Format) bool { return !keep(f) })
}

// Readable lists the formats that levels are opened from.
func (r *Registry) Readable() []*Format {
	return r.filter(func(f *Format) bool { return f.Read != nil })
}

// Writable lists the formats that have a writer, for each of some kinds in turn.
// Those of the kind [Level] are the ones that a level can be saved in.
func (r *Registry) Writable(kinds ...Kind) (formats []*Format) {
	for _, kind := range kinds {
		formats = append(formats, r.filter(func(f *Format) bool { return f.Kind == kind && f.Write != nil })...)
	}
	return formats
}

// WorldExports lists the formats that are written as whole worlds.
func (r *Registry) WorldExports() []*Format {
	return r.filter(func(f *Format) bool { return f.ExportWorld != nil })
}

// Tilesets lists the formats of tilesets.
func (r *Registry) Tilesets() []*Tileset {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Clone(r.tilesets)
}

// ByExtension returns the format that a file's extension stands for, or nil.
func (r *Registry) ByExtension(file string) *Format {
	if found := r.filter(func(f *Format) bool { return f.HasExtension(file) && !f.ChosenByName }); len(found) > 0 {
		return found[0]
	}
	return nil
}

// ByName returns the format with a name, or nil.
func (r *Registry) ByName(name string) *Format {
	if found := r.filter(func(f *Format) bool { return f.Name == name }); len(found) > 0 {
		return found[0]
	}
	return nil
}

// ForWriting returns the format that a level would be written to a file in, or nil.
func (r *Registry) ForWriting(file string) *Format {
	f, ok := forWriting(r.filter(func(*Format) bool { return true }), file)
	if !ok || f.Write == nil {
		return nil
	}
	return f
}

// ForSaving is [Registry.ForWriting] for the formats that can be opened again.
func (r *Registry) ForSaving(file string) *Format {
	if f := r.ForWriting(file); f != nil && f.Kind == Level {
		return f
	}
	return nil
}

// TilesetForWriting is [Registry.ForWriting] for a tileset.
func (r *Registry) TilesetForWriting(file string) *Tileset {
	f, _ := forWriting(r.Tilesets(), file)
	return f
}
