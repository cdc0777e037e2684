package aseprite

import (
	"errors"
	"fmt"
	"image"
	"image/color"
)

const (
	oldPaletteChunk, olderPaletteChunk = 0x0004, 0x0011
	layerChunk, celChunk, paletteChunk = 0x2004, 0x2005, 0x2019
	tagsChunk, tilesetChunk            = 0x2018, 0x2023

	// The flags and kinds of a layer.
	visibleLayer, backgroundLayer, referenceLayer = 1, 8, 64
	groupLayer, tilemapLayer                      = 1, 2
	// The kinds of cel.
	rawCel, linkedCel, packedCel, tilemapCel = 0, 1, 2, 3

	// top is where layers are drawn that no composed group holds.
	top = -1
)

type layer struct {
	name              string
	kind              int
	tileset           int // of a tilemap
	shown, background bool
	// composed is set for a group whose members are flattened before it is drawn.
	composed bool
	// parent is the group that holds it, and canvas the nearest that is composed.
	parent, canvas, depth int
	blend                 int
	opacity               byte
}

type cel struct {
	bounds  image.Rectangle
	opacity byte
	// z moves it among the layers, in its frame alone.
	z      int
	packed bool
	data   []byte
	// tiles is set if data holds the numbers of tiles, and not pixels.
	tiles *tilemap
}

func (s *sprite) readChunk(r *reader) error {
	switch kind := r.word(); {
	case kind == layerChunk:
		return s.readLayer(r)
	case kind == celChunk:
		return s.readCel(r)
	case kind == paletteChunk:
		s.readPalette(r)
	case kind == oldPaletteChunk && !s.hasPalette:
		s.readOldPalette(r, 8)
	case kind == olderPaletteChunk && !s.hasPalette:
		s.readOldPalette(r, 6)
	case kind == tagsChunk:
		return s.readTags(r)
	case kind == tilesetChunk:
		s.readTileset(r)
	}
	return nil
}

func (s *sprite) readLayer(r *reader) error {
	flags := r.word()
	kind := r.word()
	depth := r.word()
	r.take(4)
	l := layer{
		kind: kind, shown: flags&(visibleLayer|referenceLayer) == visibleLayer, background: flags&backgroundLayer != 0,
		parent: len(s.layers) - 1, canvas: top, depth: depth, blend: r.word(), opacity: r.byte(),
	}
	r.take(3)
	l.name = r.text()
	if kind == tilemapLayer {
		l.tileset = r.long()
	}
	l.composed = kind == groupLayer && s.flags&groupsAreComposed != 0
	if kind == groupLayer && !l.composed || l.background {
		l.blend, l.opacity = 0, 255
	} else if s.flags&layersHaveOpacity == 0 {
		l.opacity = 255
	}
	if s.mode == grey && l.blend >= hueBlend && l.blend <= luminosityBlend {
		l.blend = 0 // Aseprite has no such modes for grey
	}
	for l.parent != top && s.layers[l.parent].depth >= depth {
		l.parent = s.layers[l.parent].parent
	}
	if l.parent != top {
		parent := s.layers[l.parent]
		l.shown, l.canvas = l.shown && parent.shown, parent.canvas
		if parent.composed {
			l.canvas = l.parent
		}
	}
	switch {
	case depth > maxNesting:
		return fmt.Errorf("the layer %q is in more than %d groups", l.name, maxNesting)
	case l.shown && kind > tilemapLayer:
		return fmt.Errorf("the layer %q is of the unknown type %d", l.name, kind)
	case l.shown && l.blend >= len(blends):
		return fmt.Errorf("the layer %q has the unknown blend mode %d", l.name, l.blend)
	}
	s.layers = append(s.layers, l)
	return nil
}

func (s *sprite) readCel(r *reader) error {
	index := r.word()
	at := image.Pt(r.signed(), r.signed())
	opacity := r.byte()
	kind := r.word()
	z := r.signed()
	r.take(5)
	if index >= len(s.layers) {
		return errors.New("damaged sprite: a cel is on no layer")
	} else if !s.layers[index].shown {
		return nil
	}
	var c cel
	switch kind {
	case rawCel, packedCel:
		size := image.Pt(r.word(), r.word())
		c = cel{bounds: image.Rectangle{Max: size}, packed: kind == packedCel, data: r.data}
	case tilemapCel:
		m, err := s.readTilemap(r, s.layers[index])
		if err != nil {
			return err
		}
		c = cel{bounds: image.Rect(0, 0, m.cells.X*m.set.size.X, m.cells.Y*m.set.size.Y), data: r.data, tiles: m}
	case linkedCel:
		found := false
		if frame := r.word(); frame < len(s.frames) {
			c, found = s.frames[frame].cels[index]
		}
		if !found {
			return errors.New("damaged sprite: a cel is linked to none")
		}
	default:
		return fmt.Errorf("a cel of type %d cannot be read", kind)
	}
	// A link shares only the picture.
	c.bounds = c.bounds.Add(at.Sub(c.bounds.Min))
	c.opacity = opacity
	c.z = z
	s.lastFrame().cels[index] = c
	return nil
}

func (s *sprite) readPalette(r *reader) {
	r.take(4)
	first, last := r.long(), r.long()
	r.take(8)
	s.hasPalette = true
	palette := &s.lastFrame().palette
	for i := first; i >= 0 && i <= min(last, len(palette)-1); i++ {
		named := r.word()&1 != 0
		palette[i] = color.NRGBA{R: r.byte(), G: r.byte(), B: r.byte(), A: r.byte()}
		if named {
			r.text()
		}
	}
}

// readOldPalette reads one whose channels have so many bits.
func (s *sprite) readOldPalette(r *reader, depth int) {
	palette := &s.lastFrame().palette
	channel := func() byte {
		v := min(int(r.byte()), 1<<depth-1) << (8 - depth)
		return byte(v | v>>depth)
	}
	for packets, i := r.word(), 0; packets > 0 && !r.short; packets-- {
		i += int(r.byte())
		for range int(r.byte()-1) + 1 { // 0 stands for 256
			if c := (color.NRGBA{R: channel(), G: channel(), B: channel(), A: 255}); i < len(palette) {
				palette[i] = c
			}
			i++
		}
	}
}
