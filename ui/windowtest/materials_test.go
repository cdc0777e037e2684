package windowtest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
)

func plainImage(t *testing.T, c color.RGBA) string {
	m := image.NewRGBA(image.Rect(0, 0, 32, 32))
	draw.Draw(m, m.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var out bytes.Buffer
	must(t, png.Encode(&out, m))
	return out.String()
}

const slab = `{
"classname" "worldspawn"
"wad" "gone.wad"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) sand 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) sand 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) sand 0 0 0 1 1
( 64 64 16 ) ( 64 65 16 ) ( 65 64 16 ) sand 0 0 0 1 1
( 64 64 16 ) ( 65 64 16 ) ( 64 64 17 ) sand 0 0 0 1 1
( 64 64 16 ) ( 64 64 17 ) ( 64 65 16 ) sand 0 0 0 1 1
}
}
{
"classname" "info_player_start"
"origin" "32 32 64"
}
`

var materialsTab = image.Pt(1130, 402)

func (e *editor) awaitThumbnail(what string, c color.RGBA) {
	e.Await(what, func() bool {
		_, count := e.Find(c, e.browser())
		return count > 500
	})
}

func TestAnImageThatIsAddedToAProjectsFolderIsOffered(t *testing.T) {
	s := newFixture(t, 1)
	s.write("game/project.fioproj", `{"format": "fio-project", "version": 1, "assetFolders": ["art"]}`)
	s.write("game/a.fio", `{"format": "fio-level", "version": 1, "layers": [{"type": "objectLayer"}]}`)
	s.write("game/art/a1.png", plainImage(t, sand))
	e := s.start(nil, s.path("game/a.fio"))
	e.AwaitTitle("a.fio")
	e.Click(1, materialsTab)
	e.awaitThumbnail("the image that was there", sand)
	s.write("game/art/a2.png", plainImage(t, coral))
	e.awaitThumbnail("the new image", coral)
	s.write("game/art/walls/a3.png", plainImage(t, mint))
	e.awaitThumbnail("the image in a new folder", mint)
}

func TestAMapFollowsItsWADAndItsTexturesFolder(t *testing.T) {
	s := newFixture(t, 1)
	s.write("game/maps/q.map", slab)
	s.write("game/textures/sand.png", plainImage(t, sand))
	e := s.start(nil, s.path("game/maps/q.map"))
	e.AwaitTitle("q.map")
	// The warning is all that is orange in the list of problems.
	warned := func() bool {
		picture, list := e.Picture(), e.points(232, 594, 900, 614)
		for y := list.Min.Y; y < list.Max.Y; y++ {
			for x := list.Min.X; x < list.Max.X; x++ {
				if c := picture.RGBAAt(x, y); c.R > 180 && c.B < 110 {
					return true
				}
			}
		}
		return false
	}
	e.Keys("Escape", "ctrl+j") // the first puts off the question where the WAD is
	e.Await("the warning", warned)
	s.write("game/maps/gone.wad", "WAD2\x00\x00\x00\x00\x0c\x00\x00\x00")
	e.Await("the warning to go", func() bool { return !warned() })

	e.Click(1, materialsTab)
	e.awaitThumbnail("the image that was there", sand)
	s.write("game/textures/coral.png", plainImage(t, coral))
	e.awaitThumbnail("the new image", coral)
}
