package mirror

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
)

// changesContent reports whether a change is more than hiding, locking or restacking, which stay on their own side.
func changesContent(c document.ObjectChange) bool {
	if c.New == nil {
		return true
	}
	now, was := c.New.Clone(), c.Old.Head()
	n := now.Head()
	n.Hidden = was.Hidden
	n.Locked = was.Locked
	n.Order = was.Order
	return !reflect.DeepEqual(c.Old, now)
}

// take gives a part of a twin the new value if the edit has changed it, so that other differences between twins last.
func take[T any](part *T, was, now T) {
	if !reflect.DeepEqual(was, now) {
		*part = now
	}
}

// takeFields is take for each field. The values come from linked, which has the fields of now.
func takeFields(fields, was, now, linked document.Fields) document.Fields {
	for _, f := range was {
		if _, stays := now.Get(f.Name); !stays {
			fields = fields.Without(f.Name)
		}
	}
	for i, f := range now {
		if old, had := was.Get(f.Name); !had || !old.Equal(f.Value) {
			fields = fields.With(f.Name, linked[i].Value)
		}
	}
	return fields
}

// carry makes the mirror image of a change to the object's twin.
func (p *pass) carry(c document.ObjectChange) {
	twin := p.level.Object(p.twinOf(c.ID)).Clone()
	n := twin.Head()
	switch twin := twin.(type) {
	case *document.Brush:
		was, now := versions[*document.Brush](c)
		p.carryBrush(twin, was, now)
	case *document.Patch:
		was, now := versions[*document.Patch](c)
		image := now.Transformed(p.plane.Matrix())
		twin.Rows, twin.Columns = image.Rows, image.Columns
		twin.Points = image.Points
		twin.Fields = takeFields(twin.Fields, was.Fields, now.Fields, now.Fields)
		take(&twin.Material, was.Material, now.Material)
	case *document.Entity:
		was, now := versions[*document.Entity](c)
		p.carryEntity(twin, p.reflectedEntity(was), p.reflectedEntity(now))
	case *document.Group:
		was, now := versions[*document.Group](c)
		a, b := quakemap.TransformedGroup(was, p.plane.Matrix()), quakemap.TransformedGroup(now, p.plane.Matrix())
		twin.Fields = takeFields(twin.Fields, a.Fields, b.Fields, b.Fields)
		defer p.carryInstance(twin.ID, was.Instance, now.Instance)
	}
	if parent := c.New.Head().Parent; parent != c.Old.Head().Parent {
		n.Parent = p.parentFor(parent)
		n.Order = p.level.NextOrder(n.Parent)
	}
	p.put(twin)
}

func versions[T document.Object](c document.ObjectChange) (was, now T) {
	was, _ = c.Old.(T)
	now, _ = c.New.(T)
	return was, now
}

func (p *pass) carryEntity(twin, was, now *document.Entity) {
	twin.Pos = now.Pos
	take(&twin.Class, was.Class, now.Class)
	take(&twin.Yaw, was.Yaw, now.Yaw)
	take(&twin.Pitch, was.Pitch, now.Pitch)
	take(&twin.Roll, was.Roll, now.Roll)
	take(&twin.Scale, was.Scale, now.Scale)
	take(&twin.Fade, was.Fade, now.Fade)
	take(&twin.Sprite, was.Sprite, now.Sprite)
	take(&twin.Shape, was.Shape, now.Shape)
	sameWires := slices.Equal(was.Wires, now.Wires)
	if sameWires && reflect.DeepEqual(was.Fields, now.Fields) {
		return
	}
	linked := p.relinked(now)
	twin.Fields = takeFields(twin.Fields, was.Fields, now.Fields, linked.Fields)
	if !sameWires {
		twin.Wires = withWireIDs(linked.Wires, was.Wires, twin.Wires)
	}
}

func (p *pass) carryInstance(twin document.ID, was, now *document.Instance) {
	switch {
	case was == nil:
	case now == nil:
		edit.Change(p.tx, twin, func(g *document.Group) { g.Instance = nil })
	case was.Transform != now.Transform:
		layAgain := edit.TakeUpTiles(p.tx, []document.Object{p.level.Object(twin)})
		edit.ChangeInstance(p.tx, twin, func(in *document.Instance) { in.Transform = p.plane.Matrix().Mul4(now.Transform) })
		layAgain()
	}
}

func (p *pass) carryBrush(twin, was, now *document.Brush) {
	take(&twin.Surface, was.Surface, now.Surface)
	twin.Fields = takeFields(twin.Fields, was.Fields, now.Fields, now.Fields)
	if d := now.Solid.Bounds().Min.Sub(was.Solid.Bounds().Min); reflect.DeepEqual(was.Solid.Moved(d).Faces(), now.Solid.Faces()) {
		d[p.plane.Axis] *= -1
		twin.Solid = twin.Solid.Moved(d)
		return
	}
	image, err := solid.Transform(now.Solid, p.plane.Matrix(), true)
	if err != nil || len(image.Faces()) != len(now.Solid.Faces()) {
		p.tx.Fail(err)
		twin.Solid = image
		return
	}
	faces := slices.Clone(image.Faces())
	for i, f := range now.Solid.Faces() {
		old := was.Solid.Faces()[formerFace(was.Solid, now.Solid, i)]
		theirs := twin.Solid.Faces()[p.facingImage(twin.Solid, old)]
		faces[i].Extra = quakemap.WithoutSource(f.Extra)
		if f.Material == old.Material {
			faces[i].Material = theirs.Material
		}
		if f.Mapping == old.Mapping {
			faces[i].Mapping = theirs.Mapping
		}
	}
	twin.Solid, err = document.NewSolid(faces)
	p.tx.Fail(err)
}

// formerFace returns the face of a solid that became face i of another.
func formerFace(was, now document.Solid, i int) int {
	f := now.Faces()[i]
	if j := slices.IndexFunc(was.Faces(), func(old document.Face) bool { return old.Points == f.Points }); j >= 0 {
		return j
	}
	if len(was.Faces()) == len(now.Faces()) && was.Faces()[i].Material == f.Material { // turning keeps the order
		return i
	}
	normal, _ := f.Plane()
	return solid.Facing(was, normal)
}

// facingImage returns the face of a solid that points the way of a face's mirror image.
func (p *pass) facingImage(s document.Solid, f document.Face) int {
	normal, _ := f.Plane()
	normal[p.plane.Axis] *= -1
	return solid.Facing(s, normal)
}
