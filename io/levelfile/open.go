package levelfile

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/io/bundle"
	"fio-editor/io/fio"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled"
)

// OpenOptions adjusts [OpenWith]. The zero value is right for most callers.
type OpenOptions struct {
	// Progress, if set, is told now and then what share of the level is read, which
	// never falls. An error from it ends the open, and is returned wrapped.
	Progress func(done float64) error
	// LinkTilesets makes the tileset files of a Tiled map shared tilesets of the
	// level, so that an editor can save changes to them. Otherwise they are copied in.
	LinkTilesets bool
}

// OpenWith is [Open] with options.
func OpenWith(file string, options OpenOptions) (*Opened, error) {
	if extension(file) == bundle.Extension {
		return nil, fmt.Errorf("%s: it is an exported game, which fio-player runs; to edit it, open the level that it was made from", file)
	}
	parts := map[document.Path]error{}
	reading := input.ReadOptions{OnPart: func(file string, err error) { parts[document.PathOf(file)] = err }}
	var stopped error
	if options.Progress != nil {
		reading.Progress = func(done float64) error {
			stopped = options.Progress(done)
			return stopped
		}
	}
	level, warnings, err := levelFormats.readWith(file, "level", reading)
	switch {
	case stopped != nil:
		return nil, fmt.Errorf("%s: %w", file, stopped)
	case err != nil:
		return nil, err
	}
	if options.LinkTilesets {
		tiled.LinkTilesets(level)
	}
	for _, sheet := range level.Sheets() {
		delete(parts, sheet.File)
	}
	opened := Complete(level, file, warnings)
	opened.Parts = parts
	return opened, nil
}

// native returns the reader of our own levels, or prefabs.
func native(prefab bool) reader[*document.Level] {
	return func(file string, o input.ReadOptions) (*document.Level, []string, error) {
		return readDecoded(file, func(data []byte, file document.Path) (*document.Level, []string, error) {
			return fio.DecodeWith(data, file, fio.DecodeOptions{Prefab: prefab, Progress: o.Progress})
		})
	}
}
