package command_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

type vec = document.Vec3

func between(from, to vec) document.Box { return document.Box{Min: from, Max: to} }

const cubeVolume = 64 * 64 * 64

func TestShapesOfEntitiesTurnScaleAndFlip(t *testing.T) {
	ed := tooltest.New(t)
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Shape: document.Shape{
		Kind: document.RectShape, Size: document.Vec2{32, 16},
	}}
	ed.Must(ed.Do("set up", func(tx *undo.Tx) { tx.Add(e) }))
	ed.Selection.Set(e.ID)
	ed.Must(command.Transform(ed.Session, ed.Selection.IDs(), tool.Pivot(ed.Controller), vec{}, vec{0, 0, -90}, vec{2, 1, 1}))
	ed.Must(command.Flip(ed.Session, ed.Selection.IDs(), tool.FlipAxis(ed.Camera, false)))
	ed.Use(objecttool.Scale)
	side := ed.Beside(vec{24, -8, 0}, vec{1, 0, 0}, 10)
	ed.Drag(side, side.Add(vec{24, 0, 0}))
	if got := ed.Level().Entity(e.ID); got.Roll != 90 || got.Shape.Size != (document.Vec2{64, 40}) || got.Pos != (vec{48, 24, 0}) {
		t.Fatalf("got %+v", got)
	}
}

func TestQuarterTurnsStayOnTheGridAndComeBack(t *testing.T) {
	ed := tooltest.New(t)
	id := ed.AddBox(vec{}, vec{80, 32, 16})
	ed.Must(command.Turn(ed.Session, ed.Selection.IDs(), tool.TurnAxis(ed.Camera, true)))
	ed.ExpectBox(id, between(vec{16, -16, 0}, vec{48, 64, 16}))
	for range 3 {
		ed.Must(command.Turn(ed.Session, ed.Selection.IDs(), tool.TurnAxis(ed.Camera, true)))
	}
	ed.ExpectBox(id, between(vec{}, vec{80, 32, 16}))
	ed.Look(camera.Front)
	ed.Must(command.Turn(ed.Session, ed.Selection.IDs(), tool.TipAxis(ed.Camera, true)))
	ed.ExpectBox(id, between(vec{}, vec{80, 16, 32}))
	if err := command.Transform(ed.Session, ed.Selection.IDs(), tool.Pivot(ed.Controller), vec{}, vec{}, vec{1, 0, 1}); err == nil {
		t.Fatal("a brush was flattened")
	}
}

func TestBrushesAreCombined(t *testing.T) {
	hollow := func(s *session.Session, ids []document.ID) error { return command.Hollow(s, ids, 16) }
	for name, c := range map[string]struct {
		run     func(*session.Session, []document.ID) error
		brushes int
		volume  float64
	}{
		"Intersect": {command.Intersect, 1, 0.5}, "Merge": {command.Merge, 1, 1.5},
		"Hollow": {hollow, 12, 1.75},
	} {
		ed, a := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
		ed.Selection.Set(a, ed.AddBox(vec{32, 0, 0}, vec{96, 64, 64}))
		ed.OneStep(name+" 2 objects", func() { ed.Must(c.run(ed.Session, ed.Selection.IDs())) })
		ed.ExpectSolid(c.brushes, c.volume*cubeVolume)
	}
}

func TestSubtractCarvesWhatShowsAndRemovesTheCutter(t *testing.T) {
	ed, wall := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
	aside := ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64})
	if err := command.Subtract(ed.Session, ed.Selection.IDs()); err == nil {
		t.Fatal("a brush that cuts nothing was removed")
	}
	cutter := ed.AddBox(vec{-16, 16, 0}, vec{200, 48, 32})
	ed.Selection.Set(wall, cutter)
	ed.Must(ed.Scope.ToggleIsolation())
	ed.Selection.Set(cutter)
	ed.Must(command.Subtract(ed.Session, ed.Selection.IDs()))
	ed.ExpectSolid(4, 1.75*cubeVolume)
	ed.ExpectBox(aside, between(vec{64, 0, 0}, vec{128, 64, 64}))
}

func TestSelectTouchingAndInside(t *testing.T) {
	ed, room := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
	ed.AddBox(vec{16, 16, 16}, vec{32, 32, 32})
	ed.AddBox(vec{64, 0, 0}, vec{80, 16, 16})
	ed.AddBox(vec{96, 0, 0}, vec{112, 16, 16})
	ed.Selection.Set(room)
	ed.Must(command.SelectTouching(ed.Session, ed.Selection.IDs()))
	ed.ExpectSelected(2)
	if ed.Level().Object(room) != nil {
		t.Fatal("the selecting brush is still there")
	}
	ed.History.Undo()
	ed.Selection.Set(room)
	ed.Must(command.SelectInside(ed.Session, ed.Selection.IDs()))
	ed.ExpectSelected(1)
}

func TestTilesWithHeightsBecomeMergedBrushes(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("aab aab")
	ed.Use(tiletool.Raise)
	ed.Drag(ed.Cell(2, 0), ed.Cell(2, 1))
	step := ed.Level().Layer(ed.Ground).HeightStep
	ed.OneStep("Tiles to brushes", func() { ed.Must(command.TilesToBrushes(ed.Session, ed.Ground, nil, "name:stone")) })
	ed.ExpectSolid(2, 16*16*step*(4+2*2))
	ed.Expect("... ...", tooltest.TileLetters)
	ed.ExpectSelected(1)
}

func TestCutTilesPasteIntoAnotherLevelWithTheirTileset(t *testing.T) {
	from, to := tooltest.New(t), tooltest.New(t)
	to.Must(to.Do("remove", func(tx *undo.Tx) { edit.RemoveSheet(tx, tooltest.SheetKey) }))
	from.Paint(".bc")
	from.Must(command.SelectAll(from.Session))
	clip, err := command.CopySelection(from.Session)
	from.Must(err)
	from.Must(command.DeleteSelection(from.Session, "Cut"))
	to.Must(tool.Paste(to.Controller, clip, true))
	to.Must(tool.Paste(to.Controller, clip, false))
	to.Drag(to.Cell(1, 1))
	to.Expect(".bc bc.", tooltest.TileLetters)
	if sheets := to.Level().Sheets(); len(sheets) != 1 ||
		to.Level().Cell(to.Ground, image.Pt(1, 0)).Sheet() != sheets[0].Key || from.CountCells() != 0 {
		t.Fatalf("%d tilesets, %d cells left behind", len(sheets), from.CountCells())
	}
}

func TestTheClipboardKeepsWhatWasSelectedWhenItWasCopied(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("abc")
	ed.Use(tiletool.SelectRect)
	ed.Drag(ed.Cell(0, 0), ed.Cell(1, 0))
	clip, err := command.CopySelection(ed.Session)
	ed.Must(err)
	ed.With(tool.Shift, func() { ed.Drag(ed.Cell(2, 0), ed.Cell(2, 1)) })
	ed.Must(command.DeleteSelection(ed.Session, "Delete"))
	ed.Expect("...", tooltest.TileLetters)
	ed.Must(tool.Paste(ed.Controller, clip, true))
	ed.Expect("ab.", tooltest.TileLetters)
}

func TestAlignAndDistribute(t *testing.T) {
	ed := tooltest.New(t)
	a := ed.PlaceEntity("pickup", ed.Cell(0, 0))
	b := ed.PlaceEntity("pickup", ed.Cell(2, 4))
	c := ed.PlaceEntity("pickup", ed.Cell(10, 8))
	ed.Selection.Set(c, a, b)
	ed.Must(command.Align(ed.Session, ed.Selection.IDs(), tool.AlignAxis(ed.Camera, true), 1))
	ed.Must(command.Distribute(ed.Session, ed.Selection.IDs(), tool.AlignAxis(ed.Camera, false)))
	ed.ExpectAt(b, ed.Cell(5, 0))
	ed.ExpectAt(c, ed.Cell(10, 0))
}

func TestAFlippedTileObjectKeepsItsPositionAndItsPlace(t *testing.T) {
	for _, anchor := range []document.Vec2{{0, 1}, {0, 0}, {0.5, 1}, {1, 0.25}} {
		for _, offset := range []document.Vec2{{}, {2, -3}} {
			for _, vertically := range []bool{false, true} {
				ed := tooltest.New(t)
				ed.ChangeTileset(func(ts *document.Tileset) { ts.Offset = offset })
				e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Pos: vec{40, -24, 0}}
				e.Sprite = document.Sprite{Tile: tooltest.Tile('b'), Size: document.Vec2{32, 16}, Anchor: anchor}
				ed.Must(ed.Do("set up", func(tx *undo.Tx) { tx.Add(e) }))
				ed.Selection.Set(e.ID)
				before := ed.Selection.Bounds()
				ed.Must(command.Flip(ed.Session, ed.Selection.IDs(), tool.FlipAxis(ed.Camera, vertically)))
				got := ed.Level().Entity(e.ID)
				if got.Pos != e.Pos || got.Sprite.Anchor != anchor || got.Sprite.Tile.Orient() == 0 || ed.Selection.Bounds() != before {
					t.Errorf("anchor %v, offset %v, vertically %t: at %v with %+v", anchor, offset, vertically, got.Pos, got.Sprite)
				}
			}
		}
	}
}

func TestCopiesOfAWiredSetAreWiredAmongThemselves(t *testing.T) {
	ed := tooltest.New(t)
	a, b := ed.PlaceEntity("pickup", ed.Cell(0, 0)), ed.PlaceEntity("light", ed.Cell(4, 0))
	ed.Must(ed.Do("wire", func(tx *undo.Tx) {
		edit.Change(tx, a, func(e *document.Entity) { e.Wires = []document.Wire{{ID: document.NewID(), Target: b}} })
	}))
	ed.Selection.Set(a, b)
	clip, err := command.CopySelection(ed.Session)
	ed.Must(err)
	other := tooltest.New(t)
	other.Must(tool.Paste(other.Controller, clip, true))
	ed.Must(tool.Duplicate(ed.Controller))
	for _, ed := range []*tooltest.Editor{ed, other} {
		if copies := ed.Selection.IDs(); copies[0] == a || ed.Level().Entity(copies[0]).Wires[0].Target != copies[1] {
			t.Fatal("the copy's wire does not lead to the other copy")
		}
	}
}

func TestDeletingAndUndoingAGroup(t *testing.T) {
	ed := tooltest.New(t)
	a, b := ed.PlaceEntity("light", ed.Cell(0, 0)), ed.PlaceEntity("light", ed.Cell(4, 0))
	ed.Selection.Set(a, b)
	ed.Must(command.Group(ed.Session, ed.Selection.IDs()))
	ed.Selection.Set()
	ed.Drag(ed.Cell(4, 0))
	ed.Must(command.DeleteSelection(ed.Session, "Delete"))
	ed.ExpectSelected(0)
	if ed.Level().Object(a) != nil {
		t.Fatal("a click on one member did not select the group")
	}
	ed.History.Undo()
	ed.ExpectAt(a, ed.Cell(0, 0))
}
