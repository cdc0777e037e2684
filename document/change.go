package document

// ChangeSet is the difference between two states of a level. It names each
// object and chunk at most once, so its entries apply in any order.
type ChangeSet struct {
	Objects []ObjectChange
	Chunks  []ChunkChange
	// SharedTilesets and SharedClasses report changes outside the level that it
	// depends on. They are never part of an undo step.
	SharedTilesets []Path
	SharedClasses  bool
}

// ObjectChange swaps one object. Old is nil for a new object, and New for a deleted one.
type ObjectChange struct {
	ID       ID
	Old, New Object
}

// ChunkChange swaps one chunk of a layer. Nil is an empty chunk.
type ChunkChange struct {
	Layer    ID
	At       ChunkPos
	Old, New *Chunk
}

// Empty reports whether nothing changed.
func (c ChangeSet) Empty() bool {
	return len(c.Objects)+len(c.Chunks)+len(c.SharedTilesets) == 0 && !c.SharedClasses
}

// Inverse returns the change set that undoes c.
func (c ChangeSet) Inverse() ChangeSet {
	out := ChangeSet{Objects: make([]ObjectChange, len(c.Objects)), Chunks: make([]ChunkChange, len(c.Chunks))}
	for i, o := range c.Objects {
		out.Objects[i] = ObjectChange{o.ID, o.New, o.Old}
	}
	for i, k := range c.Chunks {
		out.Chunks[i] = ChunkChange{k.Layer, k.At, k.New, k.Old}
	}
	return out
}

// Apply swaps in the new side of every change, unchecked. Editors change a
// level through a transaction, and readers build one with a [Builder].
func (l *Level) Apply(c ChangeSet) {
	for _, o := range c.Objects {
		l.swap(o.ID, o.New)
	}
	for _, k := range c.Chunks {
		l.swapChunk(k.Layer, k.At, k.New)
	}
}

func (l *Level) swap(id ID, o Object) {
	old := l.objects[id]
	if o == nil {
		delete(l.objects, id)
	} else {
		l.objects[id] = o
	}
	if instances := l.instances.known(); instances != nil {
		noteInstance(*instances, id, o)
	}
	if laid := l.laid.known(); laid != nil {
		laid.swap(old, o)
	}
	if old != nil && old.Head().Parent.IsZero() || o != nil && o.Head().Parent.IsZero() {
		l.top.forget()
	}
	stays := old != nil && o != nil && old.Head().Parent == o.Head().Parent && old.Head().Order == o.Head().Order
	childLists := l.childLists.known()
	if childLists == nil || id == l.id || stays {
		return
	}
	if old != nil {
		removeChild(*childLists, old.Head())
	}
	if o != nil {
		addChild(*childLists, o.Head())
	}
}

func (l *Level) swapChunk(layer ID, at ChunkPos, c *Chunk) {
	chunks := l.chunks[layer]
	switch {
	case c == nil:
		delete(chunks, at)
		if len(chunks) == 0 {
			delete(l.chunks, layer)
		}
	case chunks == nil:
		l.chunks[layer] = map[ChunkPos]*Chunk{at: c}
	default:
		chunks[at] = c
	}
}

// Everything returns the change set that builds l from nothing.
func (l *Level) Everything() ChangeSet {
	c := ChangeSet{Objects: []ObjectChange{{ID: l.id, New: l.Settings()}}}
	for o := range l.Walk(ID{}) {
		id := o.Head().ID
		c.Objects = append(c.Objects, ObjectChange{ID: id, New: o})
		if l.chunks[id] == nil {
			continue
		}
		for _, at := range l.ChunkPositions(id) {
			c.Chunks = append(c.Chunks, ChunkChange{Layer: id, At: at, New: l.Chunk(id, at)})
		}
	}
	return c
}
