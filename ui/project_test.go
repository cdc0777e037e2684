package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/projecttest"
	"fio-editor/undo"
)

func openSampleProject(t *testing.T, file string) (*harness, document.Path) {
	h, dir := &harness{newTestShell(t), t}, projecttest.New(t)
	t.Cleanup(h.Work.Reloader.Start(func(map[document.Path]*audio.Clip) {}))
	h.Window.Resize(fyne.NewSize(1600, 1400))
	h.drop([]string{dir.Resolve(file).File()})
	h.settle()
	return h, dir
}

// eventually runs frames, and what workers hand over, until something is so.
func (h *harness) eventually(what string, is func() bool) {
	h.t.Helper()
	deadline := time.After(30 * time.Second)
	for h.settle(); !is(); h.settle() {
		select {
		case call := <-h.posted:
			call()
		case <-time.After(10 * time.Millisecond):
		case <-deadline:
			h.t.Fatalf("waited in vain for %s among %q", what, h.texts())
		}
	}
}

func TestTheProjectPanelListsFilesAndLeadsToWhatItFinds(t *testing.T) {
	h, _ := openSampleProject(t, "yard.fio")
	h.click("Project")
	for _, text := range []string{"Worlds", "land.fioworld", "Levels", "cave.fio", "rooms", "Prefabs", "Tilesets", "Rules"} {
		h.find(text)
	}
	h.run("project.search")
	h.enter("opal")
	h.find("holds = Opal")
	h.click("Opal")
	h.eventually("the gem to be selected", func() bool { return len(h.Doc().Selection.IDs()) == 1 })
	leveltest.Same(t, "selection", h.Doc().Selection.IDs()[0], h.entityNamed("Opal").ID)

	h.run("project.open")
	h.enter("hall")
	leveltest.Same(t, "level", h.Doc().Name(), "hall.fio")
	h.run("project.search")
	h.enter("(1, 0)")
	h.click("ground · 3 cells")
	leveltest.Same(t, "selected cells", h.Doc().Selection.Region().Len(), 3)
}

func TestRenamingAClassSavesFirstAndReachesOpenAndClosedLevels(t *testing.T) {
	h, dir := openSampleProject(t, "hall.fio")
	h.Work.Edit("Move", func(tx *undo.Tx) { edit.Move(tx, []document.ID{h.entityNamed("Ruby").ID}, document.Vec3{16, 0, 0}) })
	h.run("project.rename-class")
	h.enter("gem")
	h.enter("jewel")
	h.click("Save and Continue")
	h.find("rooms/cave.fio")
	h.click("Rename")
	h.eventually("the open level to follow", func() bool {
		return h.entityNamed("Ruby").Class == "jewel" && h.Doc().Level().Class("jewel") != nil
	})
	if !strings.Contains(projecttest.Files(t, dir)["rooms/cave.fio"], "jewel") || h.entityNamed("Ruby").Pos[0] != 40 ||
		h.Work.Modified(h.Doc()) {
		t.Errorf("the gem is %+v, and %q is unsaved", h.entityNamed("Ruby"), h.Work.Unsaved(h.Doc()))
	}
	h.run("project.undo-rename")
	h.eventually("the old name", func() bool { return h.entityNamed("Ruby").Class == "gem" })
}

func TestATabFollowsItsRenamedFile(t *testing.T) {
	for _, file := range []string{"hall.fio", "land.fioworld"} {
		h, dir := openSampleProject(t, file)
		h.run("project.rename-file")
		h.enter("foyer")
		h.click("Rename")
		leveltest.Same(t, "level", h.Doc().Source, dir.Resolve("foyer.fio").File())
		if files := projecttest.Files(t, dir); len(h.Work.Tabs()) != 1 || files["hall.fio"] != "" || h.Work.Modified(h.Doc()) {
			t.Errorf("there are %d tabs, and %q is unsaved", len(h.Work.Tabs()), h.Work.Unsaved(h.Doc()))
		}
	}
}

func TestSaveAllSavesEveryTabThatHasChanges(t *testing.T) {
	h, dir := openSampleProject(t, "yard.fio")
	for _, file := range []string{"hall.fio", "pile.fioprefab"} {
		h.drop([]string{dir.Resolve(file).File()})
		h.settle()
		h.Work.Edit("Add", func(tx *undo.Tx) { edit.AddLayer(tx, document.FolderLayer, document.ID{}) })
	}
	h.run("file.save-all")
	files := projecttest.Files(t, dir)
	if slices.ContainsFunc(h.Work.Tabs(), h.Work.Modified) || !strings.Contains(files["hall.fio"], "Folder") ||
		!strings.Contains(files["pile.fioprefab"], "Folder") {
		t.Errorf("the files are %q", files)
	}
}
