package projection

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// Light is the state of a light.
type Light struct {
	Color             document.Color
	On, Shadows       bool
	Intensity, Radius float32
	// Boost and Bend are zero except in a Quake map. The intensity is multiplied by 1+Boost. The light falls
	// evenly to its radius when Bend is 0, ever later down to -0.5, and ever sooner up to 0.5.
	Boost, Bend float32
	// Flicker has a letter for each tenth of a second, from a for dark over m for normal to z. It is empty for a steady light.
	Flicker string
}

// Beam is the cone within which a spot light shines.
type Beam struct {
	Direction document.Vec3
	// Cone is its width in degrees, and Softness the share of that over which it fades.
	Cone, Softness float64
}

// spot is a light with a beam, and the slot of what it is aimed at, or None.
type spot struct {
	classes.Spot
	aim int32
}

// lightIndex lists the lights that need more than their rows.
type lightIndex struct {
	aimed, flickering map[document.ID]struct{}
	// found is set while the slots that spots are aimed at are those of the generation foundAt.
	found   bool
	foundAt uint64
}

func (e *EntityTable) resolveLight(slot int32, r classes.Reader) {
	e.forgetLight(slot)
	if !r.Has(behavior.Light) {
		return
	}
	boost, bend := r.Falloff()
	e.Light[slot] = Light{
		Boost: float32(boost), Bend: float32(bend), Flicker: r.Flicker(),
		Color: r.Color("color"), On: r.Bool("on"), Shadows: r.Bool("shadows"),
		Intensity: float32(clamp(r.Float("intensity"), 0, 64)), Radius: float32(clamp(r.Float("radius"), 0, document.WorldLimit)),
	}
	if e.Light[slot].Flicker != "" {
		e.lights.flickering[e.ID[slot]] = struct{}{}
	}
	s := r.Spot()
	if s.Cone > 0 {
		e.spots[slot] = &spot{Spot: s, aim: None}
	}
	if s.Aim != (behavior.Link{}) {
		e.lights.aimed[e.ID[slot]] = struct{}{}
		e.lights.found = false
	}
}

func (e *EntityTable) forgetLight(slot int32) {
	e.Light[slot], e.spots[slot] = Light{}, nil
	delete(e.lights.aimed, e.ID[slot])
	delete(e.lights.flickering, e.ID[slot])
}

// aimSpots resolves what spots are aimed at to slots, if anything may have changed that.
// Of several entities with one name, the one with the least ID is taken.
func (e *EntityTable) aimSpots() {
	x := &e.lights
	if len(x.aimed) == 0 || x.found && x.foundAt == e.Generation {
		return
	}
	x.found, x.foundAt = true, e.Generation
	named := map[string]int32{}
	for slot, name := range e.Name {
		if other, ok := named[name]; name != "" && (!ok || e.ID[slot].Compare(e.ID[other]) < 0) {
			named[name] = int32(slot)
		}
	}
	for id := range x.aimed {
		s := e.spots[e.slots[id]]
		to, ok := e.slots[s.Aim.ID]
		if s.Aim.ID.IsZero() {
			to, ok = named[s.Aim.Name]
		}
		s.aim = None
		if ok {
			s.aim = to
		}
	}
}

// Beam returns the beam of a spot light, which follows what it is aimed at. It reports false for any other entity.
func (e *EntityTable) Beam(slot int32) (Beam, bool) {
	s := e.spots[slot]
	if s == nil || s.NeedsAim && s.aim == None {
		return Beam{}, false
	}
	beam := Beam{Direction: s.Direction, Cone: s.Cone, Softness: s.Softness}
	if e.Yaw[slot] != e.sources[slot].Yaw { // play has turned it
		beam.Direction = e.Axes(slot).Col(0)
	}
	if s.aim != None {
		to := e.Pos[s.aim]
		if e.Class[s.aim]&OwnsBrushes != 0 {
			to = e.Center[s.aim]
		}
		if way := to.Sub(e.Pos[slot]); way.Len() > 1e-6 {
			beam.Direction = way.Normalize()
		}
	}
	return beam, true
}

// Flickers reports whether any light flickers.
func (e *EntityTable) Flickers() bool { return len(e.lights.flickering) > 0 }
