package viewport

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/batch"
	"fio-editor/viewport/internal/gpu"
	"fio-editor/viewport/internal/scene"
)

// Neighbor is a level that lies beside the one that a frame shows. A view that faces its
// plane shows it within its area, on its own background. Any other shows it by depth, and unlit.
type Neighbor struct {
	Tables *projection.Tables
	// Shift leads from a position in it to the same place in the frame's level.
	Shift document.Vec3
	// Area is the part of its own picture that it covers.
	Area image.Rectangle
}

// drawNeighbor adds a neighbour to the piece of a picture that a target holds.
func (v *View) drawNeighbor(n Neighbor, f *Frame, o batch.Options, target *gpu.Target, piece image.Rectangle) {
	r, c := v.renderer, f.Camera
	c.Target = c.Target.Sub(n.Shift)
	s := v.nextPass()
	s.view = scene.New(n.Tables, c, f.Parallax)
	pass := gpu.Pass{Target: target, Over: true, List: &s.builder.List, View: &s.view, Tier: o.Tier, Shadows: &v.maps}
	part := piece
	if s.view.FaceOn(n.Tables.Plane) {
		part = pixelsOf(&s.view, n.Area).Intersect(piece)
		pass.Target, pass.Over = &s.target, false
		pass.Background = backgroundOf(&s.view, f)
	}
	if part.Empty() {
		return
	}
	if r.levels[n.Tables] == nil {
		r.levels[n.Tables] = r.device.NewLevel(n.Tables)
	}
	pass.Level = r.levels[n.Tables]
	s.view.Crop(part)
	r.uploadTerrain(n.Tables, &s.view, f)
	o.Bare = true
	o.Overlay = nil
	o.Portals = 0
	if o.Mode == batch.Lit {
		o.Mode = batch.Textured
	}
	s.builder.Build(&s.view, &o)
	r.device.Run(&pass)
	v.stats.DrawCalls += len(pass.List.Draws)
	if !pass.Over {
		target.Paste(&s.target, part.Sub(piece.Min))
	}
}

// pixelsOf returns where a view that faces its level's plane shows a part of the picture.
func pixelsOf(v *scene.View, area image.Rectangle) image.Rectangle {
	pixel := func(p image.Point) image.Point {
		at, _ := v.Project(v.Plane.ToWorld(document.Vec2{float64(p.X), float64(p.Y)}))
		return image.Pt(gpu.FirstPixel(min(max(at[0], -1), math.MaxInt16)), gpu.FirstPixel(min(max(at[1], -1), math.MaxInt16)))
	}
	return image.Rectangle{Min: pixel(area.Min), Max: pixel(area.Max)}
}
