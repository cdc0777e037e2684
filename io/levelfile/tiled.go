package levelfile

import (
	"io"
	"regexp"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/io/tiled"
)

const tmxName, tmjName = "tmx", "tmj"

var (
	tmxSignature          = regexp.MustCompile(`<map[\s>/]`)
	tmjSignature          = regexp.MustCompile(`"(layers|orientation|tiledversion)"\s*:`)
	tiledTilesetSignature = regexp.MustCompile(`<tileset[\s>/]|"(tilecount|tilewidth|tiles)"\s*:`)
)

// IsTiled reports whether [Save] writes a file as a Tiled map: by its extension, or
// because it holds one under .json or .xml, as many engines ask for.
func IsTiled(file string) bool {
	f := Formats().ForSaving(file)
	return f != nil && (f.Name == tmxName || f.Name == tmjName)
}

func tmxFormat() format.Format {
	return tiledMaps(format.FileType{
		Name: tmxName, Title: "Tiled map (TMX)", Extensions: []string{".tmx"}, Signature: tmxSignature, SavesGeneric: true,
	})
}

func tmjFormat() format.Format {
	return tiledMaps(format.FileType{
		Name: tmjName, Title: "Tiled map in JSON (TMJ)", Extensions: []string{".tmj"}, Signature: tmjSignature, SavesGeneric: true,
	})
}

func tiledMaps(t format.FileType) format.Format {
	return format.Format{
		FileType: t,
		Kind:     format.Level,
		For:      format.TileLevels,
		Read:     reader(tiled.ReadMapWith),
		Decode: func(data []byte, file string) (*document.Level, []string, error) {
			return tiled.DecodeMap(data, file, tiled.ReadOptions{})
		},
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			return nil, tiled.WriteMap(w, job.Level, document.PathOf(job.File))
		},
		Losses: func(level *document.Level, file string) []string {
			return tiled.MapLosses(level, document.PathOf(file))
		},
		Companions: func(job format.Job) (names []string) {
			for _, picture := range tiled.MapReplaces(job.Level, document.PathOf(job.File)) {
				names = append(names, picture.RelativeTo(job.Dir()))
			}
			return names
		},
		Numbering: tiled.Numbering,
	}
}

func tiledWorldFormat() format.Format {
	return format.Format{
		FileType:  format.FileType{Name: "world", Title: "Tiled world", Extensions: []string{".world"}},
		Kind:      format.Level,
		Read:      reader(tiled.ReadWorld),
		OpenWorld: tiled.OpenWorld,
	}
}

func tiledTilesetFormat() format.Tileset {
	return format.Tileset{
		FileType: format.FileType{
			Name: "tsx", Title: "Tiled tileset", Extensions: []string{".tsx", ".tsj"}, Signature: tiledTilesetSignature, SavesGeneric: true,
		},
		Read:       tiled.ReadTileset,
		Write:      tiled.WriteTileset,
		Losses:     tiled.TilesetLosses,
		Companions: tiled.TilesetReplaces,
	}
}
