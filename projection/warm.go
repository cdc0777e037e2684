package projection

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// The methods in this file let a running game change how its own tables look,
// by the slot of an entity and without a reconcile. They write no vertices and
// keep every slot. A reconcile of the entity puts back what its object says, but
// for its offset and whether it is hidden.

// SetPosition moves an entity, but not the brushes that it owns.
func (t *Tables) SetPosition(slot int32, pos document.Vec3) {
	if e := &t.Entities; e.Pos[slot] != pos {
		if e.Class[slot]&OwnsBrushes == 0 {
			e.Center[slot] = e.Center[slot].Add(pos.Sub(e.Pos[slot]))
		}
		e.Pos[slot] = pos
		t.placeEntity(slot)
	}
}

// SetYaw turns an entity's model or portal to face so many degrees from east.
func (t *Tables) SetYaw(slot int32, yaw float64) {
	if e := &t.Entities; e.Yaw[slot] != yaw {
		o := e.sources[slot]
		e.Yaw[slot], e.Stamp[slot] = yaw, t.clock.next()
		e.Pose[slot] = poseOf(&document.Entity{Yaw: yaw, Pitch: o.Pitch, Scale: o.Scale})
	}
}

func poseOf(o *document.Entity) mgl64.Mat3 { return o.Turn().Mul3(mgl64.Diag3(o.Stretch())) }

// SetSprite shows a sprite in place of an entity's own look, which the zero
// Sprite brings back. It reports false, and does nothing, unless the entity is [SpriteWarm].
func (t *Tables) SetSprite(slot int32, s document.Sprite) bool {
	e := &t.Entities
	if e.Class[slot]&SpriteWarm == 0 {
		return false
	}
	if e.spriteOverride[slot] != s {
		e.spriteOverride[slot] = s
		t.renewSprite(slot)
	}
	return true
}

// SetLight switches or retunes a light. It does nothing to another entity.
func (t *Tables) SetLight(slot int32, l Light) {
	if e := &t.Entities; e.Class[slot]&IsLight != 0 {
		e.Light[slot] = l
	}
}

// SetPortalActive opens or closes a portal. It does nothing to another entity.
func (t *Tables) SetPortalActive(slot int32, active bool) {
	if p := t.Entities.Portal[slot]; p != nil {
		p.Active = active
	}
}

// SetPortalTarget makes a portal lead to the one with an ID. It does nothing to another entity.
func (t *Tables) SetPortalTarget(slot int32, id document.ID) {
	if e := &t.Entities; e.Portal[slot] != nil && e.Portal[slot].target != (target{id: id}) {
		e.Portal[slot].target, e.paired = target{id: id}, false
		e.pairPortals()
	}
}

// SetHidden parks an entity with its brushes, its light and its portal, or brings it back.
func (t *Tables) SetHidden(slot int32, hidden bool) {
	if e := &t.Entities; (e.State[slot]&Parked != 0) != hidden {
		e.State[slot] ^= Parked
		t.followOwner(slot)
	}
}

// SetOffset draws the brushes that an entity owns so far from where they were built.
func (t *Tables) SetOffset(slot int32, offset document.Vec3) {
	if e := &t.Entities; e.offset[slot] != offset {
		e.Center[slot], e.offset[slot] = e.Center[slot].Add(offset.Sub(e.offset[slot])), offset
		t.followOwner(slot)
	}
}

// followOwner gives the brushes of an entity its warm and live state.
func (t *Tables) followOwner(owner int32) {
	e := &t.Entities
	for _, id := range e.owned[owner] {
		if slot, ok := t.Brushes.Slot(id); ok {
			t.placeBrush(slot, e.offset[owner], e.State[owner]&Parked)
		}
	}
}
