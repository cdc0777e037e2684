package aseprite

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"image"
	"io"
	"math/bits"
)

// The flags of a tileset.
const externalTiles, embeddedTiles, zeroIsEmpty = 1, 2, 4

type tileset struct {
	name         string
	flags, count int
	size         image.Point
	packed       []byte
	// pixels has the tiles one below the other, once a cel needs them.
	pixels []byte
}

// tilemap says how the numbers in a cel stand for tiles.
type tilemap struct {
	set   *tileset
	cells image.Point
	// width is the bytes of a number. The rest are masks of its bits.
	width                   int
	id, flipX, flipY, flipD uint32
}

func (s *sprite) readTileset(r *reader) {
	id := r.long()
	set := &tileset{flags: r.long(), count: r.long(), size: image.Pt(r.word(), r.word())}
	r.take(16)
	set.name = r.text()
	if set.flags&externalTiles != 0 {
		r.take(8)
	}
	if set.flags&embeddedTiles != 0 {
		set.packed = r.take(r.long())
	}
	s.tilesets[id] = set
}

// readTilemap reads what comes before the numbers in a cel of a layer.
func (s *sprite) readTilemap(r *reader, on layer) (*tilemap, error) {
	m := &tilemap{set: s.tilesets[on.tileset], cells: image.Pt(r.word(), r.word())}
	depth := r.word()
	m.width = depth / 8
	for _, mask := range []*uint32{&m.id, &m.flipX, &m.flipY, &m.flipD} {
		*mask = uint32(r.long())
	}
	r.take(10)
	switch {
	case on.kind != tilemapLayer || m.set == nil:
		return nil, fmt.Errorf("damaged sprite: the layer %q has tiles and no tileset", on.name)
	case depth != 8 && depth != 16 && depth != 32:
		return nil, fmt.Errorf("the layer %q has %d bits a tile, which cannot be read", on.name, depth)
	}
	return m, s.unpack(m.set)
}

// unpack gives a tileset its pixels.
func (s *sprite) unpack(set *tileset) error {
	area := int64(set.size.X) * int64(set.size.Y)
	switch {
	case set.pixels != nil:
		return nil
	case set.flags&embeddedTiles == 0:
		return fmt.Errorf("the tiles of the tileset %q are in another file, which cannot be read", set.name)
	case area == 0 || set.count < 0:
		return fmt.Errorf("damaged sprite: the tiles of the tileset %q have no size", set.name)
	case area > maxPixels || int64(set.count) > (maxPixels-s.tilePixels)/area:
		return fmt.Errorf("the sprite is too large: its tilesets hold more than %d million pixels", maxPixels/1_000_000)
	}
	s.tilePixels += area * int64(set.count)
	size := area * int64(set.count) * int64(s.mode)
	from, err := zlib.NewReader(bytes.NewReader(set.packed))
	if err == nil {
		set.pixels, err = io.ReadAll(io.LimitReader(from, size))
	}
	if err != nil || int64(len(set.pixels)) < size {
		return fmt.Errorf("damaged sprite: the tileset %q lacks pixels", set.name)
	}
	return nil
}

// tilePixelsOf is [sprite.pixels] for a cel of tiles.
func (s *sprite) tilePixelsOf(c cel, visit visitor) error {
	m, frame := c.tiles, image.Rectangle{Max: s.size}
	from, err := zlib.NewReader(bytes.NewReader(c.data))
	row := make([]byte, m.cells.X*m.width)
	for y := 0; y < m.cells.Y && err == nil; y++ {
		_, err = io.ReadFull(from, row)
		numbers := reader{data: row}
		for x := range m.cells.X {
			corner := c.bounds.Min.Add(image.Pt(x*m.set.size.X, y*m.set.size.Y))
			shown := image.Rectangle{Min: corner, Max: corner.Add(m.set.size)}.Intersect(frame)
			m.visitTile(uint32(numbers.number(m.width)), corner, shown, s.mode, visit)
		}
	}
	if err != nil {
		return errors.New("damaged sprite: a cel lacks tiles")
	}
	return nil
}

// visitTile visits the shown pixels of one tile. A number that names none is an empty cell.
func (m *tilemap) visitTile(number uint32, corner image.Point, shown image.Rectangle, pixelSize int, visit visitor) {
	id, size := int64(number&m.id>>bits.TrailingZeros32(m.id)), m.set.size
	if id >= int64(m.set.count) || id == 0 && m.set.flags&zeroIsEmpty != 0 {
		return
	}
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			// A tile is flipped diagonally first, so that flip is undone last.
			u, v := x-corner.X, y-corner.Y
			if number&m.flipX != 0 {
				u = size.X - 1 - u
			}
			if number&m.flipY != 0 {
				v = size.Y - 1 - v
			}
			if number&m.flipD != 0 {
				u, v = v, u
			}
			if u < size.X && v < size.Y {
				visit(x, y, m.set.pixels[((int(id)*size.Y+v)*size.X+u)*pixelSize:])
			}
		}
	}
}
