package batch

import (
	"cmp"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
)

// Of the nearest nameTries entities with a name, at most maxNames get a label.
// Labels keep nameGap points apart, so that the level shows between them.
const maxNames, nameTries, nameGap = 40, 160, 16

// names labels entities beneath their middles, the nearest first, leaving out
// each label that would cover an earlier one.
func (b *entityBuilder) names() {
	v, e := &b.view, &b.view.Entities
	middle := func(slot int32) document.Vec3 { return e.Center[slot].Add(b.layers[e.Layer[slot]].shift) }
	b.items = b.items[:0]
	for i, name := range e.Name {
		if slot := int32(i); name != "" && !b.labelsShape(slot) && v.Visible(&e.Rows, slot) && v.Frustum.SeesBall(middle(slot), 0) {
			d := middle(slot).Sub(v.Eye)
			if v.Flat {
				d = d.Sub(v.Forward.Mul(v.Depth(middle(slot))))
			}
			b.items = append(b.items, item{uint64(projection.Sortable(d.Len())), slot})
		}
	}
	b.sorter.sort(b.items)
	for _, it := range b.items[:min(len(b.items), nameTries)] {
		at := middle(it.index)
		pixel, _ := v.Project(at)
		pixel[1] += (min(max(8*v.PixelsPerUnit(at)/v.Camera.Scale, 9), 20) + 11) * v.Camera.Scale
		picture := b.Texts.Label(e.Name[it.index], v.Camera.Scale, b.options.Colors.Text, b.options.Colors.TextBacking)
		r := picture.Rect.Add(image.Pt(int(pixel[0]), int(pixel[1])).Sub(picture.Rect.Size().Div(2)))
		if len(b.labelRects) >= maxNames || slices.ContainsFunc(b.labelRects, r.Overlaps) {
			continue
		}
		// A label is hidden by walls, but not by its own entity or the floor under that.
		ahead := v.Depth(at) - e.Radius[it.index] - 40 - 60/v.PixelsPerUnit(at)
		if v.Perspective {
			ahead = max(ahead, 20)
		}
		b.labelRects = append(b.labelRects, r.Inset(-int(nameGap*v.Camera.Scale)))
		b.text(picture, r.Min, ahead, b.depth(Test))
	}
	b.items = b.items[:0]
}

// leastLabelled is how many points across a shape must be to get a label.
const leastLabelled = 28

// labelsShape reports whether an entity is a shape that is large enough in this view for [entityBuilder.shapeLabels].
func (b *entityBuilder) labelsShape(slot int32) bool {
	v, e := &b.view, &b.view.Entities
	f := e.Figure[slot]
	if f == nil || f.Label == "" || e.Class[slot]&projection.HasSprite != 0 || !v.FaceOn(v.Layers[e.Layer[slot]].Plane) {
		return false
	}
	return e.Radius[slot]*v.Camera.Zoom >= leastLabelled*v.Camera.Scale
}

// shapeLabels writes its label above the top left of each shape. It
// leaves out each label that would cover an earlier one.
func (b *entityBuilder) shapeLabels() {
	v, e := &b.view, &b.view.Entities
	b.labelRects = b.labelRects[:0]
	for _, it := range b.figures[:min(len(b.figures), nameTries)] {
		if !b.labelsShape(it.index) {
			continue
		}
		f, at := e.Figure[it.index], v.Position(it.index)
		top := slices.MinFunc(f.Outline, func(a, b document.Vec2) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) })
		pixel, _ := v.Project(at.Add(v.Layers[e.Layer[it.index]].Plane.ToWorld(top)))
		picture := b.Texts.Label(f.Label, v.Camera.Scale, b.options.Colors.Text, b.options.Colors.TextBacking)
		r := picture.Rect.Add(image.Pt(int(math.Floor(pixel[0])), int(math.Floor(pixel[1]))-picture.Rect.Dy()-2))
		if len(b.labelRects) < maxNames && !slices.ContainsFunc(b.labelRects, r.Overlaps) {
			b.labelRects = append(b.labelRects, r)
			b.text(picture, r.Min, v.Depth(at), Ignore)
		}
	}
}
