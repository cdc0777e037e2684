package main

import (
	"image"
	"image/draw"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/export/mappicture"
	"fio-editor/projection"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// renderLook is how render draws its views.
type renderLook struct {
	mode viewport.Mode
	game bool
	// eye is empty, or the place, yaw and pitch of the 3D view.
	eye []float64
}

// picture draws one of the views of render. An empty name or a zero size is the default.
func (look renderLook) picture(v *viewport.View, t *projection.Tables, name string, size image.Point) (*image.RGBA, error) {
	flat := slices.ContainsFunc(t.Layers, func(l projection.Layer) bool {
		return l.Kind == document.TileLayer || l.Kind == document.ImageLayer
	})
	if name == "map" || name == "" && flat {
		c, err := mappicture.Camera(t, size)
		if err != nil {
			return nil, err
		}
		return v.Draw(t, viewport.Frame{Camera: c, MapOnly: true, Mode: look.mode}), nil
	}
	if size == (image.Point{}) {
		size = image.Pt(1600, 900)
	}
	for range t.TerrainLayers() { // where the ground lies is known only once some is loaded
		v.Draw(t, look.frame(t, camera.Top, image.Pt(256, 256)))
	}
	kinds := map[string]camera.Kind{
		"3d": camera.Perspective, "top": camera.Top, "front": camera.Front, "side": camera.Side, "iso": camera.Isometric,
	}
	if kind, ok := kinds[name]; ok {
		return v.Draw(t, look.frame(t, kind, size)), nil
	}
	return look.quad(v, t, size), nil
}

func (look renderLook) frame(t *projection.Tables, kind camera.Kind, size image.Point) viewport.Frame {
	c := camera.New(kind, size)
	c.Frame(t.Bounds())
	if kind == camera.Perspective && look.eye != nil {
		c.Yaw = look.eye[3]
		c.Pitch = min(max(look.eye[4], -89.9), 89.9)
		c.Distance = 256
		c.FOV = 65
		_, _, forward := c.Basis()
		c.Target = document.Vec3(look.eye[:3]).Add(forward.Mul(c.Distance))
	}
	return viewport.Frame{
		Camera: c, Colors: overlay.Dark(), GridStep: float64(t.Grid.Cell.Y), Mode: look.mode, Game: look.game, AwaitTerrain: true,
		FlickerTicks: t.Ticks(),
	}
}

func (look renderLook) quad(v *viewport.View, t *projection.Tables, size image.Point) *image.RGBA {
	const gap = 2
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.NewUniform(document.Color{R: 0x3a, G: 0x3f, B: 0x48, A: 0xff}), image.Point{}, draw.Src)
	half := size.Sub(image.Pt(gap, gap)).Div(2)
	for i, kind := range []camera.Kind{camera.Perspective, camera.Top, camera.Front, camera.Side} {
		part := image.Rectangle{Max: image.Pt(max(half.X, 1), max(half.Y, 1))}
		part = part.Add(image.Pt(i&1*(size.X-part.Dx()), i>>1*(size.Y-part.Dy())))
		f := look.frame(t, kind, part.Size())
		f.Overlay = &overlay.List{Labels: []overlay.Label{{At: f.Camera.Ray(document.Vec2{30, 18}).At(64), Text: kind.String()}}}
		draw.Draw(picture, part, v.Draw(t, f), image.Point{}, draw.Src)
	}
	return picture
}
