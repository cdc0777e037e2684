package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/projection"
)

// extrasVersion is raised when a key of [Extras] changes its meaning.
const extrasVersion = 1

// Extras is what a game needs to know of a node beyond its look. Its JSON is
// described in docs/reference/engine-files.md.
type Extras struct {
	Kind   string `json:"kind,omitempty"`
	ID     string `json:"id,omitempty"`
	Name   string `json:"name,omitempty"`
	Class  string `json:"class,omitempty"`
	Hidden bool   `json:"hidden,omitempty"`
	Fields Fields `json:"fields,omitzero"`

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

	BehavesAs string         `json:"behaves_as,omitempty"`
	Wires     []Wire         `json:"wires,omitempty"`
	Shape     string         `json:"shape,omitempty"`
	Outline   []mgl64.Vec3   `json:"outline,omitempty"`
	Text      string         `json:"text,omitempty"`
	Hulls     [][]mgl64.Vec3 `json:"hulls,omitempty"`

	Billboard bool `json:"billboard,omitempty"`

	Body   string `json:"body,omitempty"`
	Convex bool   `json:"convex,omitempty"`
	Cell   []int  `json:"cell,omitempty"`
}

// Wire is a [document.Wire]. One that leads to all entities of a name has no Target.
type Wire struct {
	Output     string  `json:"output"`
	Target     string  `json:"target,omitempty"`
	TargetName string  `json:"target_name"`
	Input      string  `json:"input"`
	Parameter  string  `json:"parameter"`
	Delay      float64 `json:"delay"`
	Once       bool    `json:"once"`
}

func (b *builder) extras(kind, class string, n *document.Node) *Extras {
	return &Extras{
		Kind: kind, ID: n.ID.String(), Name: n.Name, Class: class, Hidden: b.level.Hidden(n.ID), Fields: Fields{n.Fields, b.Folder},
	}
}

func (b *builder) levelExtras() *Extras {
	s, lighting := b.level.Settings(), b.tables.Lighting
	x := b.extras("level", s.Class, &s.Node)
	x.Version = extrasVersion
	x.UnitsPerMetre = asset.UnitsPerMetre
	x.Ambient = hex(lighting.Ambient)
	if s.Background.A != 0 {
		x.Background = hex(s.Background)
	}
	if lighting.FogDistance > 0 {
		x.FogColor, x.FogDistance = hex(lighting.FogColor), lighting.FogDistance/asset.UnitsPerMetre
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
	x.Blend = map[document.Blend]string{
		document.BlendAdd: "add", document.BlendMultiply: "multiply", document.BlendScreen: "screen",
	}[l.Blend]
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

var shapeNames = map[document.ShapeKind]string{
	document.PointShape: "point", document.RectShape: "rectangle", document.EllipseShape: "ellipse", document.CapsuleShape: "capsule",
	document.PolygonShape: "polygon", document.PathShape: "path", document.TextShape: "text",
}

// entityExtras describes an entity whose node is at origin, and turned as it is.
func (b *builder) entityExtras(e *document.Entity, slot int32, origin document.Vec3) *Extras {
	x, r := b.extras("entity", e.Class, &e.Node), classes.Read(b.level, e)
	x.BehavesAs = r.Behavior()
	x.Shape = shapeNames[e.Shape.Kind]
	x.Fields.list = b.withDefaults(e, r)
	for _, w := range r.Wires() {
		wire := Wire{
			Output: w.Output, Target: reference(w.Target), TargetName: w.TargetName, Input: w.Input, Parameter: w.Parameter,
			Delay: w.Delay, Once: w.Once,
		}
		if target := b.level.Entity(w.Target); target != nil {
			wire.TargetName = target.Name
		}
		x.Wires = append(x.Wires, wire)
	}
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

// withDefaults returns an entity's fields as they were authored, and then those that
// it leaves to its class and to the built-in class that it behaves as.
func (b *builder) withDefaults(e *document.Entity, r classes.Reader) document.Fields {
	fields := slices.Clip(e.Fields)
	given := make(map[string]bool, len(fields))
	for _, f := range fields {
		given[f.Name] = true
	}
	for _, class := range [2]*document.Class{b.level.Class(e.Class), r.Builtin()} {
		for _, def := range cmp.Or(class, &document.Class{}).Defs {
			if given[def.Name] || r.ExportOmits(def.Name) {
				continue
			}
			given[def.Name] = true
			if _, known := r.Builtin().Def(def.Name); known {
				def.Default = r.Value(def.Name)
			}
			fields = append(fields, document.Field{Name: def.Name, Value: def.Default})
		}
	}
	return fields
}
