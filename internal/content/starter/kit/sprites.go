package kit

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// The tiles of [Sprites]. Those before Key are animated.
var (
	Hero      = document.TileAt(0, 0)
	HeroWalk  = document.TileAt(4, 0)
	Slime     = document.TileAt(0, 1)
	Coin      = document.TileAt(4, 1)
	Villager  = document.TileAt(0, 2)
	Elder     = document.TileAt(4, 2)
	Hen       = document.TileAt(0, 3)
	Flag      = document.TileAt(4, 3)
	Key       = document.TileAt(0, 4)
	Heart     = document.TileAt(1, 4)
	Chest     = document.TileAt(2, 4)
	OpenChest = document.TileAt(3, 4)
	Gate      = document.TileAt(4, 4)
)

// The strips that have all the animations of the hero and of a slime, as tags.
const (
	HeroImage  = "hero.png"
	SlimeImage = "slime.png"
)

// Looks returns the fields by which a player or a monster takes its animations from the tags of a strip.
func Looks(strip document.Path) (fields document.Fields) {
	for _, look := range []string{behavior.WalkLook, behavior.JumpLook, behavior.AttackLook, behavior.DeathLook} {
		fields = fields.With(behavior.FieldOfLook(look), document.Value{Kind: document.FileValue, File: strip})
	}
	return fields
}

// The pictures of a slime that attacks, and of one that is dead. Saved levels may name them.
const (
	SlimeAttackImage = "slime-attack.png"
	SlimeDeadImage   = "slime-dead.png"
)

// Sprites returns the tileset of characters and things to collect.
func Sprites(dir document.Path) *document.Tileset {
	s := newSheet(dir.Resolve("sprites.png"), image.Pt(Unit, Unit), 8, 5)
	s.animate(16, 1, Hero, Villager, Elder, Hen)
	s.animate(9, 1, HeroWalk, Slime, Coin, Flag)
	s.classify("walk", HeroWalk)
	return s.Tileset
}
