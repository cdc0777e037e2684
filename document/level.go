package document

import (
	"iter"
	"maps"
)

// Level is a whole level. Any number of goroutines may read one that nobody is
// changing, so give them a [Level.Snapshot].
type Level struct {
	id      ID
	objects map[ID]Object
	chunks  map[ID]map[ChunkPos]*Chunk

	sharedTilesets map[Path]*Tileset
	sharedClasses  []*Class
	sharedByName   map[string]*Class
	sharedTypes    map[string]*Class
	locator        Locator
	behaviors      Behaviors

	// Indexes over objects.
	childLists lazy[map[ID]*childList]
	top        lazy[resources]
	instances  lazy[map[ID]*Group]
	laid       lazy[laidIndex]
}

// resources is the top of the level, by type.
type resources struct {
	sheets   []*Sheet
	palettes []*Palette
	catalogs []*Catalog
	stamps   []*Stamp
	classes  []*Class
	ruleSets []*RuleSet

	classByName, typeByName map[string]*Class
}

// NewLevel returns a level that holds only its settings.
func NewLevel(s *Settings) *Level {
	return &Level{
		id: s.ID, objects: map[ID]Object{s.ID: s},
		chunks: map[ID]map[ChunkPos]*Chunk{}, sharedTilesets: map[Path]*Tileset{},
	}
}

// Snapshot returns a level that keeps the present state whatever happens to l.
// It copies pointers only.
func (l *Level) Snapshot() *Level {
	s := &Level{
		id: l.id, objects: maps.Clone(l.objects), chunks: make(map[ID]map[ChunkPos]*Chunk, len(l.chunks)),
		sharedTilesets: maps.Clone(l.sharedTilesets), sharedClasses: l.sharedClasses, sharedByName: l.sharedByName,
		sharedTypes: l.sharedTypes, locator: l.locator, behaviors: l.behaviors,
	}
	for layer, chunks := range l.chunks {
		s.chunks[layer] = maps.Clone(chunks)
	}
	return s
}

// Object returns the object with an ID, or nil.
func (l *Level) Object(id ID) Object { return l.objects[id] }

// Find returns the object with an ID if it is a T, and otherwise nil.
func Find[T Object](l *Level, id ID) T {
	o, _ := l.objects[id].(T)
	return o
}

// Settings returns the properties of the level.
func (l *Level) Settings() *Settings { return Find[*Settings](l, l.id) }

// Layer returns the layer with an ID, or nil.
func (l *Level) Layer(id ID) *Layer { return Find[*Layer](l, id) }

// Entity returns the entity with an ID, or nil.
func (l *Level) Entity(id ID) *Entity { return Find[*Entity](l, id) }

// Brush returns the brush with an ID, or nil.
func (l *Level) Brush(id ID) *Brush { return Find[*Brush](l, id) }

// Children lists the objects under a parent, first drawn first. Under the zero
// ID are the top layers and the level's sheets, palettes, catalogs, stamps, rule
// sets and classes. The caller must not write to the list.
func (l *Level) Children(parent ID) []ID {
	f := l.childrenOf(parent)
	if f == nil {
		return nil
	}
	return *f.sorted.get(func() []ID { return l.sortByOrder(f.members) })
}

// HasChildren reports whether anything is under a parent, in constant time.
func (l *Level) HasChildren(parent ID) bool { return l.childrenOf(parent) != nil }

// NextOrder returns an Order that puts an object after all children of a parent.
func (l *Level) NextOrder(parent ID) float64 {
	if f := l.childrenOf(parent); f != nil {
		return f.highest + 1
	}
	return 1
}

// Walk yields everything under a parent, each object before its children.
func (l *Level) Walk(parent ID) iter.Seq[Object] {
	return func(yield func(Object) bool) { l.walk(parent, yield) }
}

func (l *Level) walk(parent ID, yield func(Object) bool) bool {
	for _, id := range l.Children(parent) {
		if o := l.objects[id]; o != nil && (!yield(o) || !l.walk(id, yield)) {
			return false
		}
	}
	return true
}

// Ancestry yields the object with an ID, then its parent, and so on to the top.
func (l *Level) Ancestry(id ID) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for o := l.objects[id]; o != nil && yield(o); {
			o = l.objects[o.Head().Parent]
		}
	}
}

// Layers lists all layers, first drawn first, each folder before its content.
func (l *Level) Layers() []*Layer { return l.appendLayers(nil, ID{}) }

func (l *Level) appendLayers(to []*Layer, parent ID) []*Layer {
	for _, id := range l.Children(parent) {
		if layer := l.Layer(id); layer != nil {
			to = append(to, layer)
			if layer.Kind == FolderLayer {
				to = l.appendLayers(to, id)
			}
		}
	}
	return to
}

// LayerOf returns the layer that an object is on, or is; nil if there is none.
func (l *Level) LayerOf(id ID) *Layer {
	for o := range l.Ancestry(id) {
		if layer, ok := o.(*Layer); ok {
			return layer
		}
	}
	return nil
}

// Hidden reports whether an object or anything above it is hidden.
func (l *Level) Hidden(id ID) bool { return l.inherits(id, func(n *Node) bool { return n.Hidden }) }

// Locked reports whether an object or anything above it is locked.
func (l *Level) Locked(id ID) bool { return l.inherits(id, func(n *Node) bool { return n.Locked }) }

// Within reports whether an object is ancestor or lies under it.
func (l *Level) Within(id, ancestor ID) bool {
	return l.inherits(id, func(n *Node) bool { return n.ID == ancestor })
}

func (l *Level) inherits(id ID, has func(*Node) bool) bool {
	for o := range l.Ancestry(id) {
		if has(o.Head()) {
			return true
		}
	}
	return false
}

func (l *Level) resources() *resources { return l.top.get(l.listResources) }

func (l *Level) listResources() resources {
	var r resources
	for _, id := range l.Children(ID{}) {
		switch o := l.objects[id].(type) {
		case *Sheet:
			r.sheets = append(r.sheets, o)
		case *Palette:
			r.palettes = append(r.palettes, o)
		case *Catalog:
			r.catalogs = append(r.catalogs, o)
		case *Stamp:
			r.stamps = append(r.stamps, o)
		case *Class:
			r.classes = append(r.classes, o)
		case *RuleSet:
			r.ruleSets = append(r.ruleSets, o)
		case *Brush, *Entity, *Group, *Layer, *Patch, *Settings:
			// These are no resources.
		}
	}
	r.classByName, r.typeByName = byName(r.classes)
	return r
}
