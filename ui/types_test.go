package ui

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/template"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// openCopyOf opens a file in a copy of a folder, and returns the copy.
func openCopyOf(t *testing.T, folder, file string) (*harness, string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	h := openTemplate(t, 0)
	h.Window.Resize(fyne.NewSize(1600, 1400))
	h.drop([]string{filepath.Join(dir, file)})
	h.settle()
	return h, dir
}

func (h *harness) selectEntity(wanted func(*document.Entity) bool) document.ID {
	h.t.Helper()
	for o := range h.Doc().Level().Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && wanted(e) {
			h.Doc().Selection.Set(e.ID)
			h.settle()
			return e.ID
		}
	}
	h.t.Fatal("there is no such entity")
	return document.ID{}
}

// clickTip clicks the first button that has a tooltip.
func (h *harness) clickTip(tip string) {
	h.t.Helper()
	for _, o := range h.visible() {
		if button, ok := o.CanvasObject.(*kit.Button); ok && button.Spec.Tip == tip {
			h.clickAt(fyne.NewPos(o.box.X+o.box.W/2, o.box.Y+o.box.H/2))
			return
		}
	}
	h.t.Fatalf("no button has the tooltip %q", tip)
}

func TestAnEnumIsDefinedUsedInAListAndRenamed(t *testing.T) {
	h := openTemplate(t, 0)
	h.run("level.types")
	h.enter("Loot")
	h.click("Values")
	h.enter("Gold, Key")
	h.click("Class")
	h.enter("chest")
	h.click("Field", "Loot (enum)")
	h.enter("prize")
	h.click("Field", "List")
	h.enter("spares")
	h.click("Anything", "Loot (enum)", "Done")

	chest := &document.Entity{Node: document.Node{ID: document.NewID()}, Class: "chest"}
	h.Work.Edit("Add", func(tx *undo.Tx) {
		chest.Parent = h.Doc().ParentForNew(tx)
		tx.Add(chest)
	})
	h.Doc().Selection.Set(chest.ID)
	h.settle()
	h.click("Gold", "Key", "Item")

	h.run("level.types")
	h.click("Key")
	h.fill("Name", "Skeleton key")
	h.click("Done")
	leveltest.Same(t, "fields", h.reopened().Entity(chest.ID).Fields, document.Fields{
		{Name: "prize", Value: document.Value{Text: "Skeleton key", Type: "Loot"}},
		{Name: "spares", Value: document.Value{Kind: document.ListValue, List: []document.Value{{Text: "Gold", Type: "Loot"}}}},
	})
}

func TestARecordStoresOnlyTheMembersThatWereSet(t *testing.T) {
	h, _ := openCopyOf(t, "../testdata/v2", "vault.fio")
	id := h.selectEntity(func(e *document.Entity) bool { return e.Name == "strongbox" })
	h.click("Darts", "Gas")
	lock, _ := h.Doc().Level().Entity(id).Fields.Get("lock")
	leveltest.Same(t, "members", lock.Record, document.Fields{{Name: "traps", Value: h.Doc().Level().Type("Traps").EnumValue(0, 1)}})
	h.find("   Pins")
}

func TestTheFieldsOfASelectedCellAreEdited(t *testing.T) {
	h, _ := openCopyOf(t, "../testdata/v2", "vault.fio")
	h.Doc().Use(tiletool.SelectSame)
	h.Doc().Selection.SetRegion(edit.RegionIn(image.Rect(1, 0, 2, 1)))
	h.settle()
	h.find("Cell 1, 0")
	h.click("Key", "Gold")
	leveltest.Same(t, "value", h.reopened().Layers()[0].FieldsAt(image.Pt(1, 0))[0].Value.Text, "Gold")
}

// changedLines returns the lines of now that differ from those of old, which must be as many.
func changedLines(t *testing.T, old, now string) (changed []string) {
	t.Helper()
	before, after := strings.Split(old, "\n"), strings.Split(now, "\n")
	if len(before) != len(after) {
		t.Fatalf("%d lines have become %d:\n%s", len(before), len(after), now)
	}
	for i := range after {
		if before[i] != after[i] {
			changed = append(changed, strings.TrimSpace(after[i]))
		}
	}
	return changed
}

const chestMap = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down" width="2" height="2" tilewidth="8" ` +
	`tileheight="8" infinite="0" nextlayerid="2" nextobjectid="3">
 <tileset firstgid="1" source="items.tsx"/>
 <objectgroup id="1" name="things">
  <object id="1" name="box" type="Chest" x="0" y="0" width="8" height="8">
   <properties>
    <property name="loot" propertytype="Loot" value="Gold"/>
   </properties>
  </object>
  <object id="2" template="key.tx" x="8" y="8"/>
 </objectgroup>
</map>
`

// openChestMap opens the map by way of its project, and returns its file.
func openChestMap(t *testing.T) (*harness, string) {
	h, dir := openCopyOf(t, "../io/tiled/testdata/project", "game.tiled-project")
	h.Kit.CloseAll()
	file := leveltest.WriteFile(t, dir, "a.tmx", chestMap)
	h.drop([]string{filepath.Join(dir, "game.tiled-project")})
	h.settle()
	h.click("a.tmx")
	return h, file
}

func TestATiledProjectDrivesTheInspectorAndTheSave(t *testing.T) {
	h, file := openChestMap(t)
	h.selectEntity(func(e *document.Entity) bool { return e.Name == "box" })
	h.fill("   Pins", "9")
	h.run("file.save")
	if want := `
    <property name="lock" type="class" propertytype="Lock">
     <properties>
      <property name="pins" type="int" value="9"/>
     </properties>
    </property>
`; !strings.Contains(leveltest.ReadFile(t, file), want) {
		t.Errorf("the map lacks%s\n%s", want, leveltest.ReadFile(t, file))
	}
}

func TestAnInstanceShowsWhatItInheritsAndIsOverriddenSavedAndDetached(t *testing.T) {
	h, file := openChestMap(t)
	id := h.selectEntity(func(e *document.Entity) bool { return e.Name == "key" })
	h.find("Template key.tx")
	leveltest.Same(t, "inherited", strings.Contains(strings.Join(h.texts(), " "), "Inherits: Name, Class, Tile, Size, Loot"), true)
	h.fill("Name", "spare")
	h.find("Overrides")
	h.run("file.save")
	leveltest.Same(t, "diff", changedLines(t, chestMap, leveltest.ReadFile(t, file)),
		[]string{`<object id="2" template="key.tx" name="spare" x="8" y="8"/>`})

	spare := document.PathOf(file).Dir().Resolve("spare.tx")
	if err := h.Work.SaveAsTemplate(h.Doc(), id, spare); err != nil {
		t.Fatal(err)
	}
	h.run("file.save")
	leveltest.Same(t, "diff with a template of its own", changedLines(t, chestMap, leveltest.ReadFile(t, file)),
		[]string{`<object id="2" template="spare.tx" x="8" y="8"/>`})

	h.run("template.detach")
	e := h.Doc().Level().Entity(id)
	leveltest.Same(t, "detached", []string{string(template.FileOf(e)), e.Name, e.Fields[0].Value.Text}, []string{"", "spare", "Silver"})
}

func TestChangingAProjectEnumInStickerKnightChangesOneLine(t *testing.T) {
	h, dir := openCopyOf(t, corpus.Path(t, "tiled/examples"), "sticker-knight/sticker-knight.world")
	file := filepath.Join(dir, "sticker-knight", "map", "sandbox2.tmx") // the world's first map
	old := leveltest.ReadFile(t, file)
	h.selectEntity(func(e *document.Entity) bool { return len(e.Fields) > 0 && e.Fields[0].Name == "bodyType" })
	h.clickTip("Make it a value of an enum")
	h.click("BodyType", "Static", "Dynamic")
	h.run("file.save")
	leveltest.Same(t, "diff", changedLines(t, old, leveltest.ReadFile(t, file)),
		[]string{`<property name="bodyType" propertytype="BodyType" value="Dynamic"/>`})
	leveltest.Same(t, "the project's classes", slices.Contains(h.Doc().Level().Classes(), h.Doc().Level().Class("Exit")), true)
}
