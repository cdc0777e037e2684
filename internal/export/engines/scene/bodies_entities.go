package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/geom/brushmesh"
	"fio-editor/projection"
)

// addEntity gives n, which is at origin, the bodies of an entity, so that they move with it.
func (b *bodies) addEntity(n *Node, e *document.Entity, slot int32, origin document.Vec3) {
	r := classes.Read(b.level, e)
	hasBrushes := b.tables.Entities.Class[slot]&projection.OwnsBrushes != 0
	if instance.IsOutline(b.level, e) || hasBrushes && r.DeathmatchOnly() {
		return
	}
	if hasBrushes {
		b.addEntityBrushes(n, e, origin, r.IsTrigger())
		return
	}
	volume := play.VolumeOf(b.level, e, b.space.Frame, b.tuning)
	if e.Hidden {
		volume.Contents = 0
	}
	if !volume.HasShape && r.Has(behavior.Exit) {
		if radius := r.Float("radius"); radius > 0 {
			b.addVolume(n, document.Vec3{}, triggerBody, facesOfBox(boxes.Grown(document.Box{}, radius)))
		}
		return
	}
	if !volume.HasShape && volume.Contents != 0 && r.Has(behavior.Scenery) {
		mesh := b.prop(e, slot)
		if mesh != nil {
			addBody(n, solidBody, mesh, false).Rotation = mgl64.QuatIdent()
			return
		}
	}
	for i := 0; i < len(volume.Parts) && (volume.Contents != 0 || r.IsTrigger()); i++ {
		b.addPart(n, origin, b.facesOf(&volume.Parts[i], e.Pos), volume.Contents, r.IsTrigger())
	}
}

// addEntityBrushes makes each brush a convex body, which an engine can move.
func (b *bodies) addEntityBrushes(n *Node, e *document.Entity, origin document.Vec3, trigger bool) {
	meshes, static := b.shellOf(e.ID, origin), brushmesh.IsStatic(b.level, e)
	for _, id := range b.level.Children(e.ID) {
		if brush := b.level.Brush(id); brush != nil && !brush.Hidden {
			contents := b.contentsOf(brush)
			if static {
				contents &^= collide.Solid // it is in the shell
			}
			b.addPart(n, origin, facesOf(brush.Solid), contents, trigger)
		}
		if patch, ok := b.level.Object(id).(*document.Patch); ok && !static && b.contentsOf(patch)&collide.Solid != 0 {
			m := patch.Mesh(collide.PatchSubdivisions)
			for _, t := range m.Triangles {
				meshes.addTriangle(m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]], true)
			}
		}
	}
	b.add(n, solidBody, meshes, false)
}

// addPart adds all that one convex part of an entity is.
func (b *bodies) addPart(n *Node, origin document.Vec3, faces [][]document.Vec3, contents collide.Contents, trigger bool) {
	if contents&collide.Solid != 0 {
		b.addVolume(n, origin, solidBody, faces)
	} else if contents&collide.OneWay != 0 {
		s := shell{origin: origin}
		s.add(b.tops(faces)...)
		b.add(n, oneWayBody, &s, false)
	}
	for _, kind := range areasOf(contents) {
		b.addVolume(n, origin, kind, faces)
	}
	if trigger {
		b.addVolume(n, origin, triggerBody, faces)
	}
}

// propKey names a model at one size. The size goes into the mesh, since physics engines cannot stretch a body.
type propKey struct {
	model   int32
	stretch document.Vec3
}

// prop returns the body of an entity's model, or nil if it has none that collides.
func (b *bodies) prop(e *document.Entity, slot int32) *Mesh {
	if b.tables.Entities.Class[slot].Parts(0, projection.InGame)&projection.HasModel == 0 {
		return nil
	}
	key := propKey{b.tables.Entities.Model[slot], e.Stretch()}
	model := &b.tables.Art.Models[key.model]
	if _, ofGame := gamefs.ModelOf(model.Path); ofGame || b.props[key] != nil {
		return b.props[key]
	}
	var s shell
	stretch := mgl64.Diag3(key.stretch)
	triangles := 0
	for _, part := range model.Mesh.Parts {
		triangles += len(part.Indices) / 3
	}
	if bounds := model.Mesh.Bounds; triangles > play.MaxModelTriangles {
		s.add(facesOfBox(document.EmptyBox().Add(stretch.Mul3x1(bounds.Min)).Add(stretch.Mul3x1(bounds.Max)))...)
	} else {
		for _, part := range model.Mesh.Parts {
			corner := func(i uint32) document.Vec3 { return stretch.Mul3x1(wide(part.Vertices[i].Pos)) }
			for t := range slices.Chunk(part.Indices, 3) {
				s.addTriangle(corner(t[0]), corner(t[1]), corner(t[2]), part.DoubleSided || stretch.Det() < 0)
			}
		}
	}
	b.props[key] = s.mesh(stem(model.Path)+" "+solidBody, b.invisible)
	b.corners += len(s.part.Vertices)
	return b.props[key]
}
