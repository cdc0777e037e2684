package pix

// Doubled returns c at twice its size, with the steps of its slopes made finer.
func (c *Canvas) Doubled() *Canvas {
	return Shaded(2*c.W, 2*c.H, func(x, y int) byte {
		cx, cy := x/2, y/2
		dx, dy := x%2*2-1, y%2*2-1
		beside, above := c.At(cx+dx, cy), c.At(cx, cy+dy)
		if beside == above && beside != c.At(cx-dx, cy) && above != c.At(cx, cy-dy) {
			return beside
		}
		return c.At(cx, cy)
	})
}

// Turned returns c after a quarter turn counter-clockwise.
func (c *Canvas) Turned() *Canvas {
	return Shaded(c.H, c.W, func(x, y int) byte { return c.At(c.W-1-y, x) })
}
