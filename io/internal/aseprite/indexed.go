package aseprite

import (
	"bytes"
	"image"
	"image/color"
	"slices"
)

// mayKeepIndices reports whether the sprite is indexed, with no opacity or blend mode.
func (s *sprite) mayKeepIndices() bool {
	for _, f := range s.frames {
		for _, c := range f.cels {
			if c.opacity != 255 {
				return false
			}
		}
	}
	return s.mode == indexed && !slices.ContainsFunc(s.layers, func(l layer) bool { return l.shown && (l.opacity != 255 || l.blend != 0) })
}

// flattenIndices draws with the first frame's palette. The picture is exact unless
// a frame gives an index another colour, or a translucent colour covers another.
func (s *sprite) flattenIndices(bounds image.Rectangle) (out *image.Paletted, exact bool, err error) {
	first := &s.frames[0].palette
	palette := make(color.Palette, len(first))
	for i, c := range first {
		palette[i] = c
	}
	hasBackground := slices.ContainsFunc(s.layers, func(l layer) bool { return l.shown && l.background })
	if !hasBackground {
		palette[s.clearIndex] = color.NRGBA{}
	}
	pixels := bytes.Repeat([]byte{s.clearIndex}, bounds.Dx()*bounds.Dy())
	out = &image.Paletted{Pix: pixels, Stride: bounds.Dx(), Rect: bounds, Palette: palette}
	exact = true
	for n, f := range s.frames {
		if hasBackground && f.palette[s.clearIndex] != first[s.clearIndex] {
			exact = false
		}
		put := func(x, y int, p []byte) {
			index, under := p[0], &pixels[out.PixOffset(n*s.size.X+x, y)]
			if index == s.clearIndex {
				return
			}
			mixes := f.palette[index].A != 255 && (hasBackground || *under != s.clearIndex)
			exact = exact && !mixes && f.palette[index] == first[index]
			*under = index
		}
		if err := s.drawIndices(f, s.stacks(n), top, put); err != nil || !exact {
			return nil, false, err
		}
	}
	return out, true, nil
}

func (s *sprite) drawIndices(f *spriteFrame, stacks map[int][]int, canvas int, put visitor) (err error) {
	for _, i := range stacks[canvas] {
		if s.layers[i].composed {
			err = s.drawIndices(f, stacks, i, put)
		} else {
			err = s.pixels(f.cels[i], put)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
