package game

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/viewport/camera"
)

// Screens divides a picture among the players: side by side, with a line between.
func (r *Run) Screens(size image.Point) []image.Rectangle {
	if r.Game.Players() == 1 {
		return []image.Rectangle{{Max: size}}
	}
	half := max(size.X/2-1, 1)
	return []image.Rectangle{image.Rect(0, 0, half, size.Y), image.Rect(size.X-half, 0, size.X, size.Y)}
}

// Camera returns a player's camera for a screen of so many pixels.
func (r *Run) Camera(player int, size image.Point, scale float64) camera.Camera {
	p := r.Game.Player(player)
	eye := p.EyeBefore.Add(p.Eye.Sub(p.EyeBefore).Mul(r.between()))
	if r.FirstPerson() {
		c := camera.New(camera.Perspective, size)
		// The view turns with the mouse at once, ahead of the tick that will take the turn.
		ahead := r.Inputs[player].look
		c.Yaw, c.Pitch = p.Yaw-ahead[0], min(max(p.Pitch+ahead[1], -89), 89)
		c.FOV = 70
		c.Distance = 4 * r.Game.Tuning().Height
		c.Scale = scale
		_, _, forward := c.Basis()
		c.Target = eye.Add(forward.Mul(c.Distance))
		return c
	}
	settings := r.scene.level.Settings()
	c := camera.New(camera.FaceOn(settings.Plane), size)
	// At least the level's screen shows, in whole pixels a texel where there is room.
	c.Scale, c.Zoom = scale, min(float64(size.X*r.Game.Players())/max(settings.Screen[0], 1), float64(size.Y)/max(settings.Screen[1], 1))
	if c.Zoom >= 1 {
		c.Zoom = math.Floor(c.Zoom)
	}
	at := settings.Plane.ToPicture(eye)
	if lo, hi := r.extent(); lo != hi {
		for axis, pixels := range [2]int{size.X, size.Y} {
			half := min(float64(pixels)/c.Zoom, hi[axis]-lo[axis]) / 2
			at[axis] = min(max(at[axis], lo[axis]+half), hi[axis]-half)
		}
	}
	c.Target = settings.Plane.ToWorld(at)
	return c
}

// extent returns the part of the picture that 2D cameras keep within.
func (r *Run) extent() (lo, hi document.Vec2) {
	settings, place := r.scene.level.Settings(), r.Game.Here().Place()
	area := place.Rect
	if r.Game.SeesNeighbors() {
		for _, room := range r.Game.World().Rooms {
			if room.Depth == place.Depth {
				area = area.Union(room.Rect)
			}
		}
	} else if !settings.Bounds.Empty() {
		return settings.Grid.Extent(settings.Bounds)
	}
	area = area.Sub(place.Offset())
	return document.Vec2{float64(area.Min.X), float64(area.Min.Y)}, document.Vec2{float64(area.Max.X), float64(area.Max.Y)}
}

// AsSeenBy runs draw with the tables as a player sees them: in first person,
// without that player's own body.
func (r *Run) AsSeenBy(player int, draw func()) {
	if pose, ok := r.scene.poses[r.Game.Player(player).Avatar]; ok && r.FirstPerson() {
		r.scene.hide(pose.ID, true)
		defer r.scene.hide(pose.ID, pose.Hidden)
	}
	draw()
}
