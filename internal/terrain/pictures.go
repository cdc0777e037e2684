package terrain

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// maxPictureSide is the limit of a single picture.
const maxPictureSide = 8193

// pictures is a heightmap, and the imagery and normals that are stretched over it.
// Its tiles are cut so that those of the greatest zoom have its own pixels.
type pictures struct {
	heights      *image.Gray16
	black, white float64
	colors       [Channels]*image.NRGBA
}

func readPictures(dataset document.TerrainDataset, sources Sources) (*pictures, error) {
	p := &pictures{black: dataset.Black, white: dataset.White}
	if dataset.IsGenerated() {
		p.heights = Generate(dataset)
	}
	for channel, source := range Templates(dataset) {
		if source == "" {
			continue
		}
		data, err := sources.Read(document.Path(source))
		if err != nil {
			return nil, err
		}
		m, err := decodeImage(data, maxPictureSide)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", document.Path(source).File(), err)
		}
		if Channel(channel) != Heights {
			p.colors[channel] = asset.NewImage(m).RGBA
		} else {
			p.heights, _ = m.(*image.Gray16)
			if p.heights == nil {
				p.heights = image.NewGray16(m.Bounds())
				draw.Draw(p.heights, m.Bounds(), m, image.Point{}, draw.Src)
			}
		}
	}
	return p, nil
}

func (p *pictures) layout(spacing float64) Layout {
	size, zoom := p.heights.Rect.Size(), 0
	for usualSide<<zoom < max(size.X, size.Y) {
		zoom++
	}
	half := document.Vec2{float64(size.X), float64(size.Y)}.Mul(spacing / 2)
	return Layout{
		Corner: document.Vec2{-half[0], half[1]}, Side: float64(int(usualSide)<<zoom) * spacing, MaxZoom: zoom,
		Extent: Around(document.Vec2{}, half), Single: true,
	}
}

func (p *pictures) cut(id ID, l *Layout) *Tile {
	step := 1 << (l.MaxZoom - id.Zoom) // pixels of the heightmap to one of the tile
	if id.Channel != Heights {
		return p.cutColors(id, step)
	}
	t, size := newHeights(id, usualSide), p.heights.Rect.Size()
	taps := min(step, 4)
	for y := -1; y <= usualSide; y++ {
		for x := -1; x <= usualSide; x++ {
			sum := 0
			for i := range taps * taps {
				px := (id.X*usualSide+x)*step + (2*(i%taps)+1)*step/(2*taps)
				py := (id.Y*usualSide+y)*step + (2*(i/taps)+1)*step/(2*taps)
				sum += int(p.heights.Gray16At(min(max(px, 0), size.X-1), min(max(py, 0), size.Y-1)).Y)
			}
			*t.at(x, y) = float32(p.black + (p.white-p.black)*float64(sum)/float64(taps*taps)/math.MaxUint16)
		}
	}
	t.deriveFromHeights(l.Width(id.Zoom))
	return t
}

// cutColors keeps the detail of a picture that has more pixels than the heightmap.
func (p *pictures) cutColors(id ID, step int) *Tile {
	from, over := p.colors[id.Channel], p.heights.Rect.Size()
	size, side := from.Rect.Size(), usualSide
	for side < maxTileSide && side*over.X < usualSide*size.X {
		side *= 2
	}
	t := &Tile{ID: id, Side: side, Pixels: image.NewNRGBA(image.Rect(0, 0, side, side))}
	// The four taps of a pixel lie a quarter of the way in from its corners.
	tap := func(tile, pixel, quarter, size, over int) int {
		return min(int((float64(tile)+(float64(pixel)+float64(quarter)/4)/float64(side))*float64(usualSide*step*size)/float64(over)),
			size-1)
	}
	for y := range side {
		for x := range side {
			var sum [4]int
			for i := range 4 {
				at := from.PixOffset(tap(id.X, x, 1+i&1*2, size.X, over.X), tap(id.Y, y, 1+i&2, size.Y, over.Y))
				for c := range sum {
					sum[c] += int(from.Pix[at+c])
				}
			}
			for c, v := range sum {
				t.Pixels.Pix[4*(y*side+x)+c] = uint8((v + 2) / 4)
			}
		}
	}
	return t
}
