package rules_test

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// afresh returns a level with its rule layers emptied but for their pins, and computed from nothing.
func afresh(t rapid.TB, level *document.Level) *document.Level {
	h := undo.New(level.Snapshot())
	err := h.Absorb(func(tx *undo.Tx) {
		layer := level.Layer(tiles)
		for _, at := range level.ChunkPositions(tiles) {
			for i := range level.Chunk(tiles, at).Cells {
				if !rules.Pinned(level, layer, at.Cell(i)) {
					tx.SetCell(tiles, at.Cell(i), 0)
				}
			}
		}
		for _, id := range level.Children(objects) {
			tx.Delete(id)
		}
		new(rules.Deriver).RefreshAll(tx)
	})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return h.Level()
}

func reopened(t rapid.TB, level *document.Level) *document.Level {
	var text bytes.Buffer
	if err := fio.Encode(&text, level, leveltest.Folder); err != nil {
		t.Fatalf("%v", err)
	}
	level, _, err := fio.Decode(text.Bytes(), leveltest.Folder.Resolve("a.fio"))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return level
}

func TestAnyRunOfStrokesEqualsComputingAfresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := rapid.SampledFrom([]image.Rectangle{image.Rect(-7, -6, 8, 7), {}}).Draw(t, "bounds")
		c := newCave(t, rapid.SampledFrom(append(grids, square, square)).Draw(t, "grid"), bounds, leveltest.Rules(t))
		pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "n") }
		stroke := func(tx *undo.Tx) {
			corner := image.Pt(pick(16)-8, pick(14)-7)
			area := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1+pick(4), 1+pick(3)))}
			switch pick(8) {
			case 0:
				tx.SetCell(tiles, corner, tile('z')*document.Cell(pick(2)))
			case 1:
				rules.SetPinned(tx, tx.Level().Layer(tiles), edit.Rectangle(area.Inset(-3)), false)
			case 2:
				tx.SetCell(mask, corner, tile('z')*document.Cell(pick(2)))
			default:
				value := document.ValueCell(uint32(pick(3))) * document.Cell(min(pick(4), 1))
				for p := range edit.Rectangle(area) {
					tx.SetCell(values, p, value)
				}
			}
		}
		for range 1 + pick(6) {
			switch pick(10) {
			case 0:
				c.Undo()
				if c.Position() == 0 {
					c.Redo()
				}
			case 1:
				c.do(func(tx *undo.Tx) { rules.ChangeSet(tx, set, func(r *document.Rules) { *r = leveltest.Rules(t) }) })
			case 2:
				c = follow(t, reopened(t, c.Level()))
			}
			tx := c.Begin("Drag")
			for range 1 + pick(3) {
				if pick(3) == 0 {
					tx.Reset()
				}
				stroke(tx)
				tx.Update()
			}
			if err := tx.Commit(); err != nil {
				t.Fatal(err)
			}
		}
		want, got := afresh(t, c.Level()), c.Level()
		for _, at := range slices.Concat(want.ChunkPositions(tiles), got.ChunkPositions(tiles)) {
			if !want.Chunk(tiles, at).Equal(got.Chunk(tiles, at)) {
				t.Fatal(leveltest.Diff(want, got))
			}
		}
		if !slices.Equal(want.Children(objects), got.Children(objects)) {
			t.Fatal(leveltest.Diff(want, got))
		}
	})
}

func edges(t *testing.T, picture string) *cave {
	return painted(t, picture, rule(".../_1./...", "b", flipsX, goesOn), rule("1", "a"))
}

func TestTilesFollowDuringAStrokeAndShareItsUndoStep(t *testing.T) {
	c := edges(t, "11..")
	steps := c.Len()
	tx := c.Begin("Paint")
	tx.SetCell(values, image.Pt(2, 0), document.ValueCell(1))
	tx.Update()
	c.expect("[ab]a[aB].")
	leveltest.Same(t, "error", tx.Commit(), nil)
	leveltest.Same(t, "steps", c.Len(), steps+1)
	c.Undo()
	c.expect("[ab][aB]..")
}

func TestPaintingByHandPinsACellUntilItIsUnpinned(t *testing.T) {
	c := edges(t, "1111")
	c.set(tiles, 0, 0, tile('z'))
	c.set(tiles, 1, 0, 0)
	c.set(values, 2, 0, 0)
	c.expect("z..[abB]")
	c = follow(t, reopened(t, c.Level()))
	c.do(func(tx *undo.Tx) { rules.ChangeLink(tx, tiles, func(l *document.LayerRules) { l.Seed++ }) })
	c.expect("z..[abB]")
	layer := c.Level().Layer(tiles)
	leveltest.Same(t, "pins", rules.Pins(c.Level(), layer), []image.Point{{0, 0}, {1, 0}})
	c.do(func(tx *undo.Tx) { rules.SetPinned(tx, layer, edit.Rectangle(layer.Bounds), false) })
	c.expect("[ab][aB].[abB]")
}

func TestResizingTheLevelTakesPinsAlongAndMakesNoMore(t *testing.T) {
	c := edges(t, ".111")
	c.set(tiles, 2, 0, tile('z'))
	c.do(func(tx *undo.Tx) { edit.Reframe(tx, image.Rect(2, 0, 5, 1)) })
	c.expect("z[aB].")
	leveltest.Same(t, "pins", rules.Pins(c.Level(), c.Level().Layer(tiles)), []image.Point{{0, 0}})
}

func TestALayerThatLosesItsSourceKeepsItsTiles(t *testing.T) {
	c := edges(t, "11")
	c.do(func(tx *undo.Tx) { tx.Delete(values) })
	c.expect("[ab][aB]")
	leveltest.WantError(t, rules.Check(c.Level(), c.Level().Layer(tiles)), "value layer that it follows is missing")
}

func places(what document.RuleObject) func(*document.Rule) {
	return func(r *document.Rule) { r.Object = what }
}

func (c *cave) positions(layer document.ID) (list []document.Vec3) {
	for o := range c.Level().Walk(layer) {
		if e, ok := o.(*document.Entity); ok {
			list = append(list, e.Pos)
		}
	}
	return list
}

func TestCopiesOfLayersFollowTheCopyOfTheirSource(t *testing.T) {
	c := painted(t, "1.", rule("1", "a", places(document.RuleObject{Class: "torch"})))
	var copies []document.ID
	c.do(func(tx *undo.Tx) { copies = edit.Duplicate(tx, []document.ID{values, tiles, objects}, document.Vec3{}) })
	c.set(copies[0], 1, 0, document.ValueCell(1))
	c.expect("a.")
	leveltest.Same(t, "the copy's tile", c.Level().Cell(copies[1], image.Pt(1, 0)), tile('a'))
	leveltest.Same(t, "the copy's entities", c.positions(copies[2]), []document.Vec3{{8, -8, 0}, {24, -8, 0}})

	other := follow(t, document.NewLevel(document.NewSettings(id("other"))))
	other.do(func(tx *undo.Tx) {
		copies = edit.CopyFrom(tx, c.Level(), []document.ID{values, tiles}, document.ID{}, document.Vec3{})
	})
	other.set(copies[0], 1, 0, document.ValueCell(1))
	leveltest.Same(t, "in another level", other.Level().Cell(copies[1], image.Pt(1, 0)), other.Level().Cell(copies[1], image.Pt(0, 0)))
}

func TestAPlacedEntityFollowsTheRulesUntilItIsEdited(t *testing.T) {
	c := painted(t, "1.11", rule("1", "", places(document.RuleObject{Class: "torch"})))
	placed := c.Level().Children(objects)
	c.do(func(tx *undo.Tx) { edit.Move(tx, placed[:1], document.Vec3{1, 0, 0}) })
	c.do(func(tx *undo.Tx) { edit.Delete(tx, placed[1:2]) })
	c.set(values, 0, 0, 0)
	c.set(values, 1, 0, document.ValueCell(1))
	c.set(values, 3, 0, 0)
	leveltest.Same(t, "entities", c.positions(objects), []document.Vec3{{9, -8, 0}, {24, -8, 0}})
	layer := c.Level().Layer(objects)
	c.do(func(tx *undo.Tx) { rules.SetPinned(tx, layer, slices.Values(layer.Rules.Pinned), false) })
	leveltest.Same(t, "unpinned", c.positions(objects), []document.Vec3{{24, -8, 0}, {40, -8, 0}})
}

func TestPlacedEntitiesStayOnTheirCellsWhenTheLevelIsShifted(t *testing.T) {
	c := painted(t, "111.", rule("1", "", places(document.RuleObject{Class: "torch"})))
	c.do(func(tx *undo.Tx) { edit.Reframe(tx, image.Rect(-1, 0, 3, 1)) })
	leveltest.Same(t, "entities", c.positions(objects), []document.Vec3{{24, -8, 0}, {40, -8, 0}, {56, -8, 0}})
	c.do(func(tx *undo.Tx) { edit.MoveLayer(tx, objects, document.Vec3{0, 1, 0}) })
	c.set(values, 3, 0, 0)
	leveltest.Same(t, "on a moved layer", c.positions(objects), []document.Vec3{{24, -7, 0}, {40, -7, 0}})
}

func TestARulePlacesAPrefabOnItsCell(t *testing.T) {
	lamp := painted(t, "1", rule("1", "", places(document.RuleObject{Class: "light"})))
	c := painted(t, "..", rule("1", "", places(document.RuleObject{Prefab: "/lamp.fioprefab"})))
	lamp.do(func(tx *undo.Tx) {
		rules.Detach(tx, objects)
		tx.Delete(values)
	})
	c.deriver.Prefabs = prefab.NewLibrary(func(document.Path) (*document.Level, error) { return lamp.Level(), nil }, fio.EncodePrefab).Get
	c.set(values, 1, 0, document.ValueCell(1))
	leveltest.Same(t, "the prefab's entity", c.positions(objects), []document.Vec3{{24, -8, 0}})
	c.set(values, 1, 0, 0)
	leveltest.Same(t, "after erasing", c.Level().HasChildren(objects), false)
}
