package generate

import (
	"cmp"
	"encoding/json"
	"image"
	"slices"

	"fio-editor/document"
)

// address is the way to an entity.
type address struct {
	EntityIID string `json:"entityIid"`
	LayerIID  string `json:"layerIid"`
	LevelIID  string `json:"levelIid"`
	WorldIID  string `json:"worldIid"`
}

// tocAddress is an address in the order of the table of contents.
type tocAddress struct {
	WorldIID  string `json:"worldIid"`
	LevelIID  string `json:"levelIid"`
	LayerIID  string `json:"layerIid"`
	EntityIID string `json:"entityIid"`
}

type tocEntry struct {
	Identifier    string            `json:"identifier"`
	Instances     list[tocAddress]  `json:"instances"`
	InstancesData list[tocInstance] `json:"instancesData"`
}

type tocInstance struct {
	IIDs   tocAddress      `json:"iids"`
	WorldX int             `json:"worldX"`
	WorldY int             `json:"worldY"`
	WidPx  int             `json:"widPx"`
	HeiPx  int             `json:"heiPx"`
	Fields json.RawMessage `json:"fields"`
}

type entityJSON struct {
	Identifier     string          `json:"__identifier"`
	Grid           [2]int          `json:"__grid"`
	Pivot          document.Vec2   `json:"__pivot"`
	Tags           list[string]    `json:"__tags"`
	Tile           *rectJSON       `json:"__tile"`
	SmartColor     string          `json:"__smartColor"`
	IID            string          `json:"iid"`
	Width          int             `json:"width"`
	Height         int             `json:"height"`
	DefUID         int             `json:"defUid"`
	Px             [2]int          `json:"px"`
	FieldInstances list[fieldJSON] `json:"fieldInstances"`
	WorldX         *int            `json:"__worldX,omitempty"`
	WorldY         *int            `json:"__worldY,omitempty"`
}

// findAddresses notes where each entity is. Of several with one ID, references lead to the first.
func (g *generator) findAddresses() {
	g.addresses = map[document.ID]address{}
	for _, r := range g.rooms {
		for def, s := range r.slots {
			for e := range entitiesIn(r.level, s.main.ID) {
				if _, taken := g.addresses[e.ID]; !taken {
					g.addresses[e.ID] = address{cmp.Or(g.Source.IIDs[e.ID], e.ID.String()), r.layerIID(def), r.iid, g.worldIID(r.world)}
				}
			}
		}
	}
}

// entities lists those of a layer whose grid starts at offset.
func (g *generator) entities(r *room, def *layerDef, layer *document.Layer, offset image.Point) (out list[entityJSON]) {
	for o := range r.level.Walk(layer.ID) {
		_, isGroup := o.(*document.Group)
		_, isEntity := o.(*document.Entity)
		g.losses.AddIf(isGroup, "groups are dissolved", o)
		g.losses.AddIf(!isGroup && !isEntity, "brushes and patches are left out", o)
	}
	for stored, e := range entitiesIn(r.level, layer.ID) {
		c := g.classNamed(className(e))
		if c == nil {
			continue
		}
		g.noteEntityLosses(c, stored)
		corner, size := c.boxOf(e)
		c.ownWidths = c.ownWidths || size.X != c.look.size.X
		c.ownHeights = c.ownHeights || size.Y != c.look.size.Y
		at := r.picture(e.Pos).Sub(vec(offset))
		px := rounded(at.Add(corner).Add(document.Vec2{c.look.pivot[0] * float64(size.X), c.look.pivot[1] * float64(size.Y)}))
		values := g.instances(c, e.Fields, holder{stored, r.level.Settings().Plane, at, def.grid})
		entity := entityJSON{
			Identifier: c.identifier, Grid: [2]int{cellOf(px.X, c.look.pivot[0], def.grid), cellOf(px.Y, c.look.pivot[1], def.grid)},
			Pivot: c.look.pivot, Tags: c.tags(), Tile: cmp.Or(values.tile, c.look.tile), SmartColor: cmp.Or(values.color, c.color()),
			IID: g.addresses[e.ID].EntityIID, Width: size.X, Height: size.Y, DefUID: c.uid, Px: [2]int{px.X, px.Y}, FieldInstances: values.fields,
		}
		if _, stored := g.Source.IIDs[e.ID]; g.addresses[e.ID].LevelIID != r.iid && (!stored || !r.known) {
			entity.IID = r.ID.Derive(e.ID.String()).String()
		}
		inWorld := px.Add(r.Rect.Min)
		if !r.linear {
			entity.WorldX, entity.WorldY = &inWorld.X, &inWorld.Y
		}
		if c.source.ExportToToc {
			g.addToToc(c, entity, inWorld, tocAddress{g.worldIID(r.world), r.iid, r.layerIID(def), entity.IID})
		}
		out = append(out, entity)
	}
	return out
}

// cellOf returns the cell that LDtk counts an entity to. A pivot on its far edge belongs to the cell before.
func cellOf(px int, pivot float64, grid int) int {
	if pivot == 1 {
		px--
	}
	return px / grid
}

// boxOf returns the top left of an entity's box, measured from its position, and its size.
func (c *class) boxOf(e *document.Entity) (corner document.Vec2, size image.Point) {
	extent, anchor := vec(c.look.size), c.look.pivot
	switch outline := e.Shape.Outline(); {
	case len(outline) > 0:
		lo, hi := boundsOf(outline)
		size = rounded(hi.Sub(lo))
		return lo, image.Pt(max(size.X, 1), max(size.Y, 1))
	case e.Sprite.Size[0] <= 0 || e.Sprite.Size[1] <= 0:
	case e.Sprite.IsZero() && c.Sprite.Size[0] > 0 && c.Sprite.Size[1] > 0: // the class's sprite, resized
		extent = document.Vec2{extent[0] * e.Sprite.Size[0] / c.Sprite.Size[0], extent[1] * e.Sprite.Size[1] / c.Sprite.Size[1]}
	default:
		extent = e.Sprite.Size
	}
	if !e.Sprite.IsZero() {
		anchor = e.Sprite.Anchor
	}
	size = rounded(document.Vec2{max(extent[0], 1), max(extent[1], 1)})
	return document.Vec2{-anchor[0] * float64(size.X), -anchor[1] * float64(size.Y)}, size
}

func boundsOf(points []document.Vec2) (lo, hi document.Vec2) {
	lo, hi = points[0], points[0]
	for _, p := range points {
		lo, hi = document.Vec2{min(lo[0], p[0]), min(lo[1], p[1])}, document.Vec2{max(hi[0], p[0]), max(hi[1], p[1])}
	}
	return lo, hi
}

// isBoxOrEllipse also takes the polygons that the reader makes of those, where the pivot is not the top left.
func isBoxOrEllipse(s document.Shape) bool {
	if s.Kind != document.PolygonShape || len(s.Points) < 4 {
		return s.Kind <= document.EllipseShape
	}
	lo, hi := boundsOf(s.Points)
	if len(s.Points) > 4 {
		return s.Size != document.Vec2{}
	}
	noCorner := func(p document.Vec2) bool { return p[0] != lo[0] && p[0] != hi[0] || p[1] != lo[1] && p[1] != hi[1] }
	return !slices.ContainsFunc(s.Points, noCorner)
}

func (g *generator) noteEntityLosses(c *class, e *document.Entity) {
	ownPicture := !e.Sprite.IsZero() && (e.Sprite.Tile != c.Sprite.Tile || e.Sprite.Image != c.Sprite.Image || e.Sprite.Rect != c.Sprite.Rect)
	g.losses.AddIf(e.Name != "", "the names of entities are left out", e)
	g.losses.AddIf(len(e.Wires) > 0, "wires are left out", e)
	g.losses.AddIf(e.Roll != 0 || e.Yaw != 0 || e.Pitch != 0, "entities are not turned", e)
	g.losses.AddIf(e.Fade != 0, "the opacity of entities is left out", e)
	g.losses.AddIf(e.Hidden, "hidden entities are shown", e)
	g.losses.AddIf(ownPicture, "entities take the look of their class", e)
	g.losses.AddIf(!isBoxOrEllipse(e.Shape), "polygons, paths, capsules and texts become boxes", e)
}

func (g *generator) addToToc(c *class, e entityJSON, at image.Point, iids tocAddress) {
	entry := find(g.toc, func(t *tocEntry) bool { return t.Identifier == c.identifier })
	if entry == nil {
		entry = &tocEntry{Identifier: c.identifier}
		g.toc = append(g.toc, entry)
	}
	if slices.Contains(g.source.Flags, oldTocFlag) {
		entry.Instances = append(entry.Instances, iids)
	}
	fields := []byte("{") // a map would lose their order
	for i, f := range c.fields {
		if !f.source.ExportToToc {
			continue
		}
		if len(fields) > 1 {
			fields = append(fields, ',')
		}
		fields = slices.Concat(fields, g.marshal(f.identifier), []byte(":"), g.marshal(e.FieldInstances[i].Value))
	}
	entry.InstancesData = append(entry.InstancesData, tocInstance{iids, at.X, at.Y, e.Width, e.Height, append(fields, '}')})
}
