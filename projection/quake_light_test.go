package projection_test

import (
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
	"fio-editor/projection"
)

func quakeTables(t *testing.T, worldKeys, lightKeys string) (*projection.Tables, *document.Level) {
	t.Helper()
	text := "{\n\"classname\" \"worldspawn\"\n" + worldKeys + "\n}\n{\n\"classname\" \"light\"\n" + lightKeys + "\n}\n"
	level, _, err := quake.Read(leveltest.WriteFile(t, t.TempDir(), "a.map", text))
	if err != nil {
		t.Fatal(err)
	}
	tables := projection.New(drawtest.Images{})
	tables.Reconcile(level, level.Everything())
	return tables, level
}

func TestAQuakeMapTakesItsLightingFromWorldspawn(t *testing.T) {
	tables, _ := quakeTables(t, `"_minlight" "40" "_minlight_color" "1 0.5 0" "_sunlight" "300" "_sunlight_color" "200 200 255"
		"_sunlight_mangle" "30 -60 0" "fog" "0.05 1 0 0"`, "")
	got := tables.Lighting
	got.FogDistance = math.Round(got.FogDistance)
	leveltest.Same(t, "the lighting", got, document.Lighting{
		Ambient: document.Color{R: 40, G: 20, A: 255}, SunColor: document.Color{R: 200, G: 200, B: 255, A: 255},
		SunYaw: 210, SunPitch: 60, FogColor: document.Color{R: 255, A: 255}, FogDistance: 2217, SunStrength: 300.0 * 300 / (255 * 255),
	})
}

func TestAQuakeMapIsDarkOnlyWhileItHasALight(t *testing.T) {
	tables, level := quakeTables(t, "", "")
	leveltest.Same(t, "the sun", tables.Lighting.SunColor, document.Color{A: 255})
	leveltest.Same(t, "the least light", tables.Lighting.Ambient, document.Color{R: 32, G: 32, B: 32, A: 255})
	id := tables.Entities.ID[0]
	removal := document.ChangeSet{Objects: []document.ObjectChange{{ID: id, Old: level.Object(id)}}}
	level.Apply(removal)
	tables.Reconcile(level, removal)
	leveltest.Same(t, "without it", tables.Lighting, document.Lighting{}.WithDefaults())
}

func TestAQuakeLightFallsOffAsItsKeysSay(t *testing.T) {
	for keys, want := range map[string]func(distance float64) float64{
		`"light" "150" "wait" "2"`:  func(d float64) float64 { return 150 - 2*d },
		`"light" "200" "delay" "1"`: func(d float64) float64 { return 200 * 128 / d },
		`"delay" "2" "wait" "2"`:    func(d float64) float64 { return 300 * 128 * 128 / (4 * d * d) },
		`"delay" "3"`:               func(float64) float64 { return 300 },
		`"delay" "5"`:               func(d float64) float64 { return 300 * 128 * 128 / (128 + d) / (128 + d) },
		`"light" "-100"`:            func(float64) float64 { return 0 },
	} {
		tables, _ := quakeTables(t, "", keys)
		l := tables.Entities.Light[0]
		const left = 2.0 / 3 // of its radius
		bend := float64(l.Bend) + 0.5
		got := 300 * math.Sqrt(float64(1+l.Boost)) * left * (1 - bend) / (left*(1-bend) + (1-left)*bend)
		if level := want(float64(l.Radius) / 3); math.Abs(got-level) > 4 {
			t.Errorf("%s gives the level %g at a third of its radius, want %g", keys, got, level)
		}
	}
}
