package prefab

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// displacement is how an edit has moved and turned one object, in the world.
type displacement struct {
	moved  document.Vec3
	turned float64
}

// KeepPlaces is a deriver that notes in an instance how its members are moved and turned,
// so that they stay so when the prefab changes.
func KeepPlaces(tx *undo.Tx, changes document.ChangeSet) {
	level := tx.Level()
	edited := map[*document.Group]map[document.ID]displacement{}
	remade := map[document.ID]bool{} // instances that were moved or made again, with all their members
	for _, c := range changes.Objects {
		if c.Old == nil || c.New == nil {
			continue
		}
		if was, ok := c.Old.(*document.Group); ok {
			remade[c.ID] = was.Instance != document.Find[*document.Group](level, c.ID).Instance
			continue
		}
		g := level.InstanceOf(c.ID)
		if g == nil {
			continue
		}
		if d := displacementOf(c.Old, c.New); d != (displacement{}) {
			if edited[g] == nil {
				edited[g] = map[document.ID]displacement{}
			}
			edited[g][c.ID] = d
		}
	}
	for g, displaced := range edited {
		if !remade[g.ID] {
			notePlaces(tx, g, displaced)
		}
	}
}

// displacementOf is zero for a brush or patch that has changed its shape, which an instance does not keep.
func displacementOf(was, now document.Object) displacement {
	from, _ := edit.Anchor(was)
	to, _ := edit.Anchor(now)
	d := displacement{moved: solid.Apply(mgl64.Ident4(), to.Sub(from))}
	if e, ok := now.(*document.Entity); ok {
		old, _ := was.(*document.Entity)
		d.turned = e.Yaw - old.Yaw
		return d
	}
	before, after := boundsOf([]document.Object{was}), boundsOf([]document.Object{now})
	if after.Size().Sub(before.Size()).Len() > 1e-6 || after.Min.Sub(before.Min).Sub(d.moved).Len() > 1e-6 {
		return displacement{}
	}
	return d
}

func notePlaces(tx *undo.Tx, g *document.Group, displaced map[document.ID]displacement) {
	back := linearPart(g).Inv()
	edit.ChangeInstance(tx, g.ID, func(in *document.Instance) {
		in.Members = slices.Clone(in.Members)
		for i := range in.Members {
			m := &in.Members[i]
			if d, ok := displaced[g.MemberID(m.Source)]; ok {
				m.Moved = solid.Apply(mgl64.Ident4(), m.Moved.Add(solid.Apply(back, d.moved)))
				m.Turned = math.Mod(m.Turned+d.turned*handedness(g), 360) + 0
			}
		}
	})
}

func linearPart(g *document.Group) mgl64.Mat4 { return g.Instance.Transform.Mat3().Mat4() }

// handedness is -1 for an instance that is mirrored as seen from above, where a left turn is the prefab's right turn.
func handedness(g *document.Group) float64 {
	return math.Copysign(1, g.Instance.Transform.Mat2().Det())
}

func hasOwnPlace(m document.Member) bool { return m.Moved != document.Vec3{} || m.Turned != 0 }

// displace moves one object without its children, and turns it if it is an entity.
func displace(tx *undo.Tx, id document.ID, by document.Vec3, degrees float64) {
	o := tx.Level().Object(id)
	if o != nil && by != (document.Vec3{}) {
		moved, err := edit.Transformed(tx.Level(), o, mgl64.Translate3D(by[0], by[1], by[2]), true)
		tx.Fail(err)
		tx.Put(moved)
	}
	if degrees != 0 {
		edit.Change(tx, id, func(e *document.Entity) { e.Yaw = math.Mod(e.Yaw+degrees+720, 360) })
	}
}

// resetPlace puts a member, with the members under it, back where the prefab has it.
func resetPlace(tx *undo.Tx, g *document.Group, member document.ID) {
	members := slices.Clone(g.Instance.Members)
	for i, m := range members {
		if id := g.MemberID(m.Source); tx.Level().Within(id, member) {
			displace(tx, id, solid.Apply(linearPart(g), m.Moved.Mul(-1)), -m.Turned*handedness(g))
			members[i].Moved = document.Vec3{}
			members[i].Turned = 0
		}
	}
	edit.ChangeInstance(tx, g.ID, func(in *document.Instance) { in.Members = members })
}
