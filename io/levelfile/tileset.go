package levelfile

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/io/internal/input"
)

// OpenTileset reads a tileset file: .fiotiles, or Tiled's .tsx or .tsj.
func OpenTileset(file string) (name string, ts *document.Tileset, warnings []string, err error) {
	f, err := format.ForReading(Formats().Tilesets(), file, "tileset")
	if err != nil {
		return "", nil, nil, err
	}
	return f.Read(file)
}

// TilesetSaveExtensions lists the extensions that [SaveTileset] takes.
func TilesetSaveExtensions() []string { return format.Extensions(Formats().Tilesets()) }

// SaveTileset writes a .fiotiles file, or Tiled's .tsx or .tsj; see [TilesetLosses].
func SaveTileset(name string, ts *document.Tileset, file string) error {
	return Formats().SaveTileset(name, ts, file)
}

// TilesetLosses is [Losses] for [SaveTileset].
func TilesetLosses(name string, ts *document.Tileset, file string) []string {
	return Formats().TilesetLosses(name, ts, file)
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
