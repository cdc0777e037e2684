// Package tiled reads and writes the maps and tilesets of the Tiled editor, in XML
// and JSON, with its templates, and reads its projects and worlds. What a level has no place for is
// kept in Extra under "tiled:" keys, or named in a warning; docs/reference/tiled.md lists the keys.
package tiled

import (
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/matchtiles"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

// ReadMap reads a map with the tilesets and templates that it names. Reading
// the same map again gives the same level, IDs included. Errors and warnings
// have the form "file:line: cause".
func ReadMap(file string) (*document.Level, []string, error) { return ReadMapWith(file, ReadOptions{}) }

// ReadOptions has Progress, a func(done float64) error that is told now and then
// what share is read. An error from it ends the reading.
type ReadOptions = input.ReadOptions

// ReadMapWith is [ReadMap] with options.
func ReadMapWith(file string, options ReadOptions) (*document.Level, []string, error) {
	text, err := textfile.Read(file, tree.MaxFileSize)
	if err != nil {
		return nil, nil, err
	}
	return DecodeMap(text, file, options)
}

// DecodeMap is [ReadMapWith] for the content of a map that belongs in file.
func DecodeMap(text []byte, file string, options ReadOptions) (*document.Level, []string, error) {
	r := newMapReader(baseName(file), document.ID{}.Derive("tiled map "+baseName(file)))
	r.log.OnRead = options.OnPart
	return r.decode(text, file, input.NewMeter(options))
}

func (r *mapReader) decode(text []byte, file string, meter input.Meter) (*document.Level, []string, error) {
	r.log.Meter, r.meter = meter.Part(0, 0.2), meter.Part(0.2, 1)
	root, err := r.log.Parse(text, file, "map")
	if err != nil {
		return nil, nil, err
	}
	r.read(root)
	if r.log.Err() != nil {
		return nil, nil, r.log.Err()
	}
	return r.builder.Level(), r.log.Warnings(), nil
}

// ReadTileset reads a tileset file. A tileset with no name gets the file's.
func ReadTileset(file string) (name string, ts *document.Tileset, warnings []string, err error) {
	if matchtiles.Is(document.Path(filepath.ToSlash(file))) {
		return matchtiles.Name, matchtiles.Tileset(), nil, nil
	}
	var r reader
	root, err := r.log.Read(file, "tileset")
	if err != nil {
		return "", nil, nil, err
	}
	set := r.tilesetFile(root)
	if r.log.Err() != nil {
		return "", nil, nil, r.log.Err()
	}
	if set.name == "" {
		set.name = baseName(file)
	}
	return set.name, set.Tileset, r.log.Warnings(), nil
}

// reader holds what maps and tilesets both need.
type reader struct {
	log       tree.Log
	templates map[document.Path]*template
	files     finder
	meter     input.Meter // of the layer in hand
	expanded  int64       // bytes of other files, counted for each use
}

// reached reports progress within the layer in hand, and whether to go on.
func (r *reader) reached(e *tree.Element, done, total int) bool {
	if err := r.meter.At(done, total); err != nil {
		e.Fail("%v", err)
	}
	return r.log.Err() == nil
}

const prefix = "tiled:"

func extra(key, value string) document.Extra { return document.Extra{Key: prefix + key, Value: value} }

func baseName(file string) string {
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}

// class takes the attribute that Tiled has called both "type" and "class".
func class(e *tree.Element) string {
	if name := e.Attr("class"); name != "" {
		e.SkipDefault("type", "")
		return name
	}
	return e.Attr("type")
}
