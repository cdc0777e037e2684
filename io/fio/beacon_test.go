package fio_test

import (
	"testing"

	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheLightsOfVersion2MeanWhatTheyDid(t *testing.T) {
	text := leveltest.ReadFile(t, "../../testdata/v2/beacon.fio")
	level, _ := decode(t, text)
	leveltest.Same(t, "text", encode(t, level), text)
	leveltest.Same(t, "the sun", level.Settings().Lighting.SunIntensity(), 0.25)
	lamp := classes.Read(level, level.Entity(level.Children(level.Layers()[0].ID)[0]))
	leveltest.Same(t, "cone and direction", [2]float64{lamp.Spot().Cone, lamp.Spot().Direction[2]}, [2]float64{50.5, -1})
	leveltest.Same(t, "flicker", lamp.Flicker(), "aaaaaaaazzzzzzzz")
}
