package levelfile

import (
	"io"
	"regexp"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/editing/prefab"
	"fio-editor/io/fio"
)

var nativeSignature = regexp.MustCompile(`"format"\s*:\s*"fio-`)

func nativeFormat() format.Format {
	t := format.FileType{Name: "fio", Title: "Level", Extensions: []string{".fio"}, Signature: nativeSignature}
	return nativeLevels(t, fio.DecodeOptions{}, fio.Encode)
}

func prefabFormat() format.Format {
	t := format.FileType{Name: "prefab", Title: "Prefab", Extensions: []string{prefab.Extension}}
	return nativeLevels(t, fio.DecodeOptions{Prefab: true}, fio.EncodePrefab)
}

func nativeLevels(t format.FileType, options fio.DecodeOptions, encode prefab.Encoder) format.Format {
	return format.Format{
		FileType: t,
		Kind:     format.Level,
		Native:   true,
		Read: func(file string, o format.ReadOptions) (*document.Level, []string, error) {
			return readDecoded(file, func(data []byte, file document.Path) (*document.Level, []string, error) {
				return fio.DecodeWith(data, file, fio.DecodeOptions{Prefab: options.Prefab, Progress: o.Progress})
			})
		},
		Decode: func(data []byte, file string) (*document.Level, []string, error) {
			return fio.DecodeWith(data, document.PathOf(file), options)
		},
		Write: func(w io.Writer, job format.Job) ([]string, error) { return nil, encode(w, job.Level, job.Dir()) },
	}
}

func nativeTilesetFormat() format.Tileset {
	return format.Tileset{
		FileType: format.FileType{Name: "fiotiles", Title: "Tileset", Extensions: []string{".fiotiles"}, Signature: nativeSignature},
		Read: func(file string) (string, *document.Tileset, []string, error) {
			data, err := textfile.Read(file, format.MaxFileSize)
			if err != nil {
				return "", nil, nil, err
			}
			return fio.DecodeTileset(data, document.PathOf(file))
		},
		Write: func(w io.Writer, name string, set *document.Tileset, file document.Path) error {
			return fio.EncodeTileset(w, name, set, file.Dir())
		},
	}
}
