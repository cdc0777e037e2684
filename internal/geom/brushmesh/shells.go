package brushmesh

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// Shells is [Build] for collision. It returns the outside of the brushes and patches that
// are solid, however they look and whether or not they are hidden.
func Shells(level *document.Level, o Options, solid func(document.Object) bool) ([]Mesh, error) {
	b := newBuilder(level, o)
	b.solid = solid
	return b.build()
}

// solidBlock returns a block whose faces all count as opaque.
func solidBlock(owner document.ID, brush *document.Brush) block {
	k := block{Brush: brush, owner: owner, opaque: true}
	for _, f := range brush.Solid.Faces() {
		k.sides = append(k.sides, side{Plane: geom.PlaneOf(f), covers: true})
	}
	return k
}

// Opaque lists the level's own brushes that show, and through which nothing can be seen. Those with a sky face are not among them.
func Opaque(level *document.Level, o Options) (brushes []*document.Brush) {
	b := newBuilder(level, o)
	for o := range level.Walk(document.ID{}) {
		brush, ok := o.(*document.Brush)
		if !ok || level.Hidden(brush.ID) {
			continue
		}
		owner, body, _ := b.ownerOf(&brush.Node)
		k := b.blockOf(owner, brush)
		if body.IsZero() && k.opaque && !slices.ContainsFunc(k.sides, func(s side) bool { return s.kind == document.SkySurface }) {
			brushes = append(brushes, brush)
		}
	}
	return brushes
}
