package prefab_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

type tiles = []document.TileID

func TestAnInstanceTakesThePlaceOfTheSelectionWithItsWires(t *testing.T) {
	y := newFixture(t, t.TempDir())
	var inner, outer document.ID
	y.do(func(tx *undo.Tx) {
		outer = y.add(tx, "outer", "logic_relay", document.Vec3{})
		inner = y.add(tx, "inner", "logic_relay", document.Vec3{100, 50, 20}, wireTo(outer))
		edit.Change(tx, outer, func(e *document.Entity) { e.Wires = []document.Wire{wireTo(inner)} })
	})
	id := y.save("relay", prefab.Selection{Objects: []document.ID{inner}})
	y.revise("relay", func(tx *undo.Tx) { setField(tx, named(tx.Level(), document.ID{}, "inner").ID, "wait", 2) })

	member := named(y.Level(), id, "inner")
	leveltest.Same(t, "position", member.Pos, document.Vec3{100, 50, 20})
	leveltest.Same(t, "the new field", field(member, "wait"), 2)
	leveltest.Same(t, "the wire in", y.Level().Entity(outer).Wires[0].Target, member.ID)
	leveltest.Same(t, "the wire out", member.Wires[0].Target, outer)
	leveltest.Same(t, "wires in the prefab", len(named(y.get("relay").Level, document.ID{}, "inner").Wires), 0)
}

func TestPlacedDuplicatedAndPastedInstancesAreWiredWithinAndStayLinked(t *testing.T) {
	y, first := fresh(t)
	other := newFixture(t, y.dir)
	var duplicate, pasted document.ID
	y.do(func(tx *undo.Tx) { duplicate = edit.Duplicate(tx, []document.ID{first}, cells(0, 2))[0] })
	other.do(func(tx *undo.Tx) {
		pasted = edit.CopyFrom(tx, y.Level(), []document.ID{first}, other.things, cells(0, 4))[0]
	})
	placed := other.placeHut(1, 6)
	y.revise("hut", func(tx *undo.Tx) { setField(tx, named(tx.Level(), document.ID{}, "lamp").ID, "radius", 7) })
	must(t, other.library.Refresh(other.History)) // with what it read before
	other.library.Forget()
	must(t, other.library.Refresh(other.History))

	source := named(y.get("hut").Level, document.ID{}, "lamp").ID
	for row, in := range map[int]struct {
		*fixture
		id document.ID
	}{0: {y, first}, 2: {y, duplicate}, 4: {other, pasted}, 6: {other, placed}} {
		level := in.Level()
		lamp, wires := named(level, in.id, "lamp"), named(level, in.id, "switch").Wires
		leveltest.Same(t, "the lamp's ID", lamp.ID, in.id.Derive(source.String()))
		leveltest.Same(t, "its place", lamp.Pos, cells(0, row).Add(document.Vec3{8, -8, 0}))
		leveltest.Same(t, "its radius", field(lamp, "radius"), 7)
		leveltest.Same(t, "the wire", []any{len(wires), wires[0].Target}, []any{1, lamp.ID})
		leveltest.Same(t, "members", len(level.Children(in.id)), 4)
		leveltest.Same(t, "overrides", len(prefab.Overrides(level, level.InstanceOf(in.id))), 0)
		leveltest.Same(t, "tiles", tiles{in.at(0, row), in.at(1, row), in.at(2, row)}, tiles{1, 2, 3})
	}
	leveltest.Same(t, "sheets and layers of the other level", [2]int{
		len(other.Level().Sheets()), len(other.Level().Layers()),
	}, [2]int{1, 2})
}

func TestOverridesSurviveUpdatesAndReopeningUntilReset(t *testing.T) {
	y, id := fresh(t)
	lamp, file := named(y.Level(), id, "lamp").ID, filepath.Join(y.dir, "fixture.fio")
	y.do(func(tx *undo.Tx) {
		setField(tx, lamp, "radius", 5)
		tx.Delete(named(y.Level(), id, "switch").ID)
		tx.SetCell(y.ground, image.Pt(0, 0), y.tile(9))
	})
	must(t, levelfile.Save(y.Level(), file))
	y.revise("hut", func(tx *undo.Tx) {
		source := named(tx.Level(), document.ID{}, "lamp").ID
		setField(tx, source, "radius", 200)
		setField(tx, source, "intensity", 3)
		tx.SetCell(y.ground, image.Pt(1, 0), document.TileCell(tx.Level().Sheets()[0].Key, 8))
	})
	opened, err := levelfile.Open(file)
	must(t, err)
	if diff := leveltest.Diff(y.Level(), opened.Level); diff != "" {
		t.Errorf("a level that was closed is updated differently:\n%s", diff)
	}
	leveltest.Same(t, "fields", [2]float64{
		field(y.Level().Entity(lamp), "radius"), field(y.Level().Entity(lamp), "intensity"),
	}, [2]float64{5, 3})
	leveltest.Same(t, "the deleted member", named(y.Level(), id, "switch"), nil)
	leveltest.Same(t, "tiles", tiles{y.at(0, 0), y.at(1, 0), y.at(2, 0)}, tiles{9, 2, 8})
	overrides := prefab.Overrides(y.Level(), y.Level().InstanceOf(id))
	leveltest.Same(t, "overrides", overrides, []prefab.Override{{Member: lamp, Field: "radius"}})

	y.do(func(tx *undo.Tx) { prefab.Reset(tx, y.Level().InstanceOf(id), overrides[0]) })
	leveltest.Same(t, "after a reset", field(y.Level().Entity(lamp), "radius"), 200)
	y.do(func(tx *undo.Tx) { prefab.Revert(tx, id, y.get("hut")) })
	leveltest.Same(t, "after a revert", []any{named(y.Level(), id, "switch") != nil, y.at(0, 0)}, []any{true, document.TileID(1)})
}

func TestAnUpdateIsNoStepAndHoldsThroughUndo(t *testing.T) {
	y, id := fresh(t)
	y.do(func(tx *undo.Tx) { edit.Move(tx, []document.ID{id}, cells(0, 3)) })
	y.MarkSaved(y.State())
	steps := y.Len()
	y.revise("hut", func(tx *undo.Tx) {
		lamp := document.Copy(named(tx.Level(), document.ID{}, "lamp"))
		lamp.ID, lamp.Name = document.NewID(), "second"
		tx.Add(lamp)
	})
	leveltest.Same(t, "steps and modified mark", []any{y.Len(), y.Modified()}, []any{steps, false})
	y.do(func(tx *undo.Tx) { edit.Move(tx, []document.ID{id}, cells(0, 1)) })
	for _, step := range []struct {
		do  func()
		row int
	}{{y.Undo, 3}, {y.Undo, 0}, {y.Redo, 3}, {y.Redo, 4}} {
		step.do()
		must(t, y.library.Refresh(y.History))
		leveltest.Same(t, "the new member", named(y.Level(), id, "second").Pos, cells(0, step.row).Add(document.Vec3{8, -8, 0}))
	}
	y.Jump(0)
	leveltest.Same(t, "objects after undoing all", len(y.Level().Everything().Objects), 1)
}

func TestATurnedInstanceTurnsItsTilesAndStaysTurned(t *testing.T) {
	y, _ := fresh(t)
	id := y.placeHut(5, 5)
	y.do(func(tx *undo.Tx) {
		edit.Transform(tx, []document.ID{id}, solid.Rotation(document.Vec3{88, -88, 0}, document.Vec3{0, 0, 1}, -90), true)
	})
	y.revise("hut", func(tx *undo.Tx) { setField(tx, named(tx.Level(), document.ID{}, "lamp").ID, "radius", 1) })
	leveltest.Same(t, "tiles", tiles{y.at(5, 4), y.at(5, 5), y.at(5, 6), y.at(4, 5), y.at(6, 5)}, tiles{1, 2, 3, 0, 0})
	leveltest.Same(t, "their turn", y.Level().Cell(y.ground, image.Pt(5, 4)).Orient(), document.Orient(0).Turned(1, false))
	leveltest.Same(t, "the lamp", named(y.Level(), id, "lamp").Pos, document.Vec3{88, -72, 0})
}

func TestOverlappingInstancesLeaveTheGroundAsItWas(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		y := newFixture(t, dir)
		ids := []document.ID{y.hut()}
		before := y.Level().Snapshot()
		for range rapid.IntRange(1, 10).Draw(t, "edits") {
			one := []document.ID{rapid.SampledFrom(ids).Draw(t, "instance")}
			column, row := rapid.IntRange(-2, 2).Draw(t, "x"), rapid.IntRange(0, 1).Draw(t, "y")
			switch rapid.IntRange(0, 4).Draw(t, "edit") {
			case 0:
				ids = append(ids, y.placeHut(column, row))
			case 1:
				y.do(func(tx *undo.Tx) { edit.Move(tx, one, cells(column, 0)) })
			case 2:
				y.do(func(tx *undo.Tx) { ids = append(ids, edit.Duplicate(tx, one, cells(column, 0))...) })
			case 3:
				y.do(func(tx *undo.Tx) { edit.Delete(tx, one) })
			default:
				y.revise("hut", func(tx *undo.Tx) {
					tx.SetCell(y.ground, image.Pt(column, 0), document.TileCell(tx.Level().Sheets()[0].Key, document.TileID(4+row)))
				})
			}
		}
		for _, id := range rapid.Permutation(ids).Draw(t, "order") {
			y.do(func(tx *undo.Tx) { edit.Delete(tx, []document.ID{id}) })
		}
		for p := range edit.Rectangle(lawn.Inset(-30)) {
			want := before.Cell(y.ground, p)
			if p.In(image.Rect(0, 0, 3, 1)) {
				want = 0 // the hut was cut from there
			}
			if got := y.Level().Cell(y.ground, p); got != want {
				t.Fatalf("the cell %v holds %x, want %x", p, got, want)
			}
		}
	})
}

func TestNestedPrefabsFollowTheInnermost(t *testing.T) {
	y, first := fresh(t)
	street := y.save("street", prefab.Selection{Objects: []document.ID{first, y.placeHut(5, 0)}})
	y.do(func(tx *undo.Tx) { edit.Move(tx, []document.ID{street}, cells(0, 2)) })
	y.revise("hut", func(tx *undo.Tx) {
		setField(tx, named(tx.Level(), document.ID{}, "lamp").ID, "radius", 42)
		tx.SetCell(y.ground, image.Point{}, document.TileCell(tx.Level().Sheets()[0].Key, 7))
	})
	var radii []float64
	for _, hut := range y.Level().Children(street) {
		if lamp := named(y.Level(), hut, "lamp"); lamp != nil {
			radii = append(radii, field(lamp, "radius"))
			leveltest.Same(t, "the wire", named(y.Level(), hut, "switch").Wires[0].Target, lamp.ID)
		}
	}
	leveltest.Same(t, "radii", radii, []float64{42, 42})
	leveltest.Same(t, "tiles", tiles{y.at(0, 2), y.at(1, 2), y.at(5, 2), y.at(5, 0)}, tiles{1, 7, 7, 0})
}

func TestAPrefabThatContainsItselfIsRefusedWithTheChain(t *testing.T) {
	y, hut := fresh(t)
	y.save("town", prefab.Selection{Objects: []document.ID{y.save("street", prefab.Selection{Objects: []document.ID{hut}})}})
	const chain = "hut.fioprefab contains town.fioprefab contains street.fioprefab contains hut.fioprefab"
	leveltest.WantError(t, y.library.CanSave(y.Level(), document.PathOf(y.file("hut"))), chain)
	must(t, y.library.CanSave(y.Level(), document.PathOf(y.file("city"))))

	before := y.Level().Snapshot()
	must(t, levelfile.Save(y.Level(), y.file("hut"))) // as a merge might leave it
	y.library.Forget()
	_, err := y.library.Get(document.PathOf(y.file("hut")))
	leveltest.WantError(t, err, chain)
	must(t, y.library.Refresh(y.History))
	leveltest.Same(t, "changes to the level", leveltest.Diff(before, y.Level()), "")
}

func TestPrefabsThatMultiplyOrNestWithoutEndAreRefused(t *testing.T) {
	for want, each := range map[string]int{"nesting": 1, "content": 500} {
		_, err := prefab.NewLibrary(func(file document.Path) (*document.Level, error) {
			if each > 1 && len(file) > 4 {
				return nil, os.ErrNotExist
			}
			y := newFixture(t, "")
			y.do(func(tx *undo.Tx) {
				for range each {
					tx.Add(&document.Group{
						Node: document.Node{ID: document.NewID(), Parent: y.things}, Instance: &document.Instance{Prefab: file + "x"},
					})
				}
			})
			return y.Level(), nil
		}, fio.EncodePrefab).Get("/ab")
		leveltest.WantError(t, err, fmt.Sprint("too much ", want))
	}
}

func TestAMissingPrefabLosesNothingAndUnlinkingKeepsAll(t *testing.T) {
	y, id := fresh(t)
	file := filepath.Join(y.dir, "fixture.fio")
	must(t, levelfile.Save(y.Level(), file))
	must(t, os.Remove(y.file("hut")))
	opened, err := levelfile.Open(file)
	must(t, err)
	leveltest.Same(t, "differences", leveltest.Diff(y.Level(), opened.Level), "")

	y.do(func(tx *undo.Tx) { prefab.Unlink(tx, id) })
	y.do(func(tx *undo.Tx) { edit.Move(tx, []document.ID{id}, cells(0, 2)) })
	leveltest.Same(t, "instances, members, tile", []int{
		len(y.Level().Instances()), len(y.Level().Children(id)), int(y.at(1, 0)),
	}, []int{0, 3, 2})
}

func TestTheFixturesOfVersion1Open(t *testing.T) {
	opened, err := levelfile.Open("../../../testdata/v1/porch.fioprefab")
	must(t, err)
	leveltest.Same(t, "warnings", opened.Warnings, nil)
	in := opened.Level.Instances()[0]
	leveltest.Same(t, "the overridden radius", field(named(opened.Level, in.ID, "lamp"), "radius"), 64)
	leveltest.Same(t, "overrides", len(prefab.Overrides(opened.Level, in)), 1)
}
