package fio

import (
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

const prefabFormat = formatPrefix + "prefab"

// EncodePrefab is [Encode] for a level that is the content of a prefab.
func EncodePrefab(w io.Writer, level *document.Level, dir document.Path) error {
	s := &schema{dir: dir, level: level, needsVersion2: levelNeedsVersion2(level)}
	return s.encode(w, prefabFormat, s.levelKeys)
}

// DecodePrefab is [Decode] for a prefab file.
func DecodePrefab(data []byte, file document.Path) (*document.Level, []string, error) {
	return DecodeWith(data, file, DecodeOptions{Prefab: true})
}

func (s *schema) instance(c *codec.Coder, in *document.Instance) {
	c.Object(func() {
		codec.Required(c, "prefab", &in.Prefab, s.path)
		codec.Optional(c, "revision", &in.Revision, codec.Text)
		codec.Default(c, "transform", &in.Transform, mgl64.Ident4(), affine)
		codec.Lines(c, "members", &in.Members, s.member)
		codec.Lines(c, "tiles", &in.Tiles, s.instanceTiles)
	})
}

// affine maps where the three axes and the origin go.
func affine(c *codec.Coder, m *mgl64.Mat4) {
	var columns [4]document.Vec3
	for i := range columns {
		columns[i] = m.Col(i).Vec3()
	}
	codec.Tuple(c, columns[:], vec3)
	if c.Reading() {
		*m = mgl64.Mat4FromCols(columns[0].Vec4(0), columns[1].Vec4(0), columns[2].Vec4(0), columns[3].Vec4(1))
	}
}

func (s *schema) member(c *codec.Coder, m *document.Member) {
	c.Object(func() {
		codec.Required(c, "source", &m.Source, id)
		codec.Optional(c, "name", &m.Name, codec.Text)
		c.Member("fields", len(m.Fields) > 0, func() { codec.Pairs(c, &m.Fields, fieldName, s.fieldValue) })
		codec.List(c, "wires", &m.Wires, wire)
		codec.Optional(c, "moved", &m.Moved, vec3)
		codec.Optional(c, "turned", &m.Turned, codec.Float)
	})
}

// hasMovedMembers reports whether an object is an instance that keeps the place of a member.
func hasMovedMembers(o document.Object) bool {
	g, ok := o.(*document.Group)
	return ok && g.Instance != nil && slices.ContainsFunc(g.Instance.Members, func(m document.Member) bool {
		return m.Moved != document.Vec3{} || m.Turned != 0
	})
}

func (s *schema) instanceTiles(c *codec.Coder, t *document.InstanceTiles) {
	c.Object(func() {
		codec.Required(c, "layer", &t.Layer, id)
		codec.Optional(c, "source", &t.Source, id)
		codec.Always(c, "anchor", &t.Anchor, vec3)
		codec.Optional(c, "depth", &t.Depth, integer)
		codec.List(c, "pattern", &t.Pattern, instanceCell)
		codec.List(c, "laid", &t.Laid, instanceCell)
		s.cellFields(c, "cellFields", &t.CellFields)
		s.cellFields(c, "covered", &t.Covered)
	})
	if c.Reading() {
		for _, laid := range t.Laid {
			t.Bounds = t.Bounds.Union(document.CellRect(laid.At))
		}
	}
}

func instanceCell(c *codec.Coder, v *document.InstanceCell) {
	c.Object(func() {
		codec.Required(c, "at", &v.At, point)
		codec.Required(c, "tile", &v.Cell, cell)
		codec.Optional(c, "under", &v.Under, cell)
		codec.Optional(c, "stacked", &v.Stacked, codec.Bool)
		codec.Optional(c, "offset", &v.Offset, vec2)
	})
}
