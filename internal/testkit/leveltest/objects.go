package leveltest

import (
	"image"

	"fio-editor/document"
)

func (s *generator) node(id document.ID) document.Node {
	return document.Node{ID: id, Name: s.text(), Hidden: s.rarely(), Locked: s.rarely(), Fields: s.fields(), Extra: s.extras()}
}

func (s *generator) grid() document.Grid {
	g := document.Grid{Cell: oneOf(s, image.Pt(16, 16), image.Pt(8, 8), image.Pt(32, 16))}
	if s.flip() {
		g.Kind, g.Order = upTo(s, document.Hexagonal), upTo(s, document.LeftUp)
		g.HexSide = oneOf(s, 0, 4)
		g.StaggerX = s.flip()
		g.StaggerEven = s.flip()
		if s.rarely() {
			g.Skew = oneOf(s, image.Pt(4, 0), image.Pt(-2, 3))
		}
	}
	return g
}

func (s *generator) settings(id document.ID) *document.Settings {
	return &document.Settings{
		Node: s.node(id), Class: s.text(), Plane: upTo(s, document.Wall), Grid: s.grid(),
		Bounds: maybe(s, s.rect), Background: maybe(s, s.color), Screen: maybe(s, s.size),
		Libraries: some(s, 2, func() document.Path { return Folder.Resolve(oneOf(s, "base.wad", "textures")) }),
		Lighting:  maybe(s, s.lighting), Play: maybe(s, s.play), DrawDistance: s.drawDistance(), Trims: maybe(s, s.trims),
	}
}

func (s *generator) trims() []document.TrimStrip {
	return some(s, 2, func() document.TrimStrip {
		return document.TrimStrip{Name: s.text(), Material: s.material(), Start: s.between(0, 48), Size: s.between(1, 16), Vertical: s.flip()}
	})
}

func (s *generator) lighting() document.Lighting {
	return document.Lighting{
		Ambient: maybe(s, s.color), SunColor: maybe(s, s.color), SunYaw: maybe(s, s.number), SunPitch: maybe(s, s.number),
		SunStrength: maybe(s, s.number), FogColor: maybe(s, s.color), FogDistance: maybe(s, s.number),
	}
}

func (s *generator) play() document.Play {
	return document.Play{
		Controller: upTo(s, document.Platformer), Width: maybe(s, s.number), Height: maybe(s, s.number), Speed: maybe(s, s.number),
		Gravity: maybe(s, s.number), JumpHeight: maybe(s, s.number), StepHeight: maybe(s, s.number),
	}
}

func (s *generator) layer() *document.Layer {
	kind := oneOf(s, document.TileLayer, document.ObjectLayer, document.TileLayer, document.ObjectLayer,
		document.FolderLayer, document.ValueLayer, document.ImageLayer, document.TerrainLayer)
	return s.layerOf(s.id(), kind)
}

func (s *generator) layerOf(id document.ID, kind document.LayerKind) *document.Layer {
	l := document.NewLayer(id, kind, "", s.level.Settings())
	l.Node = s.node(id)
	if s.flip() {
		l.Class = s.text()
		l.Plane = upTo(s, document.Wall)
		l.Origin = maybe(s, s.vec3)
		l.Grid = s.grid()
		l.Opacity = oneOf(s, 1, 0.5, 0)
		l.Tint = s.color()
		l.Blend = upTo(s, document.BlendScreen)
		l.Parallax, l.ParallaxCenter = document.Vec2{oneOf(s, 1, 0.5, 0), oneOf[float64](s, 1, 2)}, maybe(s, s.vec2)
		l.WrapX, l.WrapY = upTo(s, document.WrapClamp), upTo(s, document.WrapClamp)
	}
	switch kind {
	case document.TileLayer:
		l.Bounds, l.HeightStep = maybe(s, s.rect), oneOf(s, 8, 0, 2.5)
		if s.rarely() {
			l = l.WithFieldsAt(s.spot(l), s.fields()).WithFieldsAt(s.spot(l), s.fields())
		}
	case document.ValueLayer:
		l.Values = some(s, 3, func() document.NamedValue {
			return document.NamedValue{Value: uint32(s.between(0, 3)), Name: s.text(), Color: s.color()}
		})
	case document.ImageLayer:
		l.Image = maybe(s, s.picture)
		l.ColorKey = maybe(s, s.color)
		l.Scroll = maybe(s, s.vec2)
		l.ImageOffset = maybe(s, s.vec2)
		l.ImageScale = maybe(s, s.vec2)
		l.Frame = maybe(s, s.vec2)
		l.MapImage, l.MapCatalog = l.Image, l.Image // on a layer with cells they would refuse every edit
	case document.ObjectLayer:
		l.Sorting, l.Color = upTo(s, document.SortAmongTiles), maybe(s, s.color)
	case document.TerrainLayer:
		l.Land = s.terrain()
		l.Look = maybe(s, s.terrainLook)
	case document.FolderLayer:
		// A folder has nothing of its own.
	}
	return l
}

func (s *generator) terrain() document.TerrainSettings {
	tiles := func() document.TileSource {
		return oneOf(s, document.TileSource(s.picture().Dir()+"/{z}/{x}/{y}.png"), "http://127.0.0.1:9/{z}/{y}/{x}", "")
	}
	return document.TerrainSettings{
		Site: document.TerrainDataset{
			Heights: tiles(), Imagery: tiles(), Normals: tiles(), Latitude: oneOf(s, 36.1, 0, -70), Longitude: oneOf(s, -112.2, 0),
			MinZoom: s.between(0, 9), MaxZoom: s.between(9, 15), Spacing: oneOf(s, 0.5, 2), Black: oneOf[float64](s, -10, 0),
			White: oneOf[float64](s, 90, 256),
		},
		UnitsPerMeter: oneOf[float64](s, 8, 32), Datum: oneOf[float64](s, 1200, 0), HeightScale: oneOf(s, 1.5, 1),
		NormalScale: oneOf[float64](s, 2, 1, 0),
		Attribution: s.text(), BakeCenter: document.Vec2{oneOf[float64](s, 50, 0), 0},
		BakeSize: document.Vec2{oneOf[float64](s, 300, 2000), 2000},
	}
}

// layerObject draws something that goes on an object layer.
func (s *generator) layerObject() document.Object {
	switch s.between(0, 4) {
	case 4:
		return s.patch(s.id())
	case 2:
		return s.brush(s.id())
	case 3:
		return &document.Group{Node: s.node(s.id()), Instance: maybe(s, s.instance)}
	}
	return s.entity(s.id())
}

func (s *generator) entity(id document.ID) *document.Entity {
	e := &document.Entity{
		Node: s.node(id), Class: s.className(), Pos: s.vec3(), Yaw: maybe(s, s.number), Roll: maybe(s, s.number),
		Fade:  oneOf(s, 0, 0, 0, 0.25),
		Pitch: maybe(s, s.number), Scale: maybe(s, s.vec3),
		Sprite: maybe(s, s.sprite), Shape: maybe(s, s.shape), Wires: some(s, 2, s.wire),
	}
	if s.flip() {
		e.Sprite.Tile, e.Sprite.Image = s.tileCell(), ""
	}
	return e
}

func (s *generator) sprite() document.Sprite {
	anchor := document.Vec2{oneOf(s, 0, 0.5), oneOf(s, 0, 0.5, 1)}
	sprite := document.Sprite{Image: s.picture(), Size: maybe(s, s.size), Anchor: anchor}
	if s.rarely() {
		s.slice(&sprite)
	}
	return sprite
}

func (s *generator) wire() document.Wire {
	return document.Wire{
		ID: s.id(), Output: "OnTrigger", Target: s.target(), TargetName: s.text(), Input: "Open",
		Parameter: s.text(), Delay: oneOf(s, 0, 0.25), Once: s.flip(),
	}
}

func (s *generator) shape() document.Shape {
	shape := document.Shape{Kind: document.TextShape - upTo(s, document.TextShape-1)}
	switch shape.Kind {
	case document.PointShape:
	case document.PolygonShape, document.PathShape:
		shape.Points = append(some(s, 3, s.vec2), s.vec2(), s.vec2())
	case document.TextShape:
		shape.Size, shape.Text = s.size(), &document.Text{
			Content: s.text(), Font: s.text(), Size: float64(s.between(6, 24)), Color: s.color(),
			Wrap: s.flip(), Bold: s.flip(), Italic: s.flip(), Underline: s.flip(), Strikeout: s.flip(),
			AlignX: upTo(s, document.AlignJustify), AlignY: upTo(s, document.AlignEnd),
		}
	default:
		shape.Size = s.size()
	}
	return shape
}

// brush draws a box, sometimes with a corner cut off.
func (s *generator) brush(id document.ID) *document.Brush {
	corner, size := s.vec3(), s.size()
	box := document.Box{Min: corner, Max: corner.Add(size.Vec3(16))}
	solid, err := document.NewBox(box, maybe(s, s.picture))
	s.must(err)
	if s.flip() {
		cut := document.Face{
			Points: [3]document.Vec3{box.Corner(6), box.Corner(3), box.Corner(5)}, Material: s.material(), Extra: s.extras(),
			Mapping: document.Mapping{
				U: document.Vec3{0, 1, 0}, V: document.Vec3{1, 0, 0},
				Offset: s.vec2(), Scale: document.Vec2{oneOf(s, 1, 0.5, -2), 1}, Rotation: maybe(s, s.number),
			},
		}
		if n, _ := cut.Plane(); n[2] < 0 {
			cut.Points[1], cut.Points[2] = cut.Points[2], cut.Points[1]
		}
		solid, err = document.NewSolid(append([]document.Face{cut}, solid.Faces()...))
		s.must(err)
	}
	b := &document.Brush{Node: s.node(id), Solid: solid}
	if s.sometimes() {
		b.Surface = document.Surface{Kind: upTo(s, document.CutOutSurface), Color: maybe(s, s.color)}
	}
	return b
}

func (s *generator) material() document.Path {
	return oneOf(s, s.picture(), document.NamedMaterial("*water"), document.NamedMaterial(`base\old wall`))
}

// patch draws an arch.
func (s *generator) patch(id document.ID) *document.Patch {
	p := &document.Patch{Node: s.node(id), Rows: oneOf(s, 3, 5), Columns: 3, Material: maybe(s, s.material)}
	corner, size := s.vec3(), s.size()
	for i := range p.Rows * p.Columns {
		row, column := float64(i/p.Columns), float64(i%p.Columns)
		pos := corner.Add(document.Vec3{row * size[0], column * size[1], 16 * column * (2 - column)})
		p.Points = append(p.Points, document.PatchPoint{Pos: pos, UV: document.Vec2{row / 2, column / 2}})
	}
	return p
}
