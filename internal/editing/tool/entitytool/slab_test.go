package entitytool_test

import (
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func sideScroller(t *testing.T) *tooltest.Editor {
	ed := tooltest.New(t, func(s *document.Settings) { s.Plane, s.Grid.Cell = document.Wall, image.Pt(8, 8) })
	ed.Look(camera.Front)
	return ed
}

func travelOf(ed *tooltest.Editor) vec {
	return classes.Read(ed.Level(), ed.SelectedEntity()).Vector("travel")
}

func dragGhost(ed *tooltest.Editor, middle, by vec) {
	right, up, _ := ed.Camera.Basis()
	dot := ed.Beside(middle, right.Sub(up), objecttool.TravelDotOffset)
	ed.Drag(dot, dot.Add(by.Mul(0.5)), dot.Add(by))
}

func TestADoorOrMoverOfA2DLevelFillsCellsAndTravelsItsOwnSize(t *testing.T) {
	for _, c := range []struct {
		class       string
		to          image.Point
		pos, travel vec
		size        document.Vec2
	}{
		{"door", image.Pt(4, 4), vec{32, 0, -24}, vec{0, 0, 16}, document.Vec2{8, 16}},
		{"door", image.Pt(5, 2), vec{32, 0, -16}, vec{0, 0, 24}, document.Vec2{16, 24}},
		{"mover", image.Pt(4, 4), vec{24, 0, -32}, vec{24, 0, 0}, document.Vec2{24, 8}},
	} {
		ed := sideScroller(t)
		entitytool.ChooseClass(ed.Controller, c.class)
		ed.OneStep("Place "+c.class, func() { ed.Drag(ed.Cell(4, 4), ed.Cell(c.to.X, c.to.Y)) })
		ed.Selection.Set(ed.Level().Children(ed.Objects)...)
		e := ed.SelectedEntity()
		leveltest.Same(t, c.class, []any{e.Pos, e.Shape.Size, travelOf(ed), len(ed.Brushes())}, []any{c.pos, c.size, c.travel, 0})
	}
}

func TestTheGhostShowsWhereADoorGoesAndDragsThere(t *testing.T) {
	ed := sideScroller(t)
	entitytool.ChooseClass(ed.Controller, "door")
	ed.Drag(ed.Cell(4, 4))
	ed.Use(objecttool.Select)
	marks := ed.MarksAt(vec{})
	if !slices.ContainsFunc(marks.Lines, func(l overlay.Line) bool { return l.From == vec{32, 0, -8} }) || len(marks.Pictures) == 0 {
		t.Errorf("no ghost stands above the door: %v", marks.Lines)
	}
	door := ed.SelectedEntity()
	ed.OneStep("Set travel", func() { dragGhost(ed, vec{36, 0, -16}, vec{33, 0, -15}) })
	ed.Selection.Set(door.ID)
	leveltest.Same(t, "travel and place", []vec{travelOf(ed), ed.SelectedEntity().Pos}, []vec{{32, 0, 0}, door.Pos})
}

func TestTheGhostOfABrushDoorIsDraggedUpIn3D(t *testing.T) {
	ed := tooltest.New(t)
	ed.Must(ed.Do("set up", func(tx *undo.Tx) { tx.Delete(ed.Ground) }))
	ed.Must(command.MakeBrushEntity(ed.Session, []document.ID{ed.AddBox(vec{-32, -8, 0}, vec{32, 8, 80})}, "door"))
	leveltest.Same(t, "its first travel", travelOf(ed), vec{0, 0, 80})
	ed.Look(camera.Perspective)
	ed.Use(objecttool.Select)
	dragGhost(ed, vec{0, 0, 120}, vec{0, 0, 32})
	leveltest.Same(t, "its travel", travelOf(ed), vec{0, 0, 112})
}

func TestAnotherClassDoesNotTakeTheLastOnesSprite(t *testing.T) {
	ed := sideScroller(t)
	entitytool.ChooseClassWithSprite(ed.Controller, "pickup", ed.Stamp.Pattern())
	for i, class := range []string{"pickup", "monster"} {
		entitytool.ChooseClass(ed.Controller, class)
		ed.Drag(ed.Cell(2*i, 2))
		leveltest.Same(t, class+" has the tile", !ed.SelectedEntity().Sprite.IsZero(), class == "pickup")
	}
}

func TestAFirstSpriteStandsOnTheBottomOfTheEntitysCell(t *testing.T) {
	ed := sideScroller(t)
	for _, class := range []string{"level_changer", "pickup", "monster"} {
		entitytool.ChooseClass(ed.Controller, class)
		ed.Drag(ed.Cell(2, 2))
		for range 2 {
			ed.Must(command.SetSpriteOf(ed.Session, ed.Selection.IDs(), ed.Stamp.Pattern()))
			leveltest.Same(t, class, ed.SelectedEntity().Pos, vec{20, 0, -24})
		}
	}
}

func TestNoArrowOfASelectedEntityCoversItsNeighbourIn2D(t *testing.T) {
	ed := sideScroller(t)
	entitytool.ChooseClass(ed.Controller, "pickup")
	ed.Drag(ed.Cell(2, 2))
	ed.Use(objecttool.Select)
	beside := ed.PointerAt(ed.Beside(ed.SelectedEntity().Pos, vec{1, 0, 0}, 50))
	for _, in3D := range []bool{false, true} {
		ed.SetShows3D(in3D)
		_, covered := ed.HandleUnder(beside)
		leveltest.Same(t, "an arrow is there", covered, in3D)
	}
}

func TestSelectedCellsBecomeAMover(t *testing.T) {
	ed := sideScroller(t)
	ed.Paint("aaab a..b")
	region := edit.RegionIn(image.Rect(0, -3, 3, 2))
	ed.OneStep("Make mover of tiles", func() { ed.Must(command.TilesToEntity(ed.Session, ed.Ground, region, "mover")) })
	ed.Selection.Set(ed.Level().Children(ed.Objects)...)
	leveltest.Same(t, "cells left", ed.CountCells(), 2)
	leveltest.Same(t, "blocks", look.TilesOf(ed.SelectedEntity()).Blocks(), []image.Rectangle{image.Rect(0, 0, 3, 1), image.Rect(0, 1, 1, 2)})
	leveltest.Same(t, "travel", travelOf(ed), vec{24, 0, 0})
}

func TestADoorOfTilesKeepsTheirPaletteAndColourKey(t *testing.T) {
	ed, magenta := sideScroller(t), document.Color{R: 255, B: 255, A: 255}
	ed.ChangeTileset(func(set *document.Tileset) { set.ColorKey = magenta })
	ed.Must(ed.Do("paint", func(tx *undo.Tx) {
		night := edit.AddPalette(tx, "night", []document.Color{{B: 90, A: 255}}, -1)
		tx.SetCell(ed.Ground, image.Pt(0, 0), tooltest.Tile('a'))
		tx.SetCell(ed.Ground, image.Pt(1, 0), tooltest.Tile('a').WithPalette(night))
	}))
	ed.Must(command.TilesToEntity(ed.Session, ed.Ground, edit.RegionIn(image.Rect(0, 0, 2, 1)), "door"))
	door := ed.Level().Children(ed.Objects)
	palettesOf := func(ed *tooltest.Editor) (names []string) {
		slot, _ := ed.Tables.Entities.Slot(ed.Level().Children(ed.Objects)[0])
		for _, piece := range ed.Tables.Entities.Pieces[slot] {
			if p := ed.Level().Palette(piece.Look.Palette()); p != nil {
				names = append(names, p.Name)
			}
		}
		return names
	}
	leveltest.Same(t, "palettes", palettesOf(ed), []string{"night"})
	slot, _ := ed.Tables.Entities.Slot(door[0])
	art := &ed.Tables.Art
	leveltest.Same(t, "the colour key", art.Pictures[art.Regions[ed.Tables.Entities.Look[slot].Region()].Picture].Key, magenta)

	other := sideScroller(t)
	other.Must(other.Do("paste", func(tx *undo.Tx) { edit.CopyFrom(tx, ed.Level(), door, other.Objects, vec{}) }))
	leveltest.Same(t, "palettes in another level", palettesOf(other), []string{"night"})
}
