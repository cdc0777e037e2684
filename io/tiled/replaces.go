package tiled

import (
	"os"

	"fio-editor/document"
)

// mapReplaces lists the pictures beside file that exist, and that [WriteMap] would make anew.
func mapReplaces(level *document.Level, file document.Path) []document.Path {
	return replaces(file, func() artFolder { return composeMap(level, file).art })
}

// tilesetReplaces is [mapReplaces] for [WriteTileset].
func tilesetReplaces(name string, ts *document.Tileset, file document.Path) []document.Path {
	return replaces(file, func() artFolder { return composeTileset(name, ts, file).art })
}

func replaces(file document.Path, compose func() artFolder) (files []document.Path) {
	if _, err := os.Stat(newArtFolder(file).dir.File()); err != nil {
		return nil // which saves composing the file
	}
	for _, picture := range compose().made {
		if _, err := os.Stat(picture.file.File()); err == nil {
			files = append(files, picture.file)
		}
	}
	return files
}
