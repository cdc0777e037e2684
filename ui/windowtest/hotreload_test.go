package windowtest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

// sheetOf returns a PNG whose first tile has a colour, and the others that colour with no red.
func sheetOf(t *testing.T, c color.RGBA) (content string, others color.RGBA) {
	sheet, others := image.NewRGBA(image.Rect(0, 0, 48, 16)), color.RGBA{G: c.G, B: c.B, A: 255}
	draw.Draw(sheet, sheet.Rect, image.NewUniform(others), image.Point{}, draw.Src)
	draw.Draw(sheet, image.Rect(0, 0, 16, 16), image.NewUniform(c), image.Point{}, draw.Src)
	var out bytes.Buffer
	must(t, png.Encode(&out, sheet))
	return out.String(), others
}

func TestASheetShowsHoweverItIsSavedAndTheLevelFollowsItsFile(t *testing.T) {
	s := newFixture(t, 1)
	const sheet = "art/sheets/sheet.png"
	level := strings.Replace(leveltest.ReadFile(t, s.path("beach.tmx")), "sheet.png", sheet, 1)
	s.write("beach.tmx", level)
	s.write(sheet, leveltest.ReadFile(t, s.path("sheet.png")))
	t.Setenv("FIO_SHADERS", s.path("glsl"))
	e := s.open("beach.tmx")
	e.park()
	for i, way := range leveltest.SaveMethods() {
		c := color.RGBA{R: 240, G: uint8(30 * i), B: 77, A: 255}
		content, others := sheetOf(t, c)
		way.Save(t, s.path(sheet), content)
		e.AwaitColor("the sheet saved by "+way.Name, e.cell(3, 3), c)
		e.Await("the browser to follow "+way.Name, func() bool {
			_, count := e.Find(others, e.browser())
			return count > 100
		})
	}
	e.AwaitTitle("beach.tmx")

	content, others := sheetOf(t, coral)
	s.write(sheet, content)
	s.write("beach.tmx", strings.Replace(level, `"csv">1,`, `"csv">2,`, 1))
	e.AwaitColor("the level's new cell, in the view as it was", e.cell(0, 0), others)
	e.AwaitTitle("beach.tmx")

	e.Keys("F5", "Return", "F7") // the first F5 asks how the map is played
	e.Await("the game's HUD", func() bool {
		_, count := e.Find(healthBar, e.views())
		return count > 1000
	})
	content, _ = sheetOf(t, mint)
	s.write(sheet, content)
	e.Await("the sheet in the paused game", func() bool {
		_, count := e.Find(mint, e.views())
		return count > 1000
	})

	s.write("glsl/look.frag", "void main() { fragment = vec4(0.2, 0.0, 1.0, 1.0); }")
	e.Await("the shader from the folder", func() bool {
		_, count := e.Find(color.RGBA{R: 51, B: 255, A: 255}, e.views())
		return count > 20
	})
}
