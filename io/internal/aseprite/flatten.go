package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
)

func (s *sprite) flatten() (image.Image, error) {
	if err := s.checkWork(); err != nil {
		return nil, err
	}
	bounds := image.Rect(0, 0, s.size.X*len(s.frames), s.size.Y)
	if s.mayKeepIndices() {
		out, exact, err := s.flattenIndices(bounds)
		if err != nil {
			return nil, err
		}
		if exact {
			return out, nil
		}
	}
	out := image.NewNRGBA(bounds)
	for frame := range s.frames {
		part := &image.NRGBA{Pix: out.Pix[4*frame*s.size.X:], Stride: out.Stride, Rect: image.Rectangle{Max: s.size}}
		if err := s.compose(part, frame, s.stacks(frame), top); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// checkWork refuses a small file that asks for a great deal of drawing.
func (s *sprite) checkWork() error {
	const perPart = 256 // so that empty cels and tiny groups count too
	var work int64
	for _, l := range s.layers {
		if l.composed && l.shown {
			work += int64(len(s.frames)) * int64(perPart+s.size.X*s.size.Y)
		}
	}
	for _, f := range s.frames {
		for _, c := range f.cels {
			unpacked := c.bounds.Size()
			if c.tiles != nil { // only the tiles that show are drawn
				shown := c.bounds.Intersect(image.Rectangle{Max: s.size})
				work += int64(shown.Dx()) * int64(shown.Dy())
				unpacked = c.tiles.cells
			}
			work += perPart + int64(max(unpacked.X, 1))*int64(max(unpacked.Y, 1))
		}
	}
	if work > maxWork {
		return fmt.Errorf("the sprite is too large: its visible cels and groups hold more than %d million pixels", maxWork/1_000_000)
	}
	return nil
}

// stacks lists what is drawn on each canvas of a frame, the lowest first.
func (s *sprite) stacks(frame int) map[int][]int {
	stacks := map[int][]int{}
	cels := s.frames[frame].cels
	listed := map[int]bool{}
	for i := range cels {
		for ; i != top && !listed[i]; i = s.layers[i].canvas {
			listed[i] = true
			stacks[s.layers[i].canvas] = append(stacks[s.layers[i].canvas], i)
		}
	}
	order := func(i int) int {
		if s.layers[i].background { // nothing goes behind it
			return math.MinInt32 + i
		}
		return i + cels[i].z
	}
	for _, stack := range stacks {
		slices.SortFunc(stack, func(a, b int) int { return cmp.Or(cmp.Compare(order(a), order(b)), cels[a].z-cels[b].z) })
	}
	return stacks
}

func (s *sprite) compose(to *image.NRGBA, frame int, stacks map[int][]int, canvas int) error {
	for _, i := range stacks[canvas] {
		l, c := s.layers[i], s.frames[frame].cels[i]
		opacity := float64(l.opacity) / 255
		put := func(x, y int, over color.NRGBA) { to.SetNRGBA(x, y, mix(to.NRGBAAt(x, y), over, opacity, l.blend)) }
		if !l.composed {
			opacity *= float64(c.opacity) / 255
			if err := s.pixels(c, func(x, y int, p []byte) { put(x, y, s.color(p, l, s.frames[frame])) }); err != nil {
				return err
			}
			continue
		}
		group := image.NewNRGBA(to.Rect)
		if err := s.compose(group, frame, stacks, i); err != nil {
			return err
		}
		for y := range s.size.Y {
			for x := range s.size.X {
				put(x, y, group.NRGBAAt(x, y))
			}
		}
	}
	return nil
}

func (s *sprite) color(p []byte, on layer, in *spriteFrame) color.NRGBA {
	switch {
	case s.mode == rgba:
		return color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
	case s.mode == grey:
		return color.NRGBA{R: p[0], G: p[0], B: p[0], A: p[1]}
	case p[0] == s.clearIndex && !on.background:
		return color.NRGBA{}
	}
	return in.palette[p[0]]
}

// visitor is given a place on the sprite, and bytes that start with its pixel.
type visitor func(x, y int, p []byte)

// pixels visits those of a cel that are on the sprite, unpacking a row at a time.
func (s *sprite) pixels(c cel, visit visitor) (err error) {
	shown := c.bounds.Intersect(image.Rectangle{Max: s.size})
	if shown.Empty() {
		return nil
	}
	if c.tiles != nil {
		return s.tilePixelsOf(c, visit)
	}
	var from io.Reader = bytes.NewReader(c.data)
	if c.packed {
		from, err = zlib.NewReader(from)
	}
	row := make([]byte, c.bounds.Dx()*s.mode)
	for y := c.bounds.Min.Y; y < shown.Max.Y && err == nil; y++ {
		_, err = io.ReadFull(from, row)
		for x := shown.Min.X; x < shown.Max.X && y >= shown.Min.Y; x++ {
			visit(x, y, row[(x-c.bounds.Min.X)*s.mode:])
		}
	}
	if err != nil {
		return fmt.Errorf("damaged sprite: a cel lacks pixels: %w", err)
	}
	return nil
}
