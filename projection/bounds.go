package projection

import "fio-editor/document"

// Bounds returns the box around all that is visible. It is empty when nothing is.
func (t *Tables) Bounds() document.Box {
	box := document.EmptyBox()
	for _, slot := range t.Order {
		if l := &t.Layers[slot]; !l.Hidden && l.Land.Streamer == nil {
			box = box.Union(t.LayerBounds(l))
		}
	}
	for slot := range int32(t.Entities.Len()) {
		if t.Visible(&t.Entities.Rows, slot) {
			box = box.Union(t.entityBounds(slot))
		}
	}
	for slot := range int32(t.Brushes.Len()) {
		if t.Visible(&t.Brushes.Rows, slot) {
			box = box.Union(t.Brushes.Bounds[slot])
		}
	}
	if box.Empty() { // terrain would make all else tiny
		for l := range t.TerrainLayers() {
			box = box.Union(l.Land.bounds())
		}
	}
	return box
}

// Visible reports whether neither a row nor its layer is hidden.
func (t *Tables) Visible(r *Rows, slot int32) bool {
	return r.State[slot]&Unseen == 0 && !t.Layers[r.Layer[slot]].Hidden
}

// BoundsOf returns the box around some entities, brushes, groups and layers,
// with all that is under them, hidden or not.
func (t *Tables) BoundsOf(level *document.Level, ids []document.ID) document.Box {
	box := document.EmptyBox()
	for _, id := range ids {
		visit(level, id, func(id document.ID) {
			if slot, ok := t.Entities.Slot(id); ok {
				box = box.Union(t.entityBounds(slot))
			} else if slot, ok := t.Brushes.Slot(id); ok {
				box = box.Union(t.Brushes.Bounds[slot])
			} else if l := t.Layer(id); l != nil {
				box = box.Union(t.LayerBounds(l))
			}
		})
	}
	return box
}

// LayerBounds returns the box around a layer's own cells or image, unwrapped
// and unscrolled.
func (t *Tables) LayerBounds(l *Layer) document.Box {
	switch {
	case l.Land.Streamer != nil:
		return l.Land.bounds()
	case l.Root != 0:
		root := &t.Tiles.Nodes[l.Root]
		return l.Box(t.Tiles.Used(l), int(root.Low), int(root.High))
	case l.Frame != document.Vec2{}:
		return document.EmptyBox().Add(l.Origin).Add(l.ToWorld(l.Frame))
	case l.Picture != None:
		return document.EmptyBox().Add(l.ToWorld(l.ImageOffset)).Add(l.ToWorld(l.ImageOffset.Add(t.Art.ImageSize(l))))
	}
	return document.EmptyBox()
}

// Size returns the picture's width and height in texels.
func (p *Picture) Size() document.Vec2 {
	return document.Vec2{float64(p.Image.RGBA.Rect.Dx()), float64(p.Image.RGBA.Rect.Dy())}
}

func (t *Tables) entityBounds(slot int32) document.Box {
	e, box := &t.Entities, document.EmptyBox()
	add := func(points []document.Vec2) {
		for _, p := range points {
			box = box.Add(e.Pos[slot].Add(t.Layers[e.Layer[slot]].Plane.ToWorld(p)))
		}
	}
	parts := e.Class[slot].Parts(0, ShowMarks)
	if parts&HasModel != 0 {
		box = t.modelBounds(slot)
	}
	if parts&IsPortal != 0 {
		for _, p := range e.Window(slot) {
			box = box.Add(p)
		}
	}
	if parts&(HasSprite|HasIcon) != 0 {
		corners := e.Card[slot].Corners()
		add(corners[:])
	}
	if f := e.Figure[slot]; f != nil {
		add(f.Outline)
	}
	return box
}
