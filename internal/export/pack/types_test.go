package pack_test

import (
	"image"
	"maps"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

const vault = "../../../testdata/v2/vault.fio"

func TestABundleHasTypesPointsLooksAndCellFields(t *testing.T) {
	game := export(t, build(t, document.PathOf(vault)))
	level := must(game.Level(game.Levels[0].File))
	leveltest.Same(t, "enums in use", slices.Sorted(maps.Keys(level.Enums)), []string{"Loot", "Traps"})
	leveltest.Same(t, "cell", level.Layers[0].FieldsAt(image.Pt(1, 0))["hides"].Text, "Key")

	chest := named(level, "strongbox")
	leveltest.Same(t, "the look follows the enum", chest.Sprite.Rect, level.Enums["Loot"].Values[1].IconRect)
	leveltest.Same(t, "its image", chest.Sprite.Image, level.Enums["Loot"].Values[1].Icon)
	lock := chest.Fields["lock"].Record
	leveltest.Same(t, "a default member and a set one", []int64{lock["pins"].Int, lock["traps"].Int}, []int64{3, 2})
	leveltest.Same(t, "point", chest.Fields["patrol"].List[1].Vector, bundle.Vec3{32, -16, 0})
	leveltest.Same(t, "tile", chest.Fields["badge"].Rect, bundle.Rect{16, 0, 16, 32})

	pieces := named(level, "bath").Sprite.Pieces
	leveltest.Same(t, "pieces", len(pieces), 4*3)
	last := pieces[len(pieces)-1]
	leveltest.Same(t, "the last corner", last.Corners[2], bundle.Vec2{64, 48})
	leveltest.Same(t, "its second frame", last.At(0.3).Rect, bundle.Rect{80, 32, 16, 16})
}
