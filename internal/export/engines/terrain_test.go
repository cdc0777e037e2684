package engines_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain/terrarium"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheBakedAreaOfTerrainBecomesAMesh(t *testing.T) {
	for _, imagery := range []document.TileSource{"", "/photo/{z}/{x}/{y}.png"} {
		s := drawtest.New(t)
		settings := s.Layer(document.TerrainLayer, func(l *document.Layer) {
			l.Origin = vec{0, 0, 64}
			l.Land.Heights = "/{z}/{x}/{y}.png"
			l.Land.Imagery = imagery
			l.Land.MinZoom = 15
			l.Land.Datum = 500
			l.Land.BakeCenter, l.Land.BakeSize = document.Vec2{1000, 300}, document.Vec2{1600, 800}
		}).Land
		slope := terrarium.HeightFunc(func(at document.Vec2) float64 { return 500 + at[0]/10 + at[1]/4 })
		s.TerrainPool.Sources.Read = slope.Files(settings.Site, 16)
		obj, _ := export(t, staged(s), t.TempDir(), "a.obj")
		bounds := document.EmptyBox()
		for line := range strings.Lines(string(read(t, obj))) {
			words := append(strings.Fields(line), "", "", "", "")
			var p vec
			for i := range p {
				p[i], _ = strconv.ParseFloat(words[1+i], 64)
			}
			switch {
			case words[0] == "vn" && p.Sub(vec{-0.1, 1, 0.25}.Normalize()).Len() > 0.001,
				words[0] == "v" && math.Abs(p[1]-2-p[0]/10+p[2]/4) > 0.02:
				t.Fatalf("%q is not of the slope", line)
			case words[0] == "v":
				bounds = bounds.Add(p)
			}
		}
		leveltest.Same(t, "bounds", fmt.Sprintf("%.0f", bounds), "{[200 -3 -700] [1800 357 100]}")
		glb, warnings := export(t, staged(s), t.TempDir(), "a.glb")
		leveltest.Same(t, "warnings", warnings, "")
		leveltest.Same(t, "pictures", len(decode[struct{ Images []struct{} }](t, glb).Images), 1)
	}
}
