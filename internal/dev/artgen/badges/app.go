package badges

import (
	"image"

	"golang.org/x/image/draw"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// App draws the program's icon, 256×256: a cube of tiles on a dark plate.
func App() image.Image {
	const size, half, radius, edge, gap = 1024, 512, 210, 400, 11
	c := pix.Shaded(size, size, func(x, y int) byte {
		x, y = x-half, y-half
		if dx, dy := max(pix.Abs(x)-(half-24-radius), 0), max(pix.Abs(y)-(half-24-radius), 0); dx*dx+dy*dy > radius*radius {
			return pix.Clear
		}
		run := pix.Abs(x) * 1000 / 866 // along a slanting edge of the cube
		ink := pix.If[byte](x < 0, 'l', 'r')
		u := run
		v := y + run/2
		if v < 0 {
			ink = 't'
			u = -y + x*500/866
			v = -y - x*500/866
		}
		seam := func(t int) bool { return t > edge-gap || t%(edge/2) < gap || t%(edge/2) > edge/2-gap }
		switch {
		case seam(u) || seam(v):
			return 'p'
		case ink == 't' && u < edge/2 && v < edge/2:
			return 'y'
		}
		return ink
	})
	big := c.Image(kit.ColorTable{}.With("ptlry", 0x1d2129, 0xa9d0ff, 0x4c9aff, 0x2463c4, 0xffd35c))
	icon := image.NewNRGBA(image.Rect(0, 0, size/4, size/4))
	draw.BiLinear.Scale(icon, icon.Rect, big, big.Rect, draw.Src, nil)
	return icon
}
