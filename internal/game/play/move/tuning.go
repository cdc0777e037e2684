package move

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
)

// Tuning returns how a level is played, with a controller chosen and every number filled in.
func Tuning(level *document.Level) document.Play {
	s := level.Settings()
	p := s.Play
	p.Controller = classes.Controller(level)
	cell := float64(min(s.Grid.Cell.X, s.Grid.Cell.Y))
	var usual document.Play
	switch p.Controller {
	case document.TopDown:
		usual = document.Play{Width: cell * 5 / 8, Height: cell, Speed: 5 * cell, Gravity: 50 * cell, StepHeight: heightStep(level)}
	case document.Platformer:
		usual = document.Play{
			Width: cell * 5 / 8, Height: cell * 7 / 8, Speed: 6.5 * cell, Gravity: 50 * cell, JumpHeight: 3.25 * cell, StepHeight: cell / 4,
		}
	default:
		usual = foreign.FirstPersonDefaults(s)
	}
	// The limits keep the cells that one step looks at few.
	p.Width, p.Height = fill(p.Width, usual.Width, max(cell/16, 1), max(32*cell, 64)), fill(p.Height, usual.Height, 1, max(32*cell, 128))
	p.Speed, p.Gravity = fill(p.Speed, usual.Speed, 0, 1e5), fill(p.Gravity, usual.Gravity, 0, 1e6)
	p.JumpHeight, p.StepHeight = fill(p.JumpHeight, usual.JumpHeight, 0, 1e5), fill(p.StepHeight, usual.StepHeight, 0, 4*p.Height)
	return p
}

func fill(v, usual, lo, hi float64) float64 {
	if v == 0 || math.IsNaN(v) {
		v = usual
	}
	return min(max(v, lo), hi)
}

func heightStep(level *document.Level) float64 {
	for _, l := range level.Layers() {
		if l.Kind == document.TileLayer && l.HeightStep > 0 {
			return l.HeightStep
		}
	}
	return float64(level.Settings().Grid.Cell.Y) / 2
}
