package workspace_test

import (
	"fmt"
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/mapimage"
	"fio-editor/undo"
)

// reopen saves the level and goes on with it as it is read back.
func (f *watched) reopen() *document.Level {
	f.must(f.save(f.doc, "a.fio"))
	f.Close(f.doc)
	d, err := f.open("a.fio")
	f.must(err)
	f.doc = d
	return d.Level()
}

func TestAPaletteFollowsItsFileThroughUndo(t *testing.T) {
	f := newWatched(t)
	var key document.PaletteKey
	f.must(f.doc.Do("Import", func(tx *undo.Tx) {
		key = edit.AddPalette(tx, "gold", []document.Color{{}}, -1)
		edit.Change(tx, tx.Level().Palette(key).ID, func(p *document.Palette) { p.File = f.write("gold.hex", "010000\n") })
	}))
	level := f.reopen()
	red := func(n uint8) func() bool { return func() bool { return level.Palette(key).Colors[0].R == n } }
	f.await("the colour at first", red(1))
	f.addEntity(f.doc, "light")
	f.corrupt("gold.hex")
	f.write("gold.hex", "020000\n")
	f.await("the new colour", red(2))
	f.doc.History.Undo()
	f.await("the new colour after undo", red(2))
	leveltest.Same(t, "modified, in Problems", []bool{f.Modified(f.doc), f.hasProblem("gold.hex")}, []bool{false, false})
}

func TestALinkedLayerFollowsItsImageAndCatalogAndIsReadOnly(t *testing.T) {
	f := newWatched(t)
	f.write("sheet.png", f.strip(64))
	paint := func(ids ...uint16) {
		f.must(mapimage.Write(f.path("menu.png").File(), &mapimage.Grid{Size: image.Pt(len(ids), 1), IDs: ids}))
	}
	catalog := func(id, column int) {
		f.write("menu.fiocat", fmt.Sprintf(`{"format": "fio-catalog", "version": 1,
			"tilesets": [{"name": "s", "tileset": {"image": "sheet.png", "tileSize": [1, 1]}}],
			"entries": [{"id": 1, "sheet": "s", "tile": [1, 0]}, {"id": %d, "sheet": "s", "tile": [%d, 0]}]}`, id, column))
	}
	paint(1, 2, 1)
	catalog(2, 5)
	var layer document.ID
	f.must(f.doc.Do("Link", func(tx *undo.Tx) {
		layer = edit.AddLayer(tx, document.TileLayer, document.ID{})
		edit.Change(tx, layer, func(l *document.Layer) { l.MapImage, l.MapCatalog = f.path("menu.png"), f.path("menu.fiocat") })
	}))
	level := f.reopen()
	shows := func(want string) func() bool {
		return func() bool {
			var columns []int
			for _, c := range level.Cells(layer) {
				columns = append(columns, c.Tile().Place().X)
			}
			return fmt.Sprint(columns) == want
		}
	}
	f.await("the cells at first", shows("[1 5 1]"))
	paint(3, 1)
	f.await("the unknown id in Problems", func() bool { return f.hasProblem("id 3") && shows("[1 5 1]")() })
	catalog(3, 7)
	f.await("the new cells", shows("[7 1]"))
	leveltest.Same(t, "steps, modified, in Problems",
		fmt.Sprint(f.doc.History.Len(), f.Modified(f.doc), f.hasProblem("menu")), "0 false false")

	erase := func(tx *undo.Tx) { tx.SetCell(layer, image.Point{}, 0) }
	leveltest.WantError(t, f.doc.Do("Erase", erase), "linked to menu.png")
	f.must(f.doc.Do("Unlink", func(tx *undo.Tx) { edit.UnlinkMap(tx, layer) }))
	f.must(f.doc.Do("Erase", erase))
	f.await("the erased cell", shows("[1]"))
	f.doc.History.Jump(0)
	f.await("the linked cells again", shows("[7 1]"))
}
