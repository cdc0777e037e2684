package levelfile

import (
	"io"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled"
)

var (
	tiledExtensions        = []string{".tmx", ".tmj"}
	tiledTilesetExtensions = []string{".tsx", ".tsj"}
)

// IsTiled reports whether [Save] writes a file as a Tiled map: by its extension, or
// because it holds one under .json or .xml, as many engines ask for.
func IsTiled(file string) bool {
	f, _ := levelFormats.of(file) // what cannot be read is no map
	return slices.Equal(f.extensions, tiledExtensions)
}

func writeTiledTileset(w io.Writer, t namedTileset, file document.Path) error {
	return tiled.WriteTileset(w, t.name, t.set, file)
}

// tiledLosses includes those of the Tiled tilesets that a level of any format shares.
func tiledLosses(level *document.Level, file string) (losses []string) {
	if IsTiled(file) {
		losses = tiled.MapLosses(level, document.PathOf(file))
	}
	for _, sheet := range level.Sheets() {
		if ts := level.Tileset(sheet.Key); ts != nil {
			for _, loss := range TilesetLosses(sheet.Name, ts, sheet.File.File()) {
				losses = append(losses, "in "+sheet.File.Base()+", "+strings.TrimPrefix(loss, sheet.File.File()+": "))
			}
		}
	}
	return about(file, losses)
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
	if !IsTiled(file) {
		return nil
	}
	return tiled.Numbering(level)
}
