package playtest

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/solve"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// roomInFront returns the ID that the level in front has in the game.
func (r *reach) roomInFront() document.ID {
	d := r.env.Doc()
	if d.World != nil {
		return d.Room
	}
	return r.first
}

// shiftOf returns what leads from a position in a room of the game to the same place in the level in front.
// It is not ok for a level that has no place there.
func (r *reach) shiftOf(room document.ID) (shift document.Vec3, ok bool) {
	if r.world == nil {
		return shift, room == r.first
	}
	place, ok := r.world.World().Room(room)
	offset := place.Offset().Sub(r.world.Origin())
	return r.world.Tool.Plane.ToWorld(document.Vec2{float64(offset.X), float64(offset.Y)}), ok && place.Depth == r.world.Depth()
}

func (r *reach) mark(marks *overlay.List, c camera.Camera) {
	if !r.shown || r.env.Player.Running() {
		return
	}
	marks.Notes = append(marks.Notes, "Reach: "+r.status())
	for _, area := range r.areas {
		shift, ok := r.shiftOf(area.Room)
		if !ok {
			continue
		}
		for _, q := range area.Quads {
			marks.Fill(overlay.AxisY, q[0].Add(shift), q[1].Add(shift), q[2].Add(shift), q[3].Add(shift))
		}
		for _, edge := range area.Edges {
			marks.Lines = append(marks.Lines, overlay.Line{From: edge[0].Add(shift), To: edge[1].Add(shift), Role: overlay.AxisY, Width: 2})
		}
	}
	if r.last == nil {
		return
	}
	right, up, _ := c.Basis()
	for _, f := range r.last.Findings {
		if shift, ok := r.shiftOf(f.Room.ID); ok {
			at := f.Pos.Add(shift)
			size := 14 * c.Scale / c.PixelsPerUnit(at)
			arms := [4]document.Vec3{right.Mul(size), up.Mul(size), right.Mul(-size), up.Mul(-size)}
			for i, arm := range arms {
				marks.Lines = append(marks.Lines, overlay.Line{From: at.Add(arm), To: at.Add(arms[(i+1)%4]), Role: overlay.Danger, Width: 3})
			}
		}
	}
}

func (r *reach) status() string {
	switch {
	case r.cancel != nil:
		return "searching…"
	case r.last == nil:
		return fmt.Sprint(r.fault)
	case len(r.last.Findings) > 0:
		return fmt.Sprintf("%d in Problems", len(r.last.Findings))
	case r.last.Ending == solve.AtLimit:
		return "every exit and pickup was reached, and the level goes on beyond the shading"
	}
	return "every exit and pickup was reached"
}

func (r *reach) problems() (all []check.Problem) {
	if r.last == nil {
		return nil
	}
	for _, f := range r.last.Findings {
		p := check.OfFinding(f)
		shift, placed := r.shiftOf(f.Room.ID)
		if f.Room.ID != r.roomInFront() {
			p.Message, p.Object = worldcheck.InRoom(f.Room, p), document.ID{}
		}
		if r.outdated {
			p.Message += " (being checked again)"
		}
		switch {
		case f.Kind == solve.Pit && placed:
			p.Fix = check.Fix{Title: "Show", Run: func() { r.show(f.Pos.Add(shift)) }}
		case f.Room.ID != r.roomInFront() && !play.IsLone(f.Room):
			p.Fix = check.Fix{Title: "Go there", Run: func() { r.world.GoTo(f.Room.ID, f.Entity) }}
		}
		all = append(all, p)
	}
	return all
}

// show frames a place with a few cells around it.
func (r *reach) show(at document.Vec3) {
	cell := r.env.Doc().Level().Settings().Grid.Size()
	r.env.Views.Frame(boxes.Grown(document.Box{Min: at, Max: at}, 8*cell[0]))
}
