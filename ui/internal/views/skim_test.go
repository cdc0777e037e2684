package views

import (
	"errors"
	"image"
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/io/assets"
	"fio-editor/viewport/camera"
)

func TestFlightSkimsTheGround(t *testing.T) {
	hill := func(p document.Vec3) (document.Vec3, bool) { return document.Vec3{p[0], p[1], p[0]}, p[0] < 5000 }
	for _, c := range []struct {
		name             string
		from, east, want float64
	}{
		{"into the hill", 100, 1000, 1048},
		{"low over it", 10, 1000, 1010},
		{"clear of it", 2000, 1000, 2000},
		{"in a cellar", -100, 1000, -100},
		{"past its edge", 100, 6000, 100},
	} {
		cam := camera.New(camera.Perspective, image.Pt(100, 100))
		cam.Target = cam.Target.Add(document.Vec3{c.east, 0, c.from}.Sub(cam.Eye()))
		skim(&cam, document.Vec3{0, 0, c.from}, hill)
		if math.Abs(cam.Eye()[2]-c.want) > 1e-6 {
			t.Errorf("flying %s ends at the height %g, want %g", c.name, cam.Eye()[2], c.want)
		}
	}
}

func TestFlightIsFastBesideTheGroundToo(t *testing.T) {
	settings := document.NewSettings(document.NewID())
	layer := document.NewLayer(document.NewID(), document.TerrainLayer, "ground", settings)
	layer.Land.Heights = "/nowhere/{z}/{x}/{y}.png"
	layer.Land.BakeSize = document.Vec2{1000, 1000}
	layer.Land.UnitsPerMeter = 2
	b, err := document.NewBuilder(settings)
	if err := errors.Join(err, b.Add(layer)); err != nil {
		t.Fatal(err)
	}
	tables := session.New(b.Level(), assets.New()).Tables
	if got := terrainDistance(tables, document.Vec3{4000, 0, 4000}); math.Abs(got-5000) > 1e-6 {
		t.Errorf("the ground is %g away", got)
	}
}
