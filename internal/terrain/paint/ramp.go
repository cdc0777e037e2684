package paint

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
)

// Ground has the steep colour of a ramp from steepTo on, and the level one up to steepFrom. Both are sines, as in ground.frag.
const steepFrom, steepTo = 0.38, 0.62

// RampScale returns the share of a ramp that one metre takes.
func RampScale(r document.ColorRamp) float64 { return 1 / cmp.Or(r.Heights[1]-r.Heights[0], 1) }

func rampColor(r document.ColorRamp, height, slope float64) document.Vec3 {
	stop := StopAt(r.Stops, (height-r.Heights[0])*RampScale(r))
	return mix(channels(stop.Level), channels(stop.Steep), ease((slope-steepFrom)/(steepTo-steepFrom)))
}

// StopAt returns the colours that some stops, of which there is at least one, have at a share of the way up.
func StopAt(stops []document.RampStop, at float64) document.RampStop {
	next := slices.IndexFunc(stops, func(s document.RampStop) bool { return s.At > at })
	if next < 0 {
		next = len(stops)
	}
	below, above := stops[max(next-1, 0)], stops[min(next, len(stops)-1)]
	share := 0.0
	if above.At > below.At {
		share = (at - below.At) / (above.At - below.At)
	}
	return document.RampStop{
		At:    at,
		Level: opaque(mix(channels(below.Level), channels(above.Level), share)),
		Steep: opaque(mix(channels(below.Steep), channels(above.Steep), share)),
	}
}

// RampPicture draws some stops from left to right: a row of their level colours over a row of their steep ones.
func RampPicture(stops []document.RampStop, width int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, 2))
	for x := range width {
		stop := StopAt(stops, (float64(x)+0.5)/float64(width))
		m.SetNRGBA(x, 0, stop.Level)
		m.SetNRGBA(x, 1, stop.Steep)
	}
	return m
}
