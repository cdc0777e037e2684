package terrain

import (
	"math"

	"fio-editor/document"
)

// samplerTiles is the most tiles, each way, that a [Sampler] holds.
const samplerTiles = 8

// Sampler reads many heights of one area quickly, from the tiles that were resident when it was made. It is good
// until the streamer's next update. Two samplers that are equal give the same heights.
type Sampler struct {
	layout *Layout
	first  Key
	tiles  [samplerTiles * samplerTiles]*Tile
}

// Sampler returns one with a few hundred heights across an area, or as many as are resident.
func (s *Streamer) Sampler(a Area) Sampler {
	l := s.Layout()
	if l == nil {
		return Sampler{}
	}
	zoom := min(max(int(math.Log2(2*l.Side/(a.Max[0]-a.Min[0]))), l.MinZoom), l.MaxZoom)
	most := l.Width(zoom) * (samplerTiles - 1) / 2
	a, _ = a.Within(Around(a.Min.Add(a.Max).Mul(0.5), document.Vec2{most, most}))
	first, last, ok := l.Cover(zoom, a)
	if !ok {
		return Sampler{}
	}
	result := Sampler{layout: l, first: first}
	for i := range result.tiles {
		key := Key{zoom, first.X + i%samplerTiles, first.Y + i/samplerTiles}
		for above := zoom; above >= l.MinZoom && key.X <= last.X && key.Y <= last.Y && result.tiles[i] == nil; above-- {
			if e := s.entries[ID{Heights, key.At(above)}]; e != nil && e.resident {
				result.tiles[i] = e.tile
			}
		}
	}
	return result
}

// Height returns the height at a place, if there is terrain.
func (s *Sampler) Height(at document.Vec2) (height float64, ok bool) {
	if s.layout == nil || !s.layout.Extent.Holds(at) {
		return 0, false
	}
	squares := float64(int(1)<<s.first.Zoom) / s.layout.Side
	x, y := (at[0]-s.layout.Corner[0])*squares, (s.layout.Corner[1]-at[1])*squares
	column, row := x-float64(s.first.X), y-float64(s.first.Y)
	if min(column, row) < 0 || max(column, row) >= samplerTiles {
		return 0, false
	}
	t := s.tiles[int(row)*samplerTiles+int(column)]
	if t == nil {
		return 0, false
	}
	share := 1 / float64(int(1)<<(s.first.Zoom-t.Zoom))
	return t.Height(x*share-float64(t.X), y*share-float64(t.Y)), true
}
