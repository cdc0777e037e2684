package batch

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
)

// gridBuilder adds the world's grid, and a layer's cells and bounds.
type gridBuilder struct {
	*frame
	outline []document.Vec2
}

const (
	// majorEvery is how many lines of the world grid lie from one strong line to the next.
	majorEvery = 8
	// finestGrid is the least distance between lines, in points.
	finestGrid = 8
)

// fade makes lines vanish with their distance from center. The zero fade does not.
type fade struct {
	center document.Vec3
	radius float64
}

// fadedLine draws a hairline in so many pieces, each fading on its own.
func (b *gridBuilder) fadedLine(f fade, from, to document.Vec3, color document.Color, pieces int) {
	if f.radius == 0 {
		b.line(from, to, color, b.hairline)
		return
	}
	at := func(i int) (document.Vec3, document.Color) {
		p := from.Add(to.Sub(from).Mul(float64(i) / float64(pieces)))
		d := p.Sub(f.center).Len() / f.radius
		return p, faded(color, 1.3*(1-d))
	}
	for i := range pieces {
		p, pColor := at(i)
		if q, qColor := at(i + 1); pColor.A != 0 || qColor.A != 0 {
			b.point(p, pColor, b.hairline)
			b.point(q, qColor, b.hairline)
		}
	}
}

// worldGrid lies behind everything: across a flat view, and otherwise on the
// level's plane around the camera's target.
func (b *gridBuilder) worldGrid() {
	v, first := &b.view, len(b.Points)
	axes, center := [2]document.Vec3{v.Right, v.Up}, v.Eye
	zoom := v.Camera.Zoom
	radius := float64(max(v.Camera.Size.X, v.Camera.Size.Y)) / zoom
	if !v.Flat {
		right, down, normal := v.Plane.Axes()
		axes, center = [2]document.Vec3{right, down.Mul(-1)}, v.Plane.ToWorld(v.Plane.ToPicture(v.Camera.Target))
		if v.Perspective {
			radius = max(v.Camera.Distance, math.Abs(v.Eye.Dot(normal)))
			zoom = v.Camera.Focal() / radius
		}
		zoom /= 2 // lines crowd on a slanted plane
	}
	step := b.options.GridStep
	if wanted := finestGrid * v.Camera.Scale / zoom; step < wanted {
		step *= math.Exp2(math.Ceil(math.Log2(wanted / step)))
	}
	for i, across := range axes {
		b.gridLines(center, across, axes[1-i], step, radius, false)
	}
	if v.Perspective {
		radius *= 3
	}
	for i, across := range axes {
		b.gridLines(center, across, axes[1-i], step*majorEvery, radius, true)
	}
	if v.Flat && b.hairline == 1 { // the lines lie on whole pixels, and need no smoothing
		b.add(Draw{Kind: ThinLines, Tint: white}, first, len(b.Points))
		return
	}
	b.lines(first, Ignore)
}

// gridLines draws the thin or the strong lines that run along one axis.
func (b *gridBuilder) gridLines(center, across, along document.Vec3, step, radius float64, major bool) {
	var f fade
	if !b.view.Flat {
		f = fade{center, radius}
	}
	colors, middle := &b.options.Colors, center.Dot(across)
	first := math.Ceil((middle - radius) / step)
	for n := range min(int(2*radius/step)+1, 4096) {
		i, color := first+float64(n), colors.Grid
		switch {
		case !major && math.Mod(i, majorEvery) == 0:
			continue
		case i == 0:
			color = faded(colors.Roles[overlay.AxisX+overlay.Role(along[1]+2*along[2])], 0.6)
		case major:
			color = colors.GridMajor
		}
		p := center.Add(across.Mul(i*step - middle))
		b.fadedLine(f, p.Sub(along.Mul(radius)), p.Add(along.Mul(radius)), color, 8)
	}
}

// cellGrid outlines a layer's cells twice: now, behind everything, to show on the
// ground, and by the draw that it returns, to show on tiles.
func (b *gridBuilder) cellGrid(l *projection.Layer) Draw {
	v := &b.view
	c := b.canvas(l)
	first := len(b.Points)
	size := l.Grid.Size()
	lo, hi := v.Sight(l, horizon*v.Camera.Distance)
	if v.Flat { // so that the ends of the lines do not make the rim of a kept picture stale
		beyond := document.Vec2{1, 1}.Mul(2 << squareBits / v.Camera.Zoom)
		lo, hi = lo.Sub(beyond), hi.Add(beyond)
	}
	var f fade
	if v.Perspective {
		middle := l.ToPicture(v.Camera.Target)
		f = fade{l.ToWorld(middle), min(1.5*v.Camera.Distance, 64*max(size[0], size[1]))}
		lo, hi = middle.Sub(document.Vec2{f.radius, f.radius}), middle.Add(document.Vec2{f.radius, f.radius})
	}
	root := &v.Tiles.Nodes[l.Root]
	lift := document.Vec2{0, l.Lift(int(root.High) - int(root.Low)).Len()}
	cells := l.Grid.Cover(lo.Sub(lift), hi.Add(lift))
	if !l.Bounds.Empty() {
		cells = cells.Intersect(l.Bounds)
	}

	points := min(size[0], size[1]) * v.PixelsPerUnit(v.Camera.Target) / v.Camera.Scale
	lifted := root.Raised() && (l.Grid.Kind != document.Orthogonal || !v.FaceOn(l.Plane))
	color := faded(opaqueWhite, (points-finestGrid/2)/finestGrid)
	switch {
	case color.A == 0 || cells.Empty():
	case !zigzag(l.Grid) && !lifted:
		vertex := c.vertices()
		for x := cells.Min.X; x <= cells.Max.X; x++ {
			b.fadedLine(f, vertex.at(x, cells.Min.Y), vertex.at(x, cells.Max.Y), color, 8)
		}
		for y := cells.Min.Y; y <= cells.Max.Y; y++ {
			b.fadedLine(f, vertex.at(cells.Min.X, y), vertex.at(cells.Max.X, y), color, 8)
		}
	case cells.Dx()*cells.Dy() <= quadBudget:
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				b.cellOutline(&c, f, image.Pt(x, y), color, lifted)
			}
		}
	}
	b.add(Draw{Kind: Lines, Tint: floats(faded(b.options.Colors.GridMajor, 0.75))}, first, len(b.Points))
	return Draw{
		Kind: Lines, First: int32(first), Count: int32(len(b.Points) - first),
		Tint: floats(b.options.Colors.CellGrid), Depth: b.depth(Test), Pull: b.points(markPull),
	}
}

// vertices is the corners of the cells of an orthogonal or isometric grid.
type vertices struct {
	canvas              *canvas
	start, across, down document.Vec2
}

func (c *canvas) vertices() vertices {
	start, across, down := lattice(c.Grid)
	return vertices{c, start, across, down}
}

// at returns the first corner of a cell.
func (v *vertices) at(x, y int) document.Vec3 {
	return v.canvas.world(v.start.Add(v.across.Mul(float64(x))).Add(v.down.Mul(float64(y))))
}

func (c *canvas) world(p document.Vec2) document.Vec3 { return c.origin.Add(c.Plane.ToWorld(p)) }

// cellOutline draws the edges of a cell that are not left to its neighbours.
func (b *gridBuilder) cellOutline(c *canvas, f fade, cell image.Point, color document.Color, lifted bool) {
	height := func(p image.Point) int {
		if lifted {
			return b.view.Tiles.Cell(c.Layer, p).Height()
		}
		return 0
	}
	h, center := height(cell), c.Grid.Center(cell)
	lift := c.Lift(h)
	if !b.view.Frustum.SeesBall(c.world(center).Add(lift), c.Grid.Size().Len()) {
		return
	}
	b.outline = c.Grid.AppendOutline(b.outline[:0], cell)
	for i, p := range b.outline {
		q := b.outline[(i+1)%len(b.outline)]
		out := p.Add(q).Mul(0.5).Sub(center)
		other := c.Grid.CellAt(center.Add(out.Mul(1.2)))
		if i >= len(b.outline)/2 && height(other) == h && (c.Bounds.Empty() || other.In(c.Bounds)) {
			continue
		}
		if lifted && c.Grid.Kind != document.Orthogonal { // a picture has no depth to hide the edge by
			if shown, _ := b.view.Tiles.Under(c.Layer, center.Add(out.Mul(0.8)).Add(c.Plane.ToPicture(lift)), true); shown != cell {
				continue
			}
		}
		b.fadedLine(f, c.world(p).Add(lift), c.world(q).Add(lift), color, 1)
	}
}

func zigzag(g document.Grid) bool {
	return g.Kind == document.Staggered || g.Kind == document.Hexagonal
}

func (b *gridBuilder) bounds(l *projection.Layer) {
	c := b.canvas(l)
	r := l.Bounds
	first := len(b.Points)
	if r.Empty() {
		return
	}
	vertex := c.vertices()
	corners := [4]document.Vec3{
		vertex.at(r.Min.X, r.Min.Y), vertex.at(r.Max.X, r.Min.Y), vertex.at(r.Max.X, r.Max.Y), vertex.at(r.Min.X, r.Max.Y),
	}
	if zigzag(c.Grid) {
		lo, hi := c.Grid.Extent(r)
		corners = [4]document.Vec3{c.world(lo), c.world(document.Vec2{hi[0], lo[1]}), c.world(hi), c.world(document.Vec2{lo[0], hi[1]})}
	}
	for i, p := range corners {
		b.line(p, corners[(i+1)%4], faded(b.options.Colors.Edge, 0.55), b.hairline)
	}
	b.lines(first, Test)
}
