package workspace_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestARuleSetFollowsItsFileAndIsSavedToIt(t *testing.T) {
	f := newWatched(t)
	drawing := func(column int) {
		f.write("cave.fiorules", fmt.Sprintf(`{"format": "fio-rules", "version": 1,
			"groups": [{"id": 1, "rules": [{"id": 2, "pattern": ["1"], "tiles": ["%d"]}]}]}`, column))
	}
	var set, layer document.ID
	f.must(f.doc.Do("Link", func(tx *undo.Tx) {
		key := edit.AddSheet(tx, "art", &document.Tileset{Image: f.write("sheet.png", f.strip(64)), TileSize: image.Pt(1, 1)})
		set = rules.AddSet(tx, "cave", tx.Level().Sheet(key).ID, document.Rules{})
		edit.Change(tx, set, func(s *document.RuleSet) { s.File = f.path("cave.fiorules") })
		values := edit.AddLayer(tx, document.ValueLayer, document.ID{})
		layer = rules.AddLayer(tx, document.TileLayer, values, set)
		tx.SetCell(values, image.Point{}, document.ValueCell(1))
	}))
	f.must(f.save(f.doc, "a.fio"))
	stored := func() string { return leveltest.ReadFile(t, f.path("cave.fiorules").File()) }
	leveltest.Same(t, "a missing file is written", strings.Contains(stored(), "fio-rules"), true)
	f.Close(f.doc)
	drawing(3)
	d, err := f.open("a.fio")
	f.must(err)
	f.doc = d
	shows := func(column int) func() bool {
		return func() bool { return d.Level().Cell(layer, image.Point{}).Tile() == document.TileID(column) }
	}
	leveltest.Same(t, "the file's rules on opening", shows(3)(), true)

	draw := func(tile document.TileID) {
		f.must(d.Do("Edit", func(tx *undo.Tx) {
			rules.ChangeSet(tx, set, func(r *document.Rules) { r.Groups[0].Rules[0].Variants[0].Tiles[0].Tile = tile })
		}))
	}
	f.corrupt("cave.fiorules")
	drawing(2)
	f.await("the mended file", shows(2))
	drawing(7)
	f.must(f.save(d, "a.fio"))
	leveltest.Same(t, "another's change survives a save", strings.Contains(stored(), `"tiles": ["7"]`), true)
	f.await("that change", shows(7))
	f.corrupt("cave.fiorules")
	draw(4)
	drawing(5)
	f.await("the changed file", shows(5))
	d.History.Undo()
	f.await("the unsaved rules after undo", shows(4))
	f.must(f.save(d, "a.fio"))
	draw(6)
	leveltest.Same(t, "the saved rule", strings.Contains(stored(), `"tiles": ["4"]`), true)
	f.corrupt("cave.fiorules")
	f.must(f.save(d, "a.fio"))
	leveltest.Same(t, "a broken file is replaced", strings.Contains(stored(), "tiles"), false)
	leveltest.Same(t, "the level keeps its rules", shows(6)(), true)
}
