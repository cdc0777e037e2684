package scatter_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

// sights describes every scattered thing of a level as it is seen, after a shift.
func sights(level *document.Level, shift document.Vec3) (all []string) {
	for _, l := range scatter.Layers(level) {
		for _, at := range level.ChunkPositions(l.ID) {
			for _, thing := range level.Chunk(l.ID, at).Scattered {
				kind, _ := l.ScatterKind(thing.Kind)
				foot := l.Origin.Add(thing.Place(at).Vec3(float64(thing.Z))).Add(shift)
				all = append(all, fmt.Sprint(kind.File, kind.Scale*thing.Scale(), thing.Yaw(), foot))
			}
		}
	}
	slices.Sort(all)
	return all
}

func roof(document.Vec2) (scatter.Spot, bool) { return scatter.Spot{Height: 64, Fixed: true}, true }

func TestMergingLayersKeepsEveryThingAsItWas(t *testing.T) {
	f, giant := newField(t), pine
	giant.Scale = 3
	f.plant(brush(3, 0, pine, rock), scatter.Disc(document.Vec2{}, 600), roof)
	var upper document.ID
	f.do(func(tx *undo.Tx) {
		upper = edit.AddLayer(tx, document.ObjectLayer, f.wood)
		scatter.Plant(tx, upper, brush(9, 0, giant, rock, grass), scatter.Disc(document.Vec2{500, 0}, 600), roof)
	})
	before := sights(f.Level(), document.Vec3{})
	f.do(func(tx *undo.Tx) { edit.MergeDown(tx, upper) })
	leveltest.Same(t, "things", sights(f.Level(), document.Vec3{}), before)
	leveltest.Same(t, "kinds", len(f.Level().Layer(f.wood).Scatter), 4)
}

func TestOffsettingALayerTakesItsThingsAlong(t *testing.T) {
	f := newField(t)
	f.plant(brush(3, 0, pine), scatter.Disc(document.Vec2{}, 600), roof)
	want := sights(f.Level(), document.Vec3{1600, -32, 0})
	f.do(func(tx *undo.Tx) { edit.Offset{By: image.Pt(100, 2)}.Objects(tx, f.Level().Layer(f.wood)) })
	leveltest.Same(t, "things", sights(f.Level(), document.Vec3{}), want)
}
