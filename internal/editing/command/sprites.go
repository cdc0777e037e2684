package command

import (
	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
)

// SetSpriteOf is [SetSprite] for a tile or a block of tiles.
func SetSpriteOf(s *session.Session, ids []document.ID, tiles edit.Pattern) error {
	sprite, ok := edit.BlockSprite(s.Level(), tiles)
	if !ok {
		return edit.ErrNoBlock
	}
	return setSprite(s, ids, sprite)
}

// SetSprite makes a tile the sprite of entities. Those that had a sprite keep its anchor.
func SetSprite(s *session.Session, ids []document.ID, tile document.Cell) error {
	return setSprite(s, ids, document.Sprite{Tile: tile})
}

func setSprite(s *session.Session, ids []document.ID, sprite document.Sprite) error {
	return changeEach(s, "Set sprite of", ids, func(e *document.Entity) { GiveSprite(s, e, sprite) })
}

// GiveSprite changes the sprite of an entity that the caller has copied. One that had a sprite keeps its anchor, and any
// other stands on its position. If that is the middle of a cell in a 2D level, it goes to the cell's bottom, or it would float.
func GiveSprite(s *session.Session, e *document.Entity, sprite document.Sprite) {
	sprite.Anchor = e.Sprite.Anchor
	if e.Sprite.IsZero() {
		sprite.Anchor = document.Vec2{0.5, 1}
		if l := s.Level().LayerOf(e.Parent); s.Flat() && l.Grid.Kind == document.Orthogonal && e.Shape.Kind == document.NoShape {
			e.Pos = e.Pos.Add(dropToCellBottom(s.Level(), l, e.Pos))
		}
	}
	e.Sprite = sprite
}

// dropToCellBottom returns the way down from a point that is halfway up its cell, and zero for any other point.
func dropToCellBottom(level *document.Level, l *document.Layer, at document.Vec3) document.Vec3 {
	p := level.Placement(l).ToPicture(at)
	if p[1] != l.Grid.Center(l.Grid.CellAt(p))[1] {
		return document.Vec3{}
	}
	return l.Plane.ToWorld(document.Vec2{0, l.Grid.Size()[1] / 2})
}
