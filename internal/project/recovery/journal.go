package recovery

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// Journal keeps one level in the store for as long as it has unsaved changes.
// It belongs to the goroutine that owns the level, and never waits for the disk.
type Journal struct {
	history *undo.History
	writer  *writer
	stop    func()
	info    Info
	// kept is set once the writer has the level.
	kept bool
	// touched is what may differ from the writer's level. It takes in more than
	// commits, because they build on what [undo.History.Absorb] has changed.
	touched dirtySet
	renamed bool
}

type chunkKey struct {
	layer document.ID
	at    document.ChunkPos
}

// dirtySet is a set of objects and chunks.
type dirtySet struct {
	objects map[document.ID]struct{}
	chunks  map[chunkKey]struct{}
}

func (p *dirtySet) add(c document.ChangeSet) {
	if p.objects == nil {
		*p = dirtySet{make(map[document.ID]struct{}, len(c.Objects)), make(map[chunkKey]struct{}, len(c.Chunks))}
	}
	for _, o := range c.Objects {
		p.objects[o.ID] = struct{}{}
	}
	for _, k := range c.Chunks {
		p.chunks[chunkKey{k.Layer, k.At}] = struct{}{}
	}
}

// drain empties p, and returns what a level has in those places.
func (p *dirtySet) drain(level *document.Level) (c document.ChangeSet) {
	c.Objects = slices.Grow(c.Objects, len(p.objects))
	for id := range p.objects {
		c.Objects = append(c.Objects, document.ObjectChange{ID: id, New: level.Object(id)})
	}
	for k := range p.chunks {
		c.Chunks = append(c.Chunks, document.ChunkChange{Layer: k.layer, At: k.at, New: level.Chunk(k.layer, k.at)})
	}
	*p = dirtySet{}
	return c
}

// Track starts the journal of a history.
func (s *Store) Track(h *undo.History, info Info) *Journal { return s.track(h, info, nil) }

// Resume is [Store.Track] for the history of a recovered level, which must count
// as modified. The entry stays on disk until the journal has replaced it.
func (s *Store) Resume(e *Entry, h *undo.History, info Info) *Journal {
	return s.track(h, info, e.slot)
}

func (s *Store) track(h *undo.History, info Info, held *slot) *Journal {
	j := &Journal{history: h, info: info, writer: s.startWriter(held)}
	j.stop = h.Observe(undo.Observer{
		Changed: func(c document.ChangeSet) {
			if j.kept {
				j.touched.add(c)
			}
		},
		Committed: func(document.ChangeSet) { j.sendToWriter() },
		Stepped:   j.sendToWriter,
	})
	j.sendToWriter()
	return j
}

// Describe replaces what is kept beside the level. The same again costs nothing.
func (j *Journal) Describe(info Info) {
	if !reflect.DeepEqual(info, j.info) {
		j.info, j.renamed = info, true
	}
	j.sendToWriter()
}

// sendToWriter gives the writer the level as it is committed.
func (j *Journal) sendToWriter() {
	h, info := j.history, j.info
	o := command{saved: !h.Modified() && len(info.Tilesets) == 0 && info.Classes == nil, state: h.State()}
	switch {
	case h.Busy() && o.saved && j.kept: // the save counts now, and the gesture when it ends
	case h.Busy():
		return
	case !j.kept:
		j.kept, j.renamed = true, false
		o.level, o.info = h.Level().Snapshot(), &info
	default:
		o.changes = j.touched.drain(h.Level())
		if j.renamed {
			j.renamed, o.info = false, &info
		}
	}
	j.writer.send(o)
}

// Close ends the journal of a level that is closed on purpose, and removes it from the store.
func (j *Journal) Close() {
	j.stop()
	j.writer.send(command{last: true})
}
