package kit

import (
	"maps"

	"fio-editor/document"
)

// ColorTable gives the colour of each letter with which the art is drawn.
type ColorTable map[byte]document.Color

// ramps runs from dark to light within each entry; shadows lean to blue and
// lights to yellow. Their order is that of an indexed sheet's palette.
var ramps = []struct {
	letters string
	colors  []uint32
}{
	{"kK", []uint32{0x1f1b2e, 0x352b42}},                                             // outlines
	{"ABCD", []uint32{0x3d854e, 0x58a34e, 0x70b552, 0x95cd5f}},                       // grass
	{"JL", []uint32{0x8fc45a, 0xb4da74}},                                             // upland grass
	{"123456", []uint32{0x1c3b3c, 0x245a46, 0x337a48, 0x4f9c48, 0x7fbf4f, 0xb5dc6a}}, // leaves
	{"EFGHI", []uint32{0x17323c, 0x1f5049, 0x2c7055, 0x4c9660, 0x7dba72}},            // needles
	{"abcdef", []uint32{0x3f2a33, 0x603c36, 0x8a5a3c, 0xb5804e, 0xd6a868, 0xedd194}}, // earth and wood
	{"ghijlw", []uint32{0x3a3f58, 0x585f7a, 0x7f88a0, 0xa6afbd, 0xd0d6da, 0xfbf8ee}}, // stone
	{"mnopq", []uint32{0x263c73, 0x2f62a8, 0x3f8ed0, 0x5db4e2, 0xb4e8f2}},            // water
	{"rstuS", []uint32{0x66263c, 0xa33a40, 0xd0583f, 0xec8a54, 0xf8cba0}},            // fire, tiles and skin
	{"xy", []uint32{0xe3a032, 0xffd95e}},                                             // gold
	{"ZzvV", []uint32{0x573a82, 0x9558b8, 0xe483b4, 0xfbc0d4}},                       // blossom
}

// Shadow is the letter of the one translucent ink.
const Shadow = '_'

// RGB returns the opaque colour 0xRRGGBB.
func RGB(v uint32) document.Color {
	return document.Color{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

// Inks returns the colours that all the sheets share.
func Inks() ColorTable {
	inks := ColorTable{Shadow: {R: 0x14, G: 0x24, B: 0x3c, A: 72}}
	for _, r := range ramps {
		inks = inks.With(r.letters, r.colors...)
	}
	return inks
}

// With returns a copy of w in which each of the letters has the matching colour.
func (w ColorTable) With(letters string, colors ...uint32) ColorTable {
	out := ColorTable{}
	maps.Copy(out, w)
	for i, c := range colors {
		out[letters[i]] = RGB(c)
	}
	return out
}

// IndexedLetters lists the opaque inks by their index in an indexed sheet.
// Index 0 is clear.
func IndexedLetters() string {
	letters := "\x00"
	for _, r := range ramps {
		letters += r.letters
	}
	return letters
}

// Indexed returns w as the palette of an indexed sheet.
func (w ColorTable) Indexed() []document.Color {
	var colors []document.Color
	for _, letter := range []byte(IndexedLetters()) {
		colors = append(colors, w[letter])
	}
	return colors
}

// Autumn returns the inks with dry grass and turning leaves.
func Autumn() ColorTable {
	return Inks().
		With("ABCD", 0x6c6634, 0x8f8a3c, 0xa8a246, 0xcbc060).
		With("123456", 0x47202f, 0x7d2c35, 0xb44434, 0xde7034, 0xf2a03f, 0xfbd268).
		With("EFGHI", 0x27302f, 0x3c4a36, 0x5a6a3a, 0x868c42, 0xb5ae56)
}

// Snow returns the inks with snow on the ground and the boughs, and ice for water.
func Snow() ColorTable {
	return Inks().
		With("ABCD", 0x8fa5cc, 0xbccfe8, 0xe2edf7, 0xffffff).
		With("123456", 0x34406a, 0x56699a, 0x8399c4, 0xb4c8e6, 0xe2edf7, 0xffffff).
		With("EFGHI", 0x1b3048, 0x27505c, 0x3f7478, 0xc8dcee, 0xffffff).
		With("abcd", 0x343048, 0x4e4458, 0x6f6068, 0x94827e).
		With("mnopq", 0x4f74a8, 0x74a4d0, 0x9ccbe8, 0xc0e4f4, 0xf0fbff)
}
