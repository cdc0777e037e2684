package edit

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/undo"
)

// AddBackground adds an image layer that moves at half the speed of the world and
// repeats sideways. It lies before the other backgrounds and behind all else,
// enlarged by a whole number to the height of a level that has bounds.
func AddBackground(tx *undo.Tx, name string, picture document.Path, size image.Point) document.ID {
	level := tx.Level()
	var last document.ID
	for _, id := range Outline(level, document.ID{}) {
		if level.Layer(id).Kind != document.ImageLayer {
			break
		}
		last = id
	}
	id, s := AddLayer(tx, document.ImageLayer, document.ID{}), level.Settings()
	Change(tx, id, func(l *document.Layer) {
		l.Name = name
		l.Image = picture
		l.Parallax = document.Vec2{0.5, 1}
		l.WrapX = document.WrapRepeat
		if lo, hi := s.Grid.Extent(s.Bounds); !s.Bounds.Empty() && size.Y > 0 {
			scale := math.Ceil((hi[1] - lo[1]) / float64(size.Y))
			l.ImageScale, l.ImageOffset = document.Vec2{scale, scale}, lo
		}
	})
	Place(tx, []document.ID{id}, document.ID{}, last)
	return id
}
