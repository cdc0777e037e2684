package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

func (r *reader) addClasses() {
	defs := r.project.Defs
	r.enums, r.entityDefs = map[string][]string{}, map[int]schema.EntityDef{}
	for _, enum := range slices.Concat(defs.Enums, defs.ExternalEnums) {
		var values []string
		for _, v := range enum.Values {
			values = append(values, v.ID)
		}
		r.enums[enum.Identifier] = values
		r.settings.Extra = append(r.settings.Extra, extra("enum:"+enum.Identifier, strings.Join(values, " ")))
	}
	r.fieldDefs = map[int]schema.FieldDef{}
	r.noteFieldDefs(defs.LevelFields)
	for _, def := range defs.Entities {
		r.noteFieldDefs(def.FieldDefs)
		r.entityDefs[def.UID] = def
		size := vec(def.Width, def.Height)
		corner := cornerOf(size, pivotOf(def.PivotX, def.PivotY))
		class := &document.Class{
			Node: r.node("", document.ID{}, def.Identifier), Description: string(def.Doc), Color: r.color(def.Color),
			Box: document.EmptyBox().Add(r.settings.Plane.ToWorld(corner)).Add(r.settings.Plane.ToWorld(corner.Add(size))),
		}
		if def.TileRect != nil && strings.EqualFold(def.RenderMode, "Tile") && min(def.Width, def.Height) > 0 {
			likeness := &document.Entity{Class: def.Identifier}
			r.setSprite(likeness, def, *def.TileRect, size, pivotOf(def.PivotX, def.PivotY))
			class.Sprite = likeness.Sprite
		}
		for _, field := range def.FieldDefs {
			class.Defs = append(class.Defs, r.fieldDef(field))
		}
		if !r.add(class) {
			return
		}
	}
}

func pivotOf(x, y float64) document.Vec2 { return document.Vec2{clamp(x, 0, 1), clamp(y, 0, 1)} }

// cornerOf returns the top left of a box, measured from its pivot.
func cornerOf(size, pivot document.Vec2) document.Vec2 {
	return document.Vec2{0 - pivot[0]*size[0], 0 - pivot[1]*size[1]}
}

func (r *reader) addEntities(list []schema.Entity, layer *document.Layer) {
	place := r.builder.Level().Placement(layer)
	for _, from := range list {
		def := r.entityDefs[from.DefUID]
		e := &document.Entity{Node: r.node(from.IID, layer.ID, ""), Class: from.Identifier, Pos: place.ToWorld(vec(from.Px[0], from.Px[1]))}
		e.Fields = r.fields(from.FieldInstances)
		size, pivot := vec(max(cmp.Or(from.Width, def.Width), 1), max(cmp.Or(from.Height, def.Height), 1)),
			pivotOf(from.Pivot[0], from.Pivot[1])
		if from.Tile != nil {
			r.setSprite(e, def, *from.Tile, size, pivot)
		}
		if e.Sprite.Size != size {
			e.Shape = outline(strings.EqualFold(def.RenderMode, "Ellipse"), size, pivot)
		}
		if !r.add(e) {
			return
		}
	}
}

// outline returns an entity's box or ellipse. Those reach right and down from
// the entity, so around any other pivot it takes a polygon.
func outline(round bool, size, pivot document.Vec2) document.Shape {
	s := document.Shape{Kind: document.RectShape, Size: size}
	if round {
		s.Kind = document.EllipseShape
	}
	if pivot == (document.Vec2{}) {
		return s
	}
	var points []document.Vec2
	for _, p := range s.Outline() {
		p = p.Add(cornerOf(size, pivot))
		points = append(points, document.Vec2{math.Round(p[0]*64)/64 + 0, math.Round(p[1]*64)/64 + 0})
	}
	points = slices.Compact(points)
	if points[0] == points[len(points)-1] {
		points = points[:len(points)-1]
	}
	return document.Shape{Kind: document.PolygonShape, Size: size, Points: points}
}

func rectOf(t schema.Rect) image.Rectangle {
	if old := t.SrcRect; old != nil {
		t.X = old[0]
		t.Y = old[1]
		t.W = old[2]
		t.H = old[3]
	}
	return image.Rect(int(t.X), int(t.Y), int(t.X)+int(t.W), int(t.Y)+int(t.H))
}

// setSprite gives an entity of a size the sprite that shows its tile as its definition says.
func (r *reader) setSprite(e *document.Entity, def schema.EntityDef, tile schema.Rect, size, pivot document.Vec2) {
	set, rect := r.tilesets[tile.TilesetUID], rectOf(tile)
	if set == nil {
		r.warn("entities of %q wear a tile of a tileset that the project lacks", e.Class)
	}
	if set == nil || set.path == "" || rect.Empty() {
		e.Extra = document.Extras{extra("tile", fmt.Sprint(rect.Min.X, rect.Min.Y, rect.Dx(), rect.Dy()))}
		return
	}
	texels := vec(rect.Dx(), rect.Dy())
	shown := size
	across := size[0] / texels[0]
	down := size[1] / texels[1]
	crop := func(to document.Vec2) {
		keep := image.Pt(max(int(math.Round(to[0])), 1), max(int(math.Round(to[1])), 1))
		rect.Min = rect.Min.Add(image.Pt(int(pivot[0]*float64(rect.Dx()-keep.X)), int(pivot[1]*float64(rect.Dy()-keep.Y))))
		rect.Max = rect.Min.Add(keep)
	}
	switch strings.ToLower(def.TileRenderMode) {
	case "fitinside":
		shown = texels.Mul(min(across, down))
	case "cover":
		crop(size.Mul(1 / max(across, down)))
	case "fullsizecropped", "crop":
		shown = document.Vec2{min(size[0], texels[0]), min(size[1], texels[1])}
		crop(shown)
	case "fullsizeuncropped":
		shown = texels
	case "repeat", "nineslice":
		if size != texels {
			r.warn("the tile of %q is stretched over its entities, where LDtk repeats it or its middle", e.Class)
		}
	}
	if opacity(def.TileOpacity) < 1 {
		r.warn("the tile of %q is drawn without its opacity", e.Class)
	}
	if cell, _ := r.tile(set, rect, image.Point{}); !cell.Empty() {
		e.Sprite = document.Sprite{Tile: cell, Size: shown, Anchor: pivot}
	}
}
