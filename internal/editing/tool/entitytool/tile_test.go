package entitytool_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

// picked returns the pattern of the tiles at some places of the sheet.
func picked(places ...image.Point) (p edit.Pattern) {
	for _, at := range places {
		p.Cells = append(p.Cells, document.PlacedCell{At: at, Cell: document.TileCell(tooltest.Tile('a').Sheet(), document.TileAt(at.X, at.Y))})
	}
	return p.Centered()
}

func TestTilesPickedOnAnObjectLayerBecomeOneObject(t *testing.T) {
	ed := tooltest.New(t)
	ed.ChangeTileset(func(set *document.Tileset) { set.TileSize = image.Pt(16, 16) })
	entitytool.PickTiles(ed.Controller, picked(image.Pt(1, 0)))
	leveltest.Same(t, "the tool on a tile layer", ed.Active().Name, tiletool.Stamp.Name)

	ed.Use(objecttool.Select)
	twoByTwo := document.Box{Min: document.Vec3{48, -64, 0}, Max: document.Vec3{80, -32, 0}}
	for _, c := range []struct {
		tiles   edit.Pattern
		members int
		want    document.Box
	}{
		{picked(image.Pt(1, 0)), 0, document.Box{Min: document.Vec3{48, -64, 0}, Max: document.Vec3{64, -48, 0}}},
		{picked(image.Pt(1, 0), image.Pt(2, 0), image.Pt(1, 1), image.Pt(2, 1)), 0, twoByTwo},
		{picked(image.Pt(1, 0), image.Pt(1, 1), image.Pt(2, 1)), 3, twoByTwo},
	} {
		entitytool.PickTiles(ed.Controller, c.tiles)
		ed.OneStep("Place tile object", func() { ed.Drag(ed.Cell(6, 6), ed.Cell(3, 3)) })
		ed.ExpectSelected(1)
		leveltest.Same(t, "members", len(ed.Level().Children(ed.Selection.IDs()[0])), c.members)
		leveltest.Same(t, "what it covers", ed.Tables.BoundsOf(ed.Level(), ed.Selection.IDs()), c.want)
	}
	leveltest.Same(t, "painted cells", ed.CountCells(), 0)
}

func TestSeveralTilesBecomeNoGroupInATiledMap(t *testing.T) {
	ed := tooltest.New(t)
	ed.Must(ed.Do("", func(tx *undo.Tx) {
		edit.Change(tx, ed.Objects, func(l *document.Layer) { l.Extra = document.Extras{{Key: "tiled:id", Value: "2"}} })
	}))
	ed.Use(objecttool.Select)
	entitytool.PickTiles(ed.Controller, picked(image.Pt(1, 0), image.Pt(1, 1), image.Pt(2, 1)))
	ed.OneStep("Place tile object", func() { ed.Drag(ed.Cell(6, 6), ed.Cell(3, 3)) })
	ed.ExpectSelected(3)
	leveltest.Same(t, "objects on the layer", len(ed.Level().Children(ed.Objects)), 3)
}

func TestAClassSnapsAsTheOneThatItBehavesAs(t *testing.T) {
	ed := tooltest.New(t)
	for _, like := range []string{"monster", "pickup"} {
		ed.Must(ed.Do("", func(tx *undo.Tx) {
			tx.Add(&document.Class{Node: document.Node{ID: document.NewID(), Name: "my " + like}, BehavesAs: like})
		}))
		var places [2]document.Vec3
		for i, class := range []string{like, "my " + like} {
			entitytool.ChooseClass(ed.Controller, class)
			ed.Drag(ed.Cell(2, 2))
			places[i] = ed.SelectedEntity().Pos
		}
		leveltest.Same(t, "my "+like, places[1], places[0])
	}
}

func TestNewEntitiesAndTheSnapGridFollowTheCellSize(t *testing.T) {
	ed := tooltest.New(t)
	place := func() *document.Entity {
		entitytool.ChooseClass(ed.Controller, "light")
		ed.Drag(ed.Cell(2, 2))
		return ed.SelectedEntity()
	}
	old := place()
	ed.Must(ed.Do("", func(tx *undo.Tx) { edit.SetCellSize(tx, image.Pt(8, 8)) }))
	leveltest.Same(t, "the grid", ed.Options().Grid, 8.0)
	leveltest.Same(t, "the screen", ed.Level().Settings().Screen, document.Vec2{160, 90})
	leveltest.Same(t, "the fields at 16", len(old.Fields), 0)
	leveltest.Same(t, "the radii", [2]float64{
		classes.Read(ed.Level(), old).Float("radius"), classes.Read(ed.Level(), place()).Float("radius"),
	}, [2]float64{256, 128})
}
