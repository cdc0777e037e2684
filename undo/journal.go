package undo

import (
	"reflect"
	"slices"

	"fio-editor/document"
)

// journal sums up changes: for each object and chunk, the first old value and
// the last new one.
type journal struct {
	set     document.ChangeSet
	objects map[document.ID]int
	chunks  map[chunkKey]int
}

type chunkKey struct {
	layer document.ID
	at    document.ChunkPos
}

func (j *journal) add(c document.ChangeSet) {
	if len(c.Objects)+len(c.Chunks) == 0 {
		return
	}
	if j.set.Empty() { // most large journals get one change set, and need no index
		j.set = document.ChangeSet{Objects: slices.Clone(c.Objects), Chunks: slices.Clone(c.Chunks)}
		return
	}
	if j.objects == nil {
		j.index()
	}
	for _, o := range c.Objects {
		if i, seen := j.objects[o.ID]; seen {
			j.set.Objects[i].New = o.New
			continue
		}
		j.objects[o.ID] = len(j.set.Objects)
		j.set.Objects = append(j.set.Objects, o)
	}
	for _, k := range c.Chunks {
		key := chunkKey{k.Layer, k.At}
		if i, seen := j.chunks[key]; seen {
			j.set.Chunks[i].New = k.New
			continue
		}
		j.chunks[key] = len(j.set.Chunks)
		j.set.Chunks = append(j.set.Chunks, k)
	}
}

func (j *journal) index() {
	j.objects = make(map[document.ID]int, len(j.set.Objects))
	for i, o := range j.set.Objects {
		j.objects[o.ID] = i
	}
	j.chunks = make(map[chunkKey]int, len(j.set.Chunks))
	for i, k := range j.set.Chunks {
		j.chunks[chunkKey{k.Layer, k.At}] = i
	}
}

// changes returns the sum, less what came back to the very same value.
func (j *journal) changes() document.ChangeSet {
	return j.without(
		func(o document.ObjectChange) bool { return o.Old == o.New },
		func(k document.ChunkChange) bool { return k.Old == k.New })
}

// effective returns the sum, less what came back to an equal value.
func (j *journal) effective() document.ChangeSet {
	return j.without(
		func(o document.ObjectChange) bool { return !moves(o) && reflect.DeepEqual(o.Old, o.New) },
		func(k document.ChunkChange) bool { return k.Old.Equal(k.New) })
}

// moves reports whether a brush or an entity changes its place, which is far quicker than comparing all of it.
func moves(c document.ObjectChange) bool {
	switch old := c.Old.(type) {
	case *document.Brush:
		now, ok := c.New.(*document.Brush)
		return ok && now.Solid.Bounds() != old.Solid.Bounds()
	case *document.Entity:
		now, ok := c.New.(*document.Entity)
		return ok && now.Pos != old.Pos
	}
	return false
}

func (j *journal) without(object func(document.ObjectChange) bool, chunk func(document.ChunkChange) bool) document.ChangeSet {
	return document.ChangeSet{
		Objects: slices.DeleteFunc(slices.Clone(j.set.Objects), object),
		Chunks:  slices.DeleteFunc(slices.Clone(j.set.Chunks), chunk),
	}
}
