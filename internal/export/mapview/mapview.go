// Package mapview draws the pictures of exports with OpenGL, for the window and the command line alike.
package mapview

import (
	"image"

	"fio-editor/projection"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

// Drawer draws maps with a renderer of its own, which it starts only when it is first needed.
// It belongs to the thread that Start asks for.
type Drawer struct {
	Start func() (*viewport.Renderer, error)

	renderer *viewport.Renderer
	view     *viewport.View
	// last is the one level whose buffers the renderer holds.
	last *projection.Tables
}

// Draw is a [mappicture.DrawView]. The next call writes over its picture.
func (d *Drawer) Draw(t *projection.Tables, c camera.Camera) (*image.RGBA, error) {
	if d.renderer == nil {
		renderer, err := d.Start()
		if err != nil {
			return nil, err
		}
		renderer.SetQuality(viewport.Fine)
		d.renderer, d.view = renderer, renderer.NewView()
	}
	if d.last != t {
		d.renderer.Release(d.last)
		d.last = t
	}
	picture := d.view.Draw(t, viewport.Frame{Camera: c, MapOnly: true})
	return picture, d.view.Err()
}

// Close frees the renderer, if there is one.
func (d *Drawer) Close() {
	if d.renderer != nil {
		d.renderer.Close()
	}
	*d = Drawer{Start: d.Start}
}
