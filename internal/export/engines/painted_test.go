package engines_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestThePictureOfTerrainHasItsRampAndItsPaint(t *testing.T) {
	red, blue := document.Color{R: 255, A: 255}, document.Color{B: 255, A: 255}
	s := drawtest.New(t)
	s.Images["/clay.png"] = drawtest.Plain(4, 4, red)
	land := s.Layer(document.TerrainLayer, func(l *document.Layer) {
		l.Land.Generated.Side, l.Land.Spacing = 16, 8
		l.Look.Ramp.Stops = []document.RampStop{{Level: blue, Steep: blue}}
		l.Look.Materials = []document.TerrainMaterial{{Slot: 5, Image: "/clay.png", Size: 4}}
	})
	level := staged(s)
	err := undo.New(level.Level).Do("Paint", func(tx *undo.Tx) error {
		w := sculpt.NewWriter(tx, land.ID)
		for i := range 9 {
			w.Set(image.Pt(20+i%3, -30+i/3), edits.Node{Weights: document.GroundWeights{5: 255}})
		}
		w.Flush()
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	glb, _ := export(t, level, t.TempDir(), "a.glb")
	data := read(t, glb)
	start := bytes.Index(data, []byte("\x89PNG"))
	if start < 0 {
		t.Fatal("the file has no picture")
	}
	picture, err := png.Decode(bytes.NewReader(data[start:]))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]document.Color{{85, 35}: red, {85, 45}: blue, {43, 35}: blue} {
		r, _, b, _ := picture.At(at.X, at.Y).RGBA()
		leveltest.Same(t, "red and blue at "+at.String(), [2]uint8{uint8(r >> 8), uint8(b >> 8)}, [2]uint8{want.R, want.B})
	}
}
