package scene

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/geom/brushmesh"
	"fio-editor/projection"
)

var white = document.Color{R: 255, G: 255, B: 255, A: 255}

type partKey struct {
	mesh     *Mesh
	material *Material
}

// part returns the part of a mesh that has a material. The caller must add a triangle to it.
func (b *builder) part(m *Mesh, look Material) *Part {
	material := b.materials[look]
	if material == nil {
		material = new(look)
		b.materials[look] = material
	}
	p := b.parts[partKey{m, material}]
	if p == nil {
		p = &Part{Material: material}
		b.parts[partKey{m, material}], m.Parts = p, append(m.Parts, p)
	}
	return p
}

// addPolygon adds a convex polygon that faces along normal, whichever way it runs.
func (b *builder) addPolygon(p *Part, normal document.Vec3, corners []document.Vec3, uvs []document.Vec2) {
	first := uint32(len(p.Vertices))
	for i, c := range corners {
		p.Vertices = append(p.Vertices, vertex(c, normal, uvs[i]))
	}
	backwards := corners[1].Sub(corners[0]).Cross(corners[len(corners)/2+1].Sub(corners[0])).Dot(normal) < 0
	for i := first + 2; i < uint32(len(p.Vertices)); i++ {
		if backwards {
			p.Indices = append(p.Indices, first, i, i-1)
		} else {
			p.Indices = append(p.Indices, first, i-1, i)
		}
	}
	b.vertices += len(corners)
}

// addQuad adds the parallelogram that has the edges u and v, showing a picture from lo to hi.
func (b *builder) addQuad(p *Part, normal, corner, u, v document.Vec3, lo, hi document.Vec2) {
	b.addPolygon(p, normal, []document.Vec3{corner, corner.Add(u), corner.Add(u).Add(v), corner.Add(v)},
		[]document.Vec2{lo, {hi[0], lo[1]}, hi, {lo[0], hi[1]}})
}

func stem(p document.Path) string {
	if name, named := p.Named(); named {
		return name
	}
	if m, ok := gamefs.ModelOf(p); ok {
		p = m.File
	}
	return strings.TrimSuffix(p.Base(), path.Ext(p.Base()))
}

// picture returns the whole of one of the tables' pictures, or nil for plain white.
func (b *builder) picture(index int32, name string) *Picture {
	if index != projection.SolidPicture && b.pictures[index] == nil {
		p := &b.tables.Art.Pictures[index]
		if p.Path != "" {
			name = stem(p.Path)
		}
		b.pictures[index] = &Picture{Name: name, Image: p.Image.Recolored(p.Image.RGBA.Rect, p.Key, nil)}
	}
	return b.pictures[index]
}

var surfaceNames = map[document.SurfaceKind]string{
	document.WaterSurface: "water", document.GlassSurface: "glass", document.GlowSurface: "glow",
	document.FogSurface: "fog", document.SkySurface: "sky",
}

func (b *builder) brushMaterial(f brushmesh.Style) Material {
	index, c := b.tables.Art.Finish(f.Material, f.Kind, f.Color)
	m := Material{
		Name: cmp.Or(surfaceNames[f.Kind], "plain"), Color: document.Color{R: c[0], G: c[1], B: c[2], A: c[3]},
		TwoSided: f.TwoSided, Surface: surfaceNames[f.Kind],
	}
	if f.Material != "" {
		m.Name = stem(f.Material)
	}
	m.Picture = b.picture(index, m.Name)
	switch f.Kind {
	case document.WaterSurface:
		m.Alpha, m.TwoSided = asset.Blended, true
	case document.GlassSurface, document.FogSurface:
		m.Alpha = asset.Blended
	case document.GlowSurface, document.SkySurface:
		m.Unlit = true
	default:
		m.Alpha = b.tables.Art.Pictures[index].Gist().Alpha
	}
	return m
}

// addBrushes gives n the mesh of an owner's brushes, measured from origin. The sky
// is a child of its own, since most games will put theirs in its place.
func (b *builder) addBrushes(n *Node, owner document.ID, origin document.Vec3) {
	var sky *Node
	for _, from := range b.brushes[owner].Parts {
		to := n
		if from.Kind == document.SkySurface {
			if sky == nil {
				sky = n.add(newNode("Sky"))
			}
			to = sky
		}
		if to.Mesh == nil {
			to.Mesh = &Mesh{Name: to.Name}
		}
		p := b.part(to.Mesh, b.brushMaterial(from.Style))
		for _, i := range from.Indices {
			p.Indices = append(p.Indices, uint32(len(p.Vertices))+i)
		}
		for _, v := range from.Vertices {
			p.Vertices = append(p.Vertices, vertex(v.Pos.Sub(origin), v.Normal, v.UV))
		}
		b.vertices += len(from.Vertices)
	}
}

func wide(v mgl32.Vec3) document.Vec3 {
	return document.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// model returns the mesh of one of the tables' models, with its front along +X.
func (b *builder) model(index int32) *Mesh {
	if m := b.models[index]; m != nil {
		return m
	}
	from := &b.tables.Art.Models[index]
	m := &Mesh{Name: stem(from.Path)}
	b.models[index], b.warnings = m, append(b.warnings, from.Mesh.Warnings...)
	for i, part := range from.Mesh.Parts {
		p := modelPart(part, m.Name, b.picture(from.Pictures[i], m.Name))
		m.Parts, b.vertices = append(m.Parts, p), b.vertices+len(p.Vertices)
	}
	return m
}

func modelPart(part asset.Part, name string, picture *Picture) *Part {
	material := &Material{Name: name, Picture: picture, Color: part.Color, Alpha: part.Alpha, TwoSided: part.DoubleSided, Unlit: part.Unlit}
	p := &Part{Material: material, Indices: part.Indices}
	colored := slices.ContainsFunc(part.Vertices, func(v asset.Vertex) bool { return v.Color != white })
	for _, v := range part.Vertices {
		p.Vertices = append(p.Vertices, vertex(wide(v.Pos), wide(v.Normal), wide(v.UV.Vec3(0)).Vec2()))
		if colored {
			p.Colors = append(p.Colors, v.Color)
		}
	}
	return p
}

// flatMaterial returns the material of something that a layer tints.
func (b *builder) flatMaterial(l *projection.Layer, name string, picture *Picture, alpha asset.AlphaMode, c document.Color) Material {
	channel := func(v uint8, i int) uint8 { return uint8(float64(v)*min(max(l.Tint[i], 0), 1) + 0.5) }
	c = document.Color{R: channel(c.R, 0), G: channel(c.G, 1), B: channel(c.B, 2), A: channel(c.A, 3)}
	if c.A < 255 {
		alpha = asset.Blended
	}
	return Material{Name: name, Picture: picture, Clamp: [2]bool{true, true}, Color: c, Alpha: alpha, TwoSided: true, Unlit: !b.spatial}
}

// addImage gives n the picture of an image layer. One that repeats, or whose edge
// goes on, reaches as far as its frame or else the level does.
func (b *builder) addImage(n *Node, l *projection.Layer) {
	if l.Picture == projection.None || !l.Shows() {
		return
	}
	size, material := b.tables.Art.ImageSize(l), b.flatMaterial(l, n.Name, nil, asset.Opaque, white)
	if picture := b.picture(l.Picture, n.Name); picture != nil {
		material = b.flatMaterial(l, picture.Name, picture, alphaOf(picture.Image), white)
	}
	lo, hi := l.ImageOffset, l.ImageOffset.Add(size)
	for i, wrap := range l.Wrap {
		material.Clamp[i] = wrap != document.WrapRepeat
		switch {
		case l.Frame[i] > 0 && wrap == document.WrapBlank:
			lo[i], hi[i] = max(lo[i], 0), min(hi[i], l.Frame[i])
		case l.Frame[i] > 0:
			lo[i], hi[i] = 0, l.Frame[i]
		case wrap != document.WrapBlank:
			all := b.extent()
			from, to := l.ToPicture(all.Min)[i], l.ToPicture(all.Max)[i]
			lo[i], hi[i] = min(from, to), max(from, to)
		}
		if lo[i] >= hi[i] {
			return
		}
	}
	share := func(p document.Vec2) document.Vec2 {
		return document.Vec2{(p[0] - l.ImageOffset[0]) / size[0], (p[1] - l.ImageOffset[1]) / size[1]}
	}
	n.Mesh, n.Translation = &Mesh{Name: n.Name}, metres(l.Origin.Add(l.Plane.Normal().Mul(b.stackLayer(l, 0))))
	b.addQuad(b.part(n.Mesh, material), l.Plane.Normal(), l.Plane.ToWorld(lo),
		l.Plane.ToWorld(document.Vec2{hi[0] - lo[0], 0}), l.Plane.ToWorld(document.Vec2{0, hi[1] - lo[1]}), share(lo), share(hi))
}

// extent returns the box around all that shows, and the cells of a bounded level.
func (b *builder) extent() document.Box {
	t := b.tables
	if t.MapBounds.Empty() {
		return t.Bounds()
	}
	lo, hi := t.Grid.Extent(t.MapBounds)
	return t.Bounds().Add(t.Plane.ToWorld(lo)).Add(t.Plane.ToWorld(hi))
}
