package document

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Lighting is the light of a level that no entity gives. The zero Lighting is
// soft daylight without fog.
type Lighting struct {
	// Ambient reaches every surface, and SunColor those that the sun sees. Each is
	// the default when its alpha is 0; black turns it off.
	Ambient, SunColor Color
	// SunYaw and SunPitch say where the sun stands: degrees counter-clockwise from
	// east, and above the horizon. When both are zero, it stands high in the south-west.
	SunYaw, SunPitch float64
	// FogColor is a pale blue when its alpha is 0. FogDistance is how far away the
	// fog hides nearly all; zero means no fog.
	FogColor    Color
	FogDistance float64
	// SunStrength multiplies the sun's light, as a light's intensity does. Zero stands for 1.
	SunStrength float64
}

// SunIntensity returns [Lighting.SunStrength] with its default filled in.
func (l Lighting) SunIntensity() float64 {
	if l.SunStrength > 0 {
		return min(l.SunStrength, 64)
	}
	return 1
}

// WithDefaults returns l with every unset colour and angle filled in.
func (l Lighting) WithDefaults() Lighting {
	if l.Ambient.A == 0 {
		l.Ambient = Color{R: 0x70, G: 0x76, B: 0x88, A: 0xff}
	}
	if l.SunColor.A == 0 {
		l.SunColor = Color{R: 0xc8, G: 0xbc, B: 0xa0, A: 0xff}
	}
	if l.SunYaw == 0 && l.SunPitch == 0 {
		l.SunYaw, l.SunPitch = 215, 52
	}
	if l.FogColor.A == 0 {
		l.FogColor = Color{R: 0x9c, G: 0xb0, B: 0xc8, A: 0xff}
	}
	return l
}

// ToSun returns the direction in which the sun stands.
func (l Lighting) ToSun() Vec3 {
	l = l.WithDefaults()
	sinYaw, cosYaw := math.Sincos(mgl64.DegToRad(l.SunYaw))
	sinPitch, cosPitch := math.Sincos(mgl64.DegToRad(l.SunPitch))
	return Vec3{cosYaw * cosPitch, sinYaw * cosPitch, sinPitch}
}
