package gids

import (
	"bufio"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"
	"strconv"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// Grid is a rectangle of cells to be written.
type Grid struct {
	Size image.Point
	// Row fills in the ids of row y. Rows are asked for from the top.
	Row    func(y int, ids []uint32)
	Format Format
	// Level is Tiled's compression level; -1 leaves the choice open. As in Tiled,
	// any other counts as at least 1, so that 0 still compresses.
	Level int
	// Was is the base64 that the file being replaced has in this place. It is
	// written again if it holds the same cells, since no two compressors agree.
	Was []byte

	text blocks // set by [Prepare]
}

// Encoder keeps its buffers from one grid to the next. The zero Encoder is ready.
// Errors of writing stay in the buffered writer, for its Flush.
type Encoder struct {
	row     []uint32
	bytes   []byte
	packers map[packing]packer
	decoder *Decoder
}

type packing struct {
	compression string
	level       int
}

type packer interface {
	io.WriteCloser
	Reset(io.Writer)
}

func (e *Encoder) rowOf(g *Grid, y int) []uint32 {
	e.row = slices.Grow(e.row[:0], g.Size.X)[:g.Size.X]
	g.Row(y, e.row)
	return e.row
}

// CSV writes ids as numbers, with comma between them and rowEnd between rows.
func (e *Encoder) CSV(w *bufio.Writer, g *Grid, comma, rowEnd string) error {
	for y := range g.Size.Y {
		text := e.bytes[:0]
		for _, id := range e.rowOf(g, y) {
			text = append(appendID(text, id), comma[0])
			if len(comma) > 1 {
				text = append(text, comma[1:]...)
			}
		}
		text = text[:max(len(text)-len(comma), 0)]
		if y < g.Size.Y-1 {
			text = append(text, rowEnd...)
		}
		e.bytes = text
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

func appendID(text []byte, id uint32) []byte {
	switch {
	case id < 10:
		return append(text, '0'+byte(id))
	case id < 100:
		return append(text, '0'+byte(id/10), '0'+byte(id%10))
	case id < 1000:
		return append(text, '0'+byte(id/100), '0'+byte(id/10%10), '0'+byte(id%10))
	}
	return strconv.AppendUint(text, uint64(id), 10)
}

// Elements writes an XML element for each cell, each after lineStart.
func (e *Encoder) Elements(w *bufio.Writer, g *Grid, lineStart string) error {
	for y := range g.Size.Y {
		text := e.bytes[:0]
		for _, id := range e.rowOf(g, y) {
			text = append(append(text, lineStart...), "<tile"...)
			if id != 0 {
				text = append(appendID(append(text, ` gid="`...), id), '"')
			}
			text = append(text, "/>"...)
		}
		e.bytes = text
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// Base64 writes the ids as little-endian numbers, compressed as the format says.
func (e *Encoder) Base64(w io.Writer, g *Grid) error {
	text := g.text
	if text == nil {
		if !e.unchanged(g) {
			return e.encode(w, g)
		}
		text = blocks{withoutSpace(g.Was)}
	}
	for _, block := range text {
		if _, err := w.Write(block); err != nil {
			return err
		}
	}
	return nil
}

func (e *Encoder) encode(w io.Writer, g *Grid) error {
	text := base64.NewEncoder(base64.StdEncoding, w)
	out, err := e.pack(text, g)
	for y := 0; y < g.Size.Y && err == nil; y++ {
		e.bytes = slices.Grow(e.bytes[:0], 4*g.Size.X)[:4*g.Size.X]
		rest := e.bytes
		for _, id := range e.rowOf(g, y) {
			binary.LittleEndian.PutUint32(rest, id)
			rest = rest[4:]
		}
		_, err = out.Write(e.bytes)
	}
	if err == nil && out != text {
		err = out.Close()
	}
	if err != nil {
		return err
	}
	return text.Close()
}

var errChanged = errors.New("the cells have changed")

func (e *Encoder) unchanged(g *Grid) bool {
	if len(g.Was) == 0 {
		return false
	}
	if e.decoder == nil {
		e.decoder = new(Decoder)
	}
	var rest []uint32
	y := 0
	return e.decoder.Decode(g.Was, g.Format, g.Size.X*g.Size.Y, func(old []uint32) error {
		for len(old) > 0 {
			if len(rest) == 0 {
				rest, y = e.rowOf(g, y), y+1
			}
			n := min(len(old), len(rest))
			if !slices.Equal(old[:n], rest[:n]) {
				return errChanged
			}
			old, rest = old[n:], rest[n:]
		}
		return nil
	}) == nil
}

func (e *Encoder) pack(to io.WriteCloser, g *Grid) (_ io.WriteCloser, err error) {
	how := packing{g.Format.Compression, g.Level}
	switch {
	case how.compression == "":
		return to, nil
	case how.level != -1:
		how.level = max(how.level, 1)
	case g.Size.X*g.Size.Y > largeGrid:
		how.level = 1
	default:
		how.level = 6
	}
	p := e.packers[how]
	if p != nil {
		p.Reset(to)
		return p, nil
	}
	switch how.compression {
	case "gzip":
		p, err = gzip.NewWriterLevel(to, min(how.level, gzip.BestCompression))
	case "zlib":
		p, err = zlib.NewWriterLevel(to, min(how.level, zlib.BestCompression))
	case "zstd":
		p, err = zstd.NewWriter(to, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(how.level)))
	default:
		err = errCompression
	}
	if err != nil {
		return nil, err
	}
	if e.packers == nil {
		e.packers = map[packing]packer{}
	}
	e.packers[how] = p
	return p, nil
}
