package prefab_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/undo"
)

func setCellField(tx *undo.Tx, layer document.ID, at image.Point, name string, v document.Value) {
	tx.Put(tx.Level().Layer(layer).WithFieldsAt(at, tx.Level().Layer(layer).FieldsAt(at).With(name, v)))
}

func (y *fixture) wantCellFields(want string) {
	y.t.Helper()
	var got []string
	for _, c := range y.Level().Layer(y.ground).CellFields {
		for _, f := range c.Fields {
			got = append(got, fmt.Sprint(c.At, f.Name, "=", f.Value.Float))
		}
	}
	if text := strings.Join(got, " "); text != want {
		y.t.Fatal("the cells have ", text, ", want ", want)
	}
}

func (y *fixture) move(id document.ID, columns, rows int) {
	d := cells(columns, rows)
	y.do(func(tx *undo.Tx) { edit.Transform(tx, []document.ID{id}, mgl64.Translate3D(d[0], d[1], d[2]), true) })
}

// sign saves a prefab of the cells 0,0 and 1,0. The first has a field, and so has the lawn at 0,5.
func (y *fixture) sign() document.ID {
	y.Derive(edit.DropFieldsOfErasedCells)
	y.do(func(tx *undo.Tx) {
		setCellField(tx, y.ground, image.Pt(0, 0), "size", number(1))
		setCellField(tx, y.ground, image.Pt(0, 5), "mud", number(2))
	})
	return y.save("sign", prefab.Selection{Cells: edit.RegionOf(edit.Rectangle(image.Rect(0, 0, 2, 1))), Layers: []document.ID{y.ground}})
}

func TestTheFieldsOfCellsGoWithTheirInstance(t *testing.T) {
	y := newFixture(t, t.TempDir())
	sign := y.sign()
	y.wantCellFields("(0,0)size=1 (0,5)mud=2")
	y.move(sign, 0, 5)
	y.wantCellFields("(0,5)size=1")

	var upper document.ID
	y.do(func(tx *undo.Tx) { upper = prefab.Place(tx, y.get("sign"), y.things, cells(0, 5)) })
	y.wantCellFields("(-1,5)size=1")
	y.move(sign, 0, 2)
	y.wantCellFields("(-1,5)size=1 (0,7)size=1")
	y.do(func(tx *undo.Tx) { edit.Delete(tx, []document.ID{sign, upper}) })
	y.wantCellFields("(0,5)mud=2")
}

func TestAnInstanceKeepsTheCellFieldsThatItOverrides(t *testing.T) {
	y := newFixture(t, t.TempDir())
	sign := y.sign()
	y.do(func(tx *undo.Tx) { setCellField(tx, y.ground, image.Pt(0, 0), "own", number(3)) })
	y.move(sign, 4, 0)
	y.revise("sign", func(tx *undo.Tx) { setCellField(tx, y.ground, image.Pt(-1, 0), "size", number(9)) })
	y.wantCellFields("(4,0)size=9 (4,0)own=3 (0,5)mud=2")

	y.do(func(tx *undo.Tx) { edit.CopyFrom(tx, y.Level().Snapshot(), []document.ID{sign}, y.things, cells(0, 1)) })
	y.do(func(tx *undo.Tx) { prefab.Revert(tx, sign, y.get("sign")) })
	y.wantCellFields("(4,0)size=9 (4,1)size=9 (4,1)own=3 (0,5)mud=2")
}

func TestACellOfAnInstanceRefersToItsOwnMember(t *testing.T) {
	y := newFixture(t, t.TempDir())
	var lamp document.ID
	y.do(func(tx *undo.Tx) {
		lamp = y.add(tx, "lamp", "light", document.Vec3{8, -8, 0})
		setCellField(tx, y.ground, image.Pt(0, 0), "lights", document.Value{Kind: document.RefValue, Ref: lamp})
	})
	y.save("hut", prefab.Selection{
		Objects: []document.ID{lamp}, Cells: edit.RegionOf(edit.Rectangle(image.Rect(0, 0, 1, 1))), Layers: []document.ID{y.ground},
	})
	second := y.placeHut(3, 3)
	got, _ := y.Level().Layer(y.ground).FieldsAt(image.Pt(3, 3)).Get("lights")
	if want := named(y.Level(), second, "lamp").ID; got.Ref != want {
		t.Errorf("the cell refers to %v, want %v", got.Ref, want)
	}
}
