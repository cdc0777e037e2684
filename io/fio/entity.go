package fio

import (
	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// maxFaces bounds the work of building one brush, which grows faster than its faces.
const maxFaces = 1024

var (
	shapeKind = codec.Enum[document.ShapeKind]("none", "point", "rect", "ellipse", "capsule", "polygon", "path", "text")
	surface   = codec.Enum[document.SurfaceKind]("plain", "water", "glass", "glow", "fog", "trigger", "noDraw", "sky", "cutOut")
	align     = codec.Enum[document.Align]("start", "center", "end", "justify")
)

func (s *schema) entityKeys(c *codec.Coder, e *document.Entity) {
	codec.Optional(c, "class", &e.Class, codec.Text)
	codec.Always(c, "pos", &e.Pos, vec3)
	codec.Optional(c, "yaw", &e.Yaw, codec.Float)
	codec.Optional(c, "pitch", &e.Pitch, codec.Float)
	codec.Optional(c, "scale", &e.Scale, vec3)
	codec.Optional(c, "roll", &e.Roll, codec.Float)
	codec.Optional(c, "fade", &e.Fade, codec.Float)
	codec.Optional(c, "sprite", &e.Sprite, s.sprite)
	shapeKey(c, &e.Shape)
	codec.List(c, "wires", &e.Wires, wire)
}

func (s *schema) sprite(c *codec.Coder, v *document.Sprite) {
	c.Object(func() {
		codec.Optional(c, "tile", &v.Tile, cell)
		codec.Optional(c, "image", &v.Image, s.path)
		codec.Optional(c, "size", &v.Size, vec2)
		codec.Optional(c, "anchor", &v.Anchor, vec2)
		codec.Optional(c, "rect", &v.Rect, rect)
		codec.Optional(c, "frames", &v.Frames, frameCount)
		codec.Optional(c, "frameMillis", &v.FrameMillis, count)
		codec.Optional(c, "frameStep", &v.FrameStep, point)
		codec.Optional(c, "tag", &v.Tag, codec.Text)
		codec.Optional(c, "repeat", &v.Repeat, codec.Bool)
		codec.Optional(c, "border", &v.Border, border)
	})
}

func shapeKey(c *codec.Coder, v *document.Shape) {
	isSet := v.Kind != document.NoShape || v.Size != document.Vec2{} || len(v.Points) > 0 || v.Text != nil
	c.Member("shape", isSet, func() {
		c.Object(func() {
			codec.Required(c, "kind", &v.Kind, shapeKind)
			codec.Optional(c, "size", &v.Size, vec2)
			codec.List(c, "points", &v.Points, vec2)
			codec.Pointer(c, "text", &v.Text, text)
		})
	})
}

func text(c *codec.Coder, t *document.Text) {
	c.Object(func() {
		codec.Optional(c, "content", &t.Content, codec.Text)
		codec.Optional(c, "font", &t.Font, codec.Text)
		codec.Optional(c, "size", &t.Size, codec.Float)
		codec.Optional(c, "color", &t.Color, color)
		codec.Optional(c, "wrap", &t.Wrap, codec.Bool)
		codec.Optional(c, "bold", &t.Bold, codec.Bool)
		codec.Optional(c, "italic", &t.Italic, codec.Bool)
		codec.Optional(c, "underline", &t.Underline, codec.Bool)
		codec.Optional(c, "strikeout", &t.Strikeout, codec.Bool)
		codec.Optional(c, "alignX", &t.AlignX, align)
		codec.Optional(c, "alignY", &t.AlignY, align)
	})
}

func wire(c *codec.Coder, w *document.Wire) {
	c.Object(func() {
		codec.Optional(c, "id", &w.ID, id)
		codec.Optional(c, "output", &w.Output, codec.Text)
		codec.Optional(c, "target", &w.Target, id)
		codec.Optional(c, "targetName", &w.TargetName, codec.Text)
		codec.Optional(c, "input", &w.Input, codec.Text)
		codec.Optional(c, "parameter", &w.Parameter, codec.Text)
		codec.Optional(c, "delay", &w.Delay, codec.Float)
		codec.Optional(c, "once", &w.Once, codec.Bool)
	})
}

// brushKeys reports whether the brush is a solid. One that is not must not keep
// the rest of the level from opening.
func (s *schema) brushKeys(c *codec.Coder, b *document.Brush) bool {
	codec.Optional(c, "surface", &b.Surface.Kind, surface)
	codec.Optional(c, "color", &b.Surface.Color, color)
	faces := b.Solid.Faces()
	codec.List(c, "faces", &faces, s.face)
	if len(faces) > maxFaces {
		c.Failf("the brush has %d faces, and %d is the most", len(faces), maxFaces)
	}
	if !c.Reading() || !c.OK() {
		return true
	}
	var err error
	b.Solid, err = document.NewSolid(faces)
	switch {
	case err != nil:
		c.Warnf("the brush %s is left out: %v", b.ID, err)
	case len(b.Solid.Faces()) < len(faces):
		c.Warnf("the brush %s has faces that do not touch it; they are left out", b.ID)
	}
	return err == nil
}

func (s *schema) face(c *codec.Coder, f *document.Face) {
	c.Object(func() {
		s.annotated(c, nil, &f.Extra, func() {
			codec.Required(c, "points", &f.Points, func(c *codec.Coder, p *[3]document.Vec3) { codec.Tuple(c, p[:], vec3) })
			codec.Optional(c, "material", &f.Material, s.path)
			codec.Default(c, "u", &f.Mapping.U, document.Vec3{1, 0, 0}, vec3)
			codec.Default(c, "v", &f.Mapping.V, document.Vec3{0, 0, -1}, vec3)
			codec.Optional(c, "offset", &f.Mapping.Offset, vec2)
			codec.Default(c, "scale", &f.Mapping.Scale, document.Vec2{1, 1}, vec2)
			codec.Optional(c, "rotation", &f.Mapping.Rotation, codec.Float)
		}, nil)
	})
}

func (s *schema) patchKeys(c *codec.Coder, p *document.Patch) {
	codec.Optional(c, "material", &p.Material, s.path)
	codec.Required(c, "rows", &p.Rows, integer)
	codec.Required(c, "columns", &p.Columns, integer)
	codec.List(c, "points", &p.Points, func(c *codec.Coder, point *document.PatchPoint) {
		n := [...]float64{point.Pos[0], point.Pos[1], point.Pos[2], point.UV[0], point.UV[1]}
		codec.Tuple(c, n[:], codec.Float)
		if c.Reading() {
			point.Pos, point.UV = document.Vec3(n[:3]), document.Vec2(n[3:])
		}
	})
}
