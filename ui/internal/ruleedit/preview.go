package ruleedit

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"slices"

	xdraw "golang.org/x/image/draw"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/ui/internal/kit"
)

// maxPreview is the most pixels a side that a preview is drawn with.
const maxPreview = 1024

// samplePicture draws tiles over the faint colours of a sample's values.
func (s subject) samplePicture(sample rulecmd.Sample, l legend, tiles []rules.Tile) image.Image {
	grid := sample.Grid
	lo, hi := grid.Extent(sample.Bounds)
	scale := min(1, maxPreview/max(hi[0]-lo[0], hi[1]-lo[1], 1))
	pixel := func(v document.Vec2) image.Point { return image.Pt(int((v[0]-lo[0])*scale), int((v[1]-lo[1])*scale)) }
	out := image.NewNRGBA(image.Rectangle{Max: pixel(hi)})
	for at := range edit.Rectangle(out.Rect) {
		cell := grid.CellAt(lo.Add(document.Vec2{float64(at.X) + 0.5, float64(at.Y) + 0.5}.Mul(1 / scale)))
		if v := sample.Value(cell); cell.In(sample.Bounds) && !v.Empty() {
			c := l.value(v.Value()).Color
			out.SetNRGBA(at.X, at.Y, color.NRGBA{R: c.R, G: c.G, B: c.B, A: 70})
		}
	}
	slices.SortStableFunc(tiles, func(a, b rules.Tile) int { return cmp.Compare(grid.Corner(a.At)[1], grid.Corner(b.At)[1]) })
	art := map[document.Cell]image.Image{}
	for _, t := range tiles {
		if art[t.Cell] == nil {
			art[t.Cell] = asset.TilePicture(s.Work.Assets, s.Doc().Level(), t.Cell)
		}
		size := art[t.Cell].Bounds().Size()
		foot := grid.Corner(t.At).Add(document.Vec2{0, grid.Size()[1]}) // a tile stands on the bottom left of its cell
		frame := image.Rectangle{
			Min: pixel(foot.Sub(document.Vec2{0, float64(size.Y)})), Max: pixel(foot.Add(document.Vec2{float64(size.X), 0})),
		}
		xdraw.NearestNeighbor.Scale(out, frame, art[t.Cell], art[t.Cell].Bounds(), draw.Over, nil)
	}
	return out
}

// newPreview returns a well that shows a picture as large as fits.
func newPreview(picture *image.Image) *kit.Widget {
	return kit.Painted(kit.Fixed(0, 0), func(p *kit.Pen, r kit.Rect) {
		p.Round(r, kit.InputBackground, kit.Border)
		if *picture != nil {
			p.Picture(r.Inset(4, 4), *picture)
		}
	})
}
