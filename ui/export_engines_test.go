package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/messages"
)

func TestTheExportMenuWritesFilesForOtherEngines(t *testing.T) {
	h, dir := openExample(t, "village.fio"), t.TempDir()
	for _, c := range []struct{ extension, start, beside string }{
		{"glb", "glTF", ""}, {"obj", "# Written by", "out_textures/atlas_1.png"}, {"csv", "file,layer,", "out_Ground.csv"},
	} {
		file := filepath.Join(dir, "out."+c.extension)
		h.run("export." + c.extension)
		h.enter(file)
		h.settle()
		if data, err := os.ReadFile(file); !strings.HasPrefix(string(data), c.start) {
			t.Errorf("%s starts with %.20q: %v", file, data, err)
		}
		if _, err := os.Stat(filepath.Join(dir, c.beside)); err != nil {
			t.Error(err)
		}
	}
	if !slices.ContainsFunc(h.Work.Log.Lines(), func(m messages.Message) bool {
		return strings.Contains(m.Text, `hidden has no mesh: "Collision"`)
	}) {
		t.Error("the console does not say what was left out")
	}
}

func TestAnExportAsksBeforeItReplacesFilesBesideTheChosenOne(t *testing.T) {
	h := openExample(t, "village.fio")
	for _, c := range []struct{ extension, beside, named string }{
		{"obj", "out.mtl", "out.mtl"}, {"obj", "out_textures/atlas_1.png", "out_textures"}, {"csv", "out_Ground.csv", "out_Ground.csv"},
	} {
		dir := t.TempDir()
		mine, file := filepath.Join(dir, c.beside), filepath.Join(dir, "out."+c.extension)
		if err := errors.Join(os.MkdirAll(filepath.Dir(mine), 0o777), os.WriteFile(mine, []byte("mine"), 0o666)); err != nil {
			t.Fatal(err)
		}
		for _, answer := range []string{"Cancel", "Replace"} {
			h.run("export." + c.extension)
			h.enter(file)
			h.find("• " + c.named)
			h.click(answer)
			_, err := os.Stat(file)
			leveltest.Same(t, c.beside+" is replaced, and the export written, after "+answer,
				[]bool{leveltest.ReadFile(t, mine) != "mine", err == nil}, []bool{answer == "Replace", answer == "Replace"})
		}
	}
}

func TestAnExportNeverReplacesWhatTheLevelUses(t *testing.T) {
	h := openExample(t, "hills.fio")
	dir := t.TempDir()
	before := leveltest.ReadFile(t, "../examples/art/topdown.png")
	sheet := leveltest.WriteFile(t, dir, "desert.png", before)
	h.drop([]string{
		leveltest.WriteFile(t, dir, "desert.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="desert.png"/></tileset></map>`),
	})
	h.settle()
	h.run("export.png")
	h.enter(sheet)
	h.click("Replace")
	h.settle()
	if said := strings.Join(h.texts(), " "); !strings.Contains(said, "the level uses this file") {
		t.Errorf("the dialog says %q", said)
	}
	leveltest.Same(t, "the sheet is as it was", leveltest.ReadFile(t, sheet) == before, true)
}
