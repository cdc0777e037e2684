package ui

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/exports"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// usingFiles is a level that leads to another, which names all the files that the dialogs are given.
func usingFiles(t *testing.T, names ...string) (*harness, string) {
	var values []string
	for _, name := range names {
		values = append(values, `"`+name+`":{"file":"`+name+`"}`)
	}
	h, folder := openAmong(t, "a.fio", map[string]string{
		"t.png": leveltest.ReadFile(t, "../examples/art/topdown.png"),
		"a.fio": `{"format":"fio-level","version":1,"fields":{"next":{"file":"b.fio"}},
			"tilesets":[{"name":"t","key":"aa","tileset":{"image":"t.png","tileSize":[16,16]}}],
			"palettes":[{"name":"p","key":1,"colors":["#000000"]}],
			"layers":[{"type":"tileLayer","name":"Ground","cells":["0 0: aa0 aa1"]}]}`,
		"b.fio": `{"format":"fio-level","version":1,"fields":{` + strings.Join(values, ",") + `}}`,
	})
	for _, name := range names {
		leveltest.WriteFile(t, folder, name, "mine")
	}
	return h, folder
}

func (h *harness) wantRefusal(what, file, content string) {
	h.t.Helper()
	if said := strings.Join(h.texts(), " "); !strings.Contains(said, "choose another name") {
		h.t.Errorf("%s: the window says %q", what, said)
	}
	leveltest.Same(h.t, what+" has left the file alone", leveltest.ReadFile(h.t, file) == content, true)
	h.Kit.CloseAll()
	h.settle()
}

func TestNoDialogReplacesAnInput(t *testing.T) {
	h, folder := usingFiles(t, "x.tmx", "x.tmj", "x.map", "x.glb", "x.obj", "x.csv", "x.png", "x.fiogame", "x.fiotiles", "y.mtl", "x.fio",
		"z.json.art/mine.png")
	for action, name := range map[string]string{
		"export.tmx": "x.tmx", "export.tmj": "x.tmj", "export.map": "x.map", "export.glb": "x.glb", "export.obj": "x.obj",
		"export.csv": "x.csv", "export.png": "x.png", "export.game": "x.fiogame", "tileset.extract": "x.fiotiles", "file.save-as": "x.fio",
	} {
		file := filepath.Join(folder, name)
		h.run(action)
		h.enter(file)
		h.click("Replace")
		h.wantRefusal(action, file, "mine")
	}

	h.run("export.obj")
	h.enter(filepath.Join(folder, "y.obj"))
	h.wantRefusal("the MTL beside an OBJ", filepath.Join(folder, "y.mtl"), "mine")

	h.run("export.layers")
	h.enter(filepath.Join(folder, "z.json"))
	h.wantRefusal("the pictures of layers", filepath.Join(folder, "z.json.art", "mine.png"), "mine")

	sheet := filepath.Join(folder, "t.png")
	art := leveltest.ReadFile(t, sheet)
	h.run("map.export")
	h.click("Write…")
	h.enter(sheet)
	h.click("Replace")
	h.wantRefusal("a map image", sheet, art)

	h.run("file.save-as")
	h.enter(filepath.Join(folder, "a.fio"))
	h.click("Replace")
	if said := h.Work.Log.Lines()[len(h.Work.Log.Lines())-1].Text; !strings.HasPrefix(said, "Saved") {
		t.Errorf("saving the level under its own name says %q", said)
	}
}

func TestAPrefabIsSavedAnewButNotOverAnotherInput(t *testing.T) {
	h, folder := openAmong(t, "a.map", map[string]string{"a.map": smallMap})
	d := h.Doc()
	save := func(name string) {
		d.Selection.Set(edit.Brushes(d.Level(), d.Level().Children(document.ID{}))[0].ID)
		h.run("prefab.save")
		h.enter(name)
	}
	save("slab")
	save("slab")
	h.click("Save")
	if h.Kit.HasPopUp() {
		t.Fatalf("the window says %q", h.texts())
	}
	link := filepath.Join(folder, "prefabs", "link.fioprefab")
	if err := os.Symlink(d.Source, link); err != nil {
		t.Fatal(err)
	}
	save("link")
	h.click("Save")
	h.wantRefusal("a prefab", link, smallMap)
}

func TestTheSmallerDialogsReplaceNoInputEither(t *testing.T) {
	bundled := "a-" + runtime.GOOS + "/a.fiogame"
	h, folder := usingFiles(t, "x.gpl", "x.fiocat", "x.fioreplay", bundled)
	refuses := func(name string) {
		t.Helper()
		file := filepath.Join(folder, name)
		h.enter(file)
		h.click("Replace")
		h.wantRefusal(name, file, "mine")
	}
	h.Work.Edit("Add catalog", func(tx *undo.Tx) { edit.AddCatalog(tx, "c", nil) })
	for action, name := range map[string]string{"palette.edit": "x.gpl", "catalog.edit": "x.fiocat"} {
		h.run(action)
		for _, o := range h.visible() {
			if button, ok := o.CanvasObject.(*kit.Button); ok && button.Spec.Tip == "Export" {
				h.clickAt(fyne.NewPos(o.box.X+o.box.W/2, o.box.Y+o.box.H/2))
			}
		}
		refuses(name)
	}

	h.Player.AskToKeep(&replay.Replay{}, replay.Expect{}, h.Doc())
	h.click("Save…")
	refuses("x.fioreplay")

	exports.AskPlayable(h.Env, os.Args[0])
	h.enter(folder)
	h.wantRefusal("a playable folder", filepath.Join(folder, bundled), "mine")

	d, watched := h.Doc(), leveltest.WriteFile(t, folder, "watched.fioreplay", "")
	d.Replay = watched
	d.Live = func(document.ID) document.Fields { return nil }
	leveltest.WantError(t, d.Inputs().Check(inputs.Output{File: watched}), "the level uses this file")
}
