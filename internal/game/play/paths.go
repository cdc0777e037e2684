package play

import (
	"context"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/nav"
)

// The most places that [WalkableArea] looks at. Those on terrain are each drawn on their own.
const (
	maxAreaPlaces    = 100_000
	maxTerrainPlaces = 12_000
)

func (h host) Steer(a *behavior.Actor, goal document.Vec3) (next document.Vec3, detour bool) {
	t := actorOf(a)
	if h.game.options.Version1Rules || t.gone {
		return goal, false
	}
	walker := nav.Walker{World: h.space, Feet: a.Body.Pos, Goal: goal, OnGround: a.Body.OnGround, Within: math.Inf(1)}
	if len(h.terrains) > 0 { // that is as far as its tiles are read ahead
		walker.Within = max(a.Sight, 8*h.tuning.Width)
	}
	if t.blocking { // it is not in its own way
		h.space.Remove(t.volume)
		defer h.Changed(a)
	}
	t.route = h.planner.Follow(t.route, walker)
	if len(t.route.Corners) == 0 {
		return goal, false
	}
	h.game.needsVersion2 = true
	return t.route.Corners[0], true
}

// Path is where a character is going, in its level.
type Path struct {
	// Points begin at its feet.
	Points []document.Vec3
	// Short is set if they end before its goal, which is out of reach.
	Short bool
}

// Paths lists the paths of a room's characters that are on their way.
func Paths(r *Room) (paths []Path) {
	for _, t := range r.ticking() {
		if t.gone || !t.walks() || !t.route.InUse(r.game.now) {
			continue
		}
		path := Path{Points: slices.Concat([]document.Vec3{t.walker.Pos}, t.route.Corners), Short: t.route.Short}
		if !path.Short {
			path.Points = append(path.Points, t.route.Goal)
		}
		for i, p := range path.Points {
			path.Points[i] = r.space.Frame.ToWorld(p)
		}
		paths = append(paths, path)
	}
	return paths
}

// WalkableArea returns where a monster could walk to from where the players and the characters stand, with the doors
// as they are now. In a platformer it has every platform. It may take seconds, and ends early with the context.
func WalkableArea(ctx context.Context, r *Room) nav.Area {
	r.prepareTerrain()
	var starts []document.Vec3
	for _, p := range r.occupants() {
		starts = append(starts, p.Pos)
	}
	for _, t := range r.actors {
		if !t.gone && (t.traits.Has(behavior.Character) || t.route.Due != 0) {
			starts = append(starts, t.Feet())
		}
	}
	if r.tuning.Controller == document.Platformer {
		starts = append(starts, platformStarts(r)...)
	}
	limit := maxAreaPlaces
	if len(r.terrains) > 0 {
		limit = maxTerrainPlaces
		for i, p := range starts { // a character is lifted onto the ground only once it ticks
			shift, _ := r.space.Surface(document.Box{Min: p, Max: p.Add(document.Vec3{0, 0, r.tuning.Height})})
			starts[i] = p.Add(shift)
		}
	}
	return r.planner.Graph.Survey(ctx, r.space, starts, limit)
}

// platformStarts lists the top of each cell that has an empty one above it, and of each brush.
func platformStarts(r *Room) (starts []document.Vec3) {
	const maxCells = 1 << 22
	for _, l := range r.level.Layers() {
		used, place := r.level.UsedBounds(l.ID), r.level.Placement(l)
		if place.Parallax != (document.Vec2{1, 1}) {
			continue
		}
		for i := range min(used.Dx()*used.Dy(), maxCells) {
			at := used.Min.Add(image.Pt(i%used.Dx(), i/used.Dx()))
			cell, above := r.cellEdits.Cell(r.level, l.ID, at), r.cellEdits.Cell(r.level, l.ID, at.Sub(image.Pt(0, 1)))
			if !cell.Empty() && above.Empty() {
				top := l.Grid.Center(at).Sub(document.Vec2{0, l.Grid.Size()[1] / 2})
				starts = append(starts, r.space.Locate(place.ToWorld(top)))
			}
		}
	}
	for _, body := range r.scenery {
		bounds := body.Bounds()
		starts = append(starts, document.Vec3{bounds.Center()[0], r.game.players[0].Pos[1], bounds.Max[2]})
	}
	return starts
}
