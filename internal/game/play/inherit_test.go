package play

import (
	"image"
	"testing"

	"fio-editor/document"
)

func TestAnEditToATileReachesItsEntitiesInARunningGame(t *testing.T) {
	l := room(t)
	set := &document.Tileset{Image: "/s.png", TileSize: image.Pt(8, 8)}
	sheet := &document.Sheet{Node: document.Node{ID: id("sheet")}, Key: 1, Tileset: set}
	l.put(sheet)
	l.put(&document.Entity{
		Node: document.Node{ID: id("coin"), Parent: l.objects.ID}, Sprite: document.Sprite{Tile: document.TileCell(1, 0)},
	})
	level := l.builder.Level()
	g, err := New(level.Snapshot(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	g.Step()
	if g.Player(0).Coins != 0 || g.NeedsVersion2() {
		t.Fatalf("a plain tile gave %d coins; NeedsVersion2 is %v", g.Player(0).Coins, g.NeedsVersion2())
	}
	edited := document.Copy(sheet)
	edited.Tileset = sheet.Tileset.WithTile(document.Tile{Class: "pickup", Weight: 1})
	changes := document.ChangeSet{Objects: []document.ObjectChange{{ID: sheet.ID, Old: sheet, New: edited}}}
	level.Apply(changes)
	g.Apply(level.Snapshot(), changes)
	g.Step()
	if g.Player(0).Coins != 1 || !g.NeedsVersion2() {
		t.Errorf("a pickup's tile gave %d coins; NeedsVersion2 is %v", g.Player(0).Coins, g.NeedsVersion2())
	}
}
