package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/quakemap"
)

// MaxCone is the widest beam of a spot, in degrees.
const MaxCone = 179

const (
	usualSoftness = 0.25
	quakeCone     = 40 // of a spot that states none
)

// Spot is the beam of a light.
type Spot struct {
	// Cone is its width in degrees, or zero if the light shines all round. Softness is the share of that over which it fades.
	Cone, Softness float64
	// Direction is where it points, unless Aim leads to an entity.
	Direction document.Vec3
	Aim       behavior.Link
	// NeedsAim is set for a light of a Quake map that is a spot only if its target exists.
	NeedsAim bool
}

// Spot returns the beam of a light. It is zero for one that shines all round, and for any other entity.
func (r Reader) Spot() (s Spot) {
	if !r.Has(behavior.Light) || r.Float("cone") <= 0 {
		return s
	}
	s.Cone = min(r.Float("cone"), MaxCone)
	s.Softness = min(max(r.Float("softness"), 0), 1)
	s.Aim.ID, s.Aim.Name = r.Target("aim")
	s.Direction = r.entity.Turn().Col(0)
	if facing, key, ok := quakemap.FieldFacing(r.entity); ok && r.quake && key == quakemap.MangleKey {
		s.Direction = facing.Axes().Col(0)
	}
	s.NeedsAim = r.ConeField() != "cone" && !r.hasMangle()
	return s
}

// ConeField returns the name of the field that holds the width of a spot's beam.
func (r Reader) ConeField() string {
	if _, own := r.entity.Fields.Get("cone"); !own && r.isQuakeSpot() {
		return quakemap.AngleKey
	}
	return "cone"
}

func (r Reader) isQuakeSpot() bool { return r.quake && (r.key("target") != "" || r.hasMangle()) }

func (r Reader) hasMangle() bool {
	read, _ := quakemap.FacingKey(r.entity)
	_, given, _ := quakemap.FieldFacing(r.entity)
	return read == quakemap.MangleKey || given == quakemap.MangleKey
}

// quakeSpot derives the fields of a beam from the keys that the compilers of the Quake family read.
func (r Reader) quakeSpot(field string) (document.Value, bool) {
	if !r.isQuakeSpot() {
		return document.Value{}, false
	}
	cone := r.keyOr(quakemap.AngleKey, 2*r.keyOr("_cone", quakeCone/2))
	if cone < 0 {
		cone = quakeCone
	}
	switch field {
	case "cone":
		return floatValue(cone), true
	case "softness":
		inner := r.keyOr("_softangle", 0)
		return floatValue(1 - min(inner/cone, 1)), inner > 0
	}
	return given(r.key("target"))
}
