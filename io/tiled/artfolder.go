package tiled

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"io"
	"iter"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/paths"
	"fio-editor/io/assets"
)

// artFolder holds the pictures that are made for a file, because Tiled could not
// show the art as the level has it. They are drawn only when they are written.
type artFolder struct {
	dir document.Path
	// fromTiled is set for a file that Tiled has made, and so can show with the team's plugins.
	fromTiled bool
	// copyAll has even the art that Tiled can show copied.
	copyAll bool
	library asset.Source
	// replace, if set, writes the pictures.
	replace  func(file string, write func(io.Writer) error) error
	taken    map[string]bool // in small letters
	copies   map[artLook]document.Path
	made     []madePicture
	sizes    map[document.Path]image.Point // of the copies that copyAll makes
	warnings []string
}

type artLook struct {
	file    document.Path
	palette *document.Palette
	key     document.Color
	part    image.Rectangle
}

func (l artLook) name() string {
	if l.palette != nil {
		return baseName(l.file.Base()) + " " + l.palette.Name
	}
	return baseName(l.file.Base())
}

type madePicture struct {
	file document.Path
	draw func() image.Image
}

func newArtFolder(file document.Path) artFolder {
	return artFolder{
		dir:   file.Dir().Resolve(baseName(file.File()) + ".art"),
		taken: map[string]bool{}, copies: map[artLook]document.Path{}, library: assets.New(),
		sizes: map[document.Path]image.Point{},
	}
}

// avoid keeps new pictures from replacing files that are in use, which an earlier save may have made.
func (a *artFolder) avoid(used iter.Seq[paths.Ref]) {
	for ref := range used {
		a.taken[strings.ToLower(string(ref.Path))] = true
	}
}

func imagesOf(ts *document.Tileset) (files []document.Path) {
	if ts == nil {
		return nil
	}
	for _, tile := range ts.Tiles {
		files = append(files, tile.Image)
	}
	return slices.DeleteFunc(append(files, ts.Image), func(p document.Path) bool { return p == "" })
}

func (a *artFolder) add(name string, draw func() image.Image) document.Path {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(cmp.Or(strings.Join(words, "-"), "art"))
	stem := string(letters[:min(len(letters), 48)])
	file := a.dir.Resolve(stem + ".png")
	for n := 2; a.taken[strings.ToLower(string(file))]; n++ {
		file = a.dir.Resolve(stem + "-" + strconv.Itoa(n) + ".png")
	}
	a.taken[strings.ToLower(string(file))], a.made = true, append(a.made, madePicture{file, draw})
	return file
}

// picture returns a file that shows an image, in a palette's colours unless that
// is nil. If the file is a copy, it also returns its size. Missing art keeps its path.
func (a *artFolder) picture(file document.Path, palette *document.Palette) (document.Path, image.Point) {
	extension := strings.ToLower(path.Ext(string(file)))
	common := slices.Contains([]string{".png", ".jpg", ".jpeg", ".bmp", ".gif"}, extension)
	if file == "" || palette == nil && !file.Builtin() && (common || a.fromTiled) {
		return file, image.Point{}
	}
	m, err := a.library.Image(file)
	if err != nil {
		return file, image.Point{}
	}
	look := artLook{file: file, palette: palette}
	if a.copies[look] == "" {
		a.copies[look] = a.add(look.name(), func() image.Image { return m.Recolored(m.RGBA.Rect, document.Color{}, palette) })
	}
	return a.copies[look], m.RGBA.Rect.Size()
}

func (a *artFolder) isIndexed(ts *document.Tileset) bool {
	return slices.ContainsFunc(imagesOf(ts), func(file document.Path) bool {
		m, err := a.library.Image(file)
		return err == nil && m.Indexed != nil
	})
}

// shown returns a copy of a tileset whose art Tiled can show.
func (a *artFolder) shown(ts *document.Tileset, palette *document.Palette) *document.Tileset {
	out := *ts
	out.Tiles = slices.Clone(out.Tiles)
	if a.copyAll {
		a.copyTileset(&out, palette)
		return &out
	}
	change := func(file *document.Path, size *image.Point) {
		shown, measured := a.picture(*file, palette)
		*file, *size = shown, cmp.Or(measured, *size)
	}
	change(&out.Image, &out.ImageSize)
	for i := range out.Tiles {
		change(&out.Tiles[i].Image, &out.Tiles[i].ImageSize)
	}
	return &out
}

// write leaves alone a file that is right already, unless replace is there to decide.
func (a *artFolder) write() error {
	replace := a.replace
	if replace == nil {
		replace = atomicfile.Write
	}
	for _, p := range a.made {
		var content bytes.Buffer
		if err := png.Encode(&content, p.draw()); err != nil {
			return err
		}
		if old, err := assets.ReadFile(p.file); err == nil && a.replace == nil && bytes.Equal(old, content.Bytes()) {
			continue
		}
		if err := os.MkdirAll(a.dir.File(), 0o777); err != nil {
			return err
		}
		err := replace(p.file.File(), func(w io.Writer) error {
			_, err := content.WriteTo(w)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
