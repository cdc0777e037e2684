// Package brushmesh turns the brushes and patches of a level into triangles for
// a game to draw. It leaves out what no player can see: no-draw and trigger
// surfaces, and the faces, or parts of faces, that are occluded by other brushes.
package brushmesh

import (
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
)

// Mesh is the triangles of one owner, in the world.
type Mesh struct {
	// Owner is the entity whose brushes they are, or else the layer that they are on; but see [Options.ByGroup].
	Owner document.ID
	Parts []Part
}

// Style is what the triangles of a part have in common.
type Style struct {
	// Material is empty for a face that has none.
	Material document.Path
	Kind     document.SurfaceKind
	// Color is that of the brush's [document.Surface].
	Color document.Color
	// TwoSided is set for patches, which show from behind too.
	TwoSided bool
}

// Part is the triangles of a mesh that share a style. It has at least one.
type Part struct {
	Style
	Vertices []Vertex
	// Indices has three for each triangle, counter-clockwise from outside.
	Indices []uint32
}

// Vertex is a corner of triangles.
type Vertex struct {
	Pos    document.Vec3
	Normal document.Vec3 // of length 1
	UV     document.Vec2 // in repeats of the material, right and down
}

// Options says how meshes are made.
type Options struct {
	// Assets tells how large a material is, and whether it can be seen through. One
	// that it lacks counts as opaque; reporting it is left to the caller.
	Assets asset.Source
	// Progress, if set, is called now and then, and ends the work by returning an error.
	Progress func() error
	// KeepHidden, if set, reports whether a hidden brush or patch has triangles all the same.
	KeepHidden func(*document.Node) bool
	// ByGroup makes a group the owner of the brushes and patches that are directly in it.
	ByGroup bool
}

// Build returns a mesh for each owner that has anything to show, in the order of
// the outliner. The same level gives the same meshes.
//
// A brush occludes only what can never move apart from it: the level's own brushes
// occlude each other, and so do those of one entity. Hidden brushes occlude only those
// that the same object hides. Where two faces lie in one plane and face one way,
// the later brush keeps its own. The only error is Progress's.
func Build(level *document.Level, o Options) ([]Mesh, error) {
	return newBuilder(level, o).build()
}

func newBuilder(level *document.Level, o Options) *builder {
	return &builder{
		level: level, Options: o, materials: map[document.Path]material{}, meshes: map[document.ID]int{}, parts: map[partKey]*partBuilder{},
	}
}

func (b *builder) build() ([]Mesh, error) {
	for _, body := range b.gather() {
		if err := b.addBody(body); err != nil {
			return nil, err
		}
	}
	var out []Mesh
	for _, m := range b.order {
		mesh := Mesh{Owner: m.owner}
		for _, p := range m.parts {
			if len(p.Indices) > 0 {
				mesh.Parts = append(mesh.Parts, p.Part)
			}
		}
		if len(mesh.Parts) > 0 {
			out = append(out, mesh)
		}
	}
	return out, nil
}

type builder struct {
	Options
	level     *document.Level
	materials map[document.Path]material
	order     []ownerParts
	meshes    map[document.ID]int // index in order
	parts     map[partKey]*partBuilder
	// solid is set by [Shells].
	solid func(document.Object) bool
}

type ownerParts struct {
	owner document.ID
	parts []*partBuilder
}

type partKey struct {
	owner document.ID
	Style
}

// partBuilder is a part that is still being added to.
type partBuilder struct {
	Part
	known map[Vertex]uint32
}

func (b *builder) part(owner document.ID, f Style) *partBuilder {
	p := b.parts[partKey{owner, f}]
	if p == nil {
		p = &partBuilder{Part{Style: f}, map[Vertex]uint32{}}
		m := &b.order[b.meshes[owner]]
		b.parts[partKey{owner, f}], m.parts = p, append(m.parts, p)
	}
	return p
}

func (p *partBuilder) add(corners ...Vertex) {
	for _, v := range corners {
		i, ok := p.known[v]
		if !ok {
			i = uint32(len(p.Vertices))
			p.known[v], p.Vertices = i, append(p.Vertices, v)
		}
		p.Indices = append(p.Indices, i)
	}
}

// bodyKey names the brushes that move as one, and show as one. Either ID may be zero.
type bodyKey struct{ entity, hiddenRoot document.ID }

// gather adds the patches, and sorts the brushes into bodies that move as one.
func (b *builder) gather() (bodies [][]block) {
	index := map[bodyKey]int{}
	for o := range b.level.Walk(document.ID{}) {
		brush, _ := o.(*document.Brush)
		patch, _ := o.(*document.Patch)
		if brush == nil && patch == nil {
			continue
		}
		owner, entity, shows := b.ownerOf(o.Head())
		body := bodyKey{entity: entity, hiddenRoot: b.hiddenRootOf(o.Head().ID)}
		if b.solid != nil {
			shows, body.hiddenRoot = b.solid(o), document.ID{}
		}
		if !shows || !body.hiddenRoot.IsZero() && (b.KeepHidden == nil || !b.KeepHidden(o.Head())) {
			continue
		}
		if _, ok := b.meshes[owner]; !ok {
			b.meshes[owner], b.order = len(b.order), append(b.order, ownerParts{owner: owner})
		}
		if patch != nil {
			b.addPatch(owner, patch)
			continue
		}
		if _, ok := index[body]; !ok {
			index[body], bodies = len(bodies), append(bodies, nil)
		}
		bodies[index[body]] = append(bodies[index[body]], b.blockOf(owner, brush))
	}
	return bodies
}

// hiddenRootOf returns the nearest hidden object that an object is or lies under, or the zero ID.
func (b *builder) hiddenRootOf(id document.ID) document.ID {
	for o := range b.level.Ancestry(id) {
		if o.Head().Hidden {
			return o.Head().ID
		}
	}
	return document.ID{}
}

// ownerOf returns whose mesh a brush or patch is in, and the entity that may move
// it or take it away, which is zero if there is none. Those of a trigger do not show.
func (b *builder) ownerOf(n *document.Node) (owner, body document.ID, shows bool) {
	e := b.level.Entity(n.Parent)
	if e == nil {
		if _, grouped := b.level.Object(n.Parent).(*document.Group); grouped && b.ByGroup {
			return n.Parent, document.ID{}, true
		}
		return b.level.LayerOf(n.ID).ID, document.ID{}, true
	}
	switch r := classes.Read(b.level, e); {
	case r.IsTrigger():
		return e.ID, e.ID, false
	case IsStatic(b.level, e):
		return e.ID, document.ID{}, true
	}
	return e.ID, e.ID, true
}

// IsStatic reports whether an entity is one whose brushes map compilers make part of the world.
func IsStatic(level *document.Level, e *document.Entity) bool {
	return (e.Class == "func_group" || strings.HasPrefix(e.Class, "func_detail")) && classes.Read(level, e).Behavior() == ""
}

// material is what meshes need to know of a picture.
type material struct {
	size   document.Vec2
	opaque bool
}

// The sides that are taken for a material that is missing, and for none at all.
const missingSide, blankSide = 64, 32

func (b *builder) material(p document.Path) material {
	if p == "" {
		return material{document.Vec2{blankSide, blankSide}, true}
	}
	m, ok := b.materials[p]
	if !ok {
		m = material{document.Vec2{missingSide, missingSide}, true}
		if picture, err := b.picture(p); err == nil {
			size := picture.RGBA.Rect.Size()
			m = material{document.Vec2{float64(size.X), float64(size.Y)}, picture.RGBA.Opaque()}
		}
		b.materials[p] = m
	}
	return m
}

func (b *builder) picture(p document.Path) (_ *asset.Image, err error) {
	if name, named := p.Named(); named {
		p, err = b.Assets.Material(name, b.level.Settings().Libraries)
		if err != nil {
			return nil, err
		}
	}
	return b.Assets.Image(p)
}

func drawn(k document.SurfaceKind) bool {
	return k != document.TriggerSurface && k != document.NoDrawSurface
}
