package samples_test

import (
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/content/samples"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/testkit/leveltest"
)

func TestEveryExampleIsListedAndUnpacksWithAllItsArt(t *testing.T) {
	onDisk, _ := filepath.Glob("../../../examples/*.fio")
	worlds, _ := filepath.Glob("../../../examples/*.fioworld")
	leveltest.Same(t, "examples", len(samples.List()), len(onDisk)+len(worlds))
	folder := filepath.Join(t.TempDir(), "new", samples.FolderName)
	for _, s := range samples.List() {
		if strings.ContainsAny(s.Kind+s.Description, "`[]") || len(s.Kind) > 20 {
			t.Errorf("%s is described as %q: %q", s.Title, s.Kind, s.Description)
		}
		if _, err := s.Picture(); err != nil {
			t.Errorf("%v; add it to scripts/example-pictures.sh", err)
		}
		level, err := s.Unpack(folder)
		if err == nil {
			_, err = pack.Build(document.PathOf(level), pack.Options{})
		}
		if err != nil {
			t.Errorf("%s: %v", s.Title, err)
		}
	}
}

func TestUnpackingKeepsTheUsersChanges(t *testing.T) {
	folder, first := t.TempDir(), samples.List()[0]
	leveltest.Same(t, "the first", [2]string{first.Title, first.Kind}, [2]string{"Village", "Top-down"})
	mine := leveltest.WriteFile(t, folder, first.File, "mine")
	if level, err := first.Unpack(folder); err != nil || level != mine || leveltest.ReadFile(t, level) != "mine" {
		t.Errorf("it gives %s and %v", level, err)
	}
	_, err := first.Unpack(mine)
	leveltest.WantError(t, err, first.File)
}
