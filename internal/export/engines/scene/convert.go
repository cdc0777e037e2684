package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/internal/base/preset"
)

// conversion takes a finished scene to another scale and other axes. It changes the vertices and
// positions themselves, so that the root has no transform for an engine to carry along.
type conversion struct {
	scale float64
	up    preset.Axis
}

func (c conversion) direction(v mgl64.Vec3) mgl64.Vec3 {
	if c.up == preset.ZUp {
		return mgl64.Vec3{v[0], 0 - v[2], v[1]}
	}
	return v
}

func (c conversion) point(v mgl64.Vec3) mgl64.Vec3 { return c.direction(v).Mul(c.scale) }

func (c conversion) apply(root *Node) {
	for n := range root.all {
		c.node(n)
		if n.Extras != nil {
			c.extras(n.Extras)
		}
	}
	for _, m := range root.meshes() {
		for _, p := range m.Parts {
			for i, v := range p.Vertices {
				p.Vertices[i].Pos = narrow(c.point(widen(v.Pos)))
				p.Vertices[i].Normal = narrow(c.direction(widen(v.Normal)))
			}
		}
	}
	if c.up == preset.ZUp {
		root.Extras.Up = "z"
	}
}

func (c conversion) node(n *Node) {
	n.Translation = c.point(n.Translation)
	n.Rotation.V = c.direction(n.Rotation.V)
	if c.up == preset.ZUp {
		n.Scale[1], n.Scale[2] = n.Scale[2], n.Scale[1]
	}
	l := n.Light
	if l == nil {
		return
	}
	if c.up == preset.ZUp && (l.Sun || l.Outer > 0) { // it shines along its own -Z whichever axis is up, and has no children
		n.Rotation = n.Rotation.Mul(mgl64.QuatRotate(mgl64.DegToRad(90), mgl64.Vec3{1, 0, 0}))
	}
	if !l.Sun { // light falls with the square of the distance
		l.Range *= c.scale
		l.Intensity *= c.scale * c.scale
	}
}

func (c conversion) extras(x *Extras) {
	x.UnitsPerMetre /= c.scale
	x.FogDistance *= c.scale
	if x.Scroll != nil {
		scroll := c.point(mgl64.Vec3(x.Scroll))
		x.Scroll = scroll[:]
	}
	for _, points := range append(slices.Clip(x.Hulls), x.Outline) {
		for i, p := range points {
			points[i] = c.point(p)
		}
	}
}
