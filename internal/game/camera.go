package game

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/game/play"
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
	framing, aim := r.Game.Framing(player, r.between()), r.flatCamera
	if r.FirstPerson() {
		aim = r.firstPersonCamera
	}
	c := aim(player, size, framing.To)
	if framing.Part < 1 {
		c = blend(aim(player, size, framing.From), c, framing.Part)
	}
	if framing.Shake != (document.Vec2{}) {
		right, up, _ := c.Basis()
		c.Target = c.Target.Add(right.Mul(framing.Shake[0])).Add(up.Mul(framing.Shake[1]))
	}
	c.Scale = scale
	return c
}

// blend returns the camera at a part of the way from one to another.
func blend(from, to camera.Camera, part float64) camera.Camera {
	c := from
	c.Target = from.Target.Add(to.Target.Sub(from.Target).Mul(part))
	c.Zoom += (to.Zoom - from.Zoom) * part
	c.FOV += (to.FOV - from.FOV) * part
	c.Yaw += math.Remainder(to.Yaw-from.Yaw, 360) * part
	c.Pitch += (to.Pitch - from.Pitch) * part
	return c
}

func (r *Run) eyeOf(p play.Player) document.Vec3 {
	return p.EyeBefore.Add(p.Eye.Sub(p.EyeBefore).Mul(r.between()))
}

func (r *Run) firstPersonCamera(player int, size image.Point, shot play.Shot) camera.Camera {
	p := r.Game.Player(player)
	c, eye := camera.New(camera.Perspective, size), r.eyeOf(p)
	// The view turns with the mouse at once, ahead of the tick that will take the turn.
	ahead := r.Inputs[player].look
	c.Yaw, c.Pitch = p.Yaw-ahead[0], p.Pitch+ahead[1]
	if shot.Placed {
		way := eye.Sub(shot.Pos)
		c.Yaw = mgl64.RadToDeg(math.Atan2(way[1], way[0]))
		c.Pitch = mgl64.RadToDeg(math.Atan2(way[2], way.Vec2().Len()))
		eye = shot.Pos
	}
	c.Pitch = min(max(c.Pitch, -89), 89)
	c.FOV = min(70/shot.Zoom, 140)
	c.Distance = 4 * r.Game.Tuning().Height
	_, _, forward := c.Basis()
	c.Target = eye.Add(forward.Mul(c.Distance))
	return c
}

func (r *Run) flatCamera(player int, size image.Point, shot play.Shot) camera.Camera {
	settings := r.scene.level.Settings()
	plane := settings.Plane
	c := camera.New(camera.FaceOn(plane), size)
	// At least the level's screen shows, in whole pixels a texel where there is room.
	c.Zoom = min(float64(size.X*r.Game.Players())/max(settings.Screen[0], 1), float64(size.Y)/max(settings.Screen[1], 1))
	if c.Zoom >= 1 {
		c.Zoom = math.Floor(c.Zoom)
	}
	c.Zoom *= shot.Zoom
	at := plane.ToPicture(r.eyeOf(r.Game.Player(player)))
	if shot.Placed {
		at = plane.ToPicture(shot.Pos)
	}
	if shot.Confined {
		at = keepWithin(at, c, plane.ToPicture(shot.Within.Min), plane.ToPicture(shot.Within.Max))
	}
	if lo, hi := r.extent(); lo != hi {
		at = r.heldBy(func(lo, hi document.Vec2) document.Vec2 { return keepWithin(at, c, lo, hi) })
	}
	c.Target = plane.ToWorld(at)
	return c
}

// keepWithin returns the nearest middle for a flat camera at which it shows nothing
// beyond two opposite corners. Along an axis on which they are too near, it lies between them.
func keepWithin(at document.Vec2, c camera.Camera, a, b document.Vec2) document.Vec2 {
	for axis, pixels := range [2]int{c.Size.X, c.Size.Y} {
		lo, hi := min(a[axis], b[axis]), max(a[axis], b[axis])
		half := min(float64(pixels)/c.Zoom, hi-lo) / 2
		at[axis] = min(max(at[axis], lo+half), hi-half)
	}
	return at
}

// throughOwnEyes reports whether a player's camera is in its head.
func (r *Run) throughOwnEyes(player int) bool {
	framing := r.Game.Framing(player, r.between())
	if framing.Part < 0.5 {
		framing.To = framing.From
	}
	return r.FirstPerson() && !framing.To.Placed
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
	if pose, ok := r.scene.poses[r.Game.Player(player).Avatar]; ok && r.throughOwnEyes(player) {
		r.scene.hide(pose.ID, true)
		defer r.scene.hide(pose.ID, pose.Hidden)
	}
	draw()
}
