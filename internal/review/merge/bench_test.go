package merge_test

import (
	"fmt"
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/review/merge"
)

// BenchmarkALargeLevel merges a million cells and 20,000 entities, with one cell of every row repainted on each side.
func BenchmarkALargeLevel(b *testing.B) {
	var sides [3]*document.Level
	for side := range sides {
		s := document.NewSettings(id("level"))
		builder, _ := document.NewBuilder(s)
		objects := []document.Object{
			document.NewLayer(id("ground"), document.ValueLayer, "ground", s),
			document.NewLayer(id("things"), document.ObjectLayer, "things", s),
		}
		for i := range 20_000 {
			objects = append(objects, &document.Entity{Node: node(fmt.Sprint(i), "things")})
		}
		for _, o := range objects {
			if err := builder.Add(o); err != nil {
				b.Fatal(err)
			}
		}
		ground := id("ground")
		for i := range 1 << 20 {
			p, v := image.Pt(i%1024, i/1024), 0
			if p.X == side {
				v = side
			}
			builder.SetCell(ground, p, document.ValueCell(uint32(v)))
		}
		sides[side] = builder.Level()
	}
	for b.Loop() {
		if _, conflicts, err := merge.Levels(sides[0], sides[1], sides[2]); err != nil || len(conflicts) > 0 {
			b.Fatal(err, conflicts)
		}
	}
}
