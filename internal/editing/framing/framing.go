// Package framing finds a place for a 3D camera from which a thing among brushes can be seen.
package framing

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/geom/solid"
	"fio-editor/viewport/camera"
)

const (
	// clearance is how far from a wall the eye stays.
	clearance = 8
	// largestRoom is how far from the eye a ceiling, walls and a floor are looked for.
	largestRoom = 4096
	// indoors is added to the score of an eye in a room, and outweighs all else.
	indoors = 8
)

// Clear returns a perspective camera that is aimed at a box already, moved so that no brush stands between
// them. It prefers an eye that is indoors, then a view of the whole box, and then the direction that it has.
// If there is no way to see the box, the camera is returned as it is.
func Clear(s *session.Session, cam camera.Camera, thing document.Box) camera.Camera {
	others, all := wallsAround(s, thing, cam.Distance)
	_, _, ahead := cam.Basis()
	best, bestScore := cam, math.Inf(-1)
	for _, c := range candidates(cam) {
		_, _, forward := c.Basis()
		back := forward.Mul(-1)
		c.Distance = min(cam.Distance, others.reach(c.Target, back)-clearance)
		if c.Distance < clearance || boxes.Meet(boxes.Grown(thing, clearance), document.Box{Min: c.Eye(), Max: c.Eye()}) {
			continue
		}
		score := 4*c.Distance/cam.Distance + forward.Dot(ahead)/2
		if score+indoors > bestScore && all.enclose(c.Eye()) {
			score += indoors
		}
		if score > bestScore {
			best, bestScore = c, score
		}
	}
	return best
}

// candidates returns the camera itself, and then others all round its target.
func candidates(cam camera.Camera) []camera.Camera {
	list := []camera.Camera{cam}
	for _, pitch := range []float64{-20, -45, 0, 25} {
		for yaw := 0.0; yaw < 360; yaw += 22.5 {
			cam.Yaw, cam.Pitch = yaw, pitch
			list = append(list, cam)
		}
	}
	return list
}

// walls is the brushes that can hide a thing.
type walls []document.Solid

// wallsAround leaves out triggers. Others has only those within a distance of the thing,
// and lacks its own brushes and any that it is in, such as water.
func wallsAround(s *session.Session, thing document.Box, distance float64) (others, all walls) {
	level, rows := s.Level(), &s.Tables.Brushes.Rows
	near := boxes.Grown(thing, distance)
	around := boxes.Grown(near, largestRoom)
	for _, slot := range rows.Search(nil, func(b document.Box) bool { return boxes.Meet(b, around) }) {
		b := level.Brush(rows.ID[slot])
		if b == nil || !s.Tables.Visible(rows, slot) {
			continue
		}
		if owner := level.Entity(b.Parent); owner != nil && classes.Read(level, owner).IsTrigger() {
			continue
		}
		all = append(all, b.Solid)
		bounds := b.Solid.Bounds()
		if boxes.Meet(bounds, near) && thing.Union(bounds) != thing && !solid.Contains(b.Solid, thing.Center()) {
			others = append(others, b.Solid)
		}
	}
	return others, all
}

// reach returns how far a ray goes before it enters a wall, which may be infinite.
func (w walls) reach(from, direction document.Vec3) float64 {
	nearest := math.Inf(1)
	for _, s := range w {
		enter, leave := 0.0, nearest
		for _, f := range s.Faces() {
			normal, d := f.Plane()
			switch height, toward := normal.Dot(from)-d, normal.Dot(direction); {
			case toward < 0:
				enter = max(enter, -height/toward)
			case toward > 0:
				leave = min(leave, -height/toward)
			case height > 0:
				leave = -1
			}
			if enter > leave {
				break
			}
		}
		if enter <= leave {
			nearest = enter
		}
	}
	return nearest
}

// enclose reports whether a point has a floor from which no sky is seen, above or aslant. So an arch is not a room.
func (w walls) enclose(p document.Vec3) bool {
	height := w.reach(p, document.Vec3{0, 0, -1})
	if height >= largestRoom {
		return false
	}
	p[2] -= max(height-1, 0)
	for _, slope := range []float64{0.1, 0.5} {
		for yaw := 0.0; yaw < 2*math.Pi; yaw += math.Pi / 4 {
			if w.reach(p, document.Vec3{math.Cos(yaw), math.Sin(yaw), slope}.Normalize()) >= largestRoom {
				return false
			}
		}
	}
	return w.reach(p, document.Vec3{0, 0, 1}) < largestRoom
}
