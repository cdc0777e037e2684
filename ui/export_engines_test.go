package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/ui/internal/workspace"
)

func TestTheExportMenuWritesFilesForOtherEngines(t *testing.T) {
	h, dir := newHand(t, "village.fio"), t.TempDir()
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
	if !slices.ContainsFunc(h.work.Log, func(m workspace.Message) bool { return strings.Contains(m.Text, `hidden has no mesh: "Collision"`) }) {
		t.Error("the console does not say what was left out")
	}
}
