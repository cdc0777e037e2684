package views

import (
	"cmp"
	"image"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// maxCollisionCells is the most cells of a layer that are marked; more would make the pointer lag.
const maxCollisionCells = 1 << 15

// markCollision shows what the cells in sight are to a player, on the layers that a view sees face-on.
func markCollision(marks *overlay.List, level *document.Level, c camera.Camera) {
	for _, l := range level.Layers() {
		place := level.Placement(l)
		if !collide.HasCollision(l) || c.Kind != camera.FaceOn(l.Plane) || place.Parallax != (document.Vec2{1, 1}) {
			continue
		}
		from := place.ToPicture(c.Ray(document.Vec2{}).Origin)
		to := place.ToPicture(c.Ray(document.Vec2{float64(c.Size.X), float64(c.Size.Y)}).Origin)
		seen := l.Grid.Cover(from, to).Inset(-1).Intersect(level.UsedBounds(l.ID))
		if seen.Dx()*seen.Dy() > maxCollisionCells {
			marks.Labels = append(marks.Labels, overlay.Label{At: c.Target, Text: "Zoom in to see the collision"})
			continue
		}
		markLayerCollision(marks, level, l, seen)
	}
}

func markLayerCollision(marks *overlay.List, level *document.Level, l *document.Layer, seen image.Rectangle) {
	controller := document.TopDown
	if level.Settings().Plane == document.Wall {
		controller = document.Platformer
	}
	controller = cmp.Or(level.Settings().Play.Controller, controller)
	place, known := level.Placement(l), map[document.Cell][]collide.Figure{0: nil}
	figuresAt := func(p image.Point) []collide.Figure {
		cell := level.Cell(l.ID, p)
		figures, ok := known[cell]
		if !ok {
			figures = collide.FiguresOf(level, l, cell, controller)
			known[cell] = figures
		}
		return figures
	}
	var corners []document.Vec3
	for i := range seen.Dx() * seen.Dy() {
		at := seen.Min.Add(image.Pt(i%seen.Dx(), i/seen.Dx()))
		for _, f := range figuresAt(at) {
			origin, role := l.Grid.Corner(at), collisionRole(f.Contents)
			corners = corners[:0]
			for _, p := range f.Points {
				corners = append(corners, place.ToWorld(origin.Add(p)).Add(l.Lift(level.Cell(l.ID, at).Height())))
			}
			oneWay := f.Whole && f.Contents == collide.OneWay
			if f.Whole && !oneWay {
				marks.Fill(role, corners...)
			}
			for j := range corners {
				next := (j + 1) % len(corners)
				middle := origin.Add(f.Points[j].Add(f.Points[next]).Mul(0.5))
				switch beyond := figuresAt(l.Grid.CellAt(middle.Mul(2).Sub(l.Grid.Center(at)))); {
				case next == 0 && !f.Closed:
				case oneWay && middle[1] >= l.Grid.Center(at)[1]: // only its top blocks
				case f.Whole && !oneWay && len(beyond) == 1 && beyond[0].Whole && beyond[0].Contents == f.Contents:
				default:
					marks.Lines = append(marks.Lines, overlay.Line{From: corners[j], To: corners[next], Role: role, Width: 2})
				}
			}
			if f.Contents&collide.Hazard != 0 && len(corners) >= 4 {
				half := len(corners) / 2
				marks.Line(role, corners[0], corners[half])
				marks.Line(role, corners[half/2], corners[half+half/2])
			}
		}
	}
}

func collisionRole(contents collide.Contents) overlay.Role {
	switch {
	case contents&(collide.Solid|collide.Hazard) != 0:
		return overlay.Danger
	case contents&collide.OneWay != 0:
		return overlay.Selection
	case contents&collide.Ladder != 0:
		return overlay.AxisY
	}
	return overlay.AxisZ
}
