package pack_test

import (
	"maps"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

func TestABundleHasBuiltinArtNamedLooksAndTheTilesOfMovers(t *testing.T) {
	game := export(t, build(t, document.PathOf("../../../testdata/v2/tower.fio")))
	level := must(game.Level(game.Levels[0].File))
	coin, slime, raft := named(level, "coin"), named(level, "slime"), named(level, "raft")
	leveltest.Same(t, "a coin's art", coin.Sprite.Image, "builtin/looks/coin-8.png")
	leveltest.Same(t, "frames of a look from a field", len(coin.Looks["taken"].Frames), 4)
	leveltest.Same(t, "looks from tags", slices.Sorted(maps.Keys(slime.Looks)), []string{"attack", "death", "jump", "walk"})
	leveltest.Same(t, "a field wins over a tag", slime.Looks["jump"], slime.Looks["walk"])
	leveltest.Same(t, "tiles", len(raft.Sprite.Pieces), 2)
	leveltest.Same(t, "the flipped tile's top left", raft.Sprite.Pieces[0].Corners[0], bundle.Vec2{8, 0})
}
