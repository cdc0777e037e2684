package mappicture

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// Encode writes a picture as a PNG, and uses its pixels up. Every row is stored as
// the differences from pixel to pixel, which keeps the repeats of tiles; image/png
// spends most of its time trying five ways for each.
func Encode(w io.Writer, picture *image.RGBA) error {
	const truecolor, truecolorAlpha, subFilter = 2, 6, 1
	m := Straightened(picture)
	kind := byte(truecolorAlpha)
	channels := 4
	if m.Opaque() {
		kind, channels = truecolor, 3
	}
	size := m.Rect.Size()
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	if _, err := io.WriteString(w, "\x89PNG\r\n\x1a\n"); err != nil {
		return err
	}
	if _, err := (chunks{w, "IHDR"}).Write(append(header, 8, kind, 0, 0, 0)); err != nil {
		return err
	}
	data := bufio.NewWriterSize(chunks{w, "IDAT"}, 1<<18)
	packer, _ := zlib.NewWriterLevel(data, 2) // the level is valid
	row := make([]byte, 1+channels*size.X+1)  // each pixel is put as four bytes
	row[0] = subFilter
	for y := range size.Y {
		var left uint32
		for x, pixels := 0, m.Pix[y*m.Stride:]; x < size.X; x++ {
			const high = 0x80808080 // keeps a borrow within its byte
			pixel := binary.LittleEndian.Uint32(pixels[4*x:])
			binary.LittleEndian.PutUint32(row[1+channels*x:], ((pixel|high)-left&^high)^(pixel^^left)&high)
			left = pixel
		}
		if _, err := packer.Write(row[:len(row)-1]); err != nil {
			return err
		}
	}
	if err := packer.Close(); err != nil {
		return err
	}
	if err := data.Flush(); err != nil {
		return err
	}
	_, err := chunks{w, "IEND"}.Write(nil)
	return err
}

// chunks makes a PNG chunk of each write.
type chunks struct {
	to   io.Writer
	kind string
}

func (c chunks) Write(data []byte) (int, error) {
	head := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), c.kind...)
	sum := crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, data)
	for _, part := range [][]byte{head, data, binary.BigEndian.AppendUint32(nil, sum)} {
		if _, err := c.to.Write(part); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// Straightened turns m's own pixels into straight alpha. It rounds, where the
// PNG encoder would cut off and so darken every soft edge.
func Straightened(m *image.RGBA) *image.NRGBA {
	for pixel := range slices.Chunk(m.Pix, 4) {
		if alpha := int(pixel[3]); alpha != 0 && alpha != 255 {
			for i, v := range pixel[:3] {
				pixel[i] = uint8(min((int(v)*255+alpha/2)/alpha, 255))
			}
		}
	}
	return &image.NRGBA{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect}
}
