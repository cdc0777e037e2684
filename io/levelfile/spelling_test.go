package levelfile_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

func TestFilesThatALevelNamesAreFoundInAnyLetterCase(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"Sets/Cave.fiotiles": leveltest.ReadFile(t, "../../testdata/v1/cave.fiotiles"),
		"Hut.fioprefab":      `{"format": "fio-prefab", "version": 1}`,
		"Game.fgd":           `@PointClass = a []`,
		"project.fioproj":    `{"format": "fio-project", "version": 1, "fgds": ["game.FGD"]}`,
	} {
		leveltest.WriteFile(t, dir, name, text)
	}
	opened, err := levelfile.Open(leveltest.WriteFile(t, dir, "a.fio",
		`{"format": "fio-level", "version": 1, "tilesets": [{"file": "sets\\cave.FIOTILES"}]}`))
	must(t, err)
	leveltest.Same(t, "warnings", len(opened.Warnings), 0)
	sheet := opened.Level.Sheets()[0]
	leveltest.Same(t, "has its tileset", opened.Level.Tileset(sheet.Key) != nil, true)
	leveltest.ReadFile(t, sheet.File.File()) // the file that a save would write
	_, err = levelfile.ReadPrefab(document.PathOf(dir).Resolve("hut.fioprefab"))
	must(t, err)
}
