package asset_test

import (
	"image"
	"image/color"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
)

func corners(m image.Image) (out [4]d.Color) {
	for i := range out {
		out[i], _ = color.NRGBAModel.Convert(m.At(i&1*(m.Bounds().Dx()-1), i>>1*(m.Bounds().Dy()-1))).(d.Color)
	}
	return out
}

func TestTilePictureShowsWhatTheCellSays(t *testing.T) {
	s := drawtest.New(t)
	r := drawtest.Red
	g := drawtest.Green
	b := drawtest.Blue
	y := drawtest.Yellow
	w := drawtest.White
	drawtest.Add(s, d.ID{}, &d.Palette{Key: 1, Colors: []d.Color{{}, w}, Transparent: 2})
	key := func(ts *d.Tileset) { ts.ColorKey = r }
	loud := corners(asset.Placeholder(image.Pt(16, 16)))
	for name, c := range map[string]struct {
		cell d.Cell
		want [4]d.Color
	}{
		"upright":            {drawtest.QuarteredTile, [4]d.Color{r, g, b, y}},
		"mirrored":           {drawtest.QuarteredTile.WithOrient(d.FlipY), [4]d.Color{b, y, r, g}},
		"turned clockwise":   {drawtest.QuarteredTile.WithOrient(d.Orient(0).Turned(1, false)), [4]d.Color{b, r, y, g}},
		"recoloured":         {drawtest.QuarteredTile.WithPalette(1), [4]d.Color{w, {}, b, y}},
		"keyed, indexed":     {s.Lone(s.Images["quartered"], key).WithPalette(1), [4]d.Color{{}, {}, b, y}},
		"keyed, true colour": {s.Lone(&asset.Image{RGBA: s.Images["quartered"].RGBA}, key), [4]d.Color{{}, g, b, y}},
		"off the sheet":      {d.TileCell(1, 99), loud},
		"with no sheet":      {d.TileCell(77, 0), loud},
	} {
		leveltest.Same(t, name, corners(asset.TilePicture(s.Images, s.Level, c.cell)), c.want)
	}
}

func TestSheetPictureIsWholeOrAPlaceholderOfItsSize(t *testing.T) {
	s := drawtest.New(t)
	sheet := asset.SheetPicture(s.Images, &d.Tileset{Image: "quartered", ColorKey: drawtest.Blue}, nil)
	leveltest.Same(t, "corners", corners(sheet), [4]d.Color{drawtest.Red, drawtest.Green, {}, drawtest.Yellow})
	gone := asset.SheetPicture(s.Images, &d.Tileset{Image: "gone", ImageSize: image.Pt(48, 1<<30)}, nil)
	leveltest.Same(t, "size", gone.Bounds().Size(), image.Pt(48, 2048))
}
