// Package mapimage reads and writes map images: PNGs whose samples are not
// colours but ids, which a [document.Catalog] turns into tiles.
package mapimage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
)

const maxFileSize = 512 << 20

// Grid is the ids of a map image.
type Grid struct {
	Size image.Point
	IDs  []uint16 // row by row
}

// Read decodes a PNG that is grey, of any depth, or indexed. The id is the
// sample or the index as stored, never scaled. Truecolour is an error.
func Read(file string) (*Grid, error) {
	data, err := textfile.Read(file, maxFileSize)
	if err != nil {
		return nil, err
	}
	g, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return g, nil
}

func decode(data []byte) (*Grid, error) {
	img, header, err := input.PNG(data)
	if err != nil {
		return nil, err
	}
	if header.Color == input.Truecolor || header.Color == input.TruecolorAlpha {
		return nil, errors.New("it is a truecolour image, and a map holds ids, not colours; save it as grey or indexed")
	}
	pix, stride := samples(img)
	// image/png stretches grey of 1, 2 and 4 bits over a whole byte.
	stretch := uint16(1)
	if header.Color == input.Grey && header.Depth < 8 {
		stretch = math.MaxUint8 / (1<<header.Depth - 1)
	}
	size := img.Bounds().Size()
	g := &Grid{Size: size, IDs: make([]uint16, size.X*size.Y)}
	for i := range g.IDs {
		pixel := pix[i*stride : (i+1)*stride]
		if header.Depth == 16 {
			g.IDs[i] = binary.BigEndian.Uint16(pixel)
		} else {
			g.IDs[i] = uint16(pixel[0]) / stretch
		}
		if header.Color == input.GreyAlpha && pixel[stride-1] != math.MaxUint8 {
			return nil, fmt.Errorf("the pixel at %s is see-through, so it has no clear id; save the image without alpha", g.place(i))
		}
	}
	return g, nil
}

// samples returns the pixels of a decoded grey or indexed PNG, and how many bytes
// each takes. With transparency, grey is decoded into colour channels.
func samples(img image.Image) (pix []byte, stride int) {
	switch img := img.(type) {
	case *image.Paletted:
		pix = img.Pix
	case *image.Gray:
		pix = img.Pix
	case *image.Gray16:
		pix = img.Pix
	case *image.NRGBA:
		pix = img.Pix
	case *image.NRGBA64:
		pix = img.Pix
	}
	return pix, len(pix) / (img.Bounds().Dx() * img.Bounds().Dy())
}

func (g *Grid) place(i int) string { return fmt.Sprintf("column %d, row %d", i%g.Size.X, i/g.Size.X) }

func checkSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > input.MaxSide || int64(size.X)*int64(size.Y) > input.MaxPixels {
		return fmt.Errorf("a map image cannot be %d×%d: it has 1 to %d cells a side, and at most %d in all",
			size.X, size.Y, input.MaxSide, input.MaxPixels)
	}
	return nil
}

func (g *Grid) check() error {
	if err := checkSize(g.Size); err != nil {
		return err
	}
	if len(g.IDs) != g.Size.X*g.Size.Y {
		return fmt.Errorf("%d ids do not fill a map of %d×%d", len(g.IDs), g.Size.X, g.Size.Y)
	}
	return nil
}

// Write saves g as a 16-bit grey PNG, atomically.
func Write(file string, g *Grid) error {
	return atomicfile.Write(file, func(w io.Writer) error { return Encode(w, g) })
}

// Encode is [Write] to any writer.
func Encode(w io.Writer, g *Grid) error {
	if err := g.check(); err != nil {
		return err
	}
	img := image.NewGray16(image.Rectangle{Max: g.Size})
	for i, id := range g.IDs {
		binary.BigEndian.PutUint16(img.Pix[2*i:], id)
	}
	return png.Encode(w, img)
}
