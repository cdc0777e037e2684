package tool_test

import (
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/tool"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

func TestAnEntityPlacedFromAboveStandsInTheStoreyLastWorkedOn(t *testing.T) {
	d := newDesk(t)
	d.must(d.Do("set up", func(tx *undo.Tx) { tx.Delete(d.ground) }))
	slab := func(from, to float64) document.ID { return d.block(vec{-128, -128, from}, vec{128, 128, to}) }
	floor, upper, roof := slab(0, 16), slab(144, 160), slab(288, 304)
	slab(-48, -16) // too near the floor to leave a cellar
	lamp := d.block(vec{64, 64, 128}, vec{80, 80, 144})
	d.SetOptions(func(o *tool.Options) { o.Class = "prop" })
	for _, c := range []struct {
		name     string
		selected []document.ID
		at       vec
		want     float64
	}{
		{"the room", []document.ID{floor, upper}, vec{}, 16},
		{"its floor", []document.ID{floor}, vec{}, 16},
		{"a lamp under its ceiling", []document.ID{lamp}, vec{}, 16},
		{"the upper floor", []document.ID{upper}, vec{}, 160},
		{"the roof", []document.ID{roof}, vec{}, 304},
		{"the roof, and a click beside the house", []document.ID{roof}, vec{200, 0, 0}, 0},
	} {
		d.Select(c.selected...)
		d.SetTool(tool.PlaceEntity)
		d.drag(c.at)
		leveltest.Same(t, "the height after selecting "+c.name, d.Level().Entity(d.Selection()[0]).Pos[2], c.want)
	}
}

func TestTheLengthsOfASmallBrushDoNotCoverEachOther(t *testing.T) {
	d := newDesk(t)
	d.block(vec{}, vec{16, 16, 96})
	d.SetTool(tool.Select)
	d.look(camera.Perspective)
	for d.camera.Yaw = 10; d.camera.Yaw < 360; d.camera.Yaw += 20 {
		d.camera.Distance = 3000
		labels := d.marksAt(vec{400, 400, 0}).Labels
		leveltest.Same(t, "labels", len(labels), 3)
		for i, a := range labels {
			for _, b := range labels[:i] {
				from, _ := d.camera.Project(a.At)
				to, _ := d.camera.Project(b.At)
				if apart := to.Sub(from); math.Abs(apart[0]) < 24 && math.Abs(apart[1]) < 18 {
					t.Errorf("at yaw %g, %s and %s are %v apart", d.camera.Yaw, a.Text, b.Text, apart)
				}
			}
		}
	}
}
