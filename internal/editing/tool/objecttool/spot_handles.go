package objecttool

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/tool"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
)

// aimShare is how far along a spot's reach the handle that aims it lies.
const aimShare = 0.75

func beamOf(ctl *tool.Controller, e *document.Entity) (projection.Beam, bool) {
	slot, ok := ctl.Tables.Entities.Slot(e.ID)
	if !ok {
		return projection.Beam{}, false
	}
	return ctl.Tables.Entities.Beam(slot)
}

// spotHandles returns a handle on the rim of a spot's cone, and one on its axis unless it is aimed at an entity.
func spotHandles(ctl *tool.Controller, p tool.Pointer, e *document.Entity, beam projection.Beam) []entityHandle {
	reader := classes.Read(ctl.Level(), e)
	reach := reader.Float("radius")
	list := []entityHandle{coneHandle(ctl, p, e, beam, reach)}
	if reader.Ref("aim").IsZero() {
		list = append(list, aimHandle(ctl, e.Pos.Add(beam.Direction.Mul(reach*aimShare))))
	}
	return list
}

// snapAngle rounds degrees to fives, or without snapping to whole ones.
func snapAngle(ctl *tool.Controller, p tool.Pointer, degrees float64) float64 {
	step := 5.0
	if ctl.Options().Snap == p.Has(tool.Ctrl) {
		step = 1
	}
	return math.Round(degrees/step)*step + 0
}

// aimHandle points a spot at the surface under the pointer. In a flat view, and past all surfaces, it moves across the view.
func aimHandle(ctl *tool.Controller, at document.Vec3) entityHandle {
	return entityHandle{at: at, step: "Aim", drag: func(e *document.Entity, p tool.Pointer) string {
		_, _, forward := p.View.Camera.Basis()
		to, ok := p.View.Camera.Ray(p.Pos).HitPlane(at, forward)
		if hit, onSurface := p.View.Surface(p.Pos); onSurface && !p.View.Camera.Kind.Flat() {
			to, ok = hit.Point, true
		}
		if !ok || to == e.Pos {
			return ""
		}
		f := quakemap.FacingAlong(to.Sub(e.Pos))
		f.Yaw, f.Pitch = math.Mod(snapAngle(ctl, p, f.Yaw), 360), snapAngle(ctl, p, f.Pitch)
		if _, key, _ := quakemap.FieldFacing(e); key == quakemap.MangleKey {
			e.Fields = e.Fields.With(key, document.Value{Text: quakemap.FormatNumbers(f.Numbers(e.Class, key)...)})
		} else {
			e.Yaw, e.Pitch = f.Yaw, f.Pitch
		}
		return fmt.Sprintf("yaw %g°, pitch %g°", f.Yaw, f.Pitch)
	}}
}

// coneHandle lies where the rim is on the cone's outline, and moves along the radius of the rim there.
func coneHandle(ctl *tool.Controller, p tool.Pointer, e *document.Entity, beam projection.Beam, reach float64) entityHandle {
	right, _, gaze := p.View.Camera.Basis()
	if p.View.Camera.Kind == camera.Perspective {
		gaze = e.Pos.Sub(p.View.Camera.Eye())
	}
	aside := right
	if across := beam.Direction.Cross(gaze); across.Len() > 1e-6 {
		aside = across.Normalize()
	}
	sin, cos := math.Sincos(mgl64.DegToRad(beam.Cone / 2))
	at := e.Pos.Add(beam.Direction.Mul(reach * cos)).Add(aside.Mul(reach * sin))
	field := classes.Read(ctl.Level(), e).ConeField()
	return entityHandle{at: at, step: "Set cone", drag: func(e *document.Entity, p tool.Pointer) string {
		hit, _ := p.View.Camera.Ray(p.Pos).HitPlane(at, gaze.Normalize())
		half := math.Asin(min(math.Abs(hit.Sub(e.Pos).Dot(aside))/max(reach, 1), 1))
		cone := min(max(snapAngle(ctl, p, 2*mgl64.RadToDeg(half)), 1), classes.MaxCone)
		value := document.Value{Kind: document.FloatValue, Float: cone}
		if field != "cone" { // a key of a map is text
			value = document.Value{Text: quakemap.FormatNumbers(cone)}
		}
		e.Fields = e.Fields.With(field, value)
		return fmt.Sprintf("cone %g°", cone)
	}}
}
