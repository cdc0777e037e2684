package player

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/timeline"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// prediction is the path that the same keys would take from the tick at which one run is paused.
type prediction struct {
	predictor timeline.Predictor
	// busy is set while a worker has the predictor, and version is that of the timeline when it was last asked.
	busy    bool
	version int
	// paths are in the coordinates of room.
	paths []timeline.Path
	room  document.ID
}

// Paths returns the predicted path of each player, while the run is paused in the past.
func (p *Player) Paths() []timeline.Path {
	if !p.pausedInPast() || p.prediction.room != p.run.Game.Here().Place().ID {
		return nil
	}
	return p.prediction.paths
}

// predict keeps one worker at a time on the latest state. It lets each finish, so that the path follows a drag that never rests.
func (p *Player) predict() {
	pr, line := p.prediction, p.run.Timeline()
	if !p.pausedInPast() {
		pr.paths, pr.version = nil, 0
		return
	}
	if pr.busy || pr.version == line.Version() {
		return
	}
	pr.busy, pr.version = true, line.Version()
	forecast, room := line.Forecast(), p.run.Game.Here().Place().ID
	go func() {
		var paths []timeline.Path
		err := panics.Catch(func() error {
			paths = pr.predictor.Predict(forecast)
			return nil
		})
		p.work.Jobs.Post(func() {
			p.work.Log.Report(err)
			pr.busy = false
			pr.paths, pr.room = paths, room
			p.views.Redraw()
		})
	}()
}

// markPaths draws the paths in a view whose level lies at a shift from the players' room.
func (p *Player) markPaths(marks *overlay.List, c camera.Camera, shift document.Vec3) {
	for _, path := range p.Paths() {
		pen := pathPen{marks, c, shift, p.run.Game.Tuning().Width}
		points := path.Points
		fatal := fatalPart(path)
		landing := -1
		for i, point := range points {
			role := overlay.AxisY
			if i > fatal {
				role = overlay.Danger
			} else if path.Outcome == play.Dies {
				role = overlay.Selection
			}
			if !point.Cut && point.Pos != points[i-1].Pos {
				pen.line(points[i-1].Pos, point.Pos, role, 3)
			}
			if point.Landed && i <= fatal {
				landing = i
				pen.end(point.Pos, play.Lands, role)
			}
		}
		marks.Notes = append(marks.Notes, verdict(path))
		if landing >= 0 {
			pen.label(points[landing].Pos, "Lands", -1)
		}
		if path.Outcome == play.Dies {
			pen.end(points[len(points)-1].Pos, play.Dies, overlay.Danger)
			pen.label(points[len(points)-1].Pos, "Dies", 1)
		} else if path.Outcome == play.Finishes && len(points) > 0 {
			pen.label(points[len(points)-1].Pos, "Finishes", 1)
		}
	}
}

// verdict says how a path ends, which may be out of sight.
func verdict(path timeline.Path) string {
	seconds := float64(max(len(path.Points)-1, 0)) / document.TicksPerSecond
	switch path.Outcome {
	case play.Dies:
		return fmt.Sprintf("With the same keys, the player dies in %.1f s", seconds)
	case play.Finishes:
		return fmt.Sprintf("With the same keys, the player finishes in %.1f s", seconds)
	default:
		return fmt.Sprintf("With the same keys, the player is alive after %.1f s", seconds)
	}
}

// fatalPart returns the index of the last point at which a player who dies was on its feet. For any other it is past the end.
func fatalPart(path timeline.Path) int {
	if path.Outcome != play.Dies {
		return len(path.Points)
	}
	i := len(path.Points) - 2
	for i > 0 && path.Points[i].Flying {
		i--
	}
	return i
}

// pathPen draws paths and their ends in one view.
type pathPen struct {
	marks  *overlay.List
	camera camera.Camera
	shift  document.Vec3
	// width is the player's.
	width float64
}

func (p pathPen) line(from, to document.Vec3, role overlay.Role, width float32) {
	p.marks.Lines = append(p.marks.Lines, overlay.Line{From: from.Add(p.shift), To: to.Add(p.shift), Role: role, Width: width})
}

// point returns the size of a point of the interface at a place, in units.
func (p pathPen) point(at document.Vec3) float64 {
	return p.camera.Scale / p.camera.PixelsPerUnit(at.Add(p.shift))
}

// end draws a bar as wide as the player where it lands, and a cross where it dies.
func (p pathPen) end(at document.Vec3, outcome play.Outcome, role overlay.Role) {
	right, up, _ := p.camera.Basis()
	if outcome == play.Lands {
		arm := right.Mul(p.width / 2)
		p.line(at.Sub(arm), at.Add(arm), role, 6)
	}
	if size := 6 * p.point(at); outcome == play.Dies {
		for _, arm := range [2]document.Vec3{right.Add(up).Mul(size), right.Sub(up).Mul(size)} {
			p.line(at.Sub(arm), at.Add(arm), overlay.Danger, 3)
		}
	}
}

// label writes above a place if side is 1, and below it if that is -1.
func (p pathPen) label(at document.Vec3, text string, side float64) {
	_, up, _ := p.camera.Basis()
	p.marks.Labels = append(p.marks.Labels, overlay.Label{At: at.Add(p.shift).Add(up.Mul(20 * side * p.point(at))), Text: text})
}
