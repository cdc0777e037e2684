package prefab_test

import (
	"image"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

type fataler interface {
	Helper()
	Fatal(...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture is a level with grass on its one tile layer, in a folder of prefabs.
type fixture struct {
	*undo.History
	t              fataler
	dir            string
	library        *prefab.Library
	ground, things document.ID
	sheet          document.SheetKey
}

var lawn = image.Rect(-8, -8, 16, 16)

func newFixture(t fataler, dir string) *fixture {
	y := &fixture{
		History: undo.New(document.NewLevel(document.NewSettings(document.NewID()))), t: t, dir: dir,
		library: prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab),
	}
	y.Level().ShareClasses(classes.Builtin())
	y.do(func(tx *undo.Tx) {
		y.sheet = edit.AddSheet(tx, "art", &document.Tileset{Image: "builtin:art/topdown.png", TileSize: image.Pt(16, 16)})
		y.ground, y.things = edit.AddLayer(tx, document.TileLayer, document.ID{}), edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		for p := range edit.Rectangle(lawn) {
			tx.SetCell(y.ground, p, y.tile(0))
		}
	})
	return y
}

func (y *fixture) tile(n document.TileID) document.Cell { return document.TileCell(y.sheet, n) }
func (y *fixture) at(column, row int) document.TileID {
	return y.Level().Cell(y.ground, image.Pt(column, row)).Tile()
}

func (y *fixture) file(name string) string { return filepath.Join(y.dir, name+prefab.Extension) }

func (y *fixture) do(change func(*undo.Tx)) {
	y.t.Helper()
	must(y.t, y.Do("Edit", func(tx *undo.Tx) error {
		change(tx)
		return nil
	}))
}

func (y *fixture) get(name string) *prefab.Prefab {
	y.t.Helper()
	p, err := y.library.Get(document.PathOf(y.file(name)))
	must(y.t, err)
	return p
}

// save writes a selection as a prefab, and puts an instance in its place.
func (y *fixture) save(name string, s prefab.Selection) (id document.ID) {
	y.t.Helper()
	x, err := prefab.NewExtract(y.Level(), s)
	must(y.t, err)
	must(y.t, levelfile.Save(x.Level, y.file(name)))
	y.library.Forget()
	y.do(func(tx *undo.Tx) { id = x.Replace(tx, y.get(name), y.things) })
	return id
}

func (y *fixture) placeHut(column, row int) (id document.ID) {
	y.do(func(tx *undo.Tx) { id = prefab.Place(tx, y.get("hut"), y.things, cells(column, row)) })
	return id
}

func cells(columns, rows int) document.Vec3 {
	return document.Floor.ToWorld(document.Vec2{float64(16 * columns), float64(16 * rows)})
}

// revise edits a prefab's file, as its tab would, and updates the fixture.
func (y *fixture) revise(name string, change func(*undo.Tx)) {
	y.t.Helper()
	opened, err := levelfile.Open(y.file(name))
	must(y.t, err)
	must(y.t, undo.New(opened.Level).Absorb(change))
	must(y.t, levelfile.Save(opened.Level, y.file(name)))
	y.library.Forget()
	must(y.t, y.library.Refresh(y.History))
}

func (y *fixture) add(tx *undo.Tx, name, class string, at document.Vec3, wires ...document.Wire) document.ID {
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: y.things, Name: name}, Class: class, Pos: at, Wires: wires}
	tx.Add(e)
	return e.ID
}

func wireTo(target document.ID) document.Wire {
	return document.Wire{ID: document.NewID(), Output: "OnTrigger", Target: target, Input: "Toggle"}
}

func number(v float64) document.Value { return document.Value{Kind: document.FloatValue, Float: v} }

func setField(tx *undo.Tx, id document.ID, name string, v float64) {
	edit.Change(tx, id, func(e *document.Entity) { e.Fields = e.Fields.With(name, number(v)) })
}

func field(e *document.Entity, name string) float64 {
	v, _ := e.Fields.Get(name)
	return v.Float
}

func named(level *document.Level, under document.ID, name string) *document.Entity {
	for o := range level.Walk(under) {
		if e, ok := o.(*document.Entity); ok && e.Name == name {
			return e
		}
	}
	return nil
}

// hut saves a prefab of the tiles 1, 2 and 3 in the cells 0,0 to 2,0, a brush,
// and a switch wired to a lamp. Its origin is the corner of the tile 2.
func (y *fixture) hut() document.ID {
	s := prefab.Selection{Cells: edit.RegionOf(edit.Rectangle(image.Rect(0, 0, 3, 1))), Layers: []document.ID{y.ground}}
	y.do(func(tx *undo.Tx) {
		for i := range 3 {
			tx.SetCell(y.ground, image.Pt(i, 0), y.tile(document.TileID(i+1)))
		}
		box, err := document.NewBox(document.Box{Min: document.Vec3{0, -16, 0}, Max: document.Vec3{48, 0, 8}}, "")
		tx.Fail(err)
		brush := &document.Brush{Node: document.Node{ID: document.NewID(), Parent: y.things}, Solid: box}
		tx.Add(brush)
		lamp := y.add(tx, "lamp", "light", document.Vec3{8, -8, 0})
		setField(tx, lamp, "radius", 100)
		s.Objects = []document.ID{brush.ID, lamp, y.add(tx, "switch", "logic_relay", document.Vec3{40, -8, 0}, wireTo(lamp))}
	})
	return y.save("hut", s)
}

func fresh(t *testing.T) (y *fixture, hut document.ID) {
	t.Helper()
	y = newFixture(t, t.TempDir())
	return y, y.hut()
}
