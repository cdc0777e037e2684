package ui

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnExportSaysWhatIsLostBeforeItWrites(t *testing.T) {
	h, file := openExample(t, "keep.fio"), filepath.Join(t.TempDir(), "keep.tmx")
	for _, answer := range []string{"Cancel", "Export Without These"} {
		h.run("export.tmx")
		h.enter(file)
		if !h.shows("rushes") {
			t.Fatalf("the dialog says %q", h.texts())
		}
		h.click(answer)
		if _, err := os.Stat(file); (err == nil) != (answer != "Cancel") {
			t.Errorf("after %s: %v", answer, err)
		}
	}
}
