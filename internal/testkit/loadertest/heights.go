package loadertest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"strings"
	"testing"
)

// HeightSlack is two steps of 16 bits in the heights of [Small]. Decoders round a see-through pixel differently.
const HeightSlack = 2 * 100.0 / 0xffff

// Heightmaps returns [Small] with each kind of PNG as its heights, since an export copies the user's file as it is.
func Heightmaps(t testing.TB) (cases []Case) {
	t.Helper()
	area := image.Rect(0, 0, 13, 10)
	faded := image.NewNRGBA(area)
	noise(faded)
	for i := 3; i < len(faded.Pix); i += 4 {
		faded.Pix[i] = uint8(i * 5)
	}
	for name, picture := range map[string]string{
		"grey8":      encoded(noise(image.NewGray(area))),
		"rgb8":       encoded(noise(image.NewRGBA(area))),
		"rgb16":      encoded(noise(image.NewRGBA64(area))),
		"alpha":      encoded(faded),
		"indexed8":   encoded(noise(image.NewPaletted(area, palette.WebSafe))),
		"indexed2":   encoded(noise(image.NewPaletted(area, color.Palette{color.Gray{Y: 60}, color.White, color.NRGBA{G: 255, A: 200}}))),
		"interlaced": interlaced(area.Size()),
	} {
		cases = append(cases, Sound(t, name+".fiogame", Small().With("heights.png", picture).Zip()))
	}
	return cases
}

// interlaced returns a grey PNG of 16 bits that uses every filter, and which Go's encoder cannot write.
// Any bytes are a valid row under any filter.
func interlaced(size image.Point) string {
	var rows bytes.Buffer
	deflater := zlib.NewWriter(&rows)
	count := 0
	for _, pass := range [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}} {
		for y := pass[1]; y < size.Y; y += pass[3] {
			row := []byte{byte(count % 5)}
			for x := pass[0]; x < size.X; x += pass[2] {
				row = append(row, byte(x*37+y*11), byte(x*y))
			}
			must(deflater.Write(row))
			count++
		}
	}
	must(0, deflater.Close())

	var file strings.Builder
	file.WriteString("\x89PNG\r\n\x1a\n")
	chunk := func(kind string, content []byte) {
		named := append([]byte(kind), content...)
		file.Write(binary.BigEndian.AppendUint32(nil, uint32(len(content))))
		file.Write(binary.BigEndian.AppendUint32(named, crc32.ChecksumIEEE(named)))
	}
	chunk("IHDR", []byte{0, 0, 0, byte(size.X), 0, 0, 0, byte(size.Y), 16, 0, 0, 0, 1})
	chunk("IDAT", rows.Bytes()[:20])
	chunk("IDAT", rows.Bytes()[20:])
	chunk("IEND", nil)
	return file.String()
}
