package assets

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/textfile"
)

// need is told of each file or folder that a value comes from, before that is read.
type need func(document.Path)

// cache loads a value once for each path, without holding up other paths meanwhile.
type cache[T any] struct {
	library *Library
	read    func(document.Path, need) (T, error)
	// lack, if set, says what a value that could be read is without.
	lack func(T) error

	mu    sync.Mutex
	loads map[document.Path]func() *entry[T]
}

// entry is never changed once it is in a cache.
type entry[T any] struct {
	value T
	err   error
	// stale says why value is from an earlier version of its files.
	stale error
	needs []string // in lower case
}

func (c *cache[T]) init(l *Library, read func(document.Path, need) (T, error)) {
	c.library = l
	c.read = read
	c.loads = map[document.Path]func() *entry[T]{}
}

func (c *cache[T]) load(p document.Path) *entry[T] {
	e := &entry[T]{}
	note := func(file document.Path) {
		file = gamefs.OnDisk(file)
		if c.library.OnRead != nil && !file.Builtin() {
			c.library.OnRead(file)
			c.library.OnRead(document.PathOf(anyCase(file.File())))
		}
		e.needs = append(e.needs, textfile.Fold(string(file)))
	}
	// A panic that left a load would be raised again at every later use of it.
	e.err = panics.Catch(func() (err error) {
		e.value, err = c.read(p, note)
		return err
	})
	if _, panicked := errors.AsType[*panics.Error](e.err); panicked {
		e.err = fmt.Errorf("%s: %w", p.File(), e.err)
	}
	return e
}

func (c *cache[T]) get(p document.Path) (T, error) {
	c.mu.Lock()
	load := c.loads[p]
	if load == nil {
		load = sync.OnceValue(func() *entry[T] { return c.load(p) })
		c.loads[p] = load
	}
	c.mu.Unlock()
	e := load()
	return e.value, e.err
}

func (c *cache[T]) stale(p document.Path) error {
	c.mu.Lock()
	load := c.loads[p]
	c.mu.Unlock()
	if load == nil {
		return nil
	}
	return load().stale
}

func (c *cache[T]) drop(stale func(document.Path) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.loads, func(p document.Path, _ func() *entry[T]) bool { return stale(p) })
}

// refresh reads again what needs any of the changed files, and returns the paths
// whose values are new. A value that is as it was keeps its identity.
func (c *cache[T]) refresh(changed map[string]bool) (renewed []document.Path) {
	c.mu.Lock()
	loads := maps.Clone(c.loads)
	c.mu.Unlock()
	for p, load := range loads {
		old := load()
		if !slices.ContainsFunc(old.needs, func(file string) bool { return changed[file] }) {
			continue
		}
		e := c.load(p)
		switch {
		case e.err != nil && old.err == nil:
			e.value = old.value
			e.stale = e.err
			e.err = nil
		case e.err != nil:
		case old.err == nil && c.lack != nil && c.lack(e.value) != nil && c.lack(old.value) == nil:
			e.value, e.stale = old.value, c.lack(e.value)
		case old.err == nil && reflect.DeepEqual(e.value, old.value):
			e.value = old.value
		default:
			renewed = append(renewed, p)
		}
		c.mu.Lock()
		c.loads[p] = func() *entry[T] { return e }
		c.mu.Unlock()
	}
	return renewed
}
