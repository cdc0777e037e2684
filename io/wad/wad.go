// Package wad reads the textures in the WAD2 archives of Quake and the WAD3
// archives of Half-Life. Names ignore letter case, and errors start with the file.
package wad

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
)

const (
	headerSize        = 12
	entrySize         = 32
	textureHeaderSize = 40
	maxSide           = 8192

	// The types of entry.
	wad3Texture = 0x43
	wad2Texture = 0x44

	// clearIndex is not drawn in a texture whose name starts with {.
	clearIndex = 255
)

// Archive is an open WAD. It may be used from several goroutines at once.
type Archive struct {
	file     string
	wad3     bool
	names    []string
	textures map[string]lump // by name in small letters
	palette  color.Palette   // of a WAD2 that holds one
}

// lump is the content of an entry, or the reason why it cannot be had.
type lump struct {
	data []byte
	err  error
}

func number(data []byte, at int64) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }

// Open reads the directory of an archive; file is only for messages. The archive
// keeps data, which the caller must not write to. A broken texture is an error
// only when it is asked for.
func Open(data []byte, file string) (*Archive, error) {
	if len(data) < headerSize || string(data[:4]) != "WAD2" && string(data[:4]) != "WAD3" {
		return nil, fmt.Errorf("%s: it is not a WAD2 or WAD3 archive", file)
	}
	count, start := number(data, 4), number(data, 8)
	if start+count*entrySize > int64(len(data)) {
		return nil, fmt.Errorf("%s: its list of %d entries reaches past the end of the file", file, count)
	}
	a := &Archive{file: file, wad3: data[3] == '3', textures: map[string]lump{}}
	for entry := range slices.Chunk(data[start:start+count*entrySize], entrySize) {
		var l lump
		switch from, size := number(entry, 0), number(entry, 4); {
		case from+size > int64(len(data)):
			l.err = errors.New("it reaches past the end of the file")
		case entry[13] != 0:
			l.err = errors.New("it is compressed, which no game reads")
		default:
			l.data = data[from : from+size]
		}
		name, _, _ := bytes.Cut(entry[16:], []byte{0})
		key := strings.ToLower(string(name))
		_, listed := a.textures[key]
		switch kind := entry[12]; {
		case kind == wad2Texture || kind == wad3Texture && a.wad3:
			if !listed {
				a.names, a.textures[key] = append(a.names, string(name)), l
			}
		case key == "palette" && len(l.data) >= paletteSize:
			a.palette = paletteOf(l.data[:paletteSize])
		}
	}
	return a, nil
}

// Names lists the textures in the archive's order and spelling.
func (a *Archive) Names() []string { return slices.Clone(a.names) }

// Size returns the size of a texture, or false if it is missing or broken.
func (a *Archive) Size(name string) (image.Point, bool) {
	_, size, err := a.texture(name)
	return size, err == nil
}

// texture returns a lump whose header and first picture are whole.
func (a *Archive) texture(name string) ([]byte, image.Point, error) {
	l, ok := a.textures[strings.ToLower(name)]
	switch {
	case !ok:
		l.err = errors.New("it is not in this archive")
	case l.err == nil && len(l.data) < textureHeaderSize:
		l.err = errors.New("it is cut short")
	}
	if l.err != nil {
		return nil, image.Point{}, l.err
	}
	w := number(l.data, 16)
	h := number(l.data, 20)
	start := number(l.data, 24)
	if min(w, h) < 1 || max(w, h) > maxSide {
		return nil, image.Point{}, fmt.Errorf("its size of %d×%d is not between 1 and %d a side", w, h, maxSide)
	}
	if start < textureHeaderSize || start+w*h > int64(len(l.data)) {
		return nil, image.Point{}, fmt.Errorf("it does not hold the pixels of its size of %d×%d", w, h)
	}
	return l.data, image.Pt(int(w), int(h)), nil
}

// Image decodes a texture at full size. One of a WAD3 has its own colours. One of
// a WAD2 takes the archive's palette, or else the given one (see [FindPalette]),
// or else shades of grey, with a warning that is the same for the whole archive.
func (a *Archive) Image(name string, palette color.Palette) (img *image.Paletted, warnings []string, err error) {
	data, size, err := a.texture(name)
	switch {
	case err != nil:
	case a.wad3:
		palette, err = ownPalette(data, size)
	case a.palette != nil:
		palette = a.palette
	case len(palette) == 0:
		warnings = []string{a.file + ": its textures are shown in grey, because no palette is found; put the game's palette.lmp beside it"}
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: the texture %q: %w", a.file, name, err)
	}
	img = image.NewPaletted(image.Rectangle{Max: size}, filled(palette))
	copy(img.Pix, data[number(data, 24):])
	if strings.HasPrefix(name, "{") {
		img.Palette[clearIndex] = color.NRGBA{}
	}
	return img, warnings, nil
}

// ownPalette reads the colours that follow the smallest of a texture's four pictures.
func ownPalette(data []byte, size image.Point) (color.Palette, error) {
	if at := number(data, 36) + int64(size.X/8)*int64(size.Y/8); at+2 <= int64(len(data)) {
		end := at + 2 + 3*int64(binary.LittleEndian.Uint16(data[at:]))
		if end > at+2 && end-at-2 <= paletteSize && end <= int64(len(data)) {
			return paletteOf(data[at+2 : end]), nil
		}
	}
	return nil, errors.New("its palette is missing or cut short")
}
