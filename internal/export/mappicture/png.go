package mappicture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"io"
	"runtime"
	"slices"

	"github.com/klauspost/compress/flate"

	"fio-editor/internal/base/panics"
)

// Encode writes a picture as a PNG, and uses its pixels up. Every row is stored as
// the differences from pixel to pixel, which keeps the repeats of tiles; image/png
// spends most of its time trying five ways for each.
func Encode(w io.Writer, picture *image.RGBA) error {
	const truecolor, truecolorAlpha = 2, 6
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
	if err := compress(chunks{w, "IDAT"}, m, channels); err != nil {
		return err
	}
	_, err := chunks{w, "IEND"}.Write(nil)
	return err
}

// bandSize is about how many bytes of a picture are compressed in one piece.
const bandSize = 1 << 19

// band is some rows of a picture. Bands are compressed apart, so that all cores can work, and joined into one stream.
type band struct {
	filtered []byte
	packed   bytes.Buffer
	packer   *flate.Writer
	done     chan error
}

// compress writes the rows of a picture as a zlib stream, which does not depend on the number of cores.
func compress(w io.Writer, m *image.NRGBA, channels int) error {
	size := m.Rect.Size()
	rows := bandSize/(1+channels*size.X) + 1
	count := (size.Y + rows - 1) / rows
	bands := make([]band, min(runtime.GOMAXPROCS(0), count))
	start := func(i int) {
		b := &bands[i%len(bands)]
		b.done = make(chan error, 1)
		go func() {
			b.done <- panics.Catch(func() error { return b.pack(m, channels, i*rows, min((i+1)*rows, size.Y)) })
		}()
	}
	for i := range bands {
		start(i)
	}
	out := bufio.NewWriterSize(w, 1<<18) // it keeps the first error
	_, _ = out.WriteString(zlibHeader)
	sum := adler32.New()
	for i := range count {
		b := &bands[i%len(bands)]
		if err := <-b.done; err != nil {
			return err
		}
		sum.Write(b.filtered)
		if _, err := b.packed.WriteTo(out); err != nil {
			return err
		}
		if next := i + len(bands); next < count {
			start(next)
		}
	}
	_, _ = out.Write(sum.Sum(nil))
	return out.Flush()
}

// zlibHeader announces deflate at a fast level.
const zlibHeader = "\x78\x5e"

// pack filters and compresses the rows from top up to bottom. The last band ends the stream.
func (b *band) pack(m *image.NRGBA, channels, top, bottom int) error {
	const subFilter = 1
	width := m.Rect.Dx()
	stride := 1 + channels*width
	length := stride * (bottom - top)
	b.filtered = slices.Grow(b.filtered[:0], length+1)[:length] // each pixel is put as four bytes
	for y := top; y < bottom; y++ {
		row := b.filtered[(y-top)*stride:][:stride+1]
		row[0] = subFilter
		var left uint32
		for x, pixels := 0, m.Pix[y*m.Stride:]; x < width; x++ {
			const high = 0x80808080 // keeps a borrow within its byte
			pixel := binary.LittleEndian.Uint32(pixels[4*x:])
			binary.LittleEndian.PutUint32(row[1+channels*x:], ((pixel|high)-left&^high)^(pixel^^left)&high)
			left = pixel
		}
	}
	if b.packer == nil {
		b.packer, _ = flate.NewWriter(&b.packed, 2) // the level is valid
	}
	b.packer.Reset(&b.packed)
	if _, err := b.packer.Write(b.filtered); err != nil {
		return err
	}
	if bottom == m.Rect.Dy() {
		return b.packer.Close()
	}
	return b.packer.Flush()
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
