// Package valuecolor colours the integers of value layers, so that views and
// exported pictures agree.
package valuecolor

import (
	"math"

	"fio-editor/document"
)

// Default returns the colour of an integer that was given none.
func Default(v uint32) document.Color {
	// Steps of the golden ratio keep the hues of nearby numbers far apart.
	hue := float64(v) * math.Phi
	channel := func(phase float64) uint8 {
		_, f := math.Modf(hue + phase)
		return uint8(70 + 175*min(max(math.Abs(6*f-3)-1, 0), 1))
	}
	return document.Color{R: channel(0), G: channel(2.0 / 3), B: channel(1.0 / 3), A: 255}
}
