package undo

import (
	"errors"
	"image"
	"maps"
	"slices"

	"fio-editor/document"
)

// Tx is an edit in progress. Its changes show in the level at once, and reach
// observers at each [Tx.Update]. The first change that the level refuses spoils
// it: later ones are ignored, and [Tx.Commit] rolls back and returns the reason.
// A transaction that has ended ignores everything.
type Tx struct {
	history *History
	name    string
	merge   string
	err     error
	sent    journal // what observers have been told
	pending journal // what they have not
	// own holds the chunks copied since the last update. Nobody else has seen
	// them, so they are written in place.
	own map[chunkKey]*document.Chunk
	// last is the own chunk that a cell was last painted on, until anything is swapped.
	last painted
}

type painted struct {
	layer *document.Layer
	at    document.ChunkPos
	chunk *document.Chunk
}

// Begin opens a transaction. One that is still open is rolled back first.
func (h *History) Begin(name string) *Tx {
	h.open.Rollback()
	h.open = &Tx{history: h, name: name, own: map[chunkKey]*document.Chunk{}}
	return h.open
}

// Level returns the level, with the changes made so far.
func (t *Tx) Level() *document.Level { return t.history.level }

// Rename changes the name that the step will have.
func (t *Tx) Rename(name string) { t.name = name }

// MergeAs joins this step with the one before if that had the same key, so that
// a run of nudges, or of slider positions, undoes at once.
func (t *Tx) MergeAs(key string) { t.merge = key }

// Err returns the reason why the transaction is spoiled, or nil.
func (t *Tx) Err() error { return t.err }

// Fail spoils the transaction, unless err is nil.
func (t *Tx) Fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *Tx) isOpen() bool   { return t != nil && t.history.open == t }
func (t *Tx) writable() bool { return t.isOpen() && t.err == nil }

func (t *Tx) apply(c document.ChangeSet) {
	t.last = painted{}
	t.Level().Apply(c)
	t.pending.add(c)
}

func (t *Tx) swap(id document.ID, o document.Object) {
	t.apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: id, Old: t.Level().Object(id), New: o}}})
}

// Put adds o, or swaps it for the object with its ID. The level keeps o: do not
// write to it afterwards.
func (t *Tx) Put(o document.Object) {
	if !t.writable() {
		return
	}
	if t.Fail(t.Level().Admit(o)); t.err == nil {
		t.swap(o.Head().ID, o)
	}
}

// Add puts o after its siblings, setting its Order.
func (t *Tx) Add(o document.Object) {
	o.Head().Order = t.Level().NextOrder(o.Head().Parent)
	t.Put(o)
}

// Delete removes an object with its children and cells.
func (t *Tx) Delete(id document.ID) {
	level := t.Level()
	if !t.writable() || level.Object(id) == nil {
		return
	}
	if id == level.Settings().ID {
		t.Fail(errors.New("the level's properties cannot be deleted"))
		return
	}
	for _, child := range level.Children(id) {
		t.Delete(child)
	}
	for _, at := range level.ChunkPositions(id) {
		delete(t.own, chunkKey{id, at})
		t.swapChunk(id, at, nil)
	}
	t.swap(id, nil)
}

func (t *Tx) paintable(layer document.ID) *document.Layer {
	l := t.Level().Layer(layer)
	if l == nil || !l.Kind.HasCells() {
		t.Fail(errors.New("only tile and value layers can be painted"))
	} else if l.MapImage != "" {
		t.Fail(errors.New(document.Describe(l) + " is linked to " + l.MapImage.Base() + "; unlink it to change its cells"))
	}
	if !t.writable() {
		return nil
	}
	return l
}

// SetChunk swaps a whole chunk of a layer; nil empties it.
func (t *Tx) SetChunk(layer document.ID, at document.ChunkPos, c *document.Chunk) {
	if t.paintable(layer) == nil {
		return
	}
	if c.Empty() {
		c = nil
	}
	delete(t.own, chunkKey{layer, at})
	// A chunk that is now in two places can no longer be written in place.
	maps.DeleteFunc(t.own, func(_ chunkKey, own *document.Chunk) bool { return own == c })
	t.swapChunk(layer, at, c)
}

func (t *Tx) swapChunk(layer document.ID, at document.ChunkPos, c *document.Chunk) {
	t.apply(document.ChangeSet{Chunks: []document.ChunkChange{{Layer: layer, At: at, Old: t.Level().Chunk(layer, at), New: c}}})
}

// SetCell paints one cell; emptying it also removes the tiles stacked on it.
// Paint outside the layer's bounds does not stick.
func (t *Tx) SetCell(layer document.ID, p image.Point, c document.Cell) {
	at, i := document.Locate(p)
	l, chunk := t.last.layer, t.last.chunk
	if l == nil || l.ID != layer || t.last.at != at || !t.writable() {
		l, chunk = t.paintable(layer), nil
	}
	if l == nil || !c.Empty() && !l.Holds(p) {
		return
	}
	if !c.Empty() && c.IsValue() != (l.Kind == document.ValueLayer) {
		t.Fail(errors.New("tiles go on tile layers and values on value layers"))
		return
	}
	if chunk == nil {
		if old := t.Level().Chunk(layer, at); old == nil && c.Empty() || old != nil && old.Cells[i] == c && len(old.Loose) == 0 {
			return
		}
		chunk = t.ownChunk(layer, at)
		t.last = painted{l, at, chunk}
	}
	if chunk.Cells[i] = c; c.Empty() && len(chunk.Loose) > 0 {
		chunk.Loose = slices.DeleteFunc(chunk.Loose, func(x document.LooseTile) bool { return x.Index == i })
	}
}

// AddLoose stacks a tile on the cell at p, moved by offset.
func (t *Tx) AddLoose(layer document.ID, p image.Point, offset document.Vec2, c document.Cell) {
	if l := t.paintable(layer); l != nil && l.Holds(p) && !c.Empty() {
		at, i := document.Locate(p)
		chunk := t.ownChunk(layer, at)
		chunk.Loose = append(chunk.Loose, document.LooseTile{Index: i, Offset: offset, Cell: c})
	}
}

func (t *Tx) ownChunk(layer document.ID, at document.ChunkPos) *document.Chunk {
	key := chunkKey{layer, at}
	if t.own[key] == nil {
		chunk := new(document.Chunk)
		if old := t.Level().Chunk(layer, at); old != nil {
			chunk.Cells, chunk.Loose = old.Cells, slices.Clone(old.Loose)
		}
		t.own[key] = chunk
		t.swapChunk(layer, at, chunk)
	}
	return t.own[key]
}

// Update is an edit boundary within a gesture: observers see the changes so far.
func (t *Tx) Update() {
	if !t.isOpen() {
		return
	}
	for key, chunk := range t.own {
		if chunk.Empty() {
			t.swapChunk(key.layer, key.at, nil)
		}
	}
	clear(t.own)
	t.last = painted{}
	changes := t.pending.changes()
	t.pending = journal{}
	t.sent.add(changes)
	t.history.changed(changes)
}

// Reset takes back every change and the spoiling error, and leaves the
// transaction open. A drag resets, then edits anew from where it began.
func (t *Tx) Reset() {
	if !t.isOpen() {
		return
	}
	var all journal
	all.add(t.sent.set)
	all.add(t.pending.set)
	clear(t.own)
	t.apply(all.changes().Inverse())
	t.err = nil
}

// Commit ends the transaction and makes it an undo step, unless it changed nothing.
func (t *Tx) Commit() error {
	if !t.writable() {
		err := t.err
		t.Rollback()
		return err
	}
	t.Update()
	t.history.open = nil
	if changes := t.sent.effective(); !changes.Empty() {
		t.history.committed(changes)
		t.history.push(step{name: t.name, changes: changes, merge: t.merge})
	}
	return nil
}

// Rollback ends the transaction and takes back its changes. After Commit it does nothing.
func (t *Tx) Rollback() {
	if t.isOpen() {
		t.Reset()
		t.Update()
		t.history.open = nil
	}
}
