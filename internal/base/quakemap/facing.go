package quakemap

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// The keys that say which way an entity faces.
const (
	AngleKey  = "angle"
	AnglesKey = "angles"
	MangleKey = "mangle"
)

// The two values of [AngleKey] that are no yaw.
const angleUp, angleDown = -1, -2

// Facing is an orientation in degrees. Yaw and Pitch are those of a
// [document.Entity], and Roll turns it clockwise as seen from behind.
type Facing struct{ Yaw, Pitch, Roll float64 }

func isLight(class string) bool { return strings.HasPrefix(class, "light") }

// FacingKeys lists the keys that can turn an entity of a class. The first that it has counts.
func FacingKeys(class string) []string {
	switch {
	case class == "light": // its angle is the width of its cone
		return []string{MangleKey, AnglesKey}
	case isLight(class):
		return []string{MangleKey, AnglesKey, AngleKey}
	}
	return []string{AnglesKey, MangleKey, AngleKey}
}

// ParseFacing reads one of the [FacingKeys]. A light's mangle is yaw, pitch up and
// roll; any other three numbers are pitch down, yaw and roll.
func ParseFacing(class, key, value string) (Facing, bool) {
	var n [3]float64
	if key != AngleKey {
		ok := ParseNumbers(value, n[:])
		if key == MangleKey && isLight(class) {
			return Facing{n[0], n[1], n[2]}, ok
		}
		return Facing{n[1], 0 - n[0], n[2]}, ok
	}
	ok := ParseNumbers(value, n[:1])
	switch n[0] {
	case angleUp:
		return Facing{Pitch: 90}, ok
	case angleDown:
		return Facing{Pitch: -90}, ok
	}
	return Facing{Yaw: n[0]}, ok
}

// FitsAngle reports whether [AngleKey] can say which way f points.
func (f Facing) FitsAngle() bool { return f.Roll == 0 && (f.Pitch == 0 || math.Abs(f.Pitch) == 90) }

// Numbers is the inverse of [ParseFacing].
func (f Facing) Numbers(class, key string) []float64 {
	switch {
	case key == MangleKey && isLight(class):
		return []float64{f.Yaw, f.Pitch, f.Roll}
	case key != AngleKey:
		return []float64{-f.Pitch, f.Yaw, f.Roll}
	case f.Pitch > 45:
		return []float64{angleUp}
	case f.Pitch < -45:
		return []float64{angleDown}
	case f.Yaw == angleUp || f.Yaw == angleDown:
		return []float64{f.Yaw + 360}
	}
	return []float64{f.Yaw}
}

// Axes returns the rotation whose columns are forward, left and up.
func (f Facing) Axes() mgl64.Mat3 {
	e := document.Entity{Yaw: f.Yaw, Pitch: f.Pitch}
	return e.Turn().Mul3(mgl64.Rotate3DX(mgl64.DegToRad(f.Roll)))
}

// FacingAlong returns the facing that points in a direction, with no roll.
func FacingAlong(d document.Vec3) Facing {
	across := math.Hypot(d[0], d[1])
	f := Facing{Pitch: degrees(d[2], across)}
	if across > 1e-9*d.Len() {
		f.Yaw = round(math.Mod(degrees(d[1], d[0])+360, 360))
	}
	return f
}

// Turned returns f under a linear map. A mirror keeps forward and up, since left cannot change sides.
func (f Facing) Turned(m mgl64.Mat3) Facing {
	axes := m.Mul3(f.Axes())
	ahead := axes.Col(0).Normalize()
	left := axes.Col(2).Cross(ahead).Normalize()
	if math.IsNaN(ahead.Len() + left.Len()) {
		return f
	}
	was := f.Axes()
	if ahead.Sub(was.Col(0)).Len()+left.Sub(was.Col(1)).Len() < 1e-9 {
		return f
	}
	across := math.Hypot(ahead[0], ahead[1])
	out := Facing{Yaw: degrees(ahead[1], ahead[0]), Pitch: degrees(ahead[2], across)}
	if across < 1e-9 { // straight up or down, yaw and roll turn about one axis
		sin, cos := math.Sincos(mgl64.DegToRad(f.Roll))
		unrolled := left.Mul(cos).Sub(ahead.Cross(left).Mul(sin))
		out.Yaw, out.Roll = degrees(-unrolled[0], unrolled[1]), f.Roll
	} else {
		out.Roll = degrees(left[2], ahead.Cross(left)[2])
	}
	if out.Yaw < 0 {
		out.Yaw = round(out.Yaw + 360)
	}
	if math.Abs(math.Remainder(out.Roll-f.Roll, 360)) < 1e-6 {
		out.Roll = f.Roll
	}
	return out
}

func round(v float64) float64 { return math.Round(v*1e6)/1e6 + 0 }

func degrees(y, x float64) float64 { return round(mgl64.RadToDeg(math.Atan2(y, x))) }

// FacingKey returns the key of three numbers that a point entity was read with, if any.
func FacingKey(e *document.Entity) (string, bool) {
	for _, key := range [2]string{AnglesKey, MangleKey} {
		if _, ok := e.Extra.Get(Prefix + key); ok {
			return key, true
		}
	}
	return "", false
}

// FieldFacing returns what the fields of an entity say of its facing, and the key
// that says it. On an entity with brushes it is the way that they move or push.
func FieldFacing(e *document.Entity) (f Facing, key string, ok bool) {
	for _, key := range FacingKeys(e.Class) {
		if f, ok := ParseFacing(e.Class, key, text(e.Fields, key)); ok {
			return f, key, true
		}
	}
	return Facing{}, "", false
}

// TurnFields applies a linear map to the facing among the fields of a fresh clone, if it has one.
func TurnFields(e *document.Entity, m mgl64.Mat3) {
	f, key, ok := FieldFacing(e)
	if !ok {
		return
	}
	turned := f.Turned(m)
	e.Fields = withText(e.Fields, key, Respelled(text(e.Fields, key), turned.Numbers(e.Class, key)...))
}
