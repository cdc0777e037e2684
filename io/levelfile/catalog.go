package levelfile

import (
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/io/fio"
)

var catalogTypes = []format.FileType{{Extensions: []string{".fiocat"}, Signature: nativeSignature}}

// OpenCatalog reads a .fiocat file into a level that holds just the one catalog,
// with its sheets and palettes.
func OpenCatalog(file string) (*document.Level, []string, error) {
	if _, err := format.ForReading(catalogTypes, file, "catalog"); err != nil {
		return nil, nil, err
	}
	level, warnings, err := readDecoded(file, fio.DecodeCatalog)
	if err != nil {
		return nil, nil, err
	}
	return level, append(warnings, shareTilesets(level)...), nil
}

// SaveCatalog writes a .fiocat file, with the sheets and palettes of level that
// the catalog names.
func SaveCatalog(level *document.Level, catalog *document.Catalog, file string) error {
	if !catalogTypes[0].HasExtension(file) {
		return format.NotWritable(catalogTypes, file, "catalog")
	}
	return format.WriteFile(file, nil, func(w io.Writer) error { return fio.EncodeCatalog(w, level, catalog, document.PathOf(file).Dir()) })
}
