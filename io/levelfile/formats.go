package levelfile

import (
	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
)

// Formats returns a new registry of the formats that this package opens and saves.
// Adding to it changes no other.
func Formats() *format.Registry {
	r := new(format.Registry)
	r.MustRegister(
		nativeFormat(),
		prefabFormat(),
		nativeWorldFormat(),
		ldtkFormat(),
		fioMapFormat(),
		tmxFormat(),
		tmjFormat(),
		tiledWorldFormat(),
		tiledTemplateFormat(),
		quakeFormat(),
	)
	r.MustRegisterTilesets(nativeTilesetFormat(), tiledTilesetFormat())
	return r
}

// reader adapts the ReadWith function of a format's package to the registry.
func reader(
	read func(string, input.ReadOptions) (*document.Level, []string, error),
) func(string, format.ReadOptions) (*document.Level, []string, error) {
	return func(file string, o format.ReadOptions) (*document.Level, []string, error) {
		return read(file, input.ReadOptions(o))
	}
}

func readDecoded[T any](file string, decode func([]byte, document.Path) (T, []string, error)) (v T, warnings []string, err error) {
	data, err := textfile.Read(file, format.MaxFileSize)
	if err != nil {
		return v, nil, err
	}
	return decode(data, document.PathOf(file))
}
