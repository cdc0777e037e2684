package classes

import (
	"cmp"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// Levels of light, as the compilers of the Quake family count them.
const (
	fullLevel  = 255 // shows a material as it is
	usualLevel = 300 // of a light that states none
	// leastLevel stands for the bounced light that a compiler adds, so that no wall is quite black.
	leastLevel = 32
	// curveUnit is the distance at which an inverse curve gives the light's own level.
	curveUnit = 128
)

// Falloff returns how a light of a Quake map differs from the editor's own, which falls evenly to nothing at
// its radius. Its intensity is multiplied by 1+boost. Bend is from -0.5, for one that stays bright up to its
// radius, to 0.5, for one that drops at once. Both are zero for any other entity.
func (r Reader) Falloff() (boost, bend float64) {
	if !r.quake || !r.Has(behavior.Light) || r.level.Settings().Class != "worldspawn" {
		return 0, 0
	}
	level := r.keyOr("light", usualLevel)
	if n := numbers(r.key("_light")); len(n) == 1 || len(n) == 4 {
		level = n[len(n)-1]
	}
	// The curve is fitted at the light, and at a third of its radius, where it has a share of its peak.
	peak := min(max(level, 0), 8*usualLevel)
	var share float64
	apart := max(r.Float("radius"), 1) / 3 * math.Abs(r.keyOr("wait", 1)) / curveUnit
	switch r.keyOr("delay", 0) {
	case 1: // inverse, which has no peak of its own
		peak, share = 2*peak, 1/(2*apart)
	case 2: // inverse square, likewise
		peak, share = 2*peak, 1/(2*apart*apart)
	case 3, 4: // none
		share = 1
	case 5: // inverse square, from a unit further back
		share = 1 / ((1 + apart) * (1 + apart))
	default:
		return peak*peak/(usualLevel*usualLevel) - 1, 0
	}
	share = min(share, 1)
	return peak*peak/(usualLevel*usualLevel) - 1, min(max(2*(1-share)/(2-share)-0.5, -0.48), 0.48)
}

// HasLights reports whether any entity of a level is a light.
func HasLights(level *document.Level) bool {
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && Read(level, e).Has(behavior.Light) {
			return true
		}
	}
	return false
}

// Lighting returns a level's lighting with its defaults filled in. A Quake map takes what is unset from the keys
// of worldspawn. As in the games, one without any light is not dark. Only such a map may call hasLights.
func Lighting(s *document.Settings, hasLights func() bool) document.Lighting {
	l, keys := s.Lighting, worldKeys(s.Fields)
	if s.Class != "worldspawn" {
		return l.WithDefaults()
	}
	if fog := keys.numbers("fog", "_fog"); l.FogColor.A == 0 && l.FogDistance == 0 && len(fog) > 0 && fog[0] > 0 {
		// The games leave exp(-(distance·density/64)²) of a surface, and the editor exp(-3·(distance/range)²).
		l.FogDistance = min(64*math.Sqrt(3)/fog[0], document.WorldLimit)
		l.FogColor = shade(fog[1:], fullLevel)
		if len(fog) < 4 {
			l.FogColor = shade(nil, 0.3*fullLevel)
		}
	}
	least, sun := keys.level("_minlight", "light", "_ambient", "ambient"), keys.level("_sunlight", "_sun_light")
	dome := keys.level("_sunlight2")
	if least+sun+dome == 0 && !hasLights() {
		return l.WithDefaults()
	}
	if l.Ambient.A == 0 { // the light of the sky's dome does not reach indoors, so it counts only up to a point
		l.Ambient = shade(keys.numbers("_minlight_color", "_mincolor"), max(least, min(dome, 2*leastLevel), leastLevel))
	}
	if l.SunColor.A == 0 {
		l.SunColor = shade(keys.numbers("_sunlight_color", "_sun_color"), sun)
		if l.SunStrength == 0 && sun > fullLevel {
			l.SunStrength = sun * sun / (fullLevel * fullLevel)
		}
	}
	if l.SunYaw == 0 && l.SunPitch == 0 {
		l.SunPitch = 90
		if shines := keys.numbers("_sunlight_mangle", "_sun_mangle"); len(shines) >= 2 {
			l.SunYaw, l.SunPitch = cmp.Or(math.Mod(shines[0]+180, 360), 360), -math.Mod(shines[1], 360)
		}
	}
	return l.WithDefaults()
}

// worldKeys are the fields of worldspawn.
type worldKeys document.Fields

// numbers returns those of the first of some keys that has any.
func (k worldKeys) numbers(names ...string) []float64 {
	for _, name := range names {
		v, _ := document.Fields(k).Get(name)
		text, _ := spell(v)
		switch n := numbers(text); {
		case v.Kind == document.ColorValue:
			return []float64{float64(v.Color.R) / 255, float64(v.Color.G) / 255, float64(v.Color.B) / 255}
		case v.Kind == document.VectorValue:
			return v.Vector[:]
		case len(n) > 0:
			return n
		}
	}
	return nil
}

func (k worldKeys) level(names ...string) float64 { return max(append(k.numbers(names...), 0)[0], 0) }

// shade returns a colour at a level of light. Its channels run to 1 or to 255, and without three it is white.
func shade(channels []float64, level float64) document.Color {
	if len(channels) < 3 {
		channels = []float64{1, 1, 1}
	}
	level = min(level, fullLevel)
	if slices.Max(channels[:3]) > 1 {
		level /= 255
	}
	channel := func(i int) uint8 { return uint8(math.Round(min(max(channels[i]*level, 0), 255))) }
	return document.Color{R: channel(0), G: channel(1), B: channel(2), A: 255}
}
