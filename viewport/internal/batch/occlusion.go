package batch

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/scene"
)

const occlusionWidth, occlusionHeight = 128, 72

// occlusionBuffer is a coarse picture of how near the large faces in sight are, which tells
// what they hide. A cell counts only a face that fills all of it, so nothing that
// shows is ever taken for hidden.
type occlusionBuffer struct {
	on bool
	// cells holds one over the depth beyond which nothing shows, or zero.
	cells [occlusionHeight][occlusionWidth]float32
	// The line of sight through the corner x,y of a cell is corner + x·across + y·down,
	// and goes one unit ahead.
	corner, across, down document.Vec3
	// scale and origin take a sideways slope to a column and row.
	scale, origin document.Vec2
	edges         []document.Vec3
}

func (c *occlusionBuffer) reset(v *scene.View) {
	c.on, c.cells = true, [occlusionHeight][occlusionWidth]float32{}
	size, focal := v.Part.Size(), v.PixelsPerUnitAt(1)
	c.scale = document.Vec2{focal * occlusionWidth / float64(size.X), focal * occlusionHeight / float64(size.Y)}
	c.origin = document.Vec2{
		(float64(v.Camera.Size.X)/2 - float64(v.Part.Min.X)) * c.scale[0] / focal,
		(float64(v.Camera.Size.Y)/2 - float64(v.Part.Min.Y)) * c.scale[1] / focal,
	}
	c.across, c.down = v.Right.Mul(1/c.scale[0]), v.Up.Mul(-1/c.scale[1])
	c.corner = v.Forward.Sub(c.across.Mul(c.origin[0])).Sub(c.down.Mul(c.origin[1]))
}

// form returns n·sight as the factors of x and y and a constant.
func (c *occlusionBuffer) form(n document.Vec3) document.Vec3 {
	return document.Vec3{n.Dot(c.across), n.Dot(c.down), n.Dot(c.corner)}
}

// least returns a form that gives, at a cell's top left, f's least value in the cell.
func least(f document.Vec3) document.Vec3 {
	f[2] += min(f[0], 0) + min(f[1], 0)
	return f
}

// add enters a face that is turned to the eye. Its corners are moved by shift to be measured from there.
func (c *occlusionBuffer) add(corners []projection.Vertex, normal, shift document.Vec3, near float64) {
	last := corners[len(corners)-1].World().Add(shift)
	nearness := c.form(normal.Mul(1 / normal.Dot(last)))
	// The first bound keeps out the part that the near plane cuts away.
	c.edges = append(c.edges[:0], least(document.Vec3{0, 0, 1 / near}.Sub(nearness)))
	for i := range corners {
		p := corners[i].World().Add(shift)
		c.edges, last = append(c.edges, least(c.form(p.Cross(last)))), p
	}
	nearness = least(nearness)
	for y := range c.cells {
		lo, hi := 0.0, occlusionWidth-1.0
		for i := 0; i < len(c.edges) && lo <= hi; i++ {
			e := &c.edges[i]
			switch rest := e[1]*float64(y) + e[2]; {
			case e[0]*lo+rest >= 0 && e[0]*hi+rest >= 0:
			case e[0] > 0:
				lo = -rest / e[0]
			case e[0] < 0:
				hi = -rest / e[0]
			default:
				hi = -1
			}
		}
		if !(lo <= hi) { // also for NaN
			continue
		}
		for x, row := int(math.Ceil(lo)), &c.cells[y]; x <= int(hi); x++ {
			if n := float32(nearness[0]*float64(x) + nearness[1]*float64(y) + nearness[2]); n > row[x] {
				row[x] = n
			}
		}
	}
}

var allCells = image.Rect(0, 0, occlusionWidth, occlusionHeight)

// hides reports whether nothing shows, within some cells, of a box that reaches
// so far along the view's right, up and gaze from a middle measured from the eye.
func (c *occlusionBuffer) hides(v *scene.View, middle, reach document.Vec3, within image.Rectangle) bool {
	depth := middle.Dot(v.Forward)
	nearest := (depth-reach[2])*0.98 - 1 // edges are drawn a little nearer than they are
	if nearest < 1 {
		return false
	}
	span := func(at, reach float64, axis int) (lo, hi int) {
		a, b := 1/nearest*c.scale[axis], 1/(2*depth-nearest)*c.scale[axis]
		from, to := min((at-reach)*a, (at-reach)*b), max((at+reach)*a, (at+reach)*b)
		return int(max(from+c.origin[axis]-0.25, 0)), int(min(to+c.origin[axis]+1.25, occlusionWidth))
	}
	var r image.Rectangle
	r.Min.X, r.Max.X = span(middle.Dot(v.Right), reach[0], 0)
	r.Min.Y, r.Max.Y = span(-middle.Dot(v.Up), reach[1], 1)
	r = r.Intersect(within)
	for y, limit := r.Min.Y, float32(1/nearest); y < r.Max.Y; y++ {
		for _, n := range c.cells[y][r.Min.X:r.Max.X] {
			if n <= limit {
				return false
			}
		}
	}
	return true
}

func (c *occlusionBuffer) hidesBall(v *scene.View, center document.Vec3, radius float64, within image.Rectangle) bool {
	return c.on && c.hides(v, center.Sub(v.Eye), document.Vec3{radius, radius, radius}, within)
}

// A view with fewer than fewBrushes in sight is not worth the work, nor is a face
// of a brush whose size is less than smallOccluder of its distance.
const fewBrushes, smallOccluder = 100, 0.2

// dropHidden takes out of b.visibleBrushes the brushes that others hide.
func (b *brushBuilder) dropHidden() {
	v, r := &b.view, &b.view.Brushes
	if !v.Perspective || v.Exit != projection.None || len(b.visibleBrushes) < fewBrushes {
		return
	}
	b.occlusion.reset(v)
	hidden := func(box *document.Box) bool {
		var reach document.Vec3
		for i, half := range box.Size().Mul(0.5) {
			reach[0] += math.Abs(v.Right[i]) * half
			reach[1] += math.Abs(v.Up[i]) * half
			reach[2] += math.Abs(v.Forward[i]) * half
		}
		return b.occlusion.hides(v, box.Center().Sub(v.Eye), reach, allCells)
	}
	b.items = b.items[:0]
	for _, row := range b.visibleBrushes {
		box := &r.Bounds[row.index]
		if distance := v.Distance(*box); box.Size().Len() > smallOccluder*distance && r.Class[row.index]&projection.Curved == 0 {
			b.items = append(b.items, item{uint64(projection.Sortable(distance) >> 20), row.index})
		}
	}
	b.sorter.sort(b.items)
	for _, it := range b.items {
		if hidden(&r.Bounds[it.index]) {
			continue
		}
		eye := b.viewpoint(it.index)
		for i := range r.Faces[it.index] {
			if f := &r.Faces[it.index][i]; eye.sees(f) {
				if how, _ := b.shaderOf(f); how < blendedShader && how != cutOutShader {
					b.occlusion.add(r.Vertices[f.First:][:f.Count], f.Normal, r.Offset[it.index].Sub(v.Eye), 1.01*v.Near())
				}
			}
		}
	}
	b.items = b.items[:0]
	b.visibleBrushes = slices.DeleteFunc(b.visibleBrushes, func(row item) bool {
		return drawKey(row.key)&selectedBit == 0 && hidden(&r.Bounds[row.index])
	})
}
