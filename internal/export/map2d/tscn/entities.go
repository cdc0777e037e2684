package tscn

import (
	"cmp"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/map2d/flat"
	"fio-editor/projection"
)

func (b *builder) addEntities(to *node, l *document.Layer) *node {
	n := to.add("Node2D", l.Name, "")
	n.setIf(l.Sorting != document.SortByOrder, "y_sort_enabled", yes)
	for _, e := range b.Entities(l) {
		b.addEntity(n, e)
	}
	return n
}

// addEntity adds a node that is not turned, in the group of its class. Its sprite and its shape have the rotation.
func (b *builder) addEntity(to *node, e flat.Entity) {
	isArea := e.Source.Shape.Closed() && e.Source.Shape.Kind != document.TextShape && len(e.Figure) >= 3
	kind := "Marker2D"
	if isArea {
		kind = "Area2D"
	} else if e.Source.Shape.Kind == document.PathShape {
		kind = "Path2D"
	}
	n := to.add(kind, cmp.Or(e.Source.Name, e.Source.Class, "Entity"), e.Source.Class)
	n.setIf(e.Unseen, "visible", no)
	n.setIf(e.Source.Fade != 0, "modulate", construct("Color", 1, 1, 1, 1-e.Source.Fade))
	n.set("position", vector(e.At))
	switch {
	case isArea:
		b.addShape(n, withoutRepeats(e.Figure), false)
	case e.Source.Shape.Kind == document.PathShape:
		n.set("curve", b.curve(e.Figure))
	case e.Source.Shape.Text != nil:
		addLabel(n, e.Source)
		b.LoseIf(true, "texts have Godot's own font, in its plain style", e.Source)
	}
	b.describe(n, e.Source.Class, &e.Source.Node, e.AllFields)
	n.setIf(e.BehavesAs != "", "metadata/behaves_as", text(e.BehavesAs))
	n.setIf(e.Source.Roll != 0, "metadata/rotation", float(e.Source.Roll))
	n.setIf(len(e.AllWires) > 0, "metadata/wires", array(e.AllWires, wire))
	b.LoseIf(e.Shown&(projection.HasModel|projection.IsLight) != 0, "models and lights are only fields of their entities", e.Source)
	if e.Shown&projection.HasSprite == 0 {
		return
	}
	rows := &b.Tables.Entities
	if len(rows.Pieces[e.Slot]) == 0 {
		b.addSprite(n, "Sprite", rows.Look[e.Slot], rows.Card[e.Slot], document.Vec2{})
	}
	for _, p := range rows.Pieces[e.Slot] {
		b.addSprite(n, "Sprite", p.Look, p.Card, document.Vec2{})
	}
}

// withoutRepeats takes out the corners that a round shape has twice, over which Godot fails to cut a polygon up.
func withoutRepeats(polygon []document.Vec2) (corners []document.Vec2) {
	for i, p := range polygon {
		if !near(p, polygon[(i+1)%len(polygon)]) {
			corners = append(corners, p)
		}
	}
	return corners
}

func wire(w exported.Wire) variant {
	return dictionary(
		member("output", text(w.Output)), member("target", text(w.Target)), member("target_name", text(w.TargetName)),
		member("input", text(w.Input)), member("parameter", text(w.Parameter)), member("delay", float(w.Delay)),
		member("once", variant(strconv.FormatBool(w.Once))),
	)
}

func (b *builder) curve(corners []document.Vec2) variant {
	var data []document.Vec2
	for _, p := range corners {
		data = append(data, document.Vec2{}, document.Vec2{}, p) // after its two handles
	}
	curve := b.addResource("Curve2D")
	curve.set("_data", dictionary(member("points", points(data))))
	curve.set("point_count", integer(len(corners)))
	return curve.ref
}

func addLabel(to *node, e *document.Entity) {
	n, t := to.add("Label", "Text", ""), e.Shape.Text
	n.set("offset_right", float(e.Shape.Size[0]))
	n.set("offset_bottom", float(e.Shape.Size[1]))
	n.setIf(e.Roll != 0, "rotation", float(mgl64.DegToRad(e.Roll)))
	n.set("theme_override_colors/font_color", color(t.Color))
	n.set("theme_override_font_sizes/font_size", integer(int(math.Round(t.Size))))
	n.set("text", text(t.Content))
	n.set("horizontal_alignment", integer(int(t.AlignX))) // Godot counts them in the same order
	n.set("vertical_alignment", integer(int(t.AlignY)))
	n.setIf(t.Wrap, "autowrap_mode", "2") // between words
}

type frame struct {
	region  int32
	seconds float64
}

// framesOf lists what a region shows in turn. Godot refuses a frame that takes no time.
func (b *builder) framesOf(region int32) (frames []frame) {
	art := &b.Tables.Art
	for i, millis := range art.FrameMillis(region) {
		if millis > 0 {
			frames = append(frames, frame{art.Frames(region)[i], float64(millis) / 1000})
		}
	}
	if len(frames) == 0 {
		return []frame{{art.Regions[region].Shown, 1}}
	}
	return frames
}

// addSprite adds a picture at a point, by which it is sorted, and from which its card is measured.
func (b *builder) addSprite(to *node, name string, look projection.Look, card projection.Card, at document.Vec2) *node {
	var n *node
	frames := b.framesOf(look.Region())
	r := b.Tables.Art.Regions[frames[0].region]
	if len(frames) > 1 {
		n = to.add("AnimatedSprite2D", name, "")
		n.set("sprite_frames", b.spriteFrames(look, frames))
		n.set("autoplay", text("default"))
	} else {
		n = to.add("Sprite2D", name, "")
		n.set("texture", b.texture(r.Picture, look.Palette()))
		n.set("region_enabled", yes)
		n.set("region_rect", rect("Rect2", r.Rect))
	}
	axes := mgl64.Mat2FromCols(card.U.Mul(1/float64(r.Rect.Dx())), card.V.Mul(1/float64(r.Rect.Dy())))
	rotation := math.Round(math.Atan2(card.U[1], card.U[0])*1e9) / 1e9
	scale := document.Vec2{axes.Col(0).Len(), math.Copysign(axes.Col(1).Len(), axes.Det())}
	n.setIf(at != document.Vec2{}, "position", vector(at))
	n.setIf(rotation != 0, "rotation", float(rotation))
	n.setIf(!near(scale, document.Vec2{1, 1}), "scale", vector(scale))
	n.set("centered", no)
	n.set("offset", vector(axes.Inv().Mul2x1(card.Corner)))
	return n
}

// spriteFrames returns the one resource for all sprites with a look.
func (b *builder) spriteFrames(look projection.Look, frames []frame) variant {
	look = projection.NewLook(look.Region(), look.Palette())
	if b.animations[look] != "" {
		return b.animations[look]
	}
	list := array(frames, func(f frame) variant {
		r, part := b.Tables.Art.Regions[f.region], b.addResource("AtlasTexture")
		part.set("atlas", b.texture(r.Picture, look.Palette()))
		part.set("region", rect("Rect2", r.Rect))
		return dictionary(member("duration", float(f.seconds)), member("texture", part.ref))
	})
	all := b.addResource("SpriteFrames")
	animation := dictionary(member("frames", list), member("loop", yes), member("name", `&"default"`), member("speed", "1.0"))
	all.set("animations", "["+animation+"]")
	b.animations[look] = all.ref
	return all.ref
}
