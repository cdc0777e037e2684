package leveltest

import "fio-editor/document"

func (s *generator) drawDistance() float64 {
	if s.rarely() {
		return 4096
	}
	return 0
}

func (s *generator) scatterKinds() []document.ScatterKind {
	return []document.ScatterKind{
		{Key: 7, File: Folder.Resolve("pine.obj"), Scale: oneOf(s, 1, 2.5), Solid: maybe(s, s.size), Distance: s.drawDistance()},
		{Key: 900_001, Type: document.ScatterSprite, File: s.picture(), Scale: 1},
	}[:s.between(1, 2)]
}

// scatter puts a few things of a layer's kinds into one of its chunks.
func (s *generator) scatter(layer *document.Layer) {
	if len(layer.Scatter) == 0 {
		return
	}
	things := make([]document.Scattered, s.between(1, 4))
	for i := range things {
		things[i] = document.Scattered{
			Kind: oneOf(s, layer.Scatter...).Key, Turn: oneOf[uint8](s, 64, 0, 255), Size: oneOf[int8](s, 9, 0, -128),
			X: oneOf[uint16](s, 70, 0, document.ScatterSteps-1), Y: oneOf[uint16](s, 4000, 0, document.ScatterSteps-1),
		}
		if s.flip() {
			things[i].Fixed, things[i].Z = true, oneOf[float32](s, 64.25, 0, -1e6)
		}
	}
	at, _ := document.Locate(s.point(-40, 40))
	s.level.Apply(document.ChangeSet{Chunks: []document.ChunkChange{{Layer: layer.ID, At: at, New: document.ChunkOfScattered(things)}}})
}
