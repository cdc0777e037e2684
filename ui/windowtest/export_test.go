package windowtest

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"
)

func TestTheExportedPictureHasTheUnsavedStrokeAndTheViewLivesOn(t *testing.T) {
	s := newFixture(t, 1)
	e := s.open("beach.tmx")
	e.pickTile(coral)
	e.Drag(1, e.cell(1, 1), e.cell(2, 1))
	e.AwaitTitle("*beach.tmx")
	e.command("PNG of the whole map")
	e.Keys("Return")
	var picture image.Image
	e.Await("the picture", func() bool {
		file, err := os.Open(s.path("beach.png"))
		if err == nil {
			picture, err = png.Decode(file)
			must(t, file.Close())
		}
		return err == nil
	})
	at := func(x, y int) color.Color { return color.RGBAModel.Convert(picture.At(x, y)) }
	if picture.Bounds().Size() != image.Pt(128, 128) || at(16, 16) != coral || at(15, 15) != sand {
		t.Errorf("the picture is %v, with %v beside %v", picture.Bounds(), at(16, 16), at(15, 15))
	}
	e.Keys("ctrl+z")
	e.park()
	e.AwaitColor("the stroke to be undone", e.cell(1, 1), sand)
}
