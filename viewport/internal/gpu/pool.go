package gpu

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/batch"
)

const (
	// poolWide is how many pages lie in a row of the pool, as quad.vert indexes it.
	poolWide = 64
	// poolSlack is how many times a frame's pages the pool holds, so that other
	// views, and panning back, find theirs still there.
	poolSlack = 4
)

// pool keeps the pages that were drawn lately in one texture.
type pool struct {
	texture uint32
	slots   []poolSlot
	// lastSlots gives the last slot of each node's page of looks, then of colours.
	lastSlots  []int32
	nextVictim int
	filler     batch.Filler
	texels     *batch.Texels
}

type poolSlot struct {
	home        int32
	stamp, used uint64
}

// place gives every page of a list its slot, and returns how many it had to upload.
// It makes room for slack times as many.
func (p *pool) place(t *projection.Tables, list *batch.List, frame uint64, slack, limit int) (uploads int) {
	bind(poolUnit, gl.TEXTURE_2D, p.texture)
	if len(list.Pages) == 0 {
		return 0
	}
	p.reserve(slack*len(list.Pages), 2*len(t.Tiles.Nodes), limit)
	homeOf := func(page batch.Page) int32 {
		if page.Colors {
			return 2*page.Node + 1
		}
		return 2 * page.Node
	}
	for _, page := range list.Pages {
		if s := &p.slots[p.lastSlots[homeOf(page)]]; s.home == homeOf(page) {
			s.used = frame // so that nothing which this frame needs is evicted
		}
	}
	for _, page := range list.Pages {
		home := homeOf(page)
		if p.slots[p.lastSlots[home]].home != home {
			slot, ok := p.evict(frame)
			if !ok {
				list.Quads[page.Quad] = batch.Quad{}
				continue
			}
			p.lastSlots[home], p.slots[slot] = slot, poolSlot{home: home, used: frame}
		}
		slot := p.lastSlots[home]
		if s := &p.slots[slot]; s.stamp != page.Stamp {
			const side = document.ChunkSide
			p.filler.Fill(t, page, p.texels)
			gl.TexSubImage2D(gl.TEXTURE_2D, 0, slot%poolWide*side, slot/poolWide*side, side, side, gl.RED_INTEGER, gl.UNSIGNED_INT,
				address(p.texels[:]))
			s.stamp = page.Stamp
			uploads++
		}
		list.Quads[page.Quad].Word = uint32(slot)
	}
	return uploads
}

// reserve grows the pool to so many pages, which empties it.
func (p *pool) reserve(pages, homes, limit int) {
	if missing := homes - len(p.lastSlots); missing > 0 {
		p.lastSlots = append(p.lastSlots, make([]int32, missing)...)
	}
	rows := max(len(p.slots)/poolWide, 8)
	for rows*poolWide < pages && 2*rows*document.ChunkSide <= limit {
		rows *= 2
	}
	if rows*poolWide != len(p.slots) {
		p.slots = make([]poolSlot, rows*poolWide)
		p.nextVictim = 0
		p.texels = new(batch.Texels)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R32UI, poolWide*document.ChunkSide, int32(rows*document.ChunkSide), 0, gl.RED_INTEGER,
			gl.UNSIGNED_INT, nil)
	}
}

// evict returns the next slot in turn that this frame does not use.
func (p *pool) evict(frame uint64) (int32, bool) {
	for range p.slots {
		slot := p.nextVictim
		p.nextVictim = (p.nextVictim + 1) % len(p.slots)
		if p.slots[slot].used != frame {
			return int32(slot), true
		}
	}
	return 0, false
}
