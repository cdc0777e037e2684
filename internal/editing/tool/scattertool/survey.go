package scattertool

import (
	"errors"
	"fmt"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/scatter"
)

// survey notes the ground that a stroke tries, so that one which plants nothing can say why.
type survey struct {
	brush scatter.Brush
	// Of the places that were tried, some are open ground, and of those some have a slope that suits the brush.
	tried, open, suited int
	// The slopes of the open places lie between these.
	gentlest, steepest float64
	planted            int
}

func newSurvey(b scatter.Brush) *survey { return &survey{brush: b, gentlest: math.Inf(1)} }

// watch returns a ground that notes what it is asked.
func (s *survey) watch(ground scatter.Ground) scatter.Ground {
	return func(place document.Vec2) (scatter.Spot, bool) {
		spot, ok := ground(place)
		s.tried++
		if !ok {
			return spot, false
		}
		s.open++
		s.gentlest, s.steepest = min(s.gentlest, spot.Slope), max(s.steepest, spot.Slope)
		if spot.Slope >= s.brush.MinSlope && spot.Slope <= s.brush.MaxSlope {
			s.suited++
		}
		return spot, true
	}
}

// whyNothing returns nil if the stroke has planted anything.
func (s *survey) whyNothing() error {
	switch {
	case s.planted > 0:
		return nil
	case s.tried == 0:
		return errors.New("nothing was planted: the brush is too small for so low a density")
	case s.open == 0:
		return errors.New("nothing was planted: there is no open ground there")
	case s.suited == 0:
		return fmt.Errorf("nothing was planted: the ground there slopes by %.0f° to %.0f°, and Slope in the Models panel is %g° to %g°",
			s.gentlest, s.steepest, s.brush.MinSlope, s.brush.MaxSlope)
	default:
		return errors.New("nothing was planted: the place is full at this density and spacing")
	}
}
