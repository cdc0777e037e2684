package views

import (
	"fio-editor/document"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// RunMarker adds marks to a view of the run. The shift leads from the players' room to the level that the view shows.
type RunMarker func(marks *overlay.List, c camera.Camera, shift document.Vec3)

// KeepPlayerInSight turns the only view, while it is one to edit in, to a player who is near its edge or beyond.
func (a *Area) KeepPlayerInSight() {
	g := a.playing
	c := g.screen.camera()
	shift, ok := a.playerShift()
	if !ok || g.screen.isScreen() || !a.alone() || c.Size.X == 0 {
		return
	}
	at := g.run.Game.Player(0).Pos.Add(shift)
	if g.run.FirstPerson() && c.Kind == camera.Perspective {
		*c = g.run.Camera(0, c.Size, c.Scale)
		c.Target = c.Target.Add(shift)
		return
	}
	pixel, _ := c.Project(at)
	right, up, _ := c.Basis()
	beyond := func(at float64, size int) float64 {
		return at - min(max(at, float64(size)/10), float64(size)*9/10)
	}
	way := right.Mul(beyond(pixel[0], c.Size.X)).Sub(up.Mul(beyond(pixel[1], c.Size.Y)))
	if c.Kind != camera.Perspective {
		c.Target = c.Target.Add(way.Mul(1 / c.Zoom))
	}
}
