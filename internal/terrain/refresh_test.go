package terrain_test

import (
	"io/fs"
	"strings"
	"sync"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/terrarium"
)

func TestAChangedTileIsReadAgainAndStaysInSightMeanwhile(t *testing.T) {
	dataset := document.TerrainDataset{Heights: "/tiles/{z}/{x}/{y}.png", Latitude: 40, Longitude: 10, MinZoom: 10, MaxZoom: 11}
	layout := terrain.Globe(dataset)
	fine, _, _ := layout.Locate(11, vec2{})
	fileOf := func(k terrain.Key) document.Path { return document.Path(terrain.Fill(dataset.Heights, k)) }
	level := func(height float64) []byte {
		return terrarium.HeightFunc(func(vec2) float64 { return height }).Tile(terrain.Area{}, 8)
	}
	var files sync.Map
	files.Store(fileOf(fine.At(10)), level(100))
	s := terrain.NewStreamer(dataset, terrain.Sources{Read: func(p document.Path) ([]byte, error) {
		if data, _ := files.Load(p); data != nil {
			return data.([]byte), nil
		}
		return nil, &fs.PathError{Path: string(p), Err: fs.ErrNotExist}
	}}, atOnce)
	defer s.Close()
	e := &eye{at: document.Vec3{0, 0, 500}}
	complete(s, e)

	was := 100.0
	for _, step := range []struct {
		what    string
		content any
		changed document.Path
		want    float64
		fault   string
	}{
		{"a tile comes in a new folder", level(110), "/tiles", 110, ""},
		{"it is saved again", level(120), fileOf(fine), 120, ""},
		{"it is damaged", []byte("half a file"), fileOf(fine), 120, "not a PNG"},
		{"it is mended", level(130), fileOf(fine), 130, ""},
		{"it is deleted", nil, fileOf(fine), 100, ""},
		{"it is back", level(140), fileOf(fine), 140, ""},
	} {
		files.Store(fileOf(fine), step.content)
		if !s.Refresh([]document.Path{step.changed}) {
			t.Errorf("%s: the heights are said to be the same", step.what)
		}
		if got, _ := s.HeightAt(vec2{}); got != was {
			t.Errorf("%s: while it is read, the ground is at %v", step.what, got)
		}
		complete(s, e)
		drawn, faults := e.meshes(s).heightAt(vec2{}), strings.Join(s.Faults(), "\n")
		if drawn != step.want || !strings.Contains(faults, step.fault) || step.fault == "" && faults != "" {
			t.Errorf("%s: the ground is at %v, with the faults %q", step.what, drawn, faults)
		}
		was = step.want
	}
	if s.Refresh([]document.Path{"/tiles2/11/0/0.png", "/art/tree.png"}) {
		t.Error("other files are said to change the heights")
	}
}
