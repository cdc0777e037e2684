package automap

import (
	"image"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

type chunkCells = [document.ChunkSide * document.ChunkSide]document.Cell

// noCells is every chunk that a layer lacks. It is never written to.
var noCells chunkCells

// target is a layer of the level as the rules see and change it. The level gets only
// the difference, at the end, so what is erased and written again stays untouched.
type target struct {
	level *document.Level
	layer *document.Layer
	// exists is false for a layer that is added only if something is put on it.
	exists bool
	locked bool
	fields document.Fields
	// touched is set once a rule or the stroke has written to it.
	touched bool

	own map[document.ChunkPos]*chunkCells
	// last is the chunk that was last read, or nil.
	last   *chunkCells
	lastAt document.ChunkPos

	objects objectChanges
}

// newTarget stands for the lowest layer that has a name and a kind.
func newTarget(level *document.Level, want outputTarget) *target {
	t := &target{level: level, own: map[document.ChunkPos]*chunkCells{}}
	for _, l := range level.Layers() {
		if l.Name == want.name && l.Kind == want.kind {
			t.layer = l
			t.exists = true
			t.locked = level.Locked(l.ID)
			return t
		}
	}
	t.layer = document.NewLayer(freeID(level, string('0'+rune(want.kind))+" "+want.name), want.kind, want.name, level.Settings())
	return t
}

// writable is false for a layer whose cells come from elsewhere, whatever a rule says.
func (t *target) writable(ignoreLock bool) bool {
	return (ignoreLock || !t.locked) && t.layer.MapImage == "" && t.layer.Rules == nil
}

func (t *target) stored(at document.ChunkPos) *chunkCells {
	if chunk := t.level.Chunk(t.layer.ID, at); chunk != nil {
		return &chunk.Cells
	}
	return &noCells
}

func (t *target) cell(p image.Point) document.Cell {
	at, i := document.Locate(p)
	if t.last == nil || at != t.lastAt {
		t.lastAt = at
		t.last = t.own[at]
		if t.last == nil {
			t.last = t.stored(at)
		}
	}
	return t.last[i]
}

func (t *target) set(p image.Point, c document.Cell) {
	if !t.layer.Holds(p) {
		return
	}
	t.touched = true
	if t.cell(p) == c {
		return
	}
	at, i := document.Locate(p)
	if t.own[at] == nil {
		t.own[at] = new(*t.last)
		t.last = t.own[at]
	}
	t.last[i] = c
}

// commit makes the changes in the level. A tile that replaces another keeps its height and palette.
func (t *target) commit(tx *undo.Tx) {
	add := func() {
		if !t.exists {
			t.exists = true
			tx.Add(t.layer)
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(t.own), document.ChunkPos.Compare) {
		before := *t.stored(at)
		for i, c := range t.own[at] {
			if !c.Empty() {
				c = before[i].WithTile(c.Sheet(), c.Tile()).WithOrient(c.Orient())
			}
			if c != before[i] {
				add()
				tx.SetCell(t.layer.ID, at.Cell(i), c)
			}
		}
	}
	if len(t.objects.added) > 0 {
		add()
	}
	t.objects.commit(tx)
	t.commitFields(tx)
}

func (t *target) commitFields(tx *undo.Tx) {
	for _, f := range t.fields {
		if old, has := t.layer.Fields.Get(f.Name); t.exists && (!has || !old.Equal(f.Value)) {
			t.layer = document.Copy(t.layer)
			t.layer.Fields = t.layer.Fields.With(f.Name, f.Value)
			tx.Put(t.layer)
		}
	}
}
