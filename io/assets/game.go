package assets

import (
	"image/color"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/gamefs"
	"fio-editor/io/internal/gamemodel"
	"fio-editor/io/internal/input"
)

const quakePalette = "gfx/palette.lmp"

// skinExtensions are tried in turn where a model's skin is not there as it is named.
var skinExtensions = []string{".tga", ".jpg", ".png", ".pcx"}

func openPackage(file document.Path, need need) (*gamefs.Archive, error) {
	need(file)
	return gamefs.OpenArchive(file)
}

func (l *Library) gameIn(folders []document.Path, need need) *gamefs.FS {
	return &gamefs.FS{Folders: folders, Finder: new(input.Finder), OnLook: need, Open: l.packages.get}
}

// gameAround returns the game that a file lies in, which has no files if there is none.
func (l *Library) gameAround(file document.Path, need need) *gamefs.FS {
	return l.gameIn(gamefs.Game{}.Locate(new(input.Finder), gamefs.OnDisk(file).Dir(), nil).Folders, need)
}

// paletteOf returns the colours of a game of Quake's kind, or nil.
func (l *Library) paletteOf(game *gamefs.FS) (palette color.Palette) {
	file, ok := game.Find(quakePalette)
	if !ok {
		return nil
	}
	data, _ := l.readFile(file) // whatever lacks a palette warns of it
	if len(data) < paletteSize {
		return nil
	}
	return colorsOf(data[:paletteSize])
}

func colorsOf(data []byte) (palette color.Palette) {
	for c := range slices.Chunk(data, 3) {
		palette = append(palette, color.NRGBA{R: c[0], G: c[1], B: c[2], A: 255})
	}
	return palette
}

func (l *Library) readGameModel(m gamefs.Model, need need) (*asset.Model, error) {
	need(m.File)
	data, err := l.readFile(m.File)
	if err != nil {
		return nil, err
	}
	game := l.gameIn(m.Folders, need)
	if len(m.Folders) == 0 {
		game = l.gameAround(m.File, need)
	}
	return gamemodel.Read(data, m, gamemodel.Game{
		Palette: func() color.Palette { return l.paletteOf(game) },
		Skin:    func(name string) document.Path { return l.skin(game, m.File, name) },
	})
}

// skin finds what a model names: an image of the game, a shader, or an image beside the model.
func (l *Library) skin(game *gamefs.FS, model document.Path, name string) document.Path {
	name = strings.ReplaceAll(name, `\`, "/")
	names := []string{name}
	for _, other := range skinExtensions {
		names = append(names, withoutExtension(name)+other)
	}
	for _, name := range names {
		if file, ok := game.Find(name); ok {
			return file
		}
	}
	if file := l.shaderImage(key(withoutExtension(name)), game.Libraries()); file != "" {
		return file
	}
	for _, name := range names {
		place := model.Dir().Resolve("./" + path.Base(name))
		game.OnLook(place)
		if file, ok := game.Finder.Find(place); ok && extension(file) != "" {
			return file
		}
	}
	return ""
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
