package edits

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

const (
	pageSide = document.ChunkSide
	// levels is enough for the last to hold all nodes in two pages each way.
	levels = 21
)

// pyramid has the edits of a layer at every level of detail. The texels of level 0 are the nodes,
// and each further level has half as many each way. A change costs one page of each level.
type pyramid struct {
	pages map[pageKey]*page
	clock uint64
}

type pageKey struct {
	level int
	at    image.Point
}

func (k pageKey) child(quarter int) pageKey {
	return pageKey{k.level - 1, k.at.Mul(2).Add(image.Pt(quarter&1, quarter>>1))}
}

// page is a square of texels that has edits.
type page struct {
	terrain.Survey
	// chunk holds the texels of level 0. Those of other levels are computed when they are read.
	chunk  *document.GroundChunk
	texels *[pageSide * pageSide]texel
	// stale has a bit for each quarter of texels that is out of date.
	stale uint8
}

// texel is the mean of a square of nodes.
type texel struct {
	offset  float32 // in metres
	weights document.GroundWeights
	hole    uint8 // the share of cells that are cut out, up to 255
}

func (p *pyramid) set(at document.ChunkPos, c *document.GroundChunk) {
	if p.pages == nil {
		p.pages = map[pageKey]*page{}
	}
	p.clock++
	key := pageKey{0, image.Pt(int(at.X), int(at.Y))}
	delete(p.pages, key)
	if c != nil {
		p.pages[key] = &page{Survey: surveyChunk(c, p.clock), chunk: c}
	}
	for key.level+1 < levels {
		quarter := key.at.X&1 | key.at.Y&1<<1
		key = pageKey{key.level + 1, image.Pt(key.at.X>>1, key.at.Y>>1)}
		var sum terrain.Survey
		for i := range 4 {
			p.pages[key.child(i)].addTo(&sum)
		}
		if sum.Stamp == 0 {
			delete(p.pages, key)
			continue
		}
		if p.pages[key] == nil {
			p.pages[key] = new(page)
		}
		sum.Stamp = p.clock
		p.pages[key].Survey = sum
		p.pages[key].stale |= 1 << quarter
	}
}

func surveyChunk(c *document.GroundChunk, stamp uint64) terrain.Survey {
	var low, high int32
	var materials uint8
	for i, offset := range &c.Offsets {
		low, high = min(low, offset), max(high, offset)
		if c.Weights[i] == (document.GroundWeights{}) {
			continue
		}
		for slot, weight := range c.Weights[i] {
			materials |= min(weight, 1) << slot
		}
	}
	return terrain.Survey{
		Stamp: stamp, Low: float32(low) / document.OffsetsPerMeter, High: float32(high) / document.OffsetsPerMeter, Materials: materials,
	}
}

// addTo widens a survey by a page, which may be nil. Stamps are mixed, so that the sum also changes when a page goes.
func (p *page) addTo(s *terrain.Survey) {
	if p != nil {
		s.Stamp = s.Stamp*0x9e3779b97f4a7c15 + p.Stamp
		s.Low, s.High = min(s.Low, p.Low), max(s.High, p.High)
		s.Materials |= p.Materials
	}
}

// pagesOf returns the pages that hold some texels.
func pagesOf(texels image.Rectangle) image.Rectangle {
	const shift = 5
	return image.Rect(texels.Min.X>>shift, texels.Min.Y>>shift, (texels.Max.X-1)>>shift+1, (texels.Max.Y-1)>>shift+1)
}

// reduced returns the texels of a level that hold some nodes.
func reduced(nodes image.Rectangle, level int) image.Rectangle {
	return image.Rect(nodes.Min.X>>level, nodes.Min.Y>>level, (nodes.Max.X-1)>>level+1, (nodes.Max.Y-1)>>level+1)
}

// survey sums up at most three pages each way, which hold some nodes.
func (p *pyramid) survey(nodes image.Rectangle) (s terrain.Survey) {
	level, pages := 0, pagesOf(nodes)
	for level+1 < levels && max(pages.Dx(), pages.Dy()) > 3 {
		level, pages = level+1, reduced(pages, 1)
	}
	for y := pages.Min.Y; y < pages.Max.Y; y++ {
		for x := pages.Min.X; x < pages.Max.X; x++ {
			p.pages[pageKey{level, image.Pt(x, y)}].addTo(&s)
		}
	}
	return s
}

// read returns a page whose texels are up to date, or nil if it has no edits.
func (p *pyramid) read(key pageKey) *page {
	own := p.pages[key]
	if own == nil || own.stale == 0 {
		return own
	}
	if own.texels == nil {
		own.texels = new([pageSide * pageSide]texel)
	}
	for quarter := range 4 {
		if own.stale&(1<<quarter) != 0 {
			own.reduce(quarter, p.read(key.child(quarter)))
		}
	}
	own.stale = 0
	return own
}

func (p *page) reduce(quarter int, child *page) {
	const half = pageSide / 2
	for i := range half * half {
		x, y := i%half, i/half
		var mean texel
		var weights [document.GroundMaterials]int
		holes := 0
		for corner := 0; corner < 4 && child != nil; corner++ {
			t := child.texel((2*y+corner>>1)*pageSide + 2*x + corner&1)
			mean.offset += t.offset / 4
			holes += int(t.hole)
			for slot, weight := range t.weights {
				weights[slot] += int(weight)
			}
		}
		for slot, sum := range weights {
			mean.weights[slot] = uint8(sum / 4)
		}
		mean.hole = uint8(holes / 4)
		p.texels[(quarter>>1*half+y)*pageSide+quarter&1*half+x] = mean
	}
}

func (p *page) texel(index int) texel {
	if p.chunk == nil {
		return p.texels[index]
	}
	t := texel{offset: float32(p.chunk.Offsets[index]) / document.OffsetsPerMeter, weights: p.chunk.Weights[index]}
	if p.chunk.Holes.Has(index) {
		t.hole = 255
	}
	return t
}

// appendTexels appends those of a rectangle of a level, row by row.
func (p *pyramid) appendTexels(list []texel, level int, r image.Rectangle) []texel {
	start := len(list)
	list = append(list, make([]texel, r.Dx()*r.Dy())...)
	pages := pagesOf(r)
	for i := range pages.Dx() * pages.Dy() {
		at := pages.Min.Add(image.Pt(i%pages.Dx(), i/pages.Dx()))
		own, part := p.read(pageKey{level, at}), texelsOf(at).Intersect(r)
		for y := part.Min.Y; own != nil && y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				list[start+(y-r.Min.Y)*r.Dx()+x-r.Min.X] = own.texel(y&(pageSide-1)*pageSide + x&(pageSide-1))
			}
		}
	}
	return list
}

func texelsOf(page image.Point) image.Rectangle {
	return image.Rect(0, 0, pageSide, pageSide).Add(page.Mul(pageSide))
}
