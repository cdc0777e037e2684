package projection

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// Portal is a window, centred on its entity, whose front faces along its yaw and pitch.
type Portal struct {
	Width, Height float64
	// Color is that of its rim, and veils the view by the share Fade.
	Color       document.Color
	Fade        float64
	Rim, Active bool
	Direction   Direction
	// Target is the slot of the portal that it names, and Exit that of the one out
	// of which it looks, given the directions of both. Each may be None.
	Target, Exit int32

	target target
}

// Direction says which way a portal and its target are joined.
type Direction uint8

// The directions.
const (
	BothWays Direction = iota
	Forward            // only to the target
	Reverse            // only from the target
)

// traitBits has the class bits that follow from a trait.
var traitBits = [...]struct {
	trait behavior.Traits
	bit   ClassBits
}{
	{behavior.Light, IsLight}, {behavior.Portal, IsPortal}, {behavior.Scenery, IsProp}, {behavior.Item, IsPickup},
	{behavior.Character, IsMonster}, {behavior.ChangesSprite, SpriteWarm}, {behavior.EditorOnly, Skip},
}

// resolveBehavior resolves what an entity's class and fields make of it.
func (t *Tables) resolveBehavior(slot int32, o *document.Entity, r classes.Reader) (bits ClassBits) {
	e := &t.Entities
	e.Model[slot] = None
	e.resolveLight(slot, r)
	t.Entities.forgetPortal(slot)
	traits := r.Traits()
	for _, pair := range traitBits {
		if traits.Has(pair.trait) {
			bits |= pair.bit
		}
	}
	if traits.Has(behavior.Portal) {
		e.Portal[slot] = newPortal(r)
		e.portals[o.ID], e.paired = struct{}{}, false
	}
	path := r.File("model")
	if !classes.ShowsModel(path) { // another engine's model leaves the entity its icon
		return bits
	}
	e.Model[slot], bits = t.Art.model(path), bits|HasModel
	if r.HidesModel(path) {
		bits |= Skip
	}
	if r.Behavior() == "" {
		bits |= IsProp
	}
	if _, own := o.Fields.Get("model"); !own && !o.Sprite.IsZero() {
		bits |= AlwaysSprite
	}
	switch r.Text("render_mode") {
	case "model":
		bits |= ModelMode
	case "billboard":
		bits |= BillboardMode
	}
	return bits
}

func clamp(v, lo, hi float64) float64 { return math.Min(math.Max(v, lo), hi) }

func newPortal(r classes.Reader) *Portal {
	p := &Portal{
		Width: clamp(r.Float("width"), 1, document.WorldLimit), Height: clamp(r.Float("height"), 1, document.WorldLimit),
		Color: r.Color("color"), Fade: clamp(r.Float("fade"), 0, 1), Rim: r.Bool("rim"), Active: r.Bool("active"),
	}
	p.target.id, p.target.name = r.Target("target")
	switch r.Text("direction") {
	case "forward":
		p.Direction = Forward
	case "reverse":
		p.Direction = Reverse
	}
	return p
}

// Facing returns the level direction in which an entity looks.
func (e *EntityTable) Facing(slot int32) document.Vec3 {
	sin, cos := math.Sincos(e.Yaw[slot] * math.Pi / 180)
	return document.Vec3{cos, sin, 0}
}

// Axes returns the rotation of an entity by its yaw and pitch. Its columns are the front, the left and the top.
func (e *EntityTable) Axes(slot int32) mgl64.Mat3 {
	turned := document.Entity{Yaw: e.Yaw[slot], Pitch: e.sources[slot].Pitch}
	return turned.Turn()
}

// Window returns the corners of a portal as seen from its front: the top left,
// and on clockwise.
func (e *EntityTable) Window(slot int32) [4]document.Vec3 {
	p, axes := e.Portal[slot], e.Axes(slot)
	right, down := axes.Col(1).Mul(p.Width), axes.Col(2).Mul(-p.Height)
	corner := e.Pos[slot].Sub(right.Add(down).Mul(0.5))
	return [4]document.Vec3{corner, corner.Add(right), corner.Add(right).Add(down), corner.Add(down)}
}

func (e *EntityTable) forgetPortal(slot int32) {
	if e.Portal[slot] != nil {
		delete(e.portals, e.ID[slot])
		e.Portal[slot], e.paired = nil, false
	}
}

// pairPortals resolves the targets of portals to slots, if anything may have
// changed them. Where several would do, the one with the least ID is taken.
func (e *EntityTable) pairPortals() {
	if len(e.portals) == 0 || e.paired && e.pairedAt == e.Generation {
		return
	}
	e.paired, e.pairedAt = true, e.Generation
	least := func(a, b int32) int32 {
		if a == None || e.ID[b].Compare(e.ID[a]) < 0 {
			return b
		}
		return a
	}
	named := map[string]int32{}
	for id := range e.portals {
		slot := e.slots[id]
		if other, ok := named[e.Name[slot]]; ok {
			named[e.Name[slot]] = least(other, slot)
		} else if e.Name[slot] != "" {
			named[e.Name[slot]] = slot
		}
		e.Portal[slot].Exit = None
	}
	for id := range e.portals {
		slot := e.slots[id]
		p := e.Portal[slot]
		to, ok := e.slots[p.target.id]
		if p.target.id.IsZero() {
			to, ok = named[p.target.name]
		}
		p.Target = None
		if !ok || to == slot || e.Portal[to] == nil {
			continue
		}
		p.Target = to
		if p.Direction != Forward {
			e.Portal[to].Exit = least(e.Portal[to].Exit, slot)
		}
	}
	for id := range e.portals {
		if p := e.Portal[e.slots[id]]; p.Target != None && p.Direction != Reverse {
			p.Exit = p.Target
		}
	}
}
