package fio_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

func TestTheLookOfTerrainOfVersion2MeansWhatItDid(t *testing.T) {
	text := leveltest.ReadFile(t, "../../testdata/v2/meadow.fio")
	level, _ := decode(t, text)
	leveltest.Same(t, "text", encode(t, level), text)
	look := level.Layers()[0].Look
	leveltest.Same(t, "rule", look.Materials[1].Rule, document.TerrainRule{
		On: true, Heights: document.Vec2{2, 50}, Slopes: document.Vec2{34, 90}, HeightBlend: 1, SlopeBlend: 8,
	})
	leveltest.Same(t, "a material without a rule", look.Materials[0].Rule.On, false)
	leveltest.Same(t, "a stop with one colour", look.Ramp.Stops[1].Steep, look.Ramp.Stops[1].Level)
}

func TestABadLookOfTerrainIsNamed(t *testing.T) {
	for keys, cause := range map[string]string{
		`"materials": [{"slot": 8, "size": 1}]`:                                    "a slot of its own from 0 to 7",
		`"materials": [{"slot": 1, "size": 1}, {"slot": 1, "size": 1}]`:            "a slot of its own",
		`"materials": [{"slot": 0, "size": 0}]`:                                    "its size, 0, is not between",
		`"ramp": [{"at": 1, "level": "#000000"}, {"at": 0.5, "level": "#ffffff"}]`: "from the bottom to the top",
		`"radius": 99`: "its radius, 99, is not between",
	} {
		_, _, err := fio.Decode([]byte(groundOf(keys)), home.Resolve("a.fio"))
		leveltest.WantError(t, err, "a.fio", cause)
	}
}
