package pick

import (
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/scene"
)

// reach is how near to an outline the pointer must be, in points.
const reach = 4

func (p *probe) entities() []candidate {
	slack := document.Vec2{1, 1}.Mul(reach * p.Camera.Scale)
	near := p.Through(p.pixel.Sub(slack), p.pixel.Add(slack))
	var found []candidate
	e := &p.Entities
	for _, slot := range entitiesAround(&p.View, p.pixel, p.pixel) {
		c, ok := p.entity(slot, &near)
		if !ok {
			continue
		}
		c.ID = e.ID[slot]
		c.Face = -1
		c.depth = p.Depth(c.Point)
		c.key = p.Key(slot)
		c.order = e.Order[slot]
		if c.part == icon && !p.Flat && p.showsAnchor(slot) {
			c.depth -= 4 * document.WorldLimit // it is drawn over everything
		}
		if c.part == model {
			c.key, c.order = 0, 0 // depth decides, even in a flat view
		} else {
			c.Normal = p.towardEye(c.Point, p.Layers[e.Layer[slot]].Plane.Normal())
		}
		found = append(found, c)
	}
	return found
}

// entitiesAround returns the visible, unlocked entities that may reach into some
// pixels, allowing for icons that have grown and layers that parallax has moved.
func entitiesAround(v *scene.View, lo, hi document.Vec2) []int32 {
	slack := document.Vec2{1, 1}.Mul(scene.MaxIcon * v.Camera.Scale)
	area, shift := v.Through(lo.Sub(slack), hi.Add(slack)), 0.0
	for _, slot := range v.Order {
		shift = max(shift, v.Shift(&v.Layers[slot]).Len())
	}
	return slices.DeleteFunc(v.Entities.Search(nil, func(b document.Box) bool { return area.SeesBox(&b, shift) }), func(slot int32) bool {
		return v.Parts(slot) == 0 || !unlocked(v.Tables, &v.Entities.Rows, slot)
	})
}

func (p *probe) entity(slot int32, near *scene.Frustum) (c candidate, ok bool) {
	parts := p.Parts(slot)
	if parts&(projection.HasSprite|projection.HasIcon) != 0 {
		c, ok = p.card(slot)
	}
	if !ok && parts&projection.HasModel != 0 && near.SeesBall(p.Position(slot), p.Entities.Radius[slot]) {
		c, ok = p.model(slot)
	}
	if !ok && parts&projection.IsPortal != 0 {
		c, ok = p.portal(slot)
	}
	if !ok {
		c, ok = p.figure(slot, near)
	}
	if !ok {
		c, ok = p.box(slot)
	}
	return c, ok
}

// showsAnchor reports whether no brush stands before an entity's position.
func (p *probe) showsAnchor(slot int32) bool {
	at, toward := p.Position(slot), *p
	toward.pixel, _ = p.Project(at)
	toward.ray = p.Camera.Ray(toward.pixel)
	return !slices.ContainsFunc(toward.brushes(nil, true), func(c candidate) bool {
		return c.depth < p.Depth(at)-scene.MaxIconPull && !c.translucent
	})
}

func (p *probe) towardEye(at, normal document.Vec3) document.Vec3 {
	switch {
	case p.Faces(at, normal):
		return normal
	case p.Faces(at, normal.Mul(-1)):
		return normal.Mul(-1)
	}
	return p.Forward.Mul(-1)
}

// card hits the whole square of an icon, and the texels of a sprite that show.
func (p *probe) card(slot int32) (candidate, bool) {
	card := p.Card(slot)
	normal := card.U.Cross(card.V)
	point, ok := p.ray.HitPlane(card.Corner, normal.Normalize())
	d := point.Sub(card.Corner)
	at := document.Vec2{d.Cross(card.V).Dot(normal), card.U.Cross(d).Dot(normal)}.Mul(1 / normal.Dot(normal))
	within := ok && min(at[0], at[1]) >= 0 && max(at[0], at[1]) <= 1
	if p.Entities.Class[slot]&projection.HasIcon != 0 {
		return candidate{Hit: Hit{Point: point}, part: icon}, within
	}
	shows := within && (p.Entities.Pieces[slot] != nil || p.Art.Covers(p.Entities.Look[slot], at))
	return candidate{Hit: Hit{Point: point}, part: sprite}, shows
}

func (p *probe) figure(slot int32, near *scene.Frustum) (candidate, bool) {
	f := p.Entities.Figure[slot]
	if f == nil {
		return candidate{}, false
	}
	if point, ok := touchOutline(&p.View, near, slot); ok {
		return candidate{Hit: Hit{Point: point}, part: outline, size: f.Area}, true
	}
	at, plane := p.Position(slot), p.Layers[p.Entities.Layer[slot]].Plane
	point, ok := p.ray.HitPlane(at, plane.Normal())
	return candidate{Hit: Hit{Point: point}, part: inside, size: f.Area},
		ok && f.Closed && encloses(f.Outline, plane.ToPicture(point.Sub(at)))
}

// touchOutline returns a point of an entity's outline that lies in area.
func touchOutline(v *scene.View, area *scene.Frustum, slot int32) (document.Vec3, bool) {
	f := v.Entities.Figure[slot]
	at := v.Position(slot)
	plane := v.Layers[v.Entities.Layer[slot]].Plane
	for i := range f.Edges() {
		a, b := f.Outline[i], f.Outline[(i+1)%len(f.Outline)]
		if kept := area.Clip(at.Add(plane.ToWorld(a)), at.Add(plane.ToWorld(b))); len(kept) > 0 {
			box := document.EmptyBox()
			for _, p := range kept {
				box = box.Add(p)
			}
			return box.Center(), true
		}
	}
	return document.Vec3{}, false
}

// encloses reports whether p is inside a polygon, by the even-odd rule.
func encloses(polygon []document.Vec2, p document.Vec2) bool {
	in := false
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (a[1] > p[1]) != (b[1] > p[1]) && p[0] < a[0]+(b[0]-a[0])*(p[1]-a[1])/(b[1]-a[1]) {
			in = !in
		}
	}
	return in
}
