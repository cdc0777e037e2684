package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/workspace"
)

// openText opens a level with some content in a window of 1280×720, and returns its file too.
func openText(t *testing.T, name, content string) (*harness, string) {
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1280, 720))
	h.drop([]string{file})
	h.settle()
	h.Kit.CloseAll()
	return h, file
}

func (h *harness) selectNamed(names ...string) {
	var ids []document.ID
	for _, name := range names {
		ids = append(ids, h.entityNamed(name).ID)
	}
	h.Doc().Selection.Set(ids...)
	h.settle()
}

// beside returns what the row with a label shows.
func (h *harness) beside(label string) string {
	h.t.Helper()
	at := h.find(label)
	var words []string
	for _, o := range h.visible() {
		if text, ok := o.CanvasObject.(*canvas.Text); ok && o.box.X > at.X && o.box.Has(fyne.NewPos(o.box.X, at.Y)) {
			words = append(words, text.Text)
		}
	}
	return strings.Join(words, " ")
}

const shiftedMap = `<map version="1.10" orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">
 <layer id="1" name="ground" width="1" height="1"><data encoding="csv">0</data></layer>
 <objectgroup id="2" name="things" offsetx="8" offsety="4">
  <object id="7" name="zone" x="100" y="208" width="32" height="16"/>
  <object id="8" name="pool" x="148" y="176" width="16" height="16"/>
  <object id="9" name="bat" type="monster" x="32" y="32"><point/></object>
  <object id="10" name="lift" type="mover" x="64" y="64" width="32" height="8"/>
 </objectgroup>
</map>`

func TestATiledObjectIsReadAndTypedInTiledsNumbers(t *testing.T) {
	h, file := openText(t, "a.tmx", shiftedMap)
	h.selectNamed("zone")
	leveltest.Same(t, "rows", []string{h.beside("Entity"), h.beside("Position"), h.beside("Cell")},
		[]string{"id 7", "X 100 Y 208", "X 6 Y 13"})
	h.fill("Cell", "8")
	h.fill("Rotation", "45")
	h.run("file.save")
	saved, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(saved), `x="132" y="208" width="32" height="16" rotation="45"/>`) {
		t.Errorf("the map has become %s (%v)", saved, err)
	}

	h.Doc().Live = func(document.ID) document.Fields {
		return document.Fields{}.With("position", document.Value{Kind: document.VectorValue, Vector: document.Vec3{58, -74, 0}})
	}
	h.selectNamed("lift")
	leveltest.Same(t, "its running position and cell", []bool{h.shows("50, 70"), h.shows("3, 4")}, []bool{true, true})
	h.Doc().Live = nil
	h.Work.Touch(workspace.Running)
	h.settle()
	h.fill("Travel", "48")
	travel, _ := h.entityNamed("lift").Fields.Get("travel")
	if travel.Vector[0] != 48 || travel.Vector[2] != 0 || h.shows("Z") {
		t.Errorf("the travel is %v, and shows as %q", travel.Vector, h.beside("Travel"))
	}
}

func TestASelectionIsMovedAndStretchedAsOne(t *testing.T) {
	h, _ := openText(t, "a.tmx", shiftedMap)
	h.selectNamed("zone", "pool")
	leveltest.Same(t, "the box", []string{h.beside("Position"), h.beside("Size")}, []string{"X 100 Y 176", "W 64 H 48"})
	h.fill("Position", "0")
	h.fill("Size", "128")
	h.fill("Size", "0")
	leveltest.Same(t, "steps", h.Doc().History.Len(), 2)
	h.selectNamed("pool")
	leveltest.Same(t, "a member", []any{h.beside("Position"), h.entityNamed("pool").Shape.Size}, []any{"X 96 Y 176", document.Vec2{32, 16}})
}

func TestAMonsterShowsItsDefaultsAndKeepsWiresInReach(t *testing.T) {
	h, _ := openText(t, "a.tmx", shiftedMap)
	h.selectNamed("bat")
	leveltest.Same(t, "half the player's speed", h.beside("Speed"), "default (40)")
	h.fill("Speed", "25")
	leveltest.Same(t, "its own speed", h.beside("Speed"), "25")
	h.fill("Speed", " ")
	leveltest.Same(t, "emptied", []any{h.beside("Speed"), len(h.entityNamed("bat").Fields)}, []any{"default (40)", 0})
	leveltest.Same(t, "a model in 2D", h.shows("Model"), false)

	if wires, below := h.find("Wires"), h.find("Prefabs"); wires.Y > below.Y {
		t.Errorf("Wires is at %v, under the panel at %v", wires, below)
	}
	h.clickAt(fyne.NewPos(1280-18, h.find("Wires").Y))
	if len(h.entityNamed("bat").Wires) != 1 || h.find("When").Y > h.find("Prefabs").Y {
		t.Errorf("no new wire is in sight among %q", h.texts())
	}
}

func TestAQuakeMapShowsItsOwnKeysFirstAndNoTileControls(t *testing.T) {
	h, _ := openText(t, "a.map", `{
"classname" "worldspawn"
"message" "The Pit"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) rock 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) rock 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) rock 0 0 0 1 1
( 64 64 16 ) ( 64 65 16 ) ( 65 64 16 ) rock 0 0 0 1 1
( 64 64 16 ) ( 65 64 16 ) ( 64 64 17 ) rock 0 0 0 1 1
( 64 64 16 ) ( 64 64 17 ) ( 64 65 16 ) rock 0 0 0 1 1
}
}
{
"classname" "light"
"targetname" "lamp"
"origin" "32 32 80"
}
`)
	tileControls := func() []string {
		return slices.DeleteFunc(h.texts(), func(text string) bool {
			return !slices.Contains([]string{"Parallax", "Tint", "Blend", "Cell size", "Plane", "Sprite"}, text)
		})
	}
	if h.beside("Message") != "The Pit" || h.find("Worldspawn").Y > h.find("Level settings").Y || len(tileControls()) > 0 {
		t.Errorf("the level shows %q", h.texts())
	}
	h.clickTip("Show the level's own fields, or the active layer's")
	leveltest.Same(t, "the layer", []any{h.shows("Object layer"), len(tileControls())}, []any{true, 0})
	h.selectNamed("lamp")
	leveltest.Same(t, "a light", []any{h.beside("Position"), len(tileControls())}, []any{"X 32 Y 32 Z 80", 0})

	h.run("edit.select-all")
	h.run("edit.group")
	h.fill("Size", "128")
	box := command.Bounds(h.Doc().Session, h.Doc().Selection.IDs())
	leveltest.Same(t, "the group, and its light", []document.Vec3{box.Max, h.entityNamed("lamp").Pos},
		[]document.Vec3{{128, 64, 80}, {64, 32, 80}})
}
