package views

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func TestEdgesStandOutFromTheLevelsOwnBackground(t *testing.T) {
	night, snow := document.Color{R: 50, G: 60, B: 110, A: 255}, document.Color{R: 230, G: 240, B: 250, A: 255}
	dark, light := overlay.Dark(), overlay.Light()
	for name, c := range map[string]struct {
		background  document.Color
		kind        camera.Kind
		theme, want overlay.Colors
	}{
		"night in the light theme": {night, camera.Top, light, dark},
		"snow in the dark theme":   {snow, camera.Top, dark, light},
		"a view without it":        {night, camera.Front, light, light},
		"a level without one":      {document.Color{}, camera.Top, light, light},
	} {
		got := colorsOver(projection.New(assets.New()), &document.Settings{Background: c.background}, c.kind, c.theme)
		leveltest.Same(t, name, got.Edge, c.want.Edge)
	}
}
