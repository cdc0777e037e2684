package scene

import (
	"math"

	"fio-editor/projection"
)

// DrawDistanceOf returns how far away the view draws things that have a draw distance of their own, or 0 for none.
// Only a view with perspective has a limit.
func (v *View) DrawDistanceOf(own float64) float64 {
	limit := math.Inf(1)
	for _, d := range [2]float64{own, v.DrawDistance} {
		if d > 0 && v.Perspective {
			limit = min(limit, d)
		}
	}
	return limit
}

// TooFar reports whether all of an entity is beyond the level's draw distance from this view's eye.
// Lights and portals never are, since they show in what is nearer, and neither is what is selected.
func (v *View) TooFar(slot int32) bool {
	if v.DrawDistance <= 0 || !v.Perspective {
		return false
	}
	e := &v.Entities
	if e.Class[slot]&(projection.IsLight|projection.IsPortal) != 0 || e.State[slot]&projection.Selected != 0 {
		return false
	}
	reach := v.DrawDistance + e.Radius[slot]
	return e.Pos[slot].Sub(v.Eye).LenSqr() > reach*reach
}
