package tscn

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/projection"
)

func (b *builder) addLayers(to *node, parent document.ID) error {
	for _, id := range b.Level.Children(parent) {
		if l := b.Level.Layer(id); l != nil && b.Holds(l) {
			if err := cmp.Or(b.to.Progress(), b.addLayer(to, l)); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLayer leaves a folder where the level's origin is, since each layer has the place and the tint that its folders give it.
func (b *builder) addLayer(to *node, l *document.Layer) (err error) {
	var n *node
	switch l.Kind {
	case document.FolderLayer:
		n = to.add("Node2D", l.Name, "")
		err = b.addLayers(n, l.ID)
	case document.TileLayer:
		n, err = b.addTiles(b.scrolling(to, l), l)
	case document.ValueLayer:
		n, err = b.addValues(to, l)
	case document.ImageLayer:
		n = b.addImage(b.scrolling(to, l), l)
	case document.ObjectLayer:
		n = b.addEntities(b.scrolling(to, l), l)
	case document.TerrainLayer:
		return nil
	}
	if err != nil {
		return err
	}
	n.setIf(l.Hidden, "visible", no)
	if l.Kind != document.FolderLayer {
		tint := b.Tables.Layer(l.ID).Tint
		n.setIf(tint != [4]float64{1, 1, 1, 1}, "modulate", construct("Color", tint[:]...))
		b.blend(n, l)
	}
	b.describe(n, l.Class, &l.Node, l.Fields)
	var cells []entry
	for _, c := range l.CellFields {
		cells = append(cells, entry{vectori(c.At), b.fields(c.Fields)})
	}
	n.setIf(len(cells) > 0, "metadata/cells", dictionary(cells...))
	return nil
}

func (b *builder) blend(n *node, l *document.Layer) {
	b.LoseIf(l.Blend == document.BlendScreen, "the blend mode screen becomes add", l)
	mode := map[document.Blend]variant{document.BlendAdd: "1", document.BlendScreen: "1", document.BlendMultiply: "3"}[l.Blend]
	if mode == "" {
		return
	}
	material := b.addResource("CanvasItemMaterial")
	material.set("blend_mode", mode)
	n.set("material", material.ref)
	shareMaterial(n)
}

func shareMaterial(n *node) {
	for _, child := range n.children {
		child.set("use_parent_material", yes)
		shareMaterial(child)
	}
}

// scrolling returns the parent for a layer's node: to, or a Parallax2D in it if the layer has parallax or repeats.
func (b *builder) scrolling(to *node, l *document.Layer) *node {
	row := b.Tables.Layer(l.ID)
	var period document.Vec2
	for axis, wrap := range row.Wrap {
		if wrap == document.WrapRepeat && row.Picture != projection.None && !l.Framed() {
			period[axis] = b.Tables.Art.ImageSize(row)[axis]
		}
	}
	b.LoseIf(l.Kind.HasCells() && row.Wrap != [2]document.Wrap{}, "layers of cells do not repeat", l)
	b.LoseIf(l.Scroll[0] != 0 && period[0] == 0 || l.Scroll[1] != 0 && period[1] == 0,
		"images scroll only if they repeat and have no frame", l)
	if row.Parallax == (document.Vec2{1, 1}) && period == (document.Vec2{}) {
		return to
	}
	// Godot measures parallax from the top left of the view, and the level from its middle.
	screen := b.Level.Settings().Screen
	var offset, speed document.Vec2
	copies := 1
	for axis := range offset {
		offset[axis] = (1 - row.Parallax[axis]) * (screen[axis]/2 - row.ParallaxCenter[axis])
		if period[axis] > 0 {
			offset[axis] += b.Origin(l)[axis] + l.ImageOffset[axis]
			speed[axis] = l.Scroll[axis]
			copies = max(copies, 2*int(screen[axis]/period[axis])+3)
		}
	}
	n := to.add("Parallax2D", l.Name, "")
	n.set("scroll_scale", vector(row.Parallax))
	n.set("scroll_offset", vector(offset))
	if period != (document.Vec2{}) {
		n.set("repeat_size", vector(period))
		n.set("autoscroll", vector(speed))
		n.set("repeat_times", integer(copies))
	}
	return n
}

// clampReach is how many texels beyond its picture a layer carries its edges on.
const clampReach = 4096

func (b *builder) addImage(to *node, l *document.Layer) *node {
	row, at := b.Tables.Layer(l.ID), b.Origin(l)
	if row.Picture == projection.None {
		n := to.add("Polygon2D", l.Name, "")
		n.set("position", vector(at))
		n.setIf(l.Framed(), "polygon", points(document.Shape{Kind: document.RectShape, Size: l.Frame}.Outline()))
		return n
	}
	// A region that reaches beyond its texture shows the edges there, or with texture_repeat the picture again.
	var lo document.Vec2
	hi, repeats := b.Tables.Art.Pictures[row.Picture].Size(), false
	for axis, wrap := range row.Wrap {
		scale, offset := row.ImageScale[axis], row.ImageOffset[axis]
		first, last := -offset/scale, (l.Frame[axis]-offset)/scale
		switch {
		case l.Framed() && wrap == document.WrapBlank:
			lo[axis], hi[axis] = max(first, 0), max(min(last, hi[axis]), first, 0)
		case l.Framed():
			lo[axis], hi[axis] = first, last
			repeats = repeats || wrap == document.WrapRepeat
		case wrap == document.WrapClamp:
			lo[axis], hi[axis] = -clampReach, hi[axis]+clampReach
		}
		at[axis] += offset + lo[axis]*scale
		if wrap == document.WrapRepeat && !l.Framed() {
			at[axis] = 0 // the Parallax2D has the offset
		}
	}
	n := to.add("Sprite2D", l.Name, "")
	n.setIf(repeats, "texture_repeat", "2")
	n.set("position", vector(at))
	n.setIf(row.ImageScale != document.Vec2{1, 1}, "scale", vector(row.ImageScale))
	n.set("texture", b.texture(row.Picture, 0))
	n.set("centered", no)
	n.set("region_enabled", yes)
	n.set("region_rect", construct("Rect2", lo[0], lo[1], hi[0]-lo[0], hi[1]-lo[1]))
	return n
}

// addValues adds a TileMapLayer without tiles, whose local_to_map finds the cell under a point.
func (b *builder) addValues(to *node, l *document.Layer) (*node, error) {
	cells, values, err := b.Values(l)
	if err != nil {
		return nil, err
	}
	set := b.tileSetOf(l.Grid)
	n := set.addLayer(to, l.Name)
	n.set("position", vector(b.Origin(l).Add(set.shift)))
	n.set("metadata/bounds", rect("Rect2i", cells))
	n.set("metadata/values", "PackedInt32Array("+joined(values, integer)+")")
	var names []entry
	for _, v := range l.Values {
		names = append(names, entry{integer(v.Value), text(v.Name)})
	}
	n.set("metadata/names", dictionary(names...))
	return n, nil
}
