package ui

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

// newSideScroller starts an empty side-scroller from the welcome page, adds a
// sheet to it, and returns where its first tile is in the Tiles panel.
func newSideScroller(t *testing.T) (*harness, fyne.Position) {
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.click("Empty…", "Side-scroller", "Create", "Minimap")
	if !strings.Contains(strings.Join(h.texts(), " "), "What you paint or place shows here") {
		t.Errorf("the minimap of an empty level says nothing: %q", h.texts())
	}
	h.click("Add a tileset from an image…")
	h.enter(exampleArt(t, "sidescroller.png"))
	h.click("Add")
	return h, h.find("Entities").AddXY(-70, 42)
}

func exampleArt(t *testing.T, name string) string {
	file, err := filepath.Abs(filepath.Join("..", "examples", "art", name))
	leveltest.Same(t, "error", err, nil)
	return file
}

func TestATilesMenuSaysWhatItIsToAPlayer(t *testing.T) {
	h, at := newSideScroller(t)
	h.choose(at, "Solid")
	h.choose(at, "Hazard")
	cell, _ := h.Doc().Stamp.FirstTile()
	tileOf := func(level *document.Level) document.Tile { return level.Tileset(cell.Sheet()).Tile(cell.Tile()) }
	leveltest.Same(t, "collision", tileOf(h.reopened()).Collision, document.SolidTile)
	leveltest.Same(t, "class", tileOf(h.reopened()).Class, "hazard")
	h.choose(at, "Hazard")
	leveltest.Same(t, "class, chosen again", tileOf(h.Doc().Level()).Class, "")
	for range 3 {
		h.run("edit.undo")
	}
	leveltest.Same(t, "collision, undone", tileOf(h.Doc().Level()).Collision, document.Passable)

	sheet, makeDoor := h.Doc().Level().Sheet(cell.Sheet()), func(t *document.Tile) { t.Class = "door" }
	leveltest.Same(t, "error", command.ChangeTiles(h.Doc().History, sheet.ID, []document.TileID{cell.Tile()}, "Doors", makeDoor), nil)
	h.choose(at, "Ladder")
	leveltest.Same(t, "a class of the user's", tileOf(h.Doc().Level()).Class, "door")
}

func TestTheCollisionPageMakesALadder(t *testing.T) {
	h, _ := newSideScroller(t)
	h.run("tileset.edit")
	h.click("Collision", "Nothing special", "Ladder", "Done")
	leveltest.Same(t, "class", h.reopened().Tileset(h.tilesPanel().Sheet()).Tile(0).Class, "ladder")
}

func TestATilesMenuMakesItASprite(t *testing.T) {
	h, at := newSideScroller(t)
	d := h.Doc()
	h.choose(at, "Place as an Entity…")
	h.enter("coin")
	first, _ := d.Stamp.FirstTile()
	leveltest.Same(t, "tool", d.Active().ID, entitytool.Place.ID)
	leveltest.Same(t, "error", d.Press(overTiles(d), tool.Left), nil)
	leveltest.Same(t, "error", d.Release(overTiles(d)), nil)
	id := d.Selection.IDs()[0]
	leveltest.Same(t, "class", d.Level().Entity(id).Class, "pickup")
	leveltest.Same(t, "sprite", d.Level().Entity(id).Sprite.Tile, first)

	d.Use(objecttool.Select)
	h.choose(at.AddXY(60, 0), "Use as the Selection's Sprite")
	if second, _ := d.Stamp.FirstTile(); second == first || h.reopened().Entity(id).Sprite.Tile != second || len(d.Selection.IDs()) != 1 {
		t.Errorf("the sprite is %v after picking %v, and %v is selected", d.Level().Entity(id).Sprite, second, d.Selection.IDs())
	}
}

func TestBackgroundsGoBehindTheLevelAndFillItsHeight(t *testing.T) {
	h, _ := newSideScroller(t)
	for _, name := range []string{"mountains.png", "forest.png"} {
		h.click("Level", "Add Layer", "Parallax Background…")
		h.enter(exampleArt(t, name))
	}
	var names []string
	for _, l := range h.reopened().Layers() {
		names = append(names, l.Name)
	}
	leveltest.Same(t, "from the back", strings.Join(names, " "), "mountains forest Tiles Objects")
	l, s := h.Doc().Layer(), h.Doc().Level().Settings()
	picture, _ := h.Work.Assets.Image(l.Image)
	if height := l.ImageScale[1] * float64(picture.RGBA.Bounds().Dy()); l.Parallax[0] != 0.5 ||
		l.WrapX != document.WrapRepeat || int(height) < s.Bounds.Dy()*s.Grid.Cell.Y {
		t.Errorf("the layer is %+v, and %v high", l, height)
	}
}

func TestTheFileChooserShowsTheImage(t *testing.T) {
	h, _ := newSideScroller(t)
	h.run("tileset.add")
	h.click("forest.png")
	picture, _ := h.Work.Assets.Image(document.PathOf(exampleArt(t, "forest.png")))
	if size := picture.RGBA.Bounds().Size(); size == (image.Point{}) || !slices.Contains(h.texts(), fmt.Sprint(size.X, " × ", size.Y)) {
		t.Errorf("the size %v is not among %q", size, h.texts())
	}
}

// overTiles returns a pointer in the middle of a Front view of the level's corner.
func overTiles(d *workspace.Doc) tool.Pointer {
	c := camera.New(camera.Front, image.Pt(400, 400))
	c.Target = document.Vec3{40, 0, -40}
	return tool.Pointer{View: pick.View{Tables: d.Tables, Camera: c}, Pos: document.Vec2{200, 200}}
}
