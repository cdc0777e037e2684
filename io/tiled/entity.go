package tiled

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

// fillObjectLayer adds a layer's objects; shift is its offset with those of its groups.
func (r *mapReader) fillObjectLayer(group *tree.Element, l *document.Layer, shift document.Vec2) {
	l.Color = optionalColor(group, "color")
	if group.Choice("draworder", "topdown", "index") == 1 {
		l.Sorting = document.SortByOrder
	}
	objects := group.Children("object")
	for i, e := range objects {
		if !r.reached(e, i, len(objects)) {
			return
		}
		o := r.object(e, r.objectIDs.byNumber)
		entity := &document.Entity{
			Node: r.objectIDs.node(e, l.ID), Class: o.class, Roll: o.roll, Fade: o.fade, Shape: o.shape,
			Pos: l.Plane.ToWorld(project(l.Grid, o.pos).Add(shift)),
		}
		entity.Name = o.name
		entity.Hidden = o.hidden
		entity.Fields = o.fields
		entity.Extra = append(entity.Extra, o.extra...)
		restoreEntity(entity, l.Plane)
		if o.gid != 0 {
			entity.Sprite = r.sprite(e, o)
			if o.shape.Kind == document.RectShape {
				entity.Shape = document.Shape{}
			}
		}
		if !r.add(e, entity) {
			return
		}
	}
}

// project returns where an object's position lies in the picture. On an
// isometric map Tiled measures along the grid's axes, a tile's height to a cell,
// and on an oblique one as if there were no skew.
func project(g document.Grid, p document.Vec2) document.Vec2 {
	if g.Oblique() {
		return g.Shear().Mul2x1(p)
	}
	if g.Kind != document.Isometric {
		return p
	}
	return document.Vec2{(p[0] - p[1]) * float64(g.Cell.X) / float64(2*g.Cell.Y), (p[0] + p[1]) / 2}
}

func (r *mapReader) sprite(e *tree.Element, o object) document.Sprite {
	sheets := r.sheets
	if o.gidFrom != nil {
		sheets = r.templateSheets(o.gidFrom)
	}
	c, err := sheets.cell(e, o.gid)
	if err != nil {
		e.Fail("object gid: %v", err)
		return document.Sprite{}
	}
	s, _ := sheets.find(o.gid)
	art := s.artSize(c.Tile())
	return document.Sprite{
		Tile: c, Anchor: s.anchor(r.settings.Grid),
		Size: document.Vec2{cmp.Or(o.shape.Size[0], art[0]), cmp.Or(o.shape.Size[1], art[1])},
	}
}
