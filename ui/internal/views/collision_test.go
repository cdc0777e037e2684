package views

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func TestCollisionIsOutlinedWhereItActs(t *testing.T) {
	settings := document.NewSettings(document.NewID())
	settings.Plane = document.Wall
	level := document.NewLevel(settings)
	leveltest.Same(t, "error", undo.New(level).Do("", func(tx *undo.Tx) error {
		set := &document.Tileset{Image: "/sheet.png", ImageSize: image.Pt(48, 16), TileSize: image.Pt(16, 16)}
		edit.ChangeTiles(set, []document.TileID{0}, func(t *document.Tile) { t.Collision = document.SolidTile })
		edit.ChangeTiles(set, []document.TileID{1}, func(t *document.Tile) { t.Collision = document.OneWay })
		key, layer := edit.AddSheet(tx, "sheet", set), edit.AddLayer(tx, document.TileLayer, document.ID{})
		for x, id := range []document.TileID{0, 0, 2, 1} {
			tx.SetCell(layer, image.Pt(x, 0), document.TileCell(key, id))
		}
		shape := edit.AddLayer(tx, document.ValueLayer, document.ID{})
		edit.Change(tx, shape, func(l *document.Layer) { l.Class = "rules_only" })
		tx.SetCell(shape, image.Pt(3, 0), document.ValueCell(1))
		return nil
	}), nil)
	lines := func(kind camera.Kind) (count [overlay.RoleCount]int) {
		var marks overlay.List
		markCollision(&marks, level, camera.New(kind, image.Pt(400, 400)))
		for _, l := range marks.Lines {
			count[l.Role]++
			if l.Role == overlay.Selection && (l.From[2] != 0 || l.To[2] != 0) {
				t.Errorf("%v is not the top of the one-way tile", l)
			}
		}
		return count
	}
	leveltest.Same(t, "around two solid tiles, on a one-way one, and not on the value for rules", lines(camera.Front), [overlay.RoleCount]int{
		overlay.Danger: 6, overlay.Selection: 1,
	})
	leveltest.Same(t, "edge-on", lines(camera.Top), [overlay.RoleCount]int{})
}
