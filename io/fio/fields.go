package fio

import (
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// keptPrefix starts the key of an [document.Extra] that holds a key which this
// program does not know. Its value is the key's JSON.
const keptPrefix = "native:"

// valueKeys names each [document.ValueKind].
var valueKeys = [...]string{"text", "bool", "int", "float", "color", "vector", "file", "ref", "list", "record", "point", "tile"}

var (
	int64s       = codec.Between[int64](math.MinInt64, math.MaxInt64)
	squareOrient = codec.Between[document.Orient](0, int64(document.FlipX|document.FlipY|document.FlipDiagonal))
)

// annotated maps an object that has fields and extras: first its own keys, then
// those two, then the lists that take lines of their own, if any. Unknown keys
// are kept among the extras.
func (s *schema) annotated(c *codec.Coder, fields *document.Fields, extra *document.Extras, keys, lists func()) {
	var foreign document.Extras
	var unknown []codec.Unknown
	for _, x := range *extra {
		if key, ok := strings.CutPrefix(x.Key, keptPrefix); ok {
			unknown = append(unknown, codec.Unknown{Key: key, JSON: x.Value})
		} else {
			foreign = append(foreign, x)
		}
	}
	keys()
	if fields != nil {
		c.Member("fields", len(*fields) > 0, func() { codec.Pairs(c, fields, fieldName, s.fieldValue) })
	}
	c.Member("extra", len(foreign) > 0, func() { codec.Pairs(c, &foreign, extraKey, s.extraValue) })
	if lists != nil {
		lists()
	}
	c.Rest(&unknown)
	if c.Reading() {
		for _, u := range unknown {
			foreign = append(foreign, document.Extra{Key: keptPrefix + u.Key, Value: u.JSON})
		}
		*extra = foreign
	}
}

func extraKey(x *document.Extra) *string { return &x.Key }

func (s *schema) extraValue(c *codec.Coder, x *document.Extra) {
	if strings.HasPrefix(x.Key, keptPrefix) {
		c.Failf("keys that start with %q are reserved", keptPrefix)
	}
	if strings.HasSuffix(x.Key, document.FileSuffix) || strings.HasSuffix(x.Key, document.OutputSuffix) {
		s.path(c, (*document.Path)(&x.Value))
		return
	}
	codec.Text(c, &x.Value)
}

// value maps a value as plain JSON where that tells its kind, and otherwise as
// an object whose one key names the kind.
func (s *schema) value(c *codec.Coder, v *document.Value) {
	plain := v.Type == "" && isPlain(*v)
	if c.Reading() {
		v.Kind, plain = plainKind(c)
	}
	if plain {
		s.content(c, v)
		return
	}
	c.Object(func() {
		given := 0
		for i, key := range valueKeys {
			kind := document.ValueKind(i)
			c.Member(key, v.Kind == kind, func() {
				given++
				if c.Reading() {
					v.Kind = kind
				}
				s.content(c, v)
			})
		}
		if given != 1 {
			c.Failf("a value needs exactly one of the keys %s", strings.Join(valueKeys[:], ", "))
		}
		codec.Optional(c, "type", &v.Type, codec.Text)
	})
}

// isPlain reports whether JSON alone tells v's kind. It does not for a whole
// float, since JSON tools rewrite 1.0 as 1.
func isPlain(v document.Value) bool {
	return v.Kind <= document.IntValue || v.Kind == document.ListValue ||
		v.Kind == document.FloatValue && v.Float != math.Trunc(v.Float)
}

func plainKind(c *codec.Coder) (kind document.ValueKind, plain bool) {
	switch c.Kind() {
	case codec.ObjectKind:
		return 0, false
	case codec.BoolKind:
		return document.BoolValue, true
	case codec.ListKind:
		return document.ListValue, true
	case codec.NumberKind:
		if _, whole := c.Whole(); whole {
			return document.IntValue, true
		}
		return document.FloatValue, true
	}
	return document.TextValue, true
}

func (s *schema) content(c *codec.Coder, v *document.Value) {
	switch v.Kind {
	case document.TextValue:
		codec.Text(c, &v.Text)
	case document.BoolValue:
		codec.Bool(c, &v.Bool)
	case document.IntValue:
		int64s(c, &v.Int)
	case document.FloatValue:
		codec.Float(c, &v.Float)
	case document.ColorValue:
		color(c, &v.Color)
	case document.TileValue:
		c.Object(func() {
			codec.Optional(c, "image", &v.File, s.path)
			codec.Optional(c, "rect", &v.Rect, rect)
			codec.Optional(c, "frames", &v.Clip.Frames, frameCount)
			codec.Optional(c, "frameMillis", &v.Clip.FrameMillis, count)
			codec.Optional(c, "frameStep", &v.Clip.FrameStep, point)
			codec.Optional(c, "tag", &v.Clip.Tag, codec.Text)
			codec.Optional(c, "orient", &v.Clip.Orient, squareOrient)
		})
	case document.VectorValue, document.PointValue:
		vec3(c, &v.Vector)
	case document.FileValue:
		s.path(c, &v.File)
	case document.RefValue:
		id(c, &v.Ref)
	case document.ListValue:
		codec.Items(c, &v.List, s.value)
	case document.RecordValue:
		codec.Pairs(c, &v.Record, fieldName, s.fieldValue)
	}
}

func fieldName(f *document.Field) *string { return &f.Name }

func (s *schema) fieldValue(c *codec.Coder, f *document.Field) { s.value(c, &f.Value) }
