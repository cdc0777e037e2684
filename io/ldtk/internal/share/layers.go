package share

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
)

// sharedLayers leaves out images, which are each level's own.
func sharedLayers(level *document.Level) []*document.Layer {
	return slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind == document.ImageLayer })
}

func (c copier) copyLayers() {
	own := sharedLayers(c.to)
	for _, original := range sharedLayers(c.from) {
		if was := c.to.Layer(original.ID); was != nil {
			c.put(c.merged(original, was))
			continue
		}
		kept, found := c.recall(original.ID)
		if was, ok := counterpart(c, original, own); ok && was.Kind == original.Kind && was.Kind != document.FolderLayer {
			kept, found = c.contentOf(was), true
			c.tx.Delete(was.ID)
		}
		if found {
			c.restore(c.merged(original, kept.layer), kept)
		} else {
			c.put(c.added(original))
		}
	}
	for _, l := range c.to.Layers() {
		if l.Kind == document.ImageLayer && !l.Parent.IsZero() && c.from.Layer(l.Parent) == nil {
			c.tx.Put(atTheBack(l))
		}
	}
	for _, l := range own {
		if c.from.Layer(l.ID) == nil {
			c.remember(c.contentOf(l))
			c.tx.Delete(l.ID)
		}
	}
}

func atTheBack(l *document.Layer) *document.Layer {
	l = document.Copy(l)
	l.Parent, l.Order = document.ID{}, -1
	return l
}

// merged returns a layer with what a level has of its own in it.
func (c copier) merged(shared, own *document.Layer) *document.Layer {
	l := document.Copy(shared)
	l.Hidden, l.Locked = own.Hidden, own.Locked
	l.Origin, l.ParallaxCenter = own.Origin, own.ParallaxCenter
	l.Fields, l.CellFields = own.Fields, own.CellFields
	l.MapImage, l.MapCatalog = own.MapImage, own.MapCatalog
	l.Bounds = own.Bounds
	if l.Grid != own.Grid {
		l.Bounds = c.boundsFor(l)
	}
	if l.Rules != nil {
		link := *l.Rules
		link.Pinned = nil
		if own.Rules != nil {
			link.Seed, link.Optional = own.Rules.Seed, own.Rules.Optional
			link.Pinned = own.Rules.Pinned
		}
		l.Rules = &link
	}
	return l
}

// added returns an empty layer that covers the room.
func (c copier) added(shared *document.Layer) *document.Layer {
	own := &document.Layer{Origin: shared.Origin, ParallaxCenter: shared.ParallaxCenter}
	return c.merged(shared, own)
}

func (c copier) boundsFor(l *document.Layer) image.Rectangle {
	size := world.Frame(c.to).Size()
	if !l.Kind.HasCells() || size == (image.Point{}) {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, (size.X+l.Grid.Cell.X-1)/l.Grid.Cell.X, (size.Y+l.Grid.Cell.Y-1)/l.Grid.Cell.Y)
}

func (c copier) contentOf(l *document.Layer) content {
	kept := content{layer: l, chunks: map[document.ChunkPos]*document.Chunk{}}
	if l.Kind == document.ObjectLayer {
		kept.objects = edit.Subtrees(c.to, c.to.Children(l.ID))
	}
	for _, at := range c.to.ChunkPositions(l.ID) {
		kept.chunks[at] = c.to.Chunk(l.ID, at)
	}
	return kept
}

func (c copier) restore(l *document.Layer, kept content) {
	c.tx.Put(l)
	for _, o := range kept.objects {
		if o.Head().Parent == kept.layer.ID {
			o = o.Clone()
			o.Head().Parent = l.ID
		}
		c.tx.Put(o)
	}
	for at, chunk := range kept.chunks {
		c.tx.SetChunk(l.ID, at, chunk)
	}
}

func (c copier) remember(kept content) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.removed == nil {
		c.removed = map[place]content{}
	}
	c.removed[place{c.to.Settings().ID, kept.layer.ID}] = kept
}

func (c copier) recall(layer document.ID) (content, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept, found := c.removed[place{c.to.Settings().ID, layer}]
	return kept, found
}
