package levelfile

import (
	"fmt"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/io/bundle"
	"fio-editor/io/fgd"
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
	// Formats, if set, is used in place of those of [Formats].
	Formats *format.Registry
	// GameFolder, if set, is taken in place of the project's.
	GameFolder string
	// FGDs are files of classes that come before those of the project's FGD files.
	FGDs []string
}

// OpenWith is [Open] with options.
func OpenWith(file string, options OpenOptions) (*Opened, error) {
	if strings.EqualFold(filepath.Ext(file), bundle.Extension) {
		return nil, fmt.Errorf("%s: it is an exported game, which fio-player runs; to edit it, open the level that it was made from", file)
	}
	options.Formats = options.formats()
	f, err := format.ForReading(options.Formats.Readable(), file, "level")
	if err != nil {
		return nil, err
	}
	parts := map[document.Path]error{}
	reading := format.ReadOptions{OnPart: func(file string, err error) { parts[document.PathOf(file)] = err }}
	var stopped error
	if options.Progress != nil {
		reading.Progress = func(done float64) error {
			stopped = options.Progress(done)
			return stopped
		}
	}
	level, warnings, err := f.Read(file, reading)
	switch {
	case stopped != nil:
		return nil, fmt.Errorf("%s: %w", file, stopped)
	case err != nil:
		return nil, err
	}
	return options.complete(new(projectFinder), level, file, warnings, parts), nil
}

func (o OpenOptions) formats() *format.Registry {
	if o.Formats == nil {
		return Formats()
	}
	return o.Formats
}

// complete loads what a level that has just been read needs from other files.
func (o OpenOptions) complete(
	projects *projectFinder, level *document.Level, file string, warnings []string, parts map[document.Path]error,
) *Opened {
	if o.LinkTilesets {
		tiled.LinkTilesets(level)
	}
	for _, sheet := range level.Sheets() {
		delete(parts, sheet.File)
	}
	opened := o.share(projects, level, file, warnings)
	for _, classes := range o.FGDs {
		for _, part := range fgd.Files(classes) {
			parts[part] = nil
		}
	}
	opened.Warnings = append(opened.Warnings, updateRules(level)...)
	opened.Parts = parts
	return opened
}
