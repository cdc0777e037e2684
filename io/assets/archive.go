package assets

import (
	"image/color"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/wad"
)

const (
	wadExtension = ".wad"
	// lumpMark stands between a WAD file and the name of a texture in it.
	lumpMark = "#"
)

// archive is an open WAD file, with the palette that lies near it.
type archive struct {
	*wad.Archive
	palette color.Palette
}

// cutLump splits the path of a texture in a WAD file.
func cutLump(p document.Path) (file document.Path, name string, ok bool) {
	for i := range len(p) {
		if strings.HasPrefix(string(p[i:]), lumpMark) && extension(p[:i]) == wadExtension {
			return p[:i], string(p[i+len(lumpMark):]), true
		}
	}
	return "", "", false
}

func (l *Library) openArchive(file document.Path, need need) (*archive, error) {
	need(file)
	data, err := l.readFile(file)
	if err != nil {
		return nil, err
	}
	a, err := wad.Open(data, file.File())
	if err != nil {
		return nil, err
	}
	colors, ok := wad.PaletteFile(file.File())
	if !ok {
		return &archive{Archive: a, palette: l.paletteOf(l.gameAround(file, need))}, nil
	}
	need(colors)
	return &archive{Archive: a, palette: wad.FindPalette(file.File())}, nil
}

func (l *Library) lump(file document.Path, name string) (*asset.Image, error) {
	a, err := l.archives.get(file)
	if err != nil {
		return nil, err
	}
	m, _, err := a.Image(name, a.palette) // its warning is among the faults of [Library.Materials]
	if err != nil {
		return nil, err
	}
	return asset.NewImage(m), nil
}

// warnings returns what holds for all the textures, such as that they lack a
// palette. Only reading one tells, so it reads the first that is whole.
func (a *archive) warnings() []string {
	for _, name := range a.Names() {
		if _, warnings, err := a.Image(name, a.palette); err == nil {
			return warnings
		}
	}
	return nil
}
