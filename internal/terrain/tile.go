package terrain

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // the formats that tile servers use
	_ "image/png"
	"math"

	_ "golang.org/x/image/webp"

	"fio-editor/internal/base/asset"
)

// Channel is one of the pyramids of a dataset.
type Channel uint8

// The channels.
const (
	Heights Channel = iota
	Imagery
	Normals
	Channels // their number
)

func (c Channel) String() string { return [...]string{"heights", "imagery", "normals"}[c] }

// ID names a tile.
type ID struct {
	Channel Channel
	Key
}

// The sides of a tile in pixels: the usual one, and the limit.
const (
	usualSide   = 256
	maxTileSide = 1024
)

// blocks is how many parts of a tile, each way, have their own range of heights.
const blocks = 16

// Tile is one decoded picture of a pyramid.
type Tile struct {
	ID
	Side int
	// Heights, in that channel, has the height at the middle of each pixel, and a
	// border of one more all round.
	Heights []float32
	// Pixels is the imagery or the normals; in the Heights channel, the normals that
	// follow from them. A streamer adds its mipmaps, and drops both after the upload.
	Pixels  *image.NRGBA
	Mipmaps []*image.NRGBA
	// Slot belongs to whoever uploads the tile.
	Slot int

	// ranges has the heights of each block, and whole those of them all.
	ranges  *[blocks][blocks]span
	whole   span
	evicted bool
	// fade is how much of the tile above still shows in its place. It falls from 1 to 0 after the upload.
	fade float32
}

// span is a range of heights.
type span struct{ low, high float32 }

var noSpan = span{math.MaxFloat32, -math.MaxFloat32}

func (s span) union(o span) span { return span{min(s.low, o.low), max(s.high, o.high)} }

// Evicted reports whether the tile will never be drawn again.
func (t *Tile) Evicted() bool { return t.evicted }

func (t *Tile) evict() {
	t.evicted = true
	t.Heights = nil
	t.Pixels = nil
	t.Mipmaps = nil
}

// tileBytes returns what a tile takes in main memory and on the GPU together.
func tileBytes(c Channel, side int) int64 {
	bytes := 4 * side * side * 4 / 3 // with its mipmaps
	if c == Heights {
		bytes += 4 * (side + 2) * (side + 2)
	}
	return int64(bytes)
}

// decodeImage refuses a size past a limit before it is allocated.
func decodeImage(data []byte, maxSide int) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	const maxInflation = 1032 * 8 // pixels a byte: deflate's best, at one bit each
	switch w, h := config.Width, config.Height; {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG or WebP image")
	case err != nil:
		return nil, fmt.Errorf("the image is damaged: %w", err)
	case min(w, h) < 2 || max(w, h) > maxSide:
		return nil, fmt.Errorf("an image of %d×%d is not between 2 and %d pixels a side", w, h, maxSide)
	case w*h > max(len(data)*maxInflation, maxTileSide*maxTileSide):
		return nil, fmt.Errorf("the image is damaged: %d bytes cannot hold %d×%d pixels", len(data), w, h)
	}
	m, err := asset.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	return m, nil
}

// decodeTile reads a tile that is so many metres wide.
func decodeTile(id ID, data []byte, width float64) (*Tile, error) {
	m, err := decodeImage(data, maxTileSide)
	if err != nil {
		return nil, err
	}
	size := m.Bounds().Size()
	if size.X != size.Y {
		return nil, fmt.Errorf("a tile of %d×%d is not square", size.X, size.Y)
	}
	pixels := asset.NewImage(m).RGBA
	if id.Channel != Heights {
		return &Tile{ID: id, Side: size.X, Pixels: pixels}, nil
	}
	switch m.(type) {
	case *image.Gray, *image.Gray16, *image.YCbCr, *image.NYCbCrA, *image.CMYK:
		return nil, errors.New("it is grey or lossy, so it holds no Terrarium heights")
	}
	t := newHeights(id, size.X)
	for y := range t.Side {
		for x := range t.Side {
			p := pixels.Pix[pixels.PixOffset(x, y):]
			*t.at(x, y) = float32(256*int(p[0])+int(p[1])-32768) + float32(p[2])/256
		}
	}
	t.extendBorder()
	t.deriveFromHeights(width)
	return t, nil
}

func newHeights(id ID, side int) *Tile {
	return &Tile{ID: id, Side: side, Heights: make([]float32, (side+2)*(side+2))}
}

// at takes a column and row from -1 to Side.
func (t *Tile) at(x, y int) *float32 { return &t.Heights[(y+1)*(t.Side+2)+x+1] }

// extendBorder carries the slopes on past the edges, where they nearly meet
// those of the neighbours without waiting for them.
func (t *Tile) extendBorder() {
	n := t.Side
	for y := range n {
		*t.at(-1, y), *t.at(n, y) = 2**t.at(0, y)-*t.at(1, y), 2**t.at(n-1, y)-*t.at(n-2, y)
	}
	for x := -1; x <= n; x++ {
		*t.at(x, -1), *t.at(x, n) = 2**t.at(x, 0)-*t.at(x, 1), 2**t.at(x, n-1)-*t.at(x, n-2)
	}
}

// deriveFromHeights derives the normals and the ranges from the heights.
func (t *Tile) deriveFromHeights(width float64) {
	n := t.Side
	t.Pixels, t.ranges = image.NewNRGBA(image.Rect(0, 0, n, n)), new([blocks][blocks]span)
	run := float32(2 * width / float64(n))
	for y := range n {
		for x := range n {
			east, north := *t.at(x-1, y)-*t.at(x+1, y), *t.at(x, y+1)-*t.at(x, y-1)
			scale := 127.5 / float32(math.Sqrt(float64(east*east+north*north+run*run)))
			p := t.Pixels.Pix[4*(y*n+x):]
			p[0] = uint8(min(east*scale+128, 255))
			p[1] = uint8(min(north*scale+128, 255))
			p[2] = uint8(min(run*scale+128, 255))
			p[3] = 255
		}
	}
	t.whole = noSpan
	for i := range blocks * blocks {
		bx, by := i%blocks, i/blocks
		s := noSpan
		for y := by*n/blocks - 1; y <= min(((by+1)*n+blocks-1)/blocks, n); y++ {
			for x := bx*n/blocks - 1; x <= min(((bx+1)*n+blocks-1)/blocks, n); x++ {
				if h := *t.at(x, y); h < s.low || h > s.high {
					s = s.union(span{h, h})
				}
			}
		}
		t.ranges[by][bx] = s
		t.whole = t.whole.union(s)
	}
}

// makeMipmaps makes the mipmaps, which would take a software renderer longer than a frame's whole budget.
func (t *Tile) makeMipmaps() {
	for from, side := t.Pixels, t.Side/2; side > 0; side /= 2 {
		to := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range to.Pix {
			at := i/to.Stride*2*from.Stride + i%to.Stride/4*8 + i%4
			to.Pix[i] = uint8((int(from.Pix[at]) +
				int(from.Pix[at+4]) + int(from.Pix[at+from.Stride]) + int(from.Pix[at+from.Stride+4]) + 2) / 4)
		}
		from, t.Mipmaps = to, append(t.Mipmaps, to)
	}
}

// Height returns the height at a share of the way across and down the tile,
// which is a pixel's own at its middle.
func (t *Tile) Height(u, v float64) float64 {
	n := float64(t.Side)
	fx, fy := min(max(u, 0), 1)*n+0.5, min(max(v, 0), 1)*n+0.5
	x, y := int(fx), int(fy)
	fx, fy = fx-float64(x), fy-float64(y)
	// Each product is rounded on its own, so that no processor fuses it with the sum.
	mix := func(a, b, share float64) float64 { return a + float64((b-a)*share) }
	row := func(y int) float64 { return mix(float64(*t.at(x-1, y)), float64(*t.at(x, y)), fx) }
	return mix(row(y-1), row(y), fy)
}

// part returns where a square at or below the tile's own lies in it.
func (t *Tile) part(k Key) (u, v, share float64) {
	down := k.Zoom - t.Zoom
	share = math.Ldexp(1, -down)
	return float64(k.X-t.X<<down) * share, float64(k.Y-t.Y<<down) * share, share
}

// span returns a range that holds the heights of such a square.
func (t *Tile) span(k Key) span {
	u, v, share := t.part(k)
	if pixels := share * float64(t.Side); pixels <= 4 {
		return t.narrowSpan(u, v, share, max(int(2*pixels), 1))
	}
	x := int(u * blocks)
	y := int(v * blocks)
	n := max(int(share*blocks), 1)
	s := noSpan
	for _, row := range t.ranges[y : y+n] {
		for _, r := range row[x : x+n] {
			s = s.union(r)
		}
	}
	return s
}

// narrowSpan is [Tile.span] for a square that has only so many cells of the finest mesh each way.
func (t *Tile) narrowSpan(u, v, share float64, cells int) span {
	s, step := noSpan, share/float64(cells)
	for y := range cells + 1 {
		for x := range cells + 1 {
			h := float32(t.drawn(u+float64(x)*step, v+float64(y)*step))
			s = s.union(span{h, h})
		}
	}
	return s
}

// MeshHeight returns the height of the finest mesh at a share of the way across and down the tile.
// A little past an edge, the slopes carry on.
func (t *Tile) MeshHeight(u, v float64) float64 {
	edgeU, edgeV := min(max(u, 0), 1), min(max(v, 0), 1)
	if edgeU == u && edgeV == v {
		return t.drawn(u, v)
	}
	return 2*t.drawn(edgeU, edgeV) - t.drawn(min(max(2*edgeU-u, 0), 1), min(max(2*edgeV-v, 0), 1))
}
