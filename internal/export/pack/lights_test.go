package pack_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestABundleSpellsOutBeamsFlickerAndTheSun(t *testing.T) {
	game := export(t, build(t, document.PathOf("../../../testdata/v2/beacon.fio")))
	level := must(game.Level(game.Levels[0].File))
	lamp := named(level, "Lamp")
	leveltest.Same(t, "version", level.Version, 2)
	leveltest.Same(t, "sun, cone and pitch", [3]float64{level.Lighting.SunStrength, lamp.Fields["cone"].Float, lamp.Pitch},
		[3]float64{0.25, 50.5, -90})
	leveltest.Same(t, "pattern", lamp.Fields["pattern"].Text, "aaaaaaaazzzzzzzz")

	game = export(t, build(t, levelOf(t, `{"type": "entity", "class": "light", "name": "lost", "fields": {"target": "nothing"}}`,
		`{"type": "entity", "class": "light", "name": "turned", "fields": {"mangle": "90 -30 0"}}`)))
	level = must(game.Level(game.Levels[0].File))
	turned := named(level, "turned")
	leveltest.Same(t, "the cone of a light whose target is lost", named(level, "lost").Fields["cone"].Float, 0.0)
	leveltest.Same(t, "by its mangle", [3]float64{turned.Fields["cone"].Float, turned.Yaw, turned.Pitch}, [3]float64{40, 90, -30})
}
