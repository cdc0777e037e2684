package batch

import (
	"fio-editor/document"
	"fio-editor/projection"
)

// appendPieces is [entityBuilder.appendSprites] for a level in which some sprites repeat, and so take several cards.
func (b *entityBuilder) appendPieces(d *spriteBatch, items []item) {
	for _, it := range items {
		card, pieces := d.cards[it.index], b.view.Entities.Pieces[d.slots[it.index]]
		if len(pieces) == 0 {
			b.Sprites = append(b.Sprites, card)
		}
		for _, piece := range pieces {
			c := piece.Card
			card.Look = piece.Look
			card.Corner = [2]float32{float32(c.Corner[0]), float32(c.Corner[1])}
			card.Edges = [4]float32{float32(c.U[0]), float32(c.U[1]), float32(c.V[0]), float32(c.V[1])}
			b.Sprites = append(b.Sprites, card)
		}
	}
}

// enqueueCards enqueues the sprite of an entity that lies on its layer, or each of its pieces.
func (b *entityBuilder) enqueueCards(key uint64, slot int32, base document.Vec3, color [4]uint8) {
	v := &b.view
	quad, pieces := b.card(slot, base, color), v.Entities.Pieces[slot]
	if len(pieces) == 0 {
		b.enqueue(key, quad)
	}
	for _, piece := range pieces {
		b.enqueue(key, pieceQuad(quad, piece, v.Layers[v.Entities.Layer[slot]].Plane, v.Position(slot).Sub(base)))
	}
}

func pieceQuad(like Quad, piece projection.Piece, plane document.Plane, at document.Vec3) Quad {
	like.Corner, like.Word = narrow(at.Add(plane.ToWorld(piece.Card.Corner))), uint32(piece.Look)
	like.U, like.V = narrow(plane.ToWorld(piece.Card.U)), narrow(plane.ToWorld(piece.Card.V))
	return like
}
