package mirror

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
)

// pairing finds twins in a level as it was before an edit.
type pairing struct {
	level *document.Level
	plane Plane
	index *index
	// olds has what the changed objects were, with nil for the new ones, and oldChildren lists them by their parents then.
	olds        map[document.ID]document.Object
	oldChildren map[document.ID][]document.ID
	// twins has the answers so far, both ways round.
	twins map[document.ID]document.ID
}

func newPairing(level *document.Level, plane Plane, x *index, changes []document.ObjectChange) *pairing {
	p := &pairing{
		level: level, plane: plane, index: x, olds: make(map[document.ID]document.Object, len(changes)),
		oldChildren: map[document.ID][]document.ID{}, twins: map[document.ID]document.ID{},
	}
	for _, c := range changes {
		p.olds[c.ID] = c.Old
		if c.Old != nil {
			parent := c.Old.Head().Parent
			p.oldChildren[parent] = append(p.oldChildren[parent], c.ID)
		}
	}
	return p
}

// before returns an object as it was, or nil.
func (p *pairing) before(id document.ID) document.Object {
	if o, changed := p.olds[id]; changed {
		return o
	}
	return p.level.Object(id)
}

// holds reports whether an object is a group or a brush entity, which is paired by its members.
func (p *pairing) holds(o document.Object) bool {
	_, isGroup := o.(*document.Group)
	return isGroup || len(p.oldChildren[o.Head().ID]) > 0 || p.level.HasChildren(o.Head().ID)
}

// layerOf also finds the layer of an object that has been deleted with all above it.
func (p *pairing) layerOf(o document.Object) *document.Layer {
	for {
		if l, ok := o.(*document.Layer); ok {
			return l
		}
		parent := o.Head().Parent
		o = p.level.Object(parent)
		if o == nil {
			o = p.olds[parent]
		}
	}
}

// pairedID returns the ID that a new twin gets, from which the same function leads back.
// It tells twins apart where copies lie on one another.
func pairedID(id document.ID) document.ID {
	for i, b := range []byte("mirror") {
		id[len(id)-1-i] ^= b
	}
	return id
}

// twinOf returns the object that was the mirror image of another. That is the
// object itself if it was symmetrical about the plane, and zero if there was none.
func (p *pairing) twinOf(id document.ID) document.ID {
	if twin, known := p.twins[id]; known {
		return twin
	}
	var twin document.ID
	switch o := p.before(id); {
	case !isContent(o):
	case p.holds(o):
		twin = p.twinByMembers(o)
	default:
		twin = p.twinByShape(o)
	}
	p.pair(id, twin)
	return twin
}

// otherTwin is twinOf, but zero for an object that is its own.
func (p *pairing) otherTwin(id document.ID) document.ID {
	if twin := p.twinOf(id); twin != id {
		return twin
	}
	return document.ID{}
}

func (p *pairing) pair(id, twin document.ID) {
	p.twins[id] = twin
	if !twin.IsZero() {
		p.twins[twin] = id
	}
}

func isContent(o document.Object) bool {
	switch o.(type) {
	case *document.Brush, *document.Patch, *document.Entity, *document.Group:
		return true
	}
	return false
}

// maxWitnesses is how many members of a group are tried before it counts as having no twin.
const maxWitnesses = 64

func (p *pairing) twinByMembers(holder document.Object) (twin document.ID) {
	id := holder.Head().ID
	some := func(ids []document.ID) []document.ID { return ids[:min(len(ids), maxWitnesses)] }
	for _, member := range slices.Concat(some(p.oldChildren[id]), some(p.level.Children(id))) {
		if was := p.before(member); was == nil || was.Head().Parent != id {
			continue
		}
		image := p.before(p.twinOf(member))
		if image == nil {
			continue
		}
		switch parent := p.before(image.Head().Parent); {
		case image.Head().ID == member:
			twin = id // unless another member knows better
		case reflect.TypeOf(parent) == reflect.TypeOf(holder):
			return parent.Head().ID
		}
	}
	return twin
}

func (p *pairing) twinByShape(o document.Object) (twin document.ID) {
	best := -1
	for _, candidate := range p.imagesOf(o, p.index, p.before) {
		if rank := p.rank(o, candidate); rank > best && p.twins[candidate.Head().ID].IsZero() {
			best, twin = rank, candidate.Head().ID
		}
	}
	return twin
}

// rank chooses among mirror images that lie on one another.
func (p *pairing) rank(o, candidate document.Object) int {
	own, theirs := o.Head(), candidate.Head()
	switch {
	case theirs.ID == pairedID(own.ID):
		return 6
	case theirs.Parent == pairedID(own.Parent):
		return 5
	case theirs.ID == own.ID:
		return 4
	case p.before(pairedID(theirs.ID)) != nil || p.before(pairedID(theirs.Parent)) != nil:
		return 0 // it was made for another
	case theirs.Parent == own.Parent:
		return 3
	case p.layerOf(o).ID == p.layerOf(candidate).ID:
		return 2
	}
	return 1
}

// imagesOf lists the objects in an index that have the shape and place of o's mirror image. Materials and fields may differ.
func (p *pairing) imagesOf(o document.Object, in *index, lookUp func(document.ID) document.Object) (images []document.Object) {
	at, matches := p.matcher(o)
	for _, id := range in.around(at) {
		if candidate := lookUp(id); candidate != nil && matches(candidate) {
			images = append(images, candidate)
		}
	}
	return images
}

func (p *pairing) isSymmetrical(o document.Object) bool {
	_, matches := p.matcher(o)
	return matches(o)
}

// matcher returns the place of the mirror image of a brush, a patch or a point entity, and the test for it.
func (p *pairing) matcher(o document.Object) (at document.Vec3, matches func(document.Object) bool) {
	if e, ok := o.(*document.Entity); ok {
		image := p.reflectedEntity(e)
		return image.Pos, func(candidate document.Object) bool {
			other, ok := candidate.(*document.Entity)
			return ok && other.Class == e.Class && near(other.Pos, image.Pos) && !p.holds(other)
		}
	}
	own, _ := placeOf(o)
	return p.plane.reflect(own), func(candidate document.Object) bool {
		theirs, _ := placeOf(candidate)
		if reflect.TypeOf(candidate) != reflect.TypeOf(o) || !near(theirs, p.plane.reflect(own)) {
			return false
		}
		a, b := cornersOf(o), cornersOf(candidate)
		return len(a) == len(b) && !slices.ContainsFunc(a, func(v document.Vec3) bool { return !among(b, p.plane.reflect(v)) })
	}
}

func among(points []document.Vec3, v document.Vec3) bool {
	return slices.ContainsFunc(points, func(p document.Vec3) bool { return near(p, v) })
}

func cornersOf(o document.Object) (corners []document.Vec3) {
	switch o := o.(type) {
	case *document.Brush:
		return solid.Vertices(o.Solid)
	case *document.Patch:
		for _, point := range o.Points {
			corners = append(corners, point.Pos)
		}
	}
	return corners
}

func (p *pairing) reflectedEntity(e *document.Entity) *document.Entity {
	m := p.plane.Matrix()
	image := edit.TransformedEntity(p.level, e, m, p.layerOf(e).Plane, p.holds(e))
	edit.TurnTravel(image, m)
	return image
}

// sideOf says on which side all of some objects lie.
func (p *pairing) sideOf(objects ...document.Object) side {
	box := document.EmptyBox()
	for _, o := range objects {
		switch o := o.(type) {
		case *document.Brush:
			box = box.Union(o.Solid.Bounds())
		case *document.Patch:
			box = box.Union(o.Bounds())
		case *document.Entity:
			if !p.holds(o) {
				box = box.Union(p.entityBox(o))
			}
		}
	}
	return p.plane.sideOf(box)
}

// entityBox returns the box around an entity's shape, or else its middle, which for a sprite need not be its position.
func (p *pairing) entityBox(e *document.Entity) document.Box {
	box, layer := document.EmptyBox(), p.layerOf(e)
	for _, corner := range e.Outline(layer.Grid) {
		box = box.Add(e.Pos.Add(layer.Plane.ToWorld(corner)))
	}
	if box.Empty() {
		return box.Add(e.Pos.Add(p.plane.reflect(p.reflectedEntity(e).Pos)).Mul(0.5))
	}
	return box
}
