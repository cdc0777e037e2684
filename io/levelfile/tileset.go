package levelfile

import (
	"fmt"
	"io"
	"regexp"

	"fio-editor/document"
	"fio-editor/io/fio"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled"
)

type namedTileset struct {
	name string
	set  *document.Tileset
}

var tilesetFormats = formats[namedTileset]{
	{[]string{".fiotiles"}, nativeMark, decoded(decodeTileset), inFolder(encodeTileset)},
	{tiledTilesetExtensions, regexp.MustCompile(`<tileset[\s>/]|"(tilecount|tilewidth|tiles)"\s*:`), readTiledTileset, writeTiledTileset},
}

func decodeTileset(data []byte, file document.Path) (t namedTileset, warnings []string, err error) {
	t.name, t.set, warnings, err = fio.DecodeTileset(data, file)
	return t, warnings, err
}

func encodeTileset(w io.Writer, t namedTileset, dir document.Path) error {
	return fio.EncodeTileset(w, t.name, t.set, dir)
}

func readTiledTileset(file string, _ input.ReadOptions) (t namedTileset, warnings []string, err error) {
	t.name, t.set, warnings, err = tiled.ReadTileset(file)
	return t, warnings, err
}

// OpenTileset reads a tileset file: .fiotiles, or Tiled's .tsx or .tsj.
func OpenTileset(file string) (name string, ts *document.Tileset, warnings []string, err error) {
	t, warnings, err := tilesetFormats.read(file, "tileset")
	return t.name, t.set, warnings, err
}

// TilesetSaveExtensions lists the extensions that [SaveTileset] takes.
func TilesetSaveExtensions() []string { return tilesetFormats.writable() }

// SaveTileset writes a .fiotiles file, or Tiled's .tsx or .tsj; see [TilesetLosses].
func SaveTileset(name string, ts *document.Tileset, file string) error {
	return tilesetFormats.write(namedTileset{name, ts}, file, "tileset")
}

// shareTilesets loads the tileset files that a level names and does not have yet.
func shareTilesets(level *document.Level) (warnings []string) {
	tried := map[document.Path]bool{}
	var finder input.Finder
	for _, sheet := range level.Sheets() {
		if found, _ := finder.Find(sheet.File); found != sheet.File {
			sheet.File = found // as the disk spells it, so that saving makes no second file
		}
		if sheet.File == "" || tried[sheet.File] || level.Tileset(sheet.Key) != nil {
			continue
		}
		tried[sheet.File] = true
		_, ts, more, err := OpenTileset(sheet.File.File())
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%v; the cells of %s are kept, without their art", err, document.Describe(sheet)))
			continue
		}
		level.ShareTileset(sheet.File, ts)
		warnings = append(warnings, more...)
	}
	return warnings
}
