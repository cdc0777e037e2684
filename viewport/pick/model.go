package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
)

func widen(v mgl32.Vec3) document.Vec3 {
	return document.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// nearest keeps the first of the triangles that a line of sight meets, from either side.
type nearest struct {
	ray    camera.Ray
	t      float64
	normal document.Vec3
}

func newNearest(ray camera.Ray) nearest { return nearest{ray: ray, t: math.Inf(1)} }

func (n *nearest) found() bool { return !math.IsInf(n.t, 1) }

func (n *nearest) try(a, b, c document.Vec3) {
	const slack = 1e-9 // closes the seams between neighbours
	ab := b.Sub(a)
	ac := c.Sub(a)
	from := n.ray.Origin.Sub(a)
	normal, swept := ab.Cross(ac), from.Cross(n.ray.Dir)
	scale := -1 / normal.Dot(n.ray.Dir)
	u := ac.Dot(swept) * scale
	v := -ab.Dot(swept) * scale
	t := from.Dot(normal) * scale
	if u >= -slack && v >= -slack && u+v <= 1+slack && t < n.t && (t > 0 || n.ray.Endless) {
		n.t, n.normal = t, normal.Mul(math.Copysign(1, scale))
	}
}

// model hits the triangles of an entity's model.
func (p *probe) model(slot int32) (candidate, bool) {
	e := &p.Entities
	inverse := e.Pose[slot].Inv()
	n := newNearest(camera.Ray{
		Origin: inverse.Mul3x1(p.ray.Origin.Sub(p.Position(slot))), Dir: inverse.Mul3x1(p.ray.Dir), Endless: p.ray.Endless,
	})
	for _, part := range p.Art.Models[e.Model[slot]].Mesh.Parts {
		for i, at := 0, part.Indices; i+2 < len(at); i += 3 {
			n.try(widen(part.Vertices[at[i]].Pos), widen(part.Vertices[at[i+1]].Pos), widen(part.Vertices[at[i+2]].Pos))
		}
	}
	hit := Hit{Point: p.ray.At(n.t), Normal: inverse.Transpose().Mul3x1(n.normal).Normalize()}
	return candidate{Hit: hit, part: model}, n.found()
}

func (p *probe) portal(slot int32) (candidate, bool) {
	n, w := newNearest(p.ray), p.Entities.Window(slot)
	n.try(w[0], w[1], w[2])
	n.try(w[0], w[2], w[3])
	return candidate{Hit: Hit{Point: p.ray.At(n.t), Normal: n.normal.Normalize()}, part: model}, n.found()
}

func touchesModel(v *scene.View, area *scene.Frustum, slot int32) bool {
	e, at := &v.Entities, v.Position(slot)
	if !area.SeesBall(at, e.Radius[slot]) {
		return false
	}
	for _, part := range v.Art.Models[e.Model[slot]].Mesh.Parts {
		corner := func(i int) document.Vec3 {
			return at.Add(e.Pose[slot].Mul3x1(widen(part.Vertices[part.Indices[i]].Pos)))
		}
		for i := 0; i+2 < len(part.Indices); i += 3 {
			if len(area.Clip(corner(i), corner(i+1), corner(i+2))) > 0 {
				return true
			}
		}
	}
	return false
}
