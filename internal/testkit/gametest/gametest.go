// Package gametest makes the smallest archives, pictures and models of the Quake family of games, for tests.
//
// Every model is one triangle that faces east, with its corners at the origin, 16 units
// north of it and 8 above it. In its second frame it lies 4 units further east.
package gametest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

// Files has the content of files by their names.
type Files map[string]string

func pack[T int32 | int16 | float32](values ...T) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // they have a fixed size
	return string(data)
}

func ints(values ...int) (data string) {
	for _, v := range values {
		data += pack(int32(v))
	}
	return data
}

func padded(name string, size int) string { return name + strings.Repeat("\x00", size-len(name)) }

// PAK returns an archive of Quake.
func PAK(files Files) string {
	const headerSize = 12
	var content, list string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list += padded(name, 56) + ints(headerSize+len(content), len(files[name]))
		content += files[name]
	}
	return "PACK" + ints(headerSize+len(content), len(list)) + content + list
}

// PK3 returns an archive of Quake 3.
func PK3(files Files) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, _ := w.Create(name) // writing to memory does not fail
		_, _ = entry.Write([]byte(files[name]))
	}
	_ = w.Close()
	return out.String()
}

// Palette returns 256 colours, of which number i has the red i and the given green.
func Palette(green byte) string {
	var colors []byte
	for i := range 256 {
		colors = append(colors, byte(i), green, 0)
	}
	return string(colors)
}

// PCX returns an image of 2×2 in colour 200 of [Palette].
func PCX(green byte) string {
	header := padded("\x0a\x05\x01\x08"+pack[int16](0, 0, 1, 1), 65) + "\x01" + pack[int16](2)
	return padded(header, 128) + "\xc2\xc8\xc2\xc8\x0c" + Palette(green)
}

// TGA returns an image of one pixel with a red.
func TGA(red byte) string {
	return padded("\x00\x00\x02", 12) + pack[int16](1, 1) + "\x18\x00\x00\x00" + string([]byte{red})
}

// WAL returns a texture of one pixel in colour 7.
func WAL() string { return padded(padded("", 32)+ints(1, 1, 100), 100) + "\x07" }

// packedFrames has the triangle's corners as bytes, clockwise from the east.
var packedFrames = [2]string{
	"\x00\x00\x00\x00\x00\x00\x08\x00\x00\x10\x00\x00",
	"\x04\x00\x00\x00\x04\x00\x08\x00\x04\x10\x00\x00",
}

// MDL returns a model whose skins are in the colours 10 and 20. Its first skin and frame are groups.
func MDL() string {
	header := "IDPO" + ints(6) + pack[float32](1, 1, 1, 0, 0, 0, 0, 0, 0, 0) + ints(2, 4, 1, 3, 1, 2, 0, 0, 0)
	skins := ints(1, 2, 0, 0) + "\x0a\x0a\x0a\x0a\x0b\x0b\x0b\x0b" + ints(0) + "\x14\x14\x14\x14"
	frame := func(i int) string { return padded("", 24) + packedFrames[i] }
	frames := ints(1, 2, 0, 0, 0, 0) + frame(0) + frame(0) + ints(0) + frame(1)
	return header + skins + ints(32, 0, 0, 0, 1, 0, 0, 1, 0) + ints(0, 0, 1, 2) + frames
}

// MD2 returns a model with a skin.
func MD2(skin string) string {
	const headerSize, frameSize = 68, 52
	uvsAt := headerSize + 64
	header := "IDP2" + ints(8, 2, 2, frameSize, 1, 3, 1, 1, 0, 2, headerSize, uvsAt, uvsAt+4, uvsAt+16, 0, 0)
	frame := func(i int) string { return padded(pack[float32](1, 1, 1), 40) + packedFrames[i] }
	return header + padded(skin, 64) + pack[int16](1, 1, 0, 1, 2, 0, 0, 0) + frame(0) + frame(1)
}

// MD3 returns a model with a shader.
func MD3(shader string) string {
	const headerSize = 108
	header := padded("IDP3"+ints(15), 76) + ints(2, 0, 1, 0, 0, 0, headerSize, 0)
	frame := func(x int16) string { return pack(x, 0, 0, 0, x, 0, 8*64, 0, x, 16*64, 0, 0) }
	surface := padded("IDP3", 72) + ints(2, 1, 3, 1, headerSize, headerSize+12, headerSize+80, headerSize+104, headerSize+152)
	return header + surface + ints(0, 1, 2) + padded(shader, 68) + padded("", 24) + frame(0) + frame(4*64)
}

// BSP returns a compiled map, which has only one frame, with a texture in colour 10.
func BSP() string {
	lumps := [15]string{
		2:  ints(1, 8) + padded("box", 16) + ints(1, 1, 40, 0, 0, 0) + "\x0a",
		3:  pack[float32](0, 0, 0, 0, 0, 8, 0, 16, 0),
		6:  pack[float32](0, 1, 0, 0, 0, 0, -1, 0) + ints(0, 0),
		7:  padded(ints(0, 0)+pack[int16](3, 0), 20),
		12: pack[int16](0, 0, 0, 1, 1, 2, 0, 2),
		13: ints(1, 2, -3),
		14: padded("", 56) + ints(0, 1),
	}
	header, content := ints(29), ""
	for _, lump := range lumps {
		header += ints(4+8*len(lumps)+len(content), len(lump))
		content += lump
	}
	return header + content
}

// SPR returns a sprite of 2×1 about its origin. The left pixel has colour 10 in one frame and 20 in the next, and the right is clear.
func SPR() string {
	frame := func(pixel string) string { return ints(0, -1, 1, 2, 1) + pixel + "\xff" }
	return "IDSP" + ints(1, 0, 0, 2, 1, 2, 0, 0) + frame("\x0a") + frame("\x14")
}
