package rules

import (
	"image"
	"iter"

	"fio-editor/document"
)

// Source supplies the values that rules read.
type Source interface {
	// Row fills cells with those from p rightwards. A cell beyond the source's bounds is [Beyond].
	Row(p image.Point, cells []document.Cell)
}

// Beyond stands for a cell outside a [Source], where each rule's [document.Outside] applies.
const Beyond = ^document.Cell(0)

// LayerSource returns the cells of a value layer, as they are whenever it is asked.
func LayerSource(level *document.Level, layer *document.Layer) Source {
	return &layerSource{layer: layer, chunks: level.Chunk}
}

type chunkReader func(layer document.ID, at document.ChunkPos) *document.Chunk

type layerSource struct {
	layer  *document.Layer
	chunks chunkReader
}

func (s *layerSource) Row(p image.Point, cells []document.Cell) {
	for done := 0; done < len(cells); {
		at, i := document.Locate(p.Add(image.Pt(done, 0)))
		run := cells[done:min(done+document.ChunkSide-i%document.ChunkSide, len(cells))]
		if chunk := s.chunks(s.layer.ID, at); chunk != nil {
			copy(run, chunk.Cells[i:])
		} else {
			clear(run)
		}
		done += len(run)
	}
	if bounds := s.layer.Bounds; !bounds.Empty() {
		for x := range cells {
			if !p.Add(image.Pt(x, 0)).In(bounds) {
				cells[x] = Beyond
			}
		}
	}
}

// hasTile reports whether a tile lies or is stacked on p.
func (s *layerSource) hasTile(p image.Point) bool {
	at, i := document.Locate(p)
	chunk := s.chunks(s.layer.ID, at)
	if chunk == nil {
		return false
	}
	for _, t := range chunk.Loose {
		if t.Index == i {
			return true
		}
	}
	return !chunk.Cells[i].Empty()
}

// chunksOver yields the chunks that overlap r, row by row.
func chunksOver(r image.Rectangle) iter.Seq[document.ChunkPos] {
	return func(yield func(document.ChunkPos) bool) {
		if r.Empty() {
			return
		}
		first, _ := document.Locate(r.Min)
		last, _ := document.Locate(r.Max.Sub(image.Pt(1, 1)))
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				if !yield(document.ChunkPos{X: x, Y: y}) {
					return
				}
			}
		}
	}
}
