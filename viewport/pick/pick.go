// Package pick finds what a view shows at a pixel. It is free of GL and works
// on the same tables and placements as drawing, so the two agree.
package pick

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
)

// View is a level as one camera sees it.
type View struct {
	Tables   *projection.Tables
	Camera   camera.Camera
	Parallax bool
}

// Hit is where a line of sight meets something. For a column of tiles and for terrain, ID is the layer's.
type Hit struct {
	ID            document.ID
	Point, Normal document.Vec3
	// Face is the index of the face that was hit if ID is a brush's, and otherwise -1.
	Face int
}

// probe is one line of sight into a view.
type probe struct {
	scene.View
	pixel document.Vec2
	ray   camera.Ray
}

func (v View) scene() scene.View { return scene.New(v.Tables, v.Camera, v.Parallax) }

func (v View) probe(pixel document.Vec2) *probe {
	return &probe{View: v.scene(), pixel: pixel, ray: v.Camera.Ray(pixel)}
}

// part is the kind of thing that was hit. Where depth does not decide, an
// earlier part is in front.
type part uint8

const (
	icon part = iota
	outline
	sprite
	model
	inside
	brush
)

type candidate struct {
	Hit
	part  part
	depth float64
	// size lets a small shape or brush beat the large one around it.
	size       float64
	key, order uint64
	// translucent is set for a face that hides nothing.
	translucent bool
	// thickness is how far the line of sight runs through a brush.
	thickness float64
}

func (a *candidate) painted(b *candidate) int {
	return cmp.Or(cmp.Compare(a.part, b.part), cmp.Compare(a.size, b.size),
		cmp.Compare(b.key, a.key), cmp.Compare(b.order, a.order), cmp.Compare(a.depth, b.depth))
}

// Object returns the frontmost visible, unlocked entity or brush at a pixel.
// Flat views draw brushes as outlines, so there entities come first, then the
// smallest brush.
func (v View) Object(pixel document.Vec2) (Hit, bool) {
	if hits := v.Objects(pixel); len(hits) > 0 {
		return hits[0], true
	}
	return Hit{}, false
}

// Objects returns every visible, unlocked entity and brush at a pixel, front first.
func (v View) Objects(pixel document.Vec2) []Hit {
	p := v.probe(pixel)
	found := p.brushes(p.entities(), false)
	if !p.Flat {
		slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(a.depth, b.depth) })
	}
	// Things at one depth, and all things in a flat view, rank as they are painted.
	for rest := found; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(c candidate) bool { return !p.Flat && c.depth > rest[0].depth+sameDepth })
		if n < 0 {
			n = len(rest)
		}
		slices.SortFunc(rest[:n], func(a, b candidate) int { return a.painted(&b) })
		rest = rest[n:]
	}
	hits := make([]Hit, len(found))
	for i, c := range found {
		hits[i] = c.Hit
	}
	return hits
}

const sameDepth = 1e-3

// Surface returns the nearest visible brush face, patch, raised tile column or terrain at a
// pixel, locked or not.
func (v View) Surface(pixel document.Vec2) (Hit, bool) {
	found := v.probe(pixel).surfaces()
	if len(found) == 0 {
		return Hit{}, false
	}
	return slices.MinFunc(found, func(a, b candidate) int { return cmp.Compare(a.depth, b.depth) }).Hit, true
}

func (p *probe) surfaces() []candidate {
	found := p.brushes(nil, true)
	for _, slot := range p.Order {
		l := &p.Layers[slot]
		if l.Kind != document.TileLayer || !l.Shows() {
			continue
		}
		if c, ok := p.column(l); ok && c.height != 0 {
			found = append(found, candidate{Hit: c.Hit, depth: p.Depth(c.Point)})
		}
	}
	for l := range p.TerrainLayers() {
		if hit, ok := p.terrain(l); ok {
			found = append(found, candidate{Hit: hit, depth: p.Depth(hit.Point)})
		}
	}
	return found
}

// Shift returns how far parallax moves a layer in this view.
func (v View) Shift(layer document.ID) document.Vec3 {
	l, s := v.Tables.Layer(layer), v.scene()
	if l == nil {
		return document.Vec3{}
	}
	return s.Shift(l)
}

func unlocked(t *projection.Tables, r *projection.Rows, slot int32) bool {
	return r.State[slot]&(projection.Locked|projection.Outside|projection.Filtered) == 0 && !t.Layers[r.Layer[slot]].Locked
}
