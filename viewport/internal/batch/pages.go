package batch

import (
	"image"

	"fio-editor/document"
	"fio-editor/projection"
)

// Texels is the content of a page, row by row: looks, or premultiplied colours
// with red in the lowest byte.
type Texels [projection.ChunkCells]uint32

// Filler makes the pages of one level.
type Filler struct {
	tables *projection.Tables
	layer  *projection.Layer
	out    *Texels

	// plain holds the mean colour of each region, and recolored that of looks with
	// a palette, for the art at stamp in cells of the given area.
	plain     []mean
	recolored map[projection.Look]uint32
	stamp     uint64
	area      float64
	// recent has the colours of the tiles last seen. Its zero value knows the empty cell.
	recent [1 << recentBits]recentColor
}

const recentBits = 10

type recentColor struct {
	cell  document.Cell
	color uint32
}

type mean struct {
	color uint32
	known bool
}

// Fill writes a page's texels to out.
func (f *Filler) Fill(t *projection.Tables, p Page, out *Texels) {
	if !p.Colors {
		for i, c := range &t.Tiles.Nodes[p.Node].Chunk.Cells {
			out[i] = uint32(t.Art.Look(c))
		}
		return
	}
	f.tables = t
	f.layer = &t.Layers[p.Layer]
	f.out = out
	_, across, down := lattice(f.layer.Grid)
	area, stamp := across[0]*down[1]-across[1]*down[0], max(t.Art.RegionStamp, t.Art.PaletteStamp, t.Art.SheetStamp)
	if area != f.area || stamp != f.stamp {
		f.plain, f.recolored = make([]mean, len(t.Art.Regions)), map[projection.Look]uint32{}
		f.area, f.stamp = area, stamp
		clear(f.recent[:])
	}
	clear(out[:])
	f.reduce(p.Node, p.Level, image.Point{}, document.ChunkSide)
}

// reduce fills a square of texels from a node. Where a node is smaller than a
// texel, the last one that holds anything stands for the rest.
func (f *Filler) reduce(node int32, level int, at image.Point, side int) {
	n := &f.tables.Tiles.Nodes[node]
	if level == 0 {
		f.sample(n.Chunk, at, side)
		return
	}
	for q := 3; q >= 0; q-- {
		if n.Child[q] == 0 {
			continue
		}
		f.reduce(n.Child[q], level-1, at.Add(image.Pt(q&1, q>>1).Mul(side/2)), max(side/2, 1))
		if side == 1 {
			return
		}
	}
}

// sample averages four cells for each texel, in different rows and columns where
// there are that many, so that a straight road of one cell does not vanish.
func (f *Filler) sample(c *projection.Chunk, at image.Point, side int) {
	const stride = document.ChunkSide
	step := stride / side
	taps := [4]int{0, step / 2, step / 2 * stride, step/2*stride + step/2}
	if q := step / 4; q > 0 {
		taps = [4]int{q, q*stride + 3*q, 2 * q * stride, 3*q*stride + 2*q}
	}
	for y := range side {
		row := f.out[(at.Y+y)*stride+at.X:][:side]
		if step == 1 {
			f.colors(row, c.Cells[y*stride:][:stride])
			continue
		}
		for x := range row {
			cells := c.Cells[(y*stride+x)*step:]
			const lanes = 0x00ff00ff
			var even, odd uint32
			for _, tap := range taps {
				color := f.color(cells[tap])
				even, odd = even+color&lanes, odd+color>>8&lanes
			}
			row[x] = even>>2&lanes | odd>>2&lanes<<8
		}
	}
	for _, loose := range c.Loose {
		texel := &f.out[(at.Y+loose.Index/stride/step)*stride+at.X+loose.Index%stride/step]
		if color := f.color(loose.Cell); color>>24 >= *texel>>24 {
			*texel = color
		}
	}
}

func (f *Filler) recentSlot(c document.Cell) *recentColor {
	return &f.recent[uint64(c)*0x9e3779b97f4a7c15>>(64-recentBits)]
}

// colors is [Filler.color] for a row of cells, without a call for each.
func (f *Filler) colors(to []uint32, cells []document.Cell) {
	for x, c := range cells {
		if slot := f.recentSlot(c); slot.cell == c {
			to[x] = slot.color
		} else {
			to[x] = f.color(c)
		}
	}
}

func (f *Filler) color(c document.Cell) uint32 {
	slot := f.recentSlot(c)
	if slot.cell == c {
		return slot.color
	}
	color := f.lookUp(c)
	if !c.IsValue() { // the colour of a value depends on its layer
		*slot = recentColor{c, color}
	}
	return color
}

func (f *Filler) lookUp(c document.Cell) uint32 {
	if c == 0 {
		return 0
	}
	if c.IsValue() {
		r, g, b, a := faded(f.layer.ValueColor(c.Value()), projection.ValueOpacity).RGBA()
		return r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24
	}
	look := projection.NewLook(f.tables.Art.RegionOf(c), c.Palette())
	if c.Palette() == 0 {
		m := &f.plain[look]
		if !m.known {
			*m = mean{f.mean(look), true}
		}
		return m.color
	}
	color, ok := f.recolored[look]
	if !ok {
		color = f.mean(look)
		f.recolored[look] = color
	}
	return color
}

// mean returns the colour of a look spread over one cell.
func (f *Filler) mean(look projection.Look) uint32 {
	pix, r := f.tables.Art.Texels(look).Pix, &f.tables.Art.Regions[look.Region()]
	var sum [4]float64
	for i := 0; i < len(pix); i += 4 {
		alpha := float64(pix[i+3])
		for k := range 3 {
			sum[k] += float64(pix[i+k]) * alpha / 255
		}
		sum[3] += alpha
	}
	scale := 4 / float64(len(pix))
	if !r.FitGrid && f.area > 0 {
		scale *= r.Size[0] * r.Size[1] / f.area
	}
	if sum[3]*scale > 255 {
		scale = 255 / sum[3]
	}
	var color uint32
	for k, v := range sum {
		color |= uint32(v*scale+0.5) << (8 * k)
	}
	return color
}
