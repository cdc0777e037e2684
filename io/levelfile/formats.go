package levelfile

import (
	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/ldtk"
	"fio-editor/io/tiled"
)

// Formats returns a new registry of the formats that this package opens and saves.
// Adding to it changes no other.
func Formats() *format.Registry {
	r := new(format.Registry)
	r.MustRegister(nativeFormat(), prefabFormat(), nativeWorldFormat())
	r.MustRegisterTilesets(nativeTilesetFormat())
	ldtk.Register(r)
	r.MustRegister(fioMapFormat())
	tiled.Register(r)
	r.MustRegister(quakeFormat())
	return r
}

func readDecoded[T any](file string, decode func([]byte, document.Path) (T, []string, error)) (v T, warnings []string, err error) {
	data, err := textfile.Read(file, format.MaxFileSize)
	if err != nil {
		return v, nil, err
	}
	return decode(data, document.PathOf(file))
}
