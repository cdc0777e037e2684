package batch

import (
	"sort"

	"fio-editor/document"
	"fio-editor/projection"
)

// onLayer returns the run of sorted entities that are on a layer.
func onLayer(items []item, l *projection.Layer) []item {
	first := func(rank int32) int {
		return sort.Search(len(items), func(i int) bool { return items[i].key>>32 >= uint64(rank) })
	}
	return items[first(l.Rank):first(l.Rank+1)]
}

// card returns the quad of an entity's sprite, measured from base.
func (b *entityBuilder) card(slot int32, base document.Vec3, color [4]uint8) Quad {
	c := b.view.Card(slot)
	return Quad{
		Corner: narrow(c.Corner.Sub(base)), U: narrow(c.U), V: narrow(c.V),
		Word: uint32(b.view.Entities.Look[slot]), Color: color, Part: whole, Shade: 1,
	}
}

// sortsAmongTiles reports whether a layer's sprites are drawn among the tiles of another.
func (b *entityBuilder) sortsAmongTiles(l *projection.Layer) bool {
	if l.Among == projection.None || !l.Shows() || !b.view.Lies(l) {
		return false
	}
	host := &b.view.Layers[l.Among]
	return host.Shows() && host.Blend == l.Blend
}

func (b *entityBuilder) hasSortedSprites(host int32) bool {
	for _, slot := range b.view.Order {
		if l := &b.view.Layers[slot]; l.Among == host && b.sortsAmongTiles(l) && len(onLayer(b.sprites.items, l)) > 0 {
			return true
		}
	}
	return false
}

// enqueueSortedSprites enqueues the sprites that sort among a layer's tiles, each keyed by the
// cell that shows under its foot.
func (b *entityBuilder) enqueueSortedSprites(c *canvas, host int32) {
	v := &b.view
	for _, slot := range v.Order {
		l := &v.Layers[slot]
		if l.Among != host || !b.sortsAmongTiles(l) {
			continue
		}
		for _, it := range onLayer(b.sprites.items, l) {
			entity, color := b.sprites.slots[it.index], b.sprites.cards[it.index].Color
			foot := c.Plane.ToPicture(v.Position(entity).Sub(c.origin)).Add(v.Entities.Card[entity].Foot())
			cell, _ := v.Tiles.Under(c.Layer, foot, false)
			b.enqueueCards(projection.StandingKey(c.Grid, cell), entity, c.base, color)
		}
	}
}

func (b *entityBuilder) lyingSprites(l *projection.Layer) {
	b.standIns(l)
	if b.view.Lies(l) && !b.sortsAmongTiles(l) {
		b.spriteRun(l)
	}
}

// billboards draws the sprites that stand. They come after all that lies flat,
// which their soft edges must blend with.
func (b *entityBuilder) billboards() {
	for _, slot := range b.view.Order {
		if l := &b.view.Layers[slot]; l.Shows() && !b.view.Lies(l) {
			b.spriteRun(l)
		}
	}
}

func (b *entityBuilder) spriteRun(l *projection.Layer) {
	sprites := onLayer(b.sprites.items, l)
	if len(sprites) == 0 {
		return
	}
	d, like := cardDraw(&b.view, Sprites, l), b.canvas(l).draw
	d.Blend = like.Blend
	d.Bias = like.Bias
	d.Depth = like.Depth
	d.Stands = !b.view.Flat && !b.view.Lies(l)
	first := b.appendSprites(&b.sprites, sprites)
	b.paintInOrder(d, first, len(b.Sprites))
}

// texts draws the text shapes of a layer, one call each.
func (b *entityBuilder) texts(l *projection.Layer) {
	v := &b.view
	if v.EdgeOn(l.Plane) {
		return
	}
	for _, it := range onLayer(b.figures, l) {
		f := v.Entities.Figure[it.index]
		if f.Text == nil {
			continue
		}
		c, at := b.canvas(l), v.Position(it.index)
		q := c.quad(c.anchor, f.Outline[1], f.Outline[3], at.Sub(c.base))
		d := c.draw
		d.Kind = Text
		d.Tint[3] *= 1 - float32(v.Entities.Fade[it.index])/255
		d.Depth = b.depth(Test)
		d.Text = b.Texts.Block(f.Text, f.TextSize, v.PixelsPerUnit(at))
		b.single(d, q)
	}
}
