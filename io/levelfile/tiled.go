package levelfile

import (
	"io"
	"slices"

	"fio-editor/document"
	"fio-editor/io/tiled"
)

var (
	tiledExtensions        = []string{".tmx", ".tmj"}
	tiledTilesetExtensions = []string{".tsx", ".tsj"}
)

// isTiled also holds for a map that is there under a vague extension, as many
// engines ask for, so that it can be saved in place.
func isTiled(file string) bool {
	f, _ := levelFormats.of(file) // what cannot be read is no map
	return slices.Equal(f.extensions, tiledExtensions)
}

func writeTiledTileset(w io.Writer, t namedTileset, file document.Path) error {
	return tiled.WriteTileset(w, t.name, t.set, file)
}

func tiledLosses(level *document.Level, file string) []string {
	if !isTiled(file) {
		return nil
	}
	return about(file, tiled.MapLosses(level, document.PathOf(file)))
}

// TilesetLosses is [Losses] for [SaveTileset].
func TilesetLosses(name string, ts *document.Tileset, file string) []string {
	if !slices.Contains(tiledTilesetExtensions, extension(file)) {
		return nil
	}
	return about(file, tiled.TilesetLosses(name, ts, document.PathOf(file)))
}

func about(file string, lines []string) []string {
	for i := range lines {
		lines[i] = file + ": " + lines[i]
	}
	return lines
}

// Numbering returns the change of objects that makes a level remember the ids that
// file's format gives its new objects, so that they hold from save to save. It is
// nil if there is nothing to remember.
func Numbering(level *document.Level, file string) func(document.Object) document.Object {
	if !isTiled(file) {
		return nil
	}
	return tiled.Numbering(level)
}
