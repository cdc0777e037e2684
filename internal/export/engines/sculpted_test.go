package engines_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/terrain/paint"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestTheMeshOfTerrainHasEditsThatAreFinerThanItsCells(t *testing.T) {
	s := drawtest.New(t)
	land := s.Layer(document.TerrainLayer, func(l *document.Layer) {
		l.Land.Generated.Side, l.Land.Spacing = 16, 8
		l.Land.Black, l.Land.White = -25, 100
	})
	level := staged(s)
	err := undo.New(level.Level).Do("Sculpt", func(tx *undo.Tx) error {
		w := sculpt.NewWriter(tx, land.ID)
		w.Set(image.Pt(3, 5), edits.Node{Offset: 2 * document.OffsetsPerMeter})
		w.Set(image.Pt(-20, 11), edits.Node{Hole: true})
		w.Flush()
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	obj, _ := export(t, level, t.TempDir(), "a.obj")
	var points, raised []vec
	area := 0.0
	for line := range strings.Lines(string(read(t, obj))) {
		var p vec
		var corners [3]int
		if n, _ := fmt.Sscanf(line, "v %g %g %g", &p[0], &p[1], &p[2]); n == 3 {
			points = append(points, p)
			if math.Abs(p[1]) > 0.001 {
				raised = append(raised, p)
			}
		} else if words := strings.Fields(line); len(words) == 4 && words[0] == "f" {
			for i := range corners {
				_, _ = fmt.Sscanf(words[1+i], "%d", &corners[i])
			}
			a, b, c := points[corners[0]-1], points[corners[1]-1], points[corners[2]-1]
			area += b.Sub(a).Cross(c.Sub(a))[1] / 2
		}
	}
	leveltest.Same(t, "raised", fmt.Sprintf("%.2f", raised), "[[3.00 2.00 5.00]]")
	leveltest.Same(t, "square metres", math.Round(area*100)/100, 128*128-1)
}

func TestThePictureOfPaintedTerrainBlendsBetweenTheCornersOfItsMesh(t *testing.T) {
	const cells = 16
	s := drawtest.New(t)
	land := s.Layer(document.TerrainLayer, func(l *document.Layer) {
		l.Land.Generated, l.Land.Spacing = document.GeneratedHeights{Side: cells, HillWidth: 60, Seed: 4}, 8
		l.Land.Black, l.Land.White = -25, 100
		l.Look.Materials = paint.Builtin()[:1]
	})
	level, dir := staged(s), t.TempDir()
	err := undo.New(level.Level).Do("Paint", func(tx *undo.Tx) error {
		w := sculpt.NewWriter(tx, land.ID)
		w.Set(image.Pt(3, 5), edits.Node{Weights: document.GroundWeights{255}})
		w.Flush()
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	export(t, level, dir, "a.obj")
	colors := map[color.Color]bool{}
	for name, data := range tree(t, dir) {
		if !strings.HasSuffix(name, ".png") {
			continue
		}
		picture, err := png.Decode(strings.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		for i := range picture.Bounds().Dx() * picture.Bounds().Dy() {
			colors[picture.At(i%picture.Bounds().Dx(), i/picture.Bounds().Dx())] = true
		}
	}
	if corners := (cells + 1) * (cells + 1); len(colors) < 3*corners {
		t.Errorf("the picture has %d colours for %d corners", len(colors), corners)
	}
}
