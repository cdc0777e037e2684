// Package aseprite decodes the sprites of Aseprite into one picture: the visible
// layers flattened, and the frames side by side.
package aseprite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"

	"fio-editor/internal/base/asset"
)

// The limits of a sprite, checked before anything is allocated.
const (
	maxSide   = 1 << 15
	maxPixels = 1 << 26
	// maxWork bounds the pixels of all the cels and groups that are drawn.
	maxWork    = 1 << 28
	maxNesting = 64
)

const (
	headerSize            = 128
	fileMagic, frameMagic = 0xa5e0, 0xf1fa

	// The flags of the header.
	layersHaveOpacity, groupsAreComposed = 1, 2
	// The bytes of a pixel in each mode.
	indexed, grey, rgba = 1, 2, 4
)

var errCutShort = errors.New("damaged sprite: it is cut short")

type sprite struct {
	size        image.Point
	mode, flags int
	clearIndex  byte
	// hasPalette is set once the newer kind of palette is read, which overrides the older.
	hasPalette bool
	layers     []layer
	frames     []*spriteFrame
	tilesets   map[int]*tileset
	tags       []asset.Tag
	// tilePixels counts those of the tilesets that are unpacked.
	tilePixels int64
}

type spriteFrame struct {
	cels   map[int]cel // by layer
	millis int
	// palette starts as that of the frame before.
	palette [256]color.NRGBA
}

// Is reports whether data starts as a sprite does.
func Is(data []byte) bool { return len(data) >= 6 && binary.LittleEndian.Uint16(data[4:]) == fileMagic }

// Size returns the size of the picture that [Decode] gives, from the first 12 bytes of a sprite.
// It is zero for anything else.
func Size(start []byte) image.Point {
	if !Is(start) {
		return image.Point{}
	}
	r := reader{data: start}
	r.take(6)
	frames := r.word()
	return image.Pt(frames*r.word(), r.word())
}

// Decode returns the picture of a sprite. An indexed sprite gives an
// [image.Paletted], unless its layers mix their colours or its frames differ in them.
func Decode(data []byte) (image.Image, error) {
	m, _, err := DecodeAnimated(data)
	return m, err
}

// DecodeAnimated is [Decode] with the lengths of the frames and the tags, which are nil for a still sprite.
func DecodeAnimated(data []byte) (image.Image, *asset.Animation, error) {
	s, err := read(data)
	if err != nil {
		return nil, nil, err
	}
	m, err := s.flatten()
	return m, s.animation(), err
}

func read(data []byte) (*sprite, error) {
	if !Is(data) {
		return nil, errors.New("not an Aseprite sprite")
	}
	r := &reader{data: data}
	header := r.part(headerSize)
	header.take(6)
	count := header.word()
	s := &sprite{size: image.Pt(header.word(), header.word()), tilesets: map[int]*tileset{}}
	depth := header.word()
	s.mode, s.flags = depth/8, header.long()
	header.take(10)
	s.clearIndex = header.byte()
	switch width := int64(count) * int64(s.size.X); {
	case r.short:
		return nil, errCutShort
	case depth != 8 && depth != 16 && depth != 32:
		return nil, fmt.Errorf("a sprite with %d bits a pixel cannot be read", depth)
	case width == 0 || s.size.Y == 0:
		return nil, errors.New("the sprite has no pixels")
	case width > maxSide || s.size.Y > maxSide || width*int64(s.size.Y) > maxPixels:
		return nil, fmt.Errorf("%d frames of %d×%d are too large side by side: the most is %d a side and %d million pixels",
			count, s.size.X, s.size.Y, maxSide, maxPixels/1_000_000)
	}
	for i := range count {
		if err := s.readFrame(r); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
	}
	return s, nil
}

func (s *sprite) readFrame(file *reader) error {
	r := file.part(file.long() - 4)
	magic, count := r.word(), r.word()
	millis := r.word()
	r.take(2)
	if many := r.long(); many != 0 {
		count = many
	}
	if r.short {
		return errCutShort
	}
	if magic != frameMagic {
		return errors.New("damaged sprite: no frame starts here")
	}
	next := &spriteFrame{cels: map[int]cel{}, millis: millis}
	if len(s.frames) > 0 {
		next.palette = s.lastFrame().palette
	}
	s.frames = append(s.frames, next)
	for range count {
		chunk := r.part(r.long() - 4)
		err := s.readChunk(chunk)
		if chunk.short {
			return errCutShort
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *sprite) lastFrame() *spriteFrame { return s.frames[len(s.frames)-1] }

// reader gives zeros once it has run short.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) take(n int) (taken []byte) {
	r.short = r.short || n < 0 || n > len(r.data)
	if !r.short {
		taken, r.data = r.data[:n], r.data[n:]
	}
	return taken
}

func (r *reader) part(n int) *reader {
	data := r.take(n)
	return &reader{data, r.short}
}

func (r *reader) number(size int) (n int) {
	for i, b := range r.take(size) {
		n |= int(b) << (8 * i)
	}
	return n
}

func (r *reader) byte() byte   { return byte(r.number(1)) }
func (r *reader) word() int    { return r.number(2) }
func (r *reader) signed() int  { return int(int16(r.word())) }
func (r *reader) long() int    { return r.number(4) }
func (r *reader) text() string { return string(r.take(r.word())) }
