package solid_test

import (
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/io/quake"
)

func TestRealBrushesCanBeEdited(t *testing.T) {
	turn := solid.Rotation(vec{}, vec{1, 2, 3}, 40)
	for _, file := range corpus.Glob(t, "quake", ".map") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			level, _, err := quake.Read(file)
			if err != nil {
				t.Fatal(err)
			}
			for o := range level.Walk(document.ID{}) {
				b, ok := o.(*document.Brush)
				if !ok {
					continue
				}
				s := b.Solid
				turned, err := solid.Transform(s, turn, true)
				if err != nil {
					t.Errorf("turning the brush at %v: %v", s.Bounds(), err)
					continue
				}
				valid(t, s, turned)
				sameVolume(t, valid(t, must(solid.ConvexMerge(s))), s)
				cutter := cube().Moved(s.Bounds().Center())
				pieces := must(solid.Subtract(s, cutter))
				shared, _ := solid.Intersect(s, cutter)
				sameVolume(t, valid(t, pieces...)+shared.Volume(), s)
			}
		})
	}
}
