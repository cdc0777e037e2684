package ui

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

const smallMap = `{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) stone 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone 0 0 0 1 1
( 64 64 16 ) ( 64 65 16 ) ( 65 64 16 ) stone 0 0 0 1 1
( 64 64 16 ) ( 65 64 16 ) ( 64 64 17 ) stone 0 0 0 1 1
( 64 64 16 ) ( 64 64 17 ) ( 64 65 16 ) stone 0 0 0 1 1
}
}
{
"classname" "item_teapot"
"origin" "32 32 32"
}
`

// openAmong writes files into a new folder, and opens one of them.
func openAmong(t *testing.T, level string, files map[string]string) (*harness, string) {
	h, folder := &harness{newTestShell(t), t}, t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.drop([]string{filepath.Join(folder, level)})
	h.settle()
	return h, folder
}

func TestAMapIsOfferedAnFGDWhoseModelsBecomeThumbnails(t *testing.T) {
	h, folder := openAmong(t, "a.map", map[string]string{
		"a.map":      smallMap,
		"game.fgd":   `@PointClass model("teapot.obj") = item_teapot : "A teapot" []`,
		"teapot.mtl": "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n",
		// A red roof, and then a blue floor just under it.
		"teapot.obj": "mtllib teapot.mtl\nv -1 .01 -1\nv -1 .01 1\nv 1 .01 1\nv 1 .01 -1\nv -.9 0 -.9\nv -.9 0 .9\nv .9 0 .9\n" +
			"v .9 0 -.9\nusemtl red\nf 1 2 3 4\nusemtl blue\nf 5 6 7 8\n",
	})
	h.Panels.Show("entities")
	h.settle()
	h.find("Undefined classes in this map: 1")
	h.click("Load the Game's FGD File…")
	h.enter(filepath.Join(folder, "game.fgd"))
	if h.shows("Undefined classes") {
		t.Error("the offer stays")
	}
	h.choose(h.find("item_teapot"), "Select Its Entities")
	h.find("Model scale")
	h.Doc().Selection.Set()
	h.settle()
	var thumb image.Image
	for _, o := range h.visible() {
		if picture, ok := o.CanvasObject.(*canvas.Image); ok && o.box.Has(h.find("item_teapot").SubtractXY(0, 26)) {
			thumb = picture.Image
		}
	}
	if thumb == nil {
		t.Fatal("the class has no picture")
	}
	middle := thumb.Bounds().Size().Div(2)
	r, g, b, _ := thumb.At(middle.X, middle.Y).RGBA()
	if _, _, _, corner := thumb.At(0, 0).RGBA(); r < 0xc000 || g+b > 0 || corner != 0 {
		t.Errorf("the thumbnail has %x, %x, %x in its middle and the opacity %x in its corner", r, g, b, corner)
	}
}

func TestAQuakeMapIsExportedBesideTheLevel(t *testing.T) {
	h, folder := openAmong(t, "a.map", map[string]string{"a.map": smallMap})
	h.run("export.map")
	h.enter(filepath.Join(folder, "b.map"))
	opened, err := levelfile.Open(filepath.Join(folder, "b.map"))
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "brushes", len(edit.Brushes(opened.Level, opened.Level.Children(document.ID{}))), 1)
	leveltest.Same(t, "the tab", h.Doc().Name(), "a.map")
}

func TestContextMenusOfMaterials(t *testing.T) {
	h := openTemplate(t, 3)
	d := h.Doc()
	h.Panels.Show("materials")
	h.settle()
	h.choose(h.find("metal"), "Use for New Brushes")
	metal := d.Options().Material
	leveltest.Same(t, "material for new brushes", metal.Base(), "metal.png")
	h.choose(h.find("crate"), "Select What Wears It")
	leveltest.Same(t, "selected", d.Describe(d.Selection.IDs()), "Crate")
	h.choose(h.find("metal"), "Apply to the Selection")
	leveltest.Same(t, "material", d.Level().Brush(d.Selection.IDs()[0]).Solid.Faces()[0].Material, metal)
	h.choose(h.find("grass"), "Copy Name")
	leveltest.Same(t, "clipboard", fyne.CurrentApp().Clipboard().Content(), "grass")

	h.Work.Edit("Unname", func(tx *undo.Tx) { edit.Change(tx, d.Selection.IDs()[0], func(b *document.Brush) { b.Name = "" }) })
	h.settle()
	h.choose(h.find("grass"), "Apply to the Selection")
	h.Panels.Show("entities")
	h.settle()
	if len(slices.DeleteFunc(h.texts(), func(text string) bool { return text != "grass" })) != 2 {
		t.Errorf("the outliner and the inspector should each name the brush's material among %q", h.texts())
	}
}

func TestContextMenusOfPrefabs(t *testing.T) {
	h, folder := openAmong(t, "a.map", map[string]string{"a.map": smallMap})
	d := h.Doc()
	d.Selection.Set(edit.Brushes(d.Level(), d.Level().Children(document.ID{}))[0].ID)
	h.run("prefab.save")
	h.enter("slab")
	instance := d.Selection.IDs()
	d.Selection.Set()
	h.Panels.Show("prefabs")
	h.settle()
	h.choose(h.find("slab"), "Select Its Instances")
	leveltest.Same(t, "selected", d.Selection.IDs(), instance)
	d.Selection.Set()
	h.settle()
	h.choose(h.find("slab"), "Copy Path")
	file := fyne.CurrentApp().Clipboard().Content()
	if inside, err := filepath.Rel(folder, file); err != nil || !filepath.IsLocal(inside) || filepath.Base(file) != "slab.fioprefab" {
		t.Errorf("copied %q", file)
	}
	h.choose(h.find("slab"), "Place")
	leveltest.Same(t, "tool", d.Active().ID, entitytool.PlacePrefab.ID)
	h.choose(h.find("slab"), "Edit")
	leveltest.Same(t, "tab", h.Doc().Source, file)
}

func TestTheInspectorScrollsToAWireThatIsDrawn(t *testing.T) {
	h := openTemplate(t, 3)
	h.Window.Resize(fyne.NewSize(1280, 720))
	d, button := h.Doc(), document.NewID()
	d.Use(entitytool.Wire)
	h.Work.Edit("Wire", func(tx *undo.Tx) {
		tx.Add(&document.Entity{Node: document.Node{ID: button, Parent: d.Layer().ID}, Class: "button"})
		edit.Connect(tx, button, button)
	})
	d.Selection.Set(button)
	h.settle()
	if h.shows("Model scale") {
		t.Error("a button has no model to scale")
	}
	if top, bottom := h.find("Inspector").Y, h.find("Materials").Y; h.find("Wires").Y < top || h.find("   Delay").Y > bottom {
		t.Errorf("the wire is at %v to %v, and the panel at %v to %v", h.find("Wires").Y, h.find("   Delay").Y, top, bottom)
	}
}
