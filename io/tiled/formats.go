package tiled

import (
	"io"
	"regexp"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/io/internal/input"
)

var (
	tmxSignature     = regexp.MustCompile(`<map[\s>/]`)
	tmjSignature     = regexp.MustCompile(`"(layers|orientation|tiledversion)"\s*:`)
	tilesetSignature = regexp.MustCompile(`<tileset[\s>/]|"(tilecount|tilewidth|tiles)"\s*:`)
)

// Register adds maps, worlds, templates and tilesets to the editor's own list of formats.
// Other programs reach those through io/levelfile.
func Register(r *format.Registry) {
	r.MustRegister(tmxFormat(), tmjFormat(), worldFormat(), templateFormat())
	r.MustRegisterTilesets(tilesetFormat())
}

func tmxFormat() format.Format {
	return mapFormat(format.FileType{
		Name: "tmx", Title: "Tiled map (TMX)", Extensions: []string{".tmx"}, Signature: tmxSignature, SavesGeneric: true,
	})
}

func tmjFormat() format.Format {
	return mapFormat(format.FileType{
		Name: "tmj", Title: "Tiled map in JSON (TMJ)", Extensions: []string{".tmj"}, Signature: tmjSignature, SavesGeneric: true,
	})
}

func mapFormat(t format.FileType) format.Format {
	return format.Format{
		FileType: t,
		Kind:     format.Level,
		For:      format.TileLevels,
		Read:     input.Reader(ReadMapWith),
		Decode: func(data []byte, file string) (*document.Level, []string, error) {
			return DecodeMap(data, file, ReadOptions{})
		},
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			return writeJob(w, job, t.Name == "tmj")
		},
		Losses: func(level *document.Level, file string) []string {
			return MapLosses(level, document.PathOf(file))
		},
		Companions: func(job format.Job) (names []string) {
			for _, picture := range mapReplaces(job.Level, document.PathOf(job.File)) {
				names = append(names, picture.RelativeTo(job.Dir()))
			}
			return names
		},
		Numbering: Numbering,
	}
}

func worldFormat() format.Format {
	return format.Format{
		FileType:  format.FileType{Name: "world", Title: "Tiled world", Extensions: []string{".world"}},
		Kind:      format.Level,
		Read:      input.Reader(ReadWorld),
		OpenWorld: openWorld,
	}
}

func tilesetFormat() format.Tileset {
	return format.Tileset{
		FileType: format.FileType{
			Name: "tsx", Title: "Tiled tileset", Extensions: []string{".tsx", ".tsj"}, Signature: tilesetSignature, SavesGeneric: true,
		},
		Read:       ReadTileset,
		Write:      WriteTileset,
		Losses:     TilesetLosses,
		Companions: tilesetReplaces,
	}
}

func templateFormat() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "template", Title: "Tiled template", Extensions: []string{".tx", ".tj"}},
		Kind:     format.Level,
		For:      format.TileLevels,
		Read:     input.Reader(readTemplateFile),
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			return nil, writeTemplate(w, job.Level, document.PathOf(job.File))
		},
		Losses: func(level *document.Level, file string) []string {
			return templateLosses(level, document.PathOf(file))
		},
	}
}
