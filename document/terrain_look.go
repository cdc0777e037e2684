package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// MaxRampStops is the most stops that a [ColorRamp] has.
const MaxRampStops = 16

// TerrainLook says how the ground of a terrain layer is coloured, and how much of it is drawn. It has no
// bearing on play. The zero TerrainLook shows the imagery, or else the built-in colours.
type TerrainLook struct {
	// Materials each have a slot of their own. The rule of a later one covers that of an earlier one.
	Materials []TerrainMaterial
	// Ramp colours the ground that has no imagery.
	Ramp ColorRamp
	// NoShadow keeps the ground from casting the sun's shadow.
	NoShadow bool

	// Radius is how far the ground reaches from the eye, in tiles of the least zoom. Zero stands for 3.
	Radius float64
	// Detail is the distance within which a square splits in four, in its own widths. Zero stands for 2.
	Detail float64
	// Thresholds gives that distance in metres instead, by zoom, wherever it is above zero.
	Thresholds []float64
}

// TerrainMaterial is a picture that repeats over the ground, where it is painted and where its rule holds.
type TerrainMaterial struct {
	// Slot is its index in [GroundWeights].
	Slot  int
	Name  string
	Image Path
	// Size is the metres after which the picture repeats.
	Size float64
	// Tint multiplies the picture, unless its alpha is 0.
	Tint Color
	Rule TerrainRule
}

// TerrainRule covers the ground whose height and slope are both within a range. It lies under what is painted.
type TerrainRule struct {
	On bool
	// Heights has the least and the greatest height in metres, and Slopes the least and the greatest slope in degrees.
	Heights, Slopes Vec2
	// HeightBlend and SlopeBlend are the widths over which the material fades, centred on each end of a range.
	HeightBlend, SlopeBlend float64
}

// NewTerrainRule returns a rule that is off, and whose ranges hold all ground.
func NewTerrainRule() TerrainRule {
	return TerrainRule{Heights: Vec2{-11000, 9000}, Slopes: Vec2{0, 90}, HeightBlend: 20, SlopeBlend: 8}
}

// ColorRamp gives the ground a colour by its height and slope. One without stops stands for the built-in colours.
type ColorRamp struct {
	// Heights has the heights in metres of the ramp's bottom and top.
	Heights Vec2
	// Stops go from the bottom to the top.
	Stops []RampStop
}

// RampStop is the colours of level and of steep ground at one height. Those between two stops are blended.
type RampStop struct {
	// At is 0 at the ramp's bottom and 1 at its top.
	At           float64
	Level, Steep Color
}

// IsZero reports whether nothing has been set.
func (l TerrainLook) IsZero() bool {
	return len(l.Materials) == 0 && len(l.Ramp.Stops) == 0 && l.Ramp.Heights == Vec2{} && !l.NoShadow &&
		l.Radius == 0 && l.Detail == 0 && len(l.Thresholds) == 0
}

// Check says what is out of range, or returns nil.
func (l TerrainLook) Check() error {
	var taken [GroundMaterials]bool
	for _, m := range l.Materials {
		if m.Slot < 0 || m.Slot >= GroundMaterials || taken[m.Slot] {
			return fmt.Errorf("its material %q needs a slot of its own from 0 to %d, not %d", m.Name, GroundMaterials-1, m.Slot)
		}
		taken[m.Slot] = true
		if err := m.check(); err != nil {
			return fmt.Errorf("its material %q: %w", m.Name, err)
		}
	}
	if len(l.Thresholds) > MaxTerrainZoom+1 {
		return fmt.Errorf("it has a threshold for a zoom above %d", MaxTerrainZoom)
	}
	for _, meters := range l.Thresholds {
		if err := checkRange("threshold", meters, 0, 1e8); err != nil {
			return err
		}
	}
	return cmp.Or(checkRange("radius", cmp.Or(l.Radius, 3), 0.25, 16), checkRange("detail", cmp.Or(l.Detail, 2), 0.5, 8), l.Ramp.check())
}

func (m TerrainMaterial) check() error {
	r := m.Rule
	return cmp.Or(
		checkRange("size", m.Size, 0.01, 1e5),
		checkRange("least height", r.Heights[0], -1e5, 1e5), checkRange("greatest height", r.Heights[1], -1e5, 1e5),
		checkRange("least slope", r.Slopes[0], 0, 90), checkRange("greatest slope", r.Slopes[1], 0, 90),
		checkRange("height blend", r.HeightBlend, 0, 1e5), checkRange("slope blend", r.SlopeBlend, 0, 90))
}

func (r ColorRamp) check() error {
	if len(r.Stops) > MaxRampStops {
		return fmt.Errorf("its colour ramp has %d stops, and %d is the most", len(r.Stops), MaxRampStops)
	}
	for _, stop := range r.Stops {
		if err := checkRange("stop of the colour ramp", stop.At, 0, 1); err != nil {
			return err
		}
	}
	if !slices.IsSortedFunc(r.Stops, func(a, b RampStop) int { return cmp.Compare(a.At, b.At) }) {
		return errors.New("the stops of its colour ramp do not go from the bottom to the top")
	}
	return cmp.Or(checkRange("ramp's bottom", r.Heights[0], -1e5, 1e5), checkRange("ramp's top", r.Heights[1], -1e5, 1e5))
}

func checkRange(name string, v, least, most float64) error {
	if v >= least && v <= most {
		return nil
	}
	return fmt.Errorf("its %s, %g, is not between %g and %g", name, v, least, most)
}
