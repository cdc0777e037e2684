package batch

import (
	"fio-editor/document"
	"fio-editor/projection"
)

// standIns draws, in a game, the entities of a layer that have a colour and no art.
func (b *entityBuilder) standIns(layer *projection.Layer) {
	v, e := &b.view, &b.view.Entities
	if !b.options.Game || e.WithStandIns == 0 {
		return
	}
	each := func(draw func(f *projection.Figure, at document.Vec3, color document.Color)) {
		for i, f := range e.StandIn {
			if f != nil && &v.Layers[e.Layer[i]] == layer && e.State[i]&projection.Unseen == 0 && e.Class[i]&projection.HasSprite == 0 {
				draw(f, v.Position(int32(i)), e.Color[i])
			}
		}
	}
	first := len(b.Points)
	each(func(f *projection.Figure, at document.Vec3, color document.Color) {
		for _, p := range f.Fill {
			b.point(at.Add(layer.Plane.ToWorld(p)), faded(color, 0.6), 0)
		}
	})
	b.add(Draw{Kind: Triangles, Tint: white}, first, len(b.Points))

	first = len(b.Points)
	each(func(f *projection.Figure, at document.Vec3, color document.Color) {
		for i, p := range f.Outline {
			next := f.Outline[(i+1)%len(f.Outline)]
			b.line(at.Add(layer.Plane.ToWorld(p)), at.Add(layer.Plane.ToWorld(next)), color, 2*b.hairline)
		}
	})
	b.lines(first, Ignore)
}

// artFillsShape reports whether an entity's sprite is just its rectangle, as a door's is. The rectangle is then not drawn over it.
func artFillsShape(e *projection.EntityTable, slot int32) bool {
	f, card := e.Figure[slot], &e.Card[slot]
	return e.Class[slot]&projection.HasSprite != 0 && f != nil && f.Text == nil && len(f.Outline) == 4 &&
		card.Corner.ApproxEqual(f.Outline[0]) && card.U.Add(card.V).ApproxEqual(f.Outline[2])
}
