package levelfile

import (
	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/io/fio"
	"fio-editor/io/internal/input"
	"fio-editor/undo"
)

// ReadPrefab reads the content of a prefab file with its shared tilesets, and
// with the prefabs nested in it as they were last saved.
func ReadPrefab(file document.Path) (*document.Level, error) {
	file, _ = new(input.Finder).Find(file)
	level, _, err := readDecoded(file.File(), fio.DecodePrefab)
	if err == nil {
		shareTilesets(level) // the levels that use it warn of their own sheets
	}
	return level, err
}

// updateInstances brings the instances of a level up to date with their prefab files.
func updateInstances(level *document.Level) (warnings []string) {
	if err := prefab.NewLibrary(ReadPrefab, fio.EncodePrefab).Refresh(undo.New(level)); err != nil {
		return []string{err.Error()}
	}
	return nil
}
