// Package topdown draws the sheets of the top-down kit: ground, houses and
// props, and the tall scenery.
package topdown

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/nature"
	"fio-editor/internal/dev/artgen/pix"
)

// Sheet draws the picture of [kit.TopDown].
func Sheet() image.Image {
	s := pix.NewSheet(kit.TopDown(""))
	drawGround(s)
	drawHouses(s)
	drawProps(s)
	return s.Image(kit.Inks())
}

// Scenery draws the picture of [kit.Scenery].
func Scenery() image.Image {
	s := pix.NewSheet(kit.Scenery(""))
	stand := func(c *pix.Canvas, shadow int) *pix.Canvas { return c.Standing(32, 48, 0).Shadowed(shadow, 7) }
	for i, tree := range []*pix.Canvas{
		nature.Broadleaf(32, 40, 8, 1), nature.Broadleaf(28, 36, 8, 5),
		nature.Fruited(nature.Broadleaf(28, 33, 8, 3), 25), nature.Broadleaf(32, 37, 8, 4).Recolored("123456", "ZzvvVw"),
		nature.Pine(28, 46, 4), nature.Pine(24, 37, 3),
	} {
		s.Put(kit.Beside(kit.Oak, i, 0), stand(tree, tree.W-6))
		s.Put(kit.Beside(kit.Skyline, i, 0), tree.Standing(32, 48, 0))
	}
	s.Put(kit.Well, stand(well(), 28))
	s.Put(kit.Stall, stand(stall(), 32), stand(stall().Recolored("stu45", "nopxy"), 32))
	s.Put(kit.Lamp, stand(lamp(), 10))
	s.Put(kit.Menhir, stand(menhir(), 18))
	s.Put(kit.Tent, stand(tent(), 32))
	return s.Image(kit.Inks())
}
