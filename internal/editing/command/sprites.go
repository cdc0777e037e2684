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
	return changeEach(s, "Set sprite of", ids, func(e *document.Entity) {
		sprite.Anchor = e.Sprite.Anchor
		if e.Sprite.IsZero() {
			sprite.Anchor = document.Vec2{0.5, 1}
		}
		e.Sprite = sprite
	})
}
