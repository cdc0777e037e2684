package leveltest

import "fio-editor/document"

// shaped sometimes makes a terrain one that is generated, or that has a grid for edits.
func (s *generator) shaped(l document.TerrainSettings) document.TerrainSettings {
	if s.flip() {
		l.EditGrid = document.GroundGrid{Corner: maybe(s, s.vec2), Step: oneOf(s, 1, 0.96)}
	}
	if s.sometimes() {
		l.Heights, l.Imagery, l.Normals = "", "", ""
		l.Generated = document.GeneratedHeights{Side: s.between(2, 16), HillWidth: oneOf[float64](s, 20, 0), Seed: s.between(0, 3)}
	}
	return l
}

// ground draws a chunk of a terrain layer with a few runs of edited nodes.
func (s *generator) ground(layer *document.Layer) document.ChunkChange {
	g := new(document.GroundChunk)
	for range s.between(1, 3) {
		first, offset, hole := s.between(0, len(g.Offsets)-1), oneOf[int32](s, 300, -1, document.MaxOffset), s.flip()
		weights := oneOf(s, document.GroundWeights{0: 200, 7: 55}, document.GroundWeights{}, document.GroundWeights{3: 255})
		for i := first; i < min(first+oneOf(s, 1, 3), len(g.Offsets)); i++ {
			g.Offsets[i] = offset
			g.Weights[i] = weights
			g.Holes.Set(i, hole)
		}
	}
	at, _ := document.Locate(s.point(-40, 40))
	return document.ChunkChange{Layer: layer.ID, At: at, New: &document.Chunk{Ground: g}}
}
