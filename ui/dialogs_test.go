package ui

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/action"
)

func TestTheTilesetEditorChangesATileAndUndoesOnlyItsOwnSteps(t *testing.T) {
	h := openExample(t, "village.fio")
	h.run("layer.duplicate")
	picked := document.TileCell(h.tilesPanel().Sheet(), 0) // the editor starts on the first tile
	before := h.Doc().Level().Tileset(picked.Sheet()).Tile(picked.Tile())

	h.run("tileset.edit")
	h.click("Tile")
	h.fill("Weight", "0.25")
	h.fill("Class", "mud")
	h.click("Collision")
	h.clickBeside("Collision")
	h.click("One-way")
	got := h.reopened().Tileset(picked.Sheet()).Tile(picked.Tile())
	leveltest.Same(t, "the tile", []any{got.Weight, got.Class, got.Collision}, []any{0.25, "mud", document.OneWay})

	for range 5 {
		h.Kit.TypedShortcut(action.Key("Ctrl+Z").Shortcut())
	}
	leveltest.Same(t, "the tile after undo", h.Doc().Level().Tileset(picked.Sheet()).Tile(picked.Tile()), before)
	leveltest.Same(t, "steps left", h.Doc().History.Position(), 1)
}

func TestAnImportedPaletteRecoloursALayer(t *testing.T) {
	h := openExample(t, "village.fio")
	file := filepath.Join(t.TempDir(), "dusk.hex")
	if err := os.WriteFile(file, []byte("102030\nffeedd\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	h.run("palette.edit")
	h.click("Import…")
	h.enter(file)
	h.click("Apply to layer", "Done")

	level := h.reopened()
	palette := level.Palette(level.Cell(h.Doc().Layer().ID, image.Pt(3, 3)).Palette())
	if palette == nil {
		t.Fatal("the cell has no palette")
	}
	leveltest.Same(t, "colours", palette.Colors, []document.Color{{R: 0x10, G: 0x20, B: 0x30, A: 255}, {R: 0xff, G: 0xee, B: 0xdd, A: 255}})
}

func TestALayerComesBackFromItsMapImage(t *testing.T) {
	h := openExample(t, "village.fio")
	file, written := filepath.Join(t.TempDir(), "ground.png"), h.Doc().Layer().ID
	h.run("map.export")
	h.click("Write…")
	h.enter(file)
	h.run("map.import")
	h.fill("Map image", file)
	h.click("Add layer")

	level, read := h.reopened(), h.Doc().Layer().ID
	if read == written || h.Kit.HasPopUp() {
		t.Fatal("no layer was added")
	}
	bounds := level.Settings().Bounds
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if at := image.Pt(x, y); level.Cell(read, at) != level.Cell(written, at).WithHeight(0) {
				t.Fatalf("cell %v is %v, not %v", at, level.Cell(read, at), level.Cell(written, at))
			}
		}
	}
}

func TestResizingMovesTheContent(t *testing.T) {
	h := openExample(t, "village.fio")
	layer, before := h.Doc().Layer().ID, h.reopened()
	h.run("level.resize")
	h.fill("Move content", "3")
	h.click("Resize")
	after := h.reopened()
	for x := range 20 {
		leveltest.Same(t, "cell", after.Cell(layer, image.Pt(x+3, 9)), before.Cell(layer, image.Pt(x, 9)))
	}
	leveltest.Same(t, "the uncovered cell", after.Cell(layer, image.Pt(0, 9)), document.Cell(0))
}

func TestTheInspectorSetsAFieldOfEverySelectedEntityInOneStep(t *testing.T) {
	h := openExample(t, "keep.fio")
	var lights []document.ID
	for o := range h.Doc().Level().Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && e.Class == "light" {
			lights = append(lights, e.ID)
		}
	}
	h.Doc().Selection.Set(lights...)
	h.settle()
	h.fill("Radius", "123")
	level := h.reopened()
	for _, id := range lights {
		radius, _ := document.Find[*document.Entity](level, id).Fields.Get("radius")
		leveltest.Same(t, "radius", radius.Float, 123.0)
	}
	if len(lights) < 2 || h.Doc().History.Len() != 1 {
		t.Fatalf("%d lights took %d steps", len(lights), h.Doc().History.Len())
	}
}

func TestF5InAFieldKeepsWhatWasTypedAndPlays(t *testing.T) {
	h := openExample(t, "village.fio")
	h.clickBeside("Name")
	field := h.Window.Canvas().Focused()
	field.TypedRune('x')
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyF5})
	defer h.Player.Stop()
	if h.Player.Run() == nil || h.Doc().Layer().Name != "x" {
		t.Fatalf("the layer is called %q, and the game is %v", h.Doc().Layer().Name, h.Player.Run())
	}
}
