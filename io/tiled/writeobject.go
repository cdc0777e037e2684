package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

func (m *mapWriter) entity(to *tree.Node, e *document.Entity, l *document.Layer, place document.Placement) {
	n, base := to.Add("object").SetInt("id", m.objectIDs.of[e.ID]), m.baseOf(e.Extra)
	o := object{name: e.Name, class: e.Class, roll: e.Roll, fade: e.Fade, shape: e.Shape, extra: e.Extra}
	o.fields = slices.Concat(e.Fields, carriedByEntity(e, l.Plane))
	for above := range m.level.Ancestry(e.ID) {
		if above.Head().ID == l.ID {
			break
		}
		o.hidden = o.hidden || above.Head().Hidden
	}
	picture, offset := l.Plane.ToPicture(e.Pos), l.Plane.ToPicture(place.Origin).Sub(m.shift)
	s := placedSprite{node: n, at: picture.Sub(offset), from: offset, roll: e.Roll, chooses: true}
	if sprite := m.spriteOf(e); !sprite.IsZero() {
		s.tile = m.findCell(sprite.Tile, e)
		if sprite.Tile.Empty() {
			s.tile = m.pictureTile(m.spritePicture(sprite))
		}
		s.size, s.anchor = sprite.Size, sprite.Anchor
		m.losses.AddIf(sprite.Frames > 1 || sprite.Tag != "" || sprite.Repeat, "looks that are animated or repeated are still and stretched", e)
	}
	if s.tile.sheet == nil {
		m.losses.AddIf(base.gid != 0, overridesOnly, e)
		m.position(n, s.at, offset)
	} else {
		m.makeTileObject(&s, &o, base, e)
	}
	m.object(n, o, base, e)
	m.losses.AddIf(e.Locked, "entities come back unlocked", e)
	m.losses.AddIf(e.Pitch != 0 || e.Stretch() != document.Vec3{1, 1, 1}, "the pitch and scale of entities are left out", e)
	m.losses.AddIf(e.Shape.Kind > document.PointShape && (l.Grid.Kind == document.Isometric) != (m.grid.Kind == document.Isometric),
		"shapes follow the axes of the level's grid, not those of their layer's", e)
}

// spriteOf leaves out what only marks an entity in the editor, and leaves a figure a figure.
func (m *mapWriter) spriteOf(e *document.Entity) document.Sprite {
	if c := m.level.Class(e.Class); c != nil && !c.Marker && e.Shape.Kind == document.NoShape {
		return m.level.SpriteOf(e)
	}
	return e.Sprite
}

// makeTileObject makes an object a tile object, whose size is that of its picture.
func (m *mapWriter) makeTileObject(s *placedSprite, o *object, base templateBase, e *document.Entity) {
	art := s.tile.sheet.artSize(s.tile.id)
	s.size = document.Vec2{cmp.Or(s.size[0], art[0]), cmp.Or(s.size[1], art[1])}
	if o.shape.Kind == document.NoShape || o.shape.Kind == document.RectShape {
		m.losses.AddIf(o.shape.Kind == document.RectShape, "entities with a sprite lose their rectangles", e)
		o.shape.Kind = document.RectShape
	}
	o.shape.Size = s.size
	s.inherited = base.shows(s.tile) && !restates(e.Extra, "gid")
	if !s.inherited {
		s.tile.use()
	} else if base.shape.Size == (document.Vec2{}) && s.size == art && !restatesSize(e.Extra) {
		o.shape.Size = document.Vec2{}
	}
	m.sprites = append(m.sprites, *s)
}

// placedSprite is a tile object that awaits the numbers and alignments of the sheets.
type placedSprite struct {
	node *tree.Node
	tile mapTile
	// at is where its anchor lies in its layer's picture; from is what was taken off for that.
	at, from, size, anchor document.Vec2
	roll                   float64
	inherited              bool // its template has the tile
	chooses                bool // it is an entity, whose position should stay its own
}

// alignSprites gives an embedded tileset the alignment that all its entities have, if it states none.
// A map for an engine goes without, since few loaders heed it.
func (m *mapWriter) alignSprites() {
	if m.embed {
		return
	}
	anchors := map[*mapSheet][]document.Vec2{}
	for _, s := range m.sprites {
		if list := anchors[s.tile.sheet]; s.chooses && len(list) < 2 && !slices.Contains(list, s.anchor) {
			anchors[s.tile.sheet] = append(list, s.anchor)
		}
	}
	for sheet, list := range anchors {
		if sheet.source != "" || sheet.alignment != 0 || len(list) > 1 {
			continue
		}
		for i := range alignments {
			if (&tileset{alignment: i}).anchor(m.grid) == list[0] {
				sheet.alignment = i
				break
			}
		}
	}
}

func (m *mapWriter) placeSprites() {
	for _, s := range m.sprites {
		if !s.inherited {
			s.node.Set("gid", strconv.FormatUint(uint64(s.tile.gid()), 10))
		}
		if d := s.tile.sheet.anchor(m.grid).Sub(s.anchor); d != (document.Vec2{}) {
			s.at = s.at.Add(mgl64.Rotate2D(mgl64.DegToRad(s.roll)).Mul2x1(document.Vec2{d[0] * s.size[0], d[1] * s.size[1]}))
		}
		m.position(s.node, s.at, s.from)
	}
}

// position undoes [project] for a point of a layer's picture, off which offset was taken.
func (m *mapWriter) position(n *tree.Node, at, offset document.Vec2) {
	if g := m.grid; g.Kind == document.Isometric {
		across := at[0] * float64(g.Cell.Y) / float64(g.Cell.X)
		at = roundSum(document.Vec2{at[1] + across, at[1] - across}, at.Mul(2), offset.Mul(2))
	} else if g.Oblique() {
		plain := g.Shear().Inv().Mul2x1(at)
		at = roundSum(plain, at.Mul(16/g.Shear().Det()), plain.Add(offset).Mul(16))
	} else {
		at = roundSum(at, at, offset)
	}
	n.Set("x", tree.Number(at[0])).Set("y", tree.Number(at[1]))
}

// roundSum takes off a sum of a and b the error that adding made, so that a number
// which was read comes back as it was spelled.
func roundSum(sum, a, b document.Vec2) document.Vec2 {
	if sum == a && b == (document.Vec2{}) {
		return sum
	}
	slack := (max(a[0], -a[0], a[1], -a[1]) + max(b[0], -b[0], b[1], -b[1])) * 0x1p-51
	for i, v := range sum {
		for digits := 0; digits <= 12 && v != math.Trunc(v); digits++ {
			if short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', digits, 64), 64); math.Abs(short-v) <= slack {
				sum[i] = short
				break
			}
		}
	}
	return sum
}

func setSize(n *tree.Node, size document.Vec2) {
	n.Unless("width", tree.Number(size[0]), "0").Unless("height", tree.Number(size[1]), "0")
}

const overridesOnly = "a name, class, field, sprite or shape that a template gives cannot be taken away, and comes back"

// object writes all of an object but its id, position and tile: what differs from
// its template, and what it was read restating.
func (w *writer) object(n *tree.Node, o object, base templateBase, owner document.Object) {
	set := func(name, value, inherited string) {
		if value != inherited || restates(o.extra, name) {
			n.Set(name, value)
		}
	}
	n.Unless("template", w.reference(base.file), "")
	set("name", cmp.Or(o.name, base.name), base.name)
	if class := cmp.Or(o.class, base.class); class != base.class || restates(o.extra, "type") {
		n.Set(tree.ClassAttribute(w.version), class)
	}
	if o.shape.Size != base.shape.Size || restatesSize(o.extra) {
		setSize(n, o.shape.Size)
	}
	set("rotation", tree.Number(o.roll), tree.Number(base.roll))
	set("opacity", opacityText(o.fade), opacityText(base.fade))
	set("visible", tree.Flag(!o.hidden), tree.Flag(!base.hidden))
	w.properties(n, base.overrides(o), owner)
	if !sameShape(o.shape, base.shape) || restates(o.extra, "shape") {
		addShape(n, o.shape)
		text := o.shape.Text
		w.losses.AddIf(text != nil && !isInt(text.Size), "Tiled cannot hold a text size that is not a whole number", owner)
	}
	w.losses.AddIf(base.keepsFrom(o), overridesOnly, owner)
	n.Keep(o.extra, prefix, templateKey, "override")
}

func sameShape(a, b document.Shape) bool {
	return max(a.Kind, document.PointShape) == max(b.Kind, document.PointShape) && slices.Equal(a.Points, b.Points) &&
		(a.Text == b.Text || a.Text != nil && b.Text != nil && *a.Text == *b.Text)
}

// addShape adds the element of a shape. A rectangle has none, and no shape is a point.
func addShape(object *tree.Node, s document.Shape) {
	kind := slices.Index(shapeKinds, max(s.Kind, document.PointShape))
	if kind < 0 {
		return
	}
	n := object.Add(shapeNames[kind])
	switch t := s.Text; {
	case s.Kind == document.PolygonShape, s.Kind == document.PathShape:
		points := make([]string, len(s.Points))
		for i, p := range s.Points {
			points[i] = tree.Number(p[0]) + "," + tree.Number(p[1])
		}
		n.Set("points", strings.Join(points, " "))
	case s.Kind == document.TextShape && t != nil:
		n.Text = t.Content
		n.Unless("fontfamily", t.Font, "").Unless("pixelsize", tree.Number(t.Size), "16").Unless("wrap", tree.Flag(t.Wrap), "0")
		n.Unless("color", hexColor(t.Color, t.Color.A != 255), "#000000").
			Unless("bold", tree.Flag(t.Bold), "0").Unless("italic", tree.Flag(t.Italic), "0")
		n.Unless("underline", tree.Flag(t.Underline), "0").Unless("strikeout", tree.Flag(t.Strikeout), "0")
		n.Unless("halign", acrossAligns[t.AlignX], acrossAligns[0]).
			Unless("valign", downAligns[int(t.AlignY)%len(downAligns)], downAligns[0])
	}
}
