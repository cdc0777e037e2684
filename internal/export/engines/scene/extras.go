package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/export/exported"
	"fio-editor/projection"
)

// extrasVersion is raised when a key of [Extras] changes its meaning.
const extrasVersion = 1

// Extras is what a game needs to know of a node beyond its look. Its JSON is
// described in docs/reference/engine-files.md.
type Extras struct {
	Kind   string          `json:"kind,omitempty"`
	ID     string          `json:"id,omitempty"`
	Name   string          `json:"name,omitempty"`
	Class  string          `json:"class,omitempty"`
	Hidden bool            `json:"hidden,omitempty"`
	Fields exported.Fields `json:"fields,omitzero"`

	Version       int     `json:"version,omitempty"`
	UnitsPerMetre float64 `json:"units_per_metre,omitempty"`
	Up            string  `json:"up,omitempty"`
	Background    string  `json:"background,omitempty"`
	Ambient       string  `json:"ambient,omitempty"`
	FogColor      string  `json:"fog_color,omitempty"`
	FogDistance   float64 `json:"fog_distance,omitempty"`

	Parallax []float64 `json:"parallax,omitempty"`
	Scroll   []float64 `json:"scroll,omitempty"`
	Wrap     []string  `json:"wrap,omitempty"`
	Blend    string    `json:"blend,omitempty"`

	Prefab string `json:"prefab,omitempty"`

	BehavesAs string          `json:"behaves_as,omitempty"`
	Wires     []exported.Wire `json:"wires,omitempty"`
	Shape     string          `json:"shape,omitempty"`
	Outline   []mgl64.Vec3    `json:"outline,omitempty"`
	Text      string          `json:"text,omitempty"`
	Hulls     [][]mgl64.Vec3  `json:"hulls,omitempty"`

	Billboard bool `json:"billboard,omitempty"`

	Body   string `json:"body,omitempty"`
	Convex bool   `json:"convex,omitempty"`
	Cell   []int  `json:"cell,omitempty"`
}

func (b *builder) extras(kind, class string, n *document.Node) *Extras {
	return &Extras{
		Kind: kind, ID: n.ID.String(), Name: n.Name, Class: class, Hidden: b.level.Hidden(n.ID),
		Fields: exported.Fields{List: n.Fields, Folder: b.Folder},
	}
}

func (b *builder) levelExtras() *Extras {
	s, lighting := b.level.Settings(), b.tables.Lighting
	x := b.extras("level", s.Class, &s.Node)
	x.Version = extrasVersion
	x.UnitsPerMetre = asset.UnitsPerMetre
	x.Ambient = exported.Hex(lighting.Ambient)
	if s.Background.A != 0 {
		x.Background = exported.Hex(s.Background)
	}
	if lighting.FogDistance > 0 {
		x.FogColor, x.FogDistance = exported.Hex(lighting.FogColor), lighting.FogDistance/asset.UnitsPerMetre
	}
	return x
}

func (b *builder) layerExtras(layer *document.Layer, l *projection.Layer) *Extras {
	x := b.extras("layer", layer.Class, &layer.Node)
	if l.Parallax != (document.Vec2{1, 1}) {
		x.Parallax = []float64{l.Parallax[0], l.Parallax[1]}
	}
	if layer.Scroll != (document.Vec2{}) {
		scroll := metres(l.Plane.ToWorld(layer.Scroll))
		x.Scroll = scroll[:]
	}
	if wraps := map[document.Wrap]string{
		document.WrapBlank: "blank", document.WrapRepeat: "repeat", document.WrapClamp: "clamp",
	}; l.Wrap != [2]document.Wrap{} {
		x.Wrap = []string{wraps[l.Wrap[0]], wraps[l.Wrap[1]]}
	}
	x.Blend = exported.BlendNames[l.Blend]
	return x
}

func (b *builder) groupExtras(g *document.Group) *Extras {
	x := b.extras("group", "", &g.Node)
	if g.Instance != nil {
		x.Prefab = g.Instance.Prefab.RelativeTo(b.Folder)
	}
	if g.Hidden {
		b.noteHidden(g.ID, document.Describe(g))
	}
	return x
}

// entityExtras describes an entity whose node is at origin, and turned as it is.
func (b *builder) entityExtras(e *document.Entity, slot int32, origin document.Vec3) *Extras {
	x, r := b.extras("entity", e.Class, &e.Node), classes.Read(b.level, e)
	x.BehavesAs = r.Behavior()
	x.Shape = exported.ShapeNames[e.Shape.Kind]
	x.Fields.List = exported.WithDefaults(b.level, e, r)
	x.Wires = exported.Wires(b.level, r)
	back := e.Turn().Transpose()
	local := func(p document.Vec3) mgl64.Vec3 { return metres(back.Mul3x1(p.Sub(origin))) }
	if f := b.tables.Entities.Figure[slot]; f != nil {
		for _, p := range f.Outline {
			x.Outline = append(x.Outline, local(e.Pos.Add(b.level.LayerOf(e.ID).Plane.ToWorld(p))))
		}
		if f.Text != nil {
			x.Text = f.Text.Content
		}
	}
	for _, id := range b.level.Children(e.ID) {
		if brush := b.level.Brush(id); brush != nil {
			var hull []mgl64.Vec3
			for i := range brush.Solid.Faces() {
				for _, p := range brush.Solid.Polygon(i) {
					if !slices.Contains(hull, local(p)) {
						hull = append(hull, local(p))
					}
				}
			}
			x.Hulls = append(x.Hulls, hull)
		}
	}
	return x
}
