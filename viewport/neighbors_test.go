package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/viewport/camera"
)

func TestANeighborFillsItsAreaFromAbove(t *testing.T) {
	r, other := newRig(t), newRig(t)
	r.Bare = true
	r.Fill(r.Layer(d.TileLayer), image.Rect(0, 0, 8, 8), drawtest.GreenTile)
	other.Fill(other.Layer(d.TileLayer), image.Rect(-1, 0, 8, 1), drawtest.RedTile)
	r.Neighbors = []Neighbor{{Tables: other.Tables, Shift: d.Vec3{64, -16, 0}, Area: image.Rect(0, 0, 32, 32)}}
	for range 3 { // later pictures reuse the first
		r.want("with it", pixels{{63, 16}: green, {64, 15}: green, {64, 16}: red, {95, 31}: red, {96, 31}: green, {64, 40}: black})
	}
	r.Neighbors = nil
	r.want("without it", pixels{{64, 16}: green, {64, 40}: green})
}

func TestANeighborIsHiddenByWhatIsNearer(t *testing.T) {
	r, other := newRig(t), newRig(t)
	r.Bare = true
	r.Box(r.Layer(d.ObjectLayer).ID, "blue", d.Vec3{16, -32, -8}, d.Vec3{32, -16, 2})
	other.Fill(other.Layer(d.TileLayer), image.Rect(0, 0, 8, 8), drawtest.GreenTile)
	other.Box(other.Layer(d.ObjectLayer).ID, "red", d.Vec3{80, -32, -8}, d.Vec3{96, -16, 2})
	r.Neighbors = []Neighbor{{Tables: other.Tables, Shift: d.Vec3{-16, 0, 0}}}
	r.look(camera.Perspective, d.Vec3{48, -24, 0})
	r.want("in perspective", pixels{r.at(24, -24, 2): blue, r.at(72, -24, 2): red, r.at(48, -24, 0): green})
}
