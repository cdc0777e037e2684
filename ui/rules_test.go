package ui

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/sheet"
	"fio-editor/undo"
)

// cave is a level with a box of values from 2, 2 to 6, 5, and a sheet whose top left is a box of 3×3 tiles.
type cave struct {
	*harness
	values, tiles document.ID
	sheet         document.SheetKey
}

func newCave(t *testing.T) *cave {
	c := &cave{harness: &harness{newTestShell(t), t}}
	c.Window.Resize(fyne.NewSize(1280, 720))
	settings := document.NewSettings(document.NewID())
	settings.Bounds = image.Rect(0, 0, 12, 8)
	c.Work.Add(document.NewLevel(settings))
	art, _ := filepath.Abs(filepath.Join("..", "examples", "art", "sidescroller.png"))
	c.Work.Edit("Set up", func(tx *undo.Tx) {
		c.sheet = edit.AddSheet(tx, "art", &document.Tileset{Image: document.PathOf(art), TileSize: image.Pt(16, 16)})
		c.tiles = edit.AddLayer(tx, document.TileLayer, document.ID{})
		c.values = edit.AddLayer(tx, document.ValueLayer, document.ID{})
		for p := range edit.Rectangle(image.Rect(2, 2, 7, 6)) {
			tx.SetCell(c.values, p, document.ValueCell(1))
		}
	})
	c.Doc().SetLayer(c.values)
	c.settle()
	return c
}

// dragBetween presses a button at one point of the window, and lets it go at another.
func (c *cave) dragBetween(button desktop.MouseButton, from, to fyne.Position) {
	under := func(at fyne.Position) (front desktop.Mouseable, e *desktop.MouseEvent) {
		for _, o := range c.visible() {
			if m, ok := o.CanvasObject.(desktop.Mouseable); ok && o.box.Has(at) {
				point := fyne.PointEvent{AbsolutePosition: at, Position: at.SubtractXY(o.box.X, o.box.Y)}
				front, e = m, &desktop.MouseEvent{PointEvent: point, Button: button}
			}
		}
		return front, e
	}
	pressed, e := under(from)
	pressed.MouseDown(e)
	released, e := under(to)
	released.MouseUp(e)
	c.Kit.CatchUp()
	c.settle()
}

// pickBlock drags over slots of the sheet that is in sight, whose slots are so many points wide.
func (c *cave) pickBlock(side float32, from, to image.Point) {
	for _, o := range c.visible() {
		if _, ok := o.CanvasObject.(*sheet.View); ok {
			at := func(p image.Point) fyne.Position {
				return fyne.NewPos(o.box.X+(float32(p.X)+0.5)*side, o.box.Y+(float32(p.Y)+0.5)*side)
			}
			c.dragBetween(desktop.MouseButtonPrimary, at(from), at(to))
			return
		}
	}
	c.t.Fatal("no sheet is in sight")
}

// assisted has the assistant make rules from the left half of the sheet's box.
func (c *cave) assisted() *cave {
	c.click("Paint by Rules…")
	c.pickBlock(32, image.Pt(0, 0), image.Pt(1, 2))
	c.click("Add Rules")
	return c
}

func (c *cave) ruled() *document.Layer { return rules.Layers(c.Doc().Level())[0] }

func (c *cave) set() *document.RuleSet { return c.Doc().Level().RuleSets()[0] }

func (c *cave) expectTile(x, y int, want document.Cell) {
	c.t.Helper()
	leveltest.Same(c.t, "tile", c.Doc().Level().Cell(c.ruled().ID, image.Pt(x, y)), want)
}

func (c *cave) tile(column, row int) document.Cell {
	return document.TileCell(c.sheet, document.TileAt(column, row))
}

func TestTheAssistantMirrorsHalfABoxAndIsOneStep(t *testing.T) {
	c := newCave(t)
	c.click("Paint by Rules…", "Add Rules")
	c.find("Pick a tile first")
	c.click("Cancel")
	c.assisted()
	c.find("6 rules")
	c.expectTile(2, 2, c.tile(0, 0))
	c.expectTile(6, 5, c.tile(0, 2).WithOrient(document.FlipX))
	leveltest.Same(t, "the layer to paint", c.Doc().LayerID(), c.values)
	leveltest.Same(t, "saved rules", c.reopened().RuleSets()[0].Rules, c.set().Rules)
	c.run("edit.undo")
	leveltest.Same(t, "rule layers", len(rules.Layers(c.Doc().Level())), 0)
	c.find("Inspector")
}

func TestARuleIsPaintedPickedMovedAndUndone(t *testing.T) {
	c := newCave(t).assisted()
	c.click("Rule")
	c.find("no tiles yet")
	c.pickBlock(23, image.Pt(3, 3), image.Pt(3, 3))
	c.expectTile(4, 4, c.tile(3, 3))

	// The pattern's top row lies beside the choice of its size.
	top := c.find("3 × 3").AddXY(-110, 10)
	c.dragBetween(desktop.MouseButtonSecondary, top, top)
	c.expectTile(4, 2, c.tile(3, 3))
	c.expectTile(4, 4, c.tile(1, 1))
	c.click("Flip Y")
	c.expectTile(4, 5, c.tile(3, 3).WithOrient(document.FlipY))

	c.dragBetween(desktop.MouseButtonPrimary, c.find("Rule 1"), c.find("Top edge").AddXY(0, 12))
	c.find("Rule 4")
	c.expectTile(4, 2, c.tile(1, 0))
	c.run("edit.undo")
	c.expectTile(4, 2, c.tile(3, 3))

	c.choose(c.find("Rule 1"), "Switch On or Off")
	c.expectTile(4, 2, c.tile(1, 0))
	c.choose(c.find("7 rules"), "Duplicate")
	c.find("Solid copy")
	c.choose(c.find("Fill"), "Fold All")
	if c.shows("Top edge") {
		t.Error("a folded group shows its rules")
	}
}

func TestAnOptionalGroupIsChosenInTheInspector(t *testing.T) {
	c := newCave(t).assisted()
	c.click("6 rules")
	c.clickBeside("Optional")
	c.expectTile(2, 2, 0)
	c.run("rules.edit")
	c.Doc().SetLayer(c.ruled().ID)
	c.settle()
	c.find("Tiles that you paint here are pinned.")
	c.clickBeside("Optional")
	c.expectTile(2, 2, c.tile(0, 0))
	c.fill("Seed", "77")
	leveltest.Same(t, "seed", c.ruled().Rules.Seed, 77)
	c.click("Paint Values")
	leveltest.Same(t, "active layer", c.Doc().LayerID(), c.values)
}

func TestRulesAreSavedToAFileThatAnotherLevelUses(t *testing.T) {
	file := filepath.Join(t.TempDir(), "cave.fiorules")
	c := newCave(t).assisted()
	c.run("rules.settings")
	c.click("Add")
	c.find("Group 1")
	c.click("Save to a Shared File…")
	c.enter(file)
	leveltest.Same(t, "written", strings.Contains(leveltest.ReadFile(t, file), "Top edge"), true)
	leveltest.Same(t, "followed", c.set().File, document.PathOf(file))

	other := newCave(t)
	other.click("Paint by Rules…", "Start Without Rules", "Use a Shared File…")
	other.enter(file)
	other.expectTile(2, 2, other.tile(0, 0))
	other.click("Keep Them in This Level Only")
	leveltest.Same(t, "followed", other.set().File, "")
}

func TestRulesAreLearnedFromAPatchAndTileTheRest(t *testing.T) {
	c := newCave(t)
	c.run("rules.learn")
	if !c.shows("The example has no tiles") {
		t.Errorf("nothing says what to do among %q", c.texts())
	}
	c.click("Cancel")
	c.Work.Edit("Tile", func(tx *undo.Tx) {
		for x, column := range []int{0, 1, 1} {
			for y, row := range []int{0, 1, 1, 2} {
				tx.SetCell(c.tiles, image.Pt(2+x, 2+y), c.tile(column, row))
			}
		}
	})
	c.run("rules.learn")
	c.find("6 rules")
	c.find("The example lacks 14 shapes")
	c.find("Right edge")
	c.click("Add Rules")
	c.expectTile(2, 5, c.tile(0, 2))
	c.expectTile(5, 2, c.tile(1, 0))
	leveltest.Same(t, "the example", c.Doc().Level().UsedBounds(c.tiles), image.Rectangle{})
	c.run("edit.undo")
	leveltest.Same(t, "the example after undo", c.Doc().Level().UsedBounds(c.tiles), image.Rect(2, 2, 5, 6))
}

func TestARulePlacesEntitiesAndTheEditorOutlivesItsLevel(t *testing.T) {
	c := newCave(t)
	c.Window.Resize(fyne.NewSize(1600, 1400)) // all the options are in sight
	c.settle()
	c.assisted().click("Options")
	c.clickBeside("Entity")
	c.click("pickup")
	leveltest.Same(t, "a pickup on each top corner", c.Doc().Tables.Entities.Len(), 2)
	c.click("reset_on_return")
	leveltest.Same(t, "the ticked field", c.set().Rules.Groups[0].Rules[0].Object.Fields[0].Value.Bool, true)
	c.run("edit.undo")
	c.run("edit.undo")
	leveltest.Same(t, "rule layers before the entity was chosen", len(rules.Layers(c.Doc().Level())), 1)
	c.run("edit.redo")
	c.run("file.close")
	c.click("Don't Save")
	c.Window.Content().Refresh()
	c.find("Start a level")
}

func TestAValueIsAddedInTheRuleEditorAndIsReadyToPaint(t *testing.T) {
	c := newCave(t).assisted()
	c.click("Value")
	c.enter("Lava")
	c.find("Left button: Lava. Right: not. Again: clear.")
	values := c.Doc().Level().Layer(c.values).Values
	leveltest.Same(t, "the stamp", c.Doc().Stamp.Pattern().Cells[0].Cell, document.ValueCell(values[len(values)-1].Value))
}

func TestALevelOfRulesReopensOnItsValuesAndItsTileRules(t *testing.T) {
	c := newCave(t).assisted()
	tiles := c.ruled()
	c.Work.Edit("Add", func(tx *undo.Tx) { rules.AddLayer(tx, document.ObjectLayer, c.values, c.set().ID) })
	c.run("rules.edit")
	c.Work.Add(c.reopened())
	leveltest.Same(t, "the layer to paint", c.Doc().LayerID(), c.values)
	c.Doc().SetLayer(c.tiles)
	c.run("rules.pin")
	leveltest.Same(t, "the layer of the rule commands", c.Doc().LayerID(), tiles.ID)
}
