package quake

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/internal/input"
	"fio-editor/io/quake/internal/syntax"
)

// maxDepth is how deep groups may nest.
const maxDepth = 100

type reader struct {
	file     string
	encoding string
	warnings input.Warnings
	settings *document.Settings
	builder  *document.Builder
	library  library
	dialect  dialect
	style    *syntax.Style
	// fragment is set for text that is pasted, and will not be written back.
	fragment bool

	meter input.Meter
	// built counts the entities and bodies so far, of all.
	built, all int
	stopped    *syntax.Error
}

// source is an entity of the file on its way into the level.
type source struct {
	*syntax.Entity
	keys *keySet
	id   document.ID
	// kind is layerKey or groupKey for a container, and otherwise empty.
	kind     string
	parent   *source // nil in the default layer
	children []*source
}

func (r *reader) warnf(line int, format string, a ...any) {
	r.warnings.Addf(r.file, line, format, a...)
}

func (r *reader) read(f *syntax.File) *syntax.Error {
	root := document.ID{}.Derive("quake " + strings.TrimSuffix(filepath.Base(r.file), filepath.Ext(r.file)))
	sources := make([]*source, len(f.Entities))
	for i := range f.Entities {
		e := &f.Entities[i]
		r.all += 1 + len(e.Bodies)
		sources[i] = &source{Entity: e, keys: newKeySet(e.Keys), id: entityID(root, i)}
	}
	world := &source{Entity: &syntax.Entity{Line: 1, Place: syntax.NoPlace}, keys: newKeySet(nil), id: root.Derive(worldClass)}
	if i := slices.IndexFunc(sources, func(s *source) bool { return s.keys.get(classKey) == worldClass }); i >= 0 {
		world = sources[i]
		sources = slices.Delete(sources, i, i+1)
	}
	r.dialect, r.style = dialectOf(f), &f.Style
	layer := r.begin(root, world, f)
	if fault := r.arrange(sources, world); fault != nil {
		return fault
	}
	r.put(world, layer, r.bodies(world, &r.settings.Extra))
	for _, s := range sources {
		if s.kind == layerKey {
			r.add(s, document.ID{})
		}
	}
	return r.stopped
}

// step counts an entity or a body, and reports whether to go on.
func (r *reader) step(line int) bool {
	r.built++
	if err := r.meter.At(r.built, r.all); err != nil && r.stopped == nil {
		r.stopped = &syntax.Error{Line: line, Cause: err.Error()}
	}
	return r.stopped == nil
}

// begin starts the level from worldspawn, and returns the default layer.
func (r *reader) begin(id document.ID, world *source, f *syntax.File) *document.Layer {
	r.settings = document.NewSettings(id)
	r.settings.Class = world.keys.take(classKey)
	layer := document.NewLayer(world.id, document.ObjectLayer, "Default Layer", r.settings)
	layer.Hidden, layer.Locked = world.keys.takeSwitch(hiddenKey), world.keys.takeSwitch(lockedKey)
	keep(&layer.Extra, extraDefault, "1")
	r.dialect.store(&r.settings.Extra)
	r.settings.Trims = takeTrims(world.keys)
	world.keys.store(&r.settings.Node, len(r.settings.Trims) > 0)
	noteFile(&r.settings.Extra, f)
	note(&r.settings.Extra, noteEncoding, r.encoding)
	noteCount(&r.settings.Extra, noteWorld, world.Place)
	noteEntity(&r.settings.Extra, world.Entity)
	if !r.fragment {
		r.findLibraries(world.keys, world.Line)
	}
	r.settings.Libraries = r.library.paths
	r.builder, _ = document.NewBuilder(r.settings) // new settings are always admitted
	return layer
}

// arrange finds the containers, and the parent of every entity.
func (r *reader) arrange(sources []*source, world *source) *syntax.Error {
	type address struct{ kind, id string }
	containers := map[address]*source{}
	for _, s := range sources {
		at := address{s.keys.get(typeKey), s.keys.get(idKey)}
		if s.keys.get(classKey) != containerClass || at.kind != layerKey && at.kind != groupKey {
			continue
		}
		s.kind = at.kind
		if containers[at] != nil {
			r.warnf(s.Line, "the %s %q is used twice; its members go to the first", idKey, at.id)
		} else {
			containers[at] = s
		}
	}
	for _, s := range sources {
		if s.kind == layerKey {
			continue
		}
		for _, kind := range [2]string{groupKey, layerKey} {
			id := s.keys.get(kind)
			if id == "" || s.parent != nil {
				continue
			}
			s.parent = containers[address{kind, id}]
			if s.parent == nil && !r.fragment {
				r.warnf(s.Line, "the entity's %s %q does not exist", kind, id)
			} else {
				s.keys.take(kind)
			}
		}
		if s.parent == nil {
			world.children = append(world.children, s)
		} else {
			s.parent.children = append(s.parent.children, s)
		}
	}
	for _, s := range sources {
		depth := 0
		for at := s; at != nil; at = at.parent {
			depth++
			if depth > maxDepth {
				return &syntax.Error{Line: s.Line, Cause: fmt.Sprintf("its groups contain each other, or nest more than %d deep", maxDepth)}
			}
		}
	}
	return nil
}

// add puts an entity of the file, and all that is in it, under a parent.
func (r *reader) add(s *source, parent document.ID) {
	if !r.step(s.Line) {
		return
	}
	n := document.Node{ID: s.id, Parent: parent}
	noteEntity(&n.Extra, s.Entity)
	bodies := r.bodies(s, &n.Extra)
	if s.kind == "" {
		r.put(s, r.entity(s, n, bodies), bodies)
		return
	}
	s.keys.take(classKey)
	s.keys.take(typeKey)
	n.Name = s.keys.take(titleKey)
	keep(&n.Extra, extraID, s.keys.take(idKey))
	var o document.Object = &document.Group{}
	if s.kind == layerKey {
		o = document.NewLayer(n.ID, document.ObjectLayer, n.Name, r.settings)
		n.Hidden, n.Locked = s.keys.takeSwitch(hiddenKey), s.keys.takeSwitch(lockedKey)
	}
	s.keys.store(&n, false)
	*o.Head() = n
	r.put(s, o, bodies)
}

func (r *reader) put(s *source, o document.Object, bodies []document.Object) {
	for _, o := range slices.Concat([]document.Object{o}, bodies) {
		if err := r.builder.Add(o); err != nil {
			r.warnf(s.Line, "%v; it is left out", err)
		}
	}
	for _, child := range s.children {
		r.add(child, s.id)
	}
}

func (r *reader) entity(s *source, n document.Node, bodies []document.Object) *document.Entity {
	e := &document.Entity{Node: n, Class: s.keys.take(classKey)}
	e.Name = s.keys.take(nameKey)
	hasBodies := len(s.Bodies) > 0
	placed := quakemap.ParseNumbers(s.keys.get(originKey), e.Pos[:])
	if placed {
		if text := s.keys.take(originKey); text != quakemap.FormatNumbers(e.Pos[:]...) {
			keep(&e.Extra, extraPrefix+originKey, text)
		}
	} else {
		e.Pos = center(bodies)
		if s.keys.get(originKey) != "" {
			r.warnf(s.Line, "the origin %.40q is not three numbers; it is kept as a field", s.keys.get(originKey))
		}
	}
	if !hasBodies { // on brushes a facing is the way that they move, and stays a field
		takeFacing(e, s.keys)
	}
	// The sequence also tells of an origin that would not be written, or the lack of one that would.
	s.keys.store(&e.Node, placed == hasBodies)
	return e
}

// takeFacing turns a point entity by the key that counts. The value is kept for its
// spelling, and tells the writer which key to write.
func takeFacing(e *document.Entity, keys *keySet) {
	for _, key := range quakemap.FacingKeys(e.Class) {
		if f, ok := quakemap.ParseFacing(e.Class, key, keys.get(key)); ok {
			e.Yaw = f.Yaw
			e.Pitch = f.Pitch
			e.Roll = f.Roll
			keep(&e.Extra, extraPrefix+key, keys.take(key))
			return
		}
	}
}

func center(bodies []document.Object) document.Vec3 {
	if len(bodies) == 0 {
		return document.Vec3{}
	}
	bounds := document.EmptyBox()
	for _, o := range bodies {
		switch o := o.(type) {
		case *document.Brush:
			bounds = bounds.Union(o.Solid.Bounds())
		case *document.Patch:
			bounds = bounds.Union(o.Bounds())
		}
	}
	return bounds.Center()
}
