package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/undo"
)

func TestAFadedTileLetsTheOneUnderItShow(t *testing.T) {
	bothWays(t, func(r *rig, layer *d.Layer) {
		r.Paint(layer, 0, 0, r.Lone(drawtest.Plain(16, 16, white)))
		veil := r.Lone(drawtest.Plain(16, 16, red))
		r.Do(func(tx *undo.Tx) { tx.AddFaded(layer.ID, image.Point{}, d.Vec2{8, 0}, veil, 191) })
		r.want("a quarter of red over white", pixels{{2, 2}: white, {12, 2}: {R: 255, G: 191, B: 191, A: 255}})
	})
}
